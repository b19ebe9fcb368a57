//! Real runs, each under what is seen in it, until two look alike and have different secrets.

use std::collections::BTreeMap;
use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::random::Random;
use elmsley_lang::play::{Answer, BeatKind, Ending, Happening, Player, Question, Trouble};
use elmsley_lang::program::{Act, Failure, Program, Value};

use super::crib::Pair;
use super::rewrite::{self, Instead};
use crate::proof::Counterexample;
use crate::witness::{Decision, FailingRun, told_until, unconfirmed};

/// Each run is its decisions, as far as the claim.
pub(super) struct Runs<'b> {
    reporting: Arc<Program>,
    budget: &'b Budget,
    first_with: BTreeMap<Value, (Value, Vec<Answer>)>,
    repeats: usize,
    clash: Option<[Vec<Answer>; 2]>,
    /// One that fails on the way.
    failure: Option<Vec<Answer>>,
}

impl<'b> Runs<'b> {
    pub fn new(program: &Program, budget: &'b Budget) -> Self {
        let (first_with, repeats, clash, failure) = Default::default();
        Runs { reporting: rewrite::with(program, Instead::Report), budget, first_with, repeats, clash, failure }
    }

    pub fn reporting(&self) -> &Program {
        &self.reporting
    }

    /// How many have told nothing new, by being like an earlier one or by not getting to the claim.
    pub fn repeats(&self) -> usize {
        self.repeats
    }

    pub fn clash(&self) -> Option<&[Vec<Answer>; 2]> {
        self.clash.as_ref()
    }

    pub fn failure(&self) -> Option<FailingRun> {
        self.failure.as_ref().map(|answers| answers.iter().cloned().map(Decision::Answer).collect())
    }

    pub fn has(&self, pair: &Pair) -> bool {
        self.first_with.get(&pair.seen).is_some_and(|(secret, _)| *secret == pair.secret)
    }

    pub fn pairs(&self) -> Vec<Pair> {
        self.first_with.iter().map(|(seen, (secret, _))| Pair { seen: seen.clone(), secret: secret.clone() }).collect()
    }

    pub fn sample(&mut self, runs: u64, seed: u64, is_enough: impl Fn(&Self) -> bool) -> Result<(), Trouble> {
        let (mut random, steps) = (Random::new(seed), self.budget.caps().prover.steps_in_a_sampled_run);
        for run in 0..runs {
            if is_enough(self) {
                break;
            }
            if run % 256 == 255 {
                self.budget.check()?;
            }
            self.play(steps, |question| Some(question.at_random(&mut random)))?;
        }
        Ok(())
    }

    /// Tells whether it gets to the claim with a pair that is new.
    pub fn add(&mut self, answers: &[Answer]) -> Result<bool, Trouble> {
        let mut answers = answers.iter().cloned();
        self.play(usize::MAX, |_| answers.next())
    }

    fn play(&mut self, most_steps: usize, mut answer: impl FnMut(Question) -> Option<Answer>) -> Result<bool, Trouble> {
        let (mut player, mut answers) = (Player::new(&self.reporting), Vec::new());
        for _ in 0..most_steps {
            match player.advance(self.budget)? {
                Some(Happening::Question(question)) => {
                    answers.push(answer(question).filter(|answer| player.decide(answer)).ok_or_else(unconfirmed)?);
                }
                Some(Happening::Reported(report, both)) if report as usize + 1 == self.reporting.reports.len() => {
                    return Ok(self.keep(Pair::of(&both).ok_or_else(unconfirmed)?, answers));
                }
                Some(Happening::Ended(ending)) => {
                    if matches!(ending, Ending::Fails(_)) {
                        self.failure.get_or_insert(answers);
                    }
                    break;
                }
                _ => {}
            }
        }
        self.repeats += 1;
        Ok(false)
    }

    fn keep(&mut self, Pair { seen, secret }: Pair, answers: Vec<Answer>) -> bool {
        match self.first_with.get(&seen) {
            None => drop(self.first_with.insert(seen, (secret, answers))),
            Some((known, _)) if *known == secret => {
                self.repeats += 1;
                return false;
            }
            Some((_, first)) => drop(self.clash.get_or_insert_with(|| [first.clone(), answers])),
        }
        true
    }
}

/// The stories of both, once the plain player has found that they look alike and have different secrets.
pub(super) fn told(
    program: &Arc<Program>,
    clash: &[Vec<Answer>; 2],
    budget: &Budget,
) -> Result<Counterexample, Trouble> {
    let tell = |given| {
        let mut met = None;
        let (answers, story) = told_until(program, given, budget, |player, beat| {
            if let (Act::Claim(claim), BeatKind::Claim) = (program.act(player.step()), beat.kind)
                && claim.is_determination
            {
                let sides = claim.exhibits.iter().map(|&(_, side)| player.shown(player.machine().get(side)));
                let mut failure = player.failed_step(Failure::Claim(program.claims.len() as u32 - 1));
                if claim.label.is_empty() {
                    failure.message = "what is seen does not tell the secret".into();
                }
                met = Some((failure, Vec::from_iter(sides)));
            }
            met.is_some()
        })?;
        let (failure, sides) = met.ok_or_else(unconfirmed)?;
        Ok::<_, Trouble>((Counterexample { answers, story, failure, other: None }, sides))
    };
    let ((first, ours), (mut other, theirs)) = (tell(&clash[0])?, tell(&clash[1])?);
    if ours[0] != theirs[0] || ours[1] == theirs[1] {
        return Err(unconfirmed().into());
    }
    other.failure.message = "the same is seen, and the secret is another".into();
    Ok(Counterexample { other: Some(other.into()), ..first })
}
