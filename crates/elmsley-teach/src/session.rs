//! A program that grows a line at a time. Each line is tried by playing the whole from the start with one seed,
//! so what is seen is exactly what the saved file does, and a line that goes wrong leaves no trace.

use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::cards::Face;
use elmsley_core::random::Random;
use elmsley_core::source::{Diagnostic, Source, Span};
use elmsley_lang::checked::Effects;
use elmsley_lang::compile::{Settings, StartingDeck, compile};
use elmsley_lang::play::{Beat, BeatKind, Ending, Run, Tabletop, Trouble, play};
use elmsley_lang::program::{Failure, Program};
use elmsley_lang::{reference, syntax};

const NAME: &str = "<repl>";

pub struct Session {
    seed: u64,
    /// Sets the deck that the session was started with.
    opening: String,
    entries: Vec<String>,
    /// Each step back, with the entries that it took away.
    undone: Vec<Vec<String>>,
    program: Arc<Program>,
    tabletop: Tabletop,
}

pub enum Refusal {
    /// The diagnostic's places are in this source.
    Error(Box<Source>, Diagnostic),
    /// A sentence without its capital and full stop.
    Fails(String),
    Stopped(Stop),
}

struct Trial {
    program: Arc<Program>,
    tabletop: Tabletop,
    /// What was said, chosen and claimed after the lines that were there before.
    beats: Vec<Beat>,
}

impl Session {
    pub fn new(deck: Option<&StartingDeck>, seed: u64, budget: &Budget) -> Result<Self, Refusal> {
        let opening = match deck {
            None => String::new(),
            Some(StartingDeck::Numbered(size)) => format!("deck = numbered({size})\n"),
            Some(StartingDeck::Listed(faces)) => {
                let line = |faces: &[Face]| faces.iter().map(Face::to_string).collect::<Vec<_>>().join(", ");
                format!("deck = [{}]\n", faces.chunks(13).map(line).collect::<Vec<_>>().join(",\n        "))
            }
        };
        let Trial { program, tabletop, .. } = trial(&opening, "", seed, budget)?;
        Ok(Session { seed, opening, entries: Vec::new(), undone: Vec::new(), program, tabletop })
    }

    pub fn tabletop(&self) -> &Tabletop {
        &self.tabletop
    }

    /// The program so far.
    pub fn text(&self) -> String {
        self.entries.iter().fold(self.opening.clone(), |text, entry| text + entry + "\n")
    }

    /// The seed, if anything has been left to it.
    pub fn seed_in_use(&self) -> Option<u64> {
        self.program.may(Effects::VARIES).then_some(self.seed)
    }

    /// Adds statements, and tells what happened in them besides moves.
    pub fn enter(&mut self, text: &str, budget: &Budget) -> Result<Vec<Beat>, Refusal> {
        let beats = self.extend(vec![text.into()], budget)?;
        self.undone.clear();
        Ok(beats)
    }

    fn extend(&mut self, entries: Vec<String>, budget: &Budget) -> Result<Vec<Beat>, Refusal> {
        let Trial { program, tabletop, beats } = trial(&self.text(), &entries.join("\n"), self.seed, budget)?;
        (self.program, self.tabletop) = (program, tabletop);
        self.entries.extend(entries);
        Ok(beats)
    }

    /// The value of `text`, if it is an expression and not a statement. Nothing is added.
    pub fn evaluate(&self, text: &str, budget: &Budget) -> Option<Result<String, Refusal>> {
        syntax::parse_expression(&Source::new(NAME, text)).ok()?;
        let is_move = text.split(' ').next().and_then(reference::move_named).is_some();
        if syntax::parse(&Source::new(NAME, &format!("{}{text}", self.text()))).is_ok() {
            return None;
        }
        // The expression has a line to itself, so that an error shows only what was typed.
        let asking = format!("spectator {{ let value = (\n{text}\n); say \"{{value}}\" }}");
        let said =
            |trial: Trial| trial.beats.into_iter().rfind(|beat| beat.kind == BeatKind::Say).map(|beat| beat.text);
        match trial(&self.text(), &asking, self.seed, budget) {
            // An unknown word is more likely a slip for a move, and the error should be about that.
            Err(Refusal::Error(..)) if is_move || text.chars().all(char::is_alphabetic) => None,
            result => Some(result.map(|trial| said(trial).unwrap_or_default())),
        }
    }

    /// Takes back the last `count` entries as one step, and gives them.
    pub fn undo(&mut self, count: usize, budget: &Budget) -> Result<Vec<String>, Refusal> {
        let taken = self.entries.split_off(self.entries.len().saturating_sub(count));
        if let Err(refusal) = self.extend(Vec::new(), budget) {
            self.entries.extend(taken);
            return Err(refusal);
        }
        self.undone.extend((!taken.is_empty()).then(|| taken.clone()));
        Ok(taken)
    }

    pub fn redo(&mut self, budget: &Budget) -> Result<Vec<String>, Refusal> {
        let entries = self.undone.last().cloned().unwrap_or_default();
        self.extend(entries.clone(), budget)?;
        self.undone.pop();
        Ok(entries)
    }
}

fn trial(before: &str, added: &str, seed: u64, budget: &Budget) -> Result<Trial, Refusal> {
    let source = Source::new(NAME, &format!("{before}{added}"));
    let refusal = |trouble: Trouble| match trouble {
        Trouble::Error(error) => Refusal::Error(source.clone().into(), error),
        Trouble::Stopped(stop) => Refusal::Stopped(stop),
    };
    let program = compile(&source, &Settings::default()).map_err(|error| refusal(error.into()))?;
    let (mut random, mut beats, mut is_new) = (Random::new(seed), Vec::new(), false);
    // A call has the lines of the move that it calls, so the new steps are told by where their statements start.
    let added_at = Source::new(NAME, before).text().len();
    let is_added = |(statement, _): &&(Span, usize)| statement.range().end > added_at;
    let old_steps = program.landmarks.statements.iter().find(is_added).map_or(usize::MAX, |&(_, step)| step);
    let hear = |player: &elmsley_lang::play::Player, beat: Beat| {
        is_new |= player.step() >= old_steps;
        if is_new && !matches!(beat.kind, BeatKind::Start | BeatKind::Move | BeatKind::Shuffle) {
            beats.push(beat);
        }
        Ok(())
    };
    let run = play(&program, budget, |_, question| Ok(question.at_random(&mut random)), hear).map_err(refusal)?;
    match run {
        Run { ending: Ending::Works | Ending::Fails(Failure::NoClaimMet), tabletop, .. } => {
            Ok(Trial { program, tabletop, beats })
        }
        Run { failure: Some(failure), .. } => Err(Refusal::Fails(failure.sentence())),
        Run { ending: Ending::Dropped, .. } => Err(Refusal::Fails("the `assume` is false for these cards".into())),
        _ => Err(Refusal::Fails("this would go round for ever".into())),
    }
}

/// Whether a bracket is still open, so that more lines must follow.
pub fn is_unfinished(text: &str) -> bool {
    syntax::is_unfinished(&Source::new(NAME, text))
}
