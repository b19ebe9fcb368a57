//! A failing run, which the plain player confirms before it is shown.

use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::caps::Caps;
use elmsley_core::random::Random;
use elmsley_core::source::Diagnostic;
use elmsley_lang::play::{Answer, Beat, BeatKind, Player, Question, Trouble, play};
use elmsley_lang::program::{Act, CardId, Program};
use rustc_hash::FxHashMap;

use crate::proof::{Counterexample, Proof, Unfinished, Verdict};

/// Every choice and mixing of a run, in order.
pub(crate) type FailingRun = Vec<Decision>;

#[derive(Clone, Debug)]
pub(crate) enum Decision {
    Answer(Answer),
    /// The physical cards as a shuffle or a riffle left them.
    Order {
        cards: Vec<CardId>,
        upper: Option<usize>,
    },
}

impl Proof {
    /// Makes the verdict `fails`, once the player has been through the failing run.
    pub(super) fn refute(
        &mut self,
        program: &Arc<Program>,
        run: &[Decision],
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        match confirm(program, run, &budget.renewed()) {
            Ok(counterexample) => (self.verdict, self.counterexample) = (Verdict::Fails, Some(counterexample)),
            Err(Trouble::Error(error)) => return Err(error),
            Err(Trouble::Stopped(stop)) => {
                *self = Proof {
                    unfinished: Some(Unfinished::Stopped { stop, line: None }),
                    is_only_sampled: self.is_only_sampled,
                    ..Proof::new(Verdict::Unknown)
                };
            }
        }
        Ok(())
    }
}

pub(crate) fn unconfirmed() -> Diagnostic {
    Diagnostic::unplaced("the prover found a failure that the player does not confirm")
        .hint("this is a fault in Elmsley and not in your trick; please report it with the program")
}

/// Plays the decisions with real cards. It is an error if that run does not fail.
fn confirm(program: &Arc<Program>, decisions: &[Decision], budget: &Budget) -> Result<Counterexample, Trouble> {
    let (mut decisions, mut answers, mut story) = (decisions.iter(), Vec::new(), Story::new(budget));
    let answer = |player: &Player, question: Question| {
        let answer = decisions.next().and_then(|decision| decision.answer(player));
        let answer = answer.filter(|answer| question.accepts(answer)).ok_or_else(unconfirmed)?;
        answers.push(answer.clone());
        Ok::<_, Trouble>(answer)
    };
    let run = play(program, budget, answer, |player, beat| {
        story.add(player, beat);
        Ok(())
    })?;
    Ok(Counterexample { answers, story: story.beats, failure: run.failure.ok_or_else(unconfirmed)?, other: None })
}

/// The decisions of a run, and its story up to the first beat at which it `is_over`. Where the `given` decisions run
/// out it goes on at random, so that its replay gets to the end.
pub(crate) fn told_until(
    program: &Arc<Program>,
    given: &[Answer],
    budget: &Budget,
    mut is_over: impl FnMut(&Player, &Beat) -> bool,
) -> Result<(Vec<Answer>, Vec<Beat>), Stop> {
    let (mut answers, mut story, mut is_told) = (Vec::new(), Story::new(budget), false);
    let (mut random, most) = (Random::new(0), given.len() + Caps::USUAL.prover.steps_in_a_sampled_run);
    let answer = |_: &Player, question: Question| {
        let answer = given.get(answers.len()).cloned().unwrap_or_else(|| question.at_random(&mut random));
        answers.push(answer.clone());
        if answers.len() > most { Err(unconfirmed().into()) } else { Ok::<_, Trouble>(answer) }
    };
    let run = play(program, budget, answer, |player, beat| {
        is_told = is_told || is_over(player, &beat);
        if !is_told {
            story.add(player, beat);
        }
        Ok(())
    });
    match run {
        Err(Trouble::Stopped(stop)) if !is_told => Err(stop),
        _ => Ok((answers, story.beats)),
    }
}

/// What someone must know to set a run up again.
struct Story {
    beats: Vec<Beat>,
    previous: Option<BeatKind>,
    longest: usize,
}

impl Story {
    fn new(budget: &Budget) -> Story {
        Story { beats: Vec::new(), previous: None, longest: budget.caps().prover.longest_story }
    }

    fn add(&mut self, player: &Player, beat: Beat) {
        let (story, longest) = (&mut self.beats, self.longest);
        // The order before a shuffle makes no difference to someone who sets the deck to the order after it.
        let is_shuffle = matches!(player.program().act(player.step()), Act::Shuffle);
        if is_shuffle && matches!(self.previous, Some(BeatKind::Start)) && story.len() == 1 {
            story.clear();
        }
        self.previous = Some(beat.kind);
        if !matches!(beat.kind, BeatKind::Move | BeatKind::Claim | BeatKind::Report) {
            story.push(beat);
        }
        if story.len() == 2 * longest {
            let gap = Beat { text: "(Many steps are left out here.)".into(), ..story[longest / 2].clone() };
            story.splice(longest / 2..3 * longest / 2, [Beat { kind: BeatKind::Choice, ..gap }]);
        }
    }
}

impl Decision {
    fn answer(&self, player: &Player) -> Option<Answer> {
        let (cards, upper) = match self {
            Decision::Answer(answer) => return Some(answer.clone()),
            Decision::Order { cards, upper } => (cards, upper),
        };
        let before: FxHashMap<CardId, u32> = player.cards_to_mix().into_iter().zip(0..).collect();
        let order: Vec<u32> = cards.iter().map(|card| before.get(card).copied()).collect::<Option<_>>()?;
        Some(match *upper {
            Some(upper) => Answer::Riffle(order.into_iter().map(|index| (index as usize) < upper).collect()),
            None => Answer::Shuffle(order),
        })
    }
}
