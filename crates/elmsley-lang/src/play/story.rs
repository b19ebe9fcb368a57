//! A whole run, told as it goes.

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::cards::stacks;
use elmsley_core::source::Diagnostic;

use super::{Answer, Ending, FailedStep, Happening, Player, Question, Tabletop, Trouble};
use crate::program::{Op, Program, Value};

/// One thing that happened, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beat {
    pub line: usize,
    pub kind: BeatKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BeatKind {
    /// New cards.
    Start,
    Move,
    /// A shuffle or a riffle.
    Shuffle,
    Choice,
    Say,
    Answer,
    Claim,
    Report,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    /// The line at which it ended.
    pub line: usize,
    pub failure: Option<FailedStep>,
    pub tabletop: Tabletop,
    pub reports: Vec<(String, Value)>,
}

impl Run {
    /// The opening words of a sentence on how it ended, and the rest. A run that promised nothing needs none.
    pub fn verdict(&self, program: &Program) -> Option<(&'static str, String)> {
        let line = self.line;
        Some(match (&self.failure, self.ending) {
            (Some(failure), _) => ("This run fails", format!(" on line {line}: {}.", failure.sentence())),
            (_, Ending::Dropped) => ("This run does not count:", format!(" the `assume` on line {line} is false.")),
            (_, Ending::Endless) => ("This run never ends:", format!(" it goes round and round at line {line}.")),
            _ if program.claims.is_empty() => return None,
            _ => ("This run works.", String::new()),
        })
    }

    pub fn outcome(&self) -> &'static str {
        match self.ending {
            Ending::Works => "works",
            Ending::Fails(_) => "fails",
            Ending::Dropped => "dropped",
            Ending::Endless => "endless",
        }
    }
}

/// Plays a run to its end. `answer` decides each question, and `hear` is told of each beat once it has happened.
pub fn play<E: From<Trouble>>(
    program: &Arc<Program>,
    budget: &Budget,
    mut answer: impl FnMut(&Player, Question) -> Result<Answer, E>,
    mut hear: impl FnMut(&Player, Beat) -> Result<(), E>,
) -> Result<Run, E> {
    let mut player = Player::narrating(program);
    let mut reports = Vec::new();
    loop {
        let happening = player.next(budget)?;
        let (span, line) = (program.spans[player.step()], program.line(player.step()));
        let (kind, text) = match happening {
            Happening::Ended(ending) => {
                let failure =
                    if let Ending::Fails(failure) = ending { Some(player.failed_step(failure)) } else { None };
                return Ok(Run { ending, line, failure, tabletop: player.tabletop(), reports });
            }
            Happening::Question(question) => {
                let answer = answer(&player, question)?;
                let misfit =
                    || Trouble::from(Diagnostic::at(span, "the replay's next decision does not fit this step"));
                player.decide_aloud(&answer).ok_or_else(misfit)?
            }
            Happening::Created => (BeatKind::Start, player.new_cards()),
            Happening::Moved => match player.glimpsed() {
                Some(cards) => (BeatKind::Move, format!("The performer glimpses {}.", player.shown(&cards))),
                None => (BeatKind::Move, program.source.quote(span)),
            },
            Happening::Said(words) => (BeatKind::Say, words),
            Happening::Asked(answer) => (BeatKind::Answer, format!("The spectator answers {answer}.")),
            Happening::Claimed(claim) if program.claims[claim as usize].is_determination => {
                (BeatKind::Claim, player.determination_in_words(claim).unwrap_or_default())
            }
            Happening::Claimed(claim) => match &program.claims[claim as usize].label[..] {
                [] => (BeatKind::Claim, format!("True: {}", program.source.quote(span))),
                label => (BeatKind::Claim, format!("True: {}", player.words(label))),
            },
            Happening::Reported(report, value) => {
                let label = &program.reports[report as usize];
                reports.push((label.clone(), value.clone()));
                (BeatKind::Report, format!("{label}: {value}"))
            }
        };
        hear(&player, Beat { line, kind, text })?;
    }
}

/// A longer pile is not spelt out in a sentence.
const LONGEST_TOLD: usize = 1000;

impl Player {
    fn decide_aloud(&mut self, answer: &Answer) -> Option<(BeatKind, String)> {
        let step = self.program.source.quote(self.program.spans[self.step]);
        let chosen = if let &Answer::Choose(index) = answer { Some(self.describe(&self.option(index)?)) } else { None };
        let pile = self.pile_to_mix();
        self.decide(answer).then(|| match (answer, pile) {
            (_, Some(pile)) => (BeatKind::Shuffle, format!("After `{step}`, {}", self.pile_in_words(pile))),
            (Answer::Again(true), _) => (BeatKind::Choice, "The spectator goes on.".into()),
            (Answer::Again(false), _) => (BeatKind::Choice, "The spectator stops.".into()),
            _ => (BeatKind::Choice, format!("For `{step}` the spectator picks {}.", chosen.unwrap_or_default())),
        })
    }

    /// Like [`Player::shown`], but a pile goes by its name.
    pub fn describe(&self, value: &Value) -> String {
        match *value {
            Value::Pile(pile) => self.machine.pile_names(&self.program)[pile as usize].to_string(),
            _ => self.shown(value).to_string(),
        }
    }

    fn new_cards(&self) -> String {
        let Op::Create { pile, .. } = self.program.ops[self.step] else { return String::new() };
        let &Value::Pile(pile) = self.machine.get(pile) else { return String::new() };
        format!("At the start, {}", self.pile_in_words(pile))
    }

    fn pile_in_words(&self, pile: u32) -> String {
        let (name, cards) = (self.describe(&Value::Pile(pile)), &self.machine.piles[pile as usize]);
        let faces = || cards.iter().map(|&card| self.cards.face(card));
        if cards.is_empty() || cards.len() > LONGEST_TOLD {
            return format!("{name} holds {}.", elmsley_core::text::counted(cards.len(), "card"));
        }
        if faces().eq(stacks::standard()) && !cards.iter().any(|&card| self.cards.lies_up(card)) {
            return format!("{name} is in new-deck order: AH to KH, AC to KC, KD to AD, KS to AS.");
        }
        let cards: Vec<String> = cards.iter().map(|&card| self.laid_card(card).to_string()).collect();
        format!("{name} is, from the top: {}", cards.join(" "))
    }
}
