//! Takes runs on until each has ended or needs to know more about some place.

use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::random::Random;
use elmsley_core::source::Diagnostic;
use elmsley_lang::play::{Answer, Question};
use elmsley_lang::program::Value;
use num_rational::BigRational;
use num_traits::{One, Zero};
use rustc_hash::FxHashSet;

use super::compared::{Compared, Comparison};
use super::layout::Layout;
use crate::marked::Marked;
use crate::runs::{Ending, Knowledge, Look, Pause, Runner, State, fitted, renumbered};

/// A sampled run that makes more decisions than this is left to the prover.
const MOST_DECISIONS: usize = 2000;

/// Which runs are followed.
#[derive(Clone, Copy)]
pub(super) enum Runs<'r> {
    All,
    /// Runs may fail, so long as the odds can still be better than these.
    Weighed(Option<&'r BigRational>),
    /// Those that make these decisions, and then go on at random.
    Sampled(&'r [Vec<Answer>]),
}

pub(super) enum Setback {
    Stopped(Stop),
    TooMany,
}

impl From<Stop> for Setback {
    fn from(stop: Stop) -> Self {
        Setback::Stopped(stop)
    }
}

#[derive(Clone, Default)]
struct Past {
    weight: Option<BigRational>,
    /// Which sampled run it is, and how many decisions it has made.
    sample: usize,
    decisions: usize,
}

pub(super) struct Waiting {
    state: Arc<State>,
    pub look: Look,
    past: Past,
}

/// Where all the runs have got to.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub waiting: Vec<Arc<Waiting>>,
    pub has_worked: bool,
    /// Some run has not been followed in full, so the prover must still be asked.
    pub is_partial: bool,
    /// The weights of the runs that have failed, and of those that were dropped.
    lost: Option<Box<[BigRational; 2]>>,
}

impl Progress {
    pub fn unfollowed() -> Progress {
        Progress { is_partial: true, ..Progress::default() }
    }
}

pub(super) struct Advancer<'a> {
    layout: &'a Layout,
    marked: &'a Marked,
    budget: &'a Budget,
    runs: Runs<'a>,
    runner: Runner<'a>,
    pub compared: Compared,
    met: FxHashSet<Arc<State>>,
    forked: Vec<(Arc<State>, Answer, Past)>,
    pub mistake: Option<Diagnostic>,
    pub has_seen_failure: bool,
}

impl<'a> Advancer<'a> {
    pub fn new(layout: &'a Layout, runs: Runs<'a>, budget: &'a Budget) -> Option<Self> {
        let marked = layout.marked.as_ref()?;
        let (runner, compared) = (Runner::new(marked, budget), Compared::new(layout.faces.len()));
        let (met, forked, mistake, has_seen_failure) = Default::default();
        Some(Advancer { layout, marked, budget, runs, runner, compared, met, forked, mistake, has_seen_failure })
    }

    /// `None` if no order will do.
    pub fn start(&mut self, knowledge: &mut Knowledge) -> Result<Option<Progress>, Setback> {
        let (count, is_sampled) = if let Runs::Sampled(runs) = self.runs { (runs.len(), true) } else { (1, false) };
        let mut progress = Progress { is_partial: is_sampled || !self.marked.is_whole_test, ..Progress::default() };
        for sample in 0..count {
            let weight = matches!(self.runs, Runs::Weighed(_)).then(BigRational::one);
            self.runner.restart();
            if !self.with_forks(Past { weight, sample, decisions: 0 }, &mut progress, knowledge)? {
                return Ok(None);
            }
        }
        Ok(Some(progress))
    }

    /// Once more is known of a place. `None` if no order with that knowledge will do.
    pub fn resume(
        &mut self,
        before: &Progress,
        place: u32,
        knowledge: &mut Knowledge,
    ) -> Result<Option<Progress>, Setback> {
        let waiting = Vec::with_capacity(before.waiting.len());
        let mut progress = Progress { waiting, lost: before.lost.clone(), ..*before };
        self.met.clear();
        for run in &before.waiting {
            if run.look.kind != place {
                progress.waiting.push(run.clone());
                continue;
            }
            self.runner.load(&run.state);
            if !self.with_forks(run.past.clone(), &mut progress, knowledge)? {
                return Ok(None);
            }
        }
        Ok(Some(progress))
    }

    /// `[SEEN, SECRET]` for each run that is waiting to have them compared.
    pub fn about_to_compare(&mut self, progress: &Progress, knowledge: &mut Knowledge) -> Result<Vec<Value>, Stop> {
        let mut pairs = Vec::new();
        for run in progress.waiting.iter().filter(|run| Some(run.state.pc) == self.marked.determination) {
            self.runner.load(&run.state);
            if let Pause::Compared(pair) = self.runner.run(knowledge)? {
                pairs.push(self.by_places(&pair));
            }
        }
        Ok(pairs)
    }

    fn by_places(&self, value: &Value) -> Value {
        renumbered(value, &mut |card| self.runner.cards[card as usize].kind())
    }

    /// Takes on the run that is loaded, and all that it forks into.
    fn with_forks(
        &mut self,
        mut past: Past,
        progress: &mut Progress,
        knowledge: &mut Knowledge,
    ) -> Result<bool, Setback> {
        self.forked.clear();
        for _ in 0..self.budget.caps().invent.most_followed_states {
            if !self.go_on(past, progress, knowledge)? {
                return Ok(false);
            }
            let Some((state, answer, next)) = self.forked.pop() else { return Ok(true) };
            if progress.waiting.len() > self.budget.caps().invent.most_outcomes {
                break;
            }
            self.runner.load(&state);
            self.runner.run(knowledge)?;
            self.runner.answer(&answer);
            past = next;
        }
        Err(Setback::TooMany)
    }

    fn go_on(&mut self, mut past: Past, progress: &mut Progress, knowledge: &mut Knowledge) -> Result<bool, Setback> {
        let look = loop {
            match (self.runner.run(knowledge)?, self.runs) {
                (Pause::Ended(ending), _) => return Ok(self.ended(ending, past, progress)),
                (Pause::Look(look), _) => break look,
                (Pause::NewCards(pile, _), _) => {
                    self.runner.create(pile, self.layout.made_at(self.runner.pc()).map(|place| place as u32));
                }
                (Pause::Compared(pair), _) => {
                    let pair = self.by_places(&pair);
                    match self.compared.add(pair.as_list().unwrap_or_default(), past.weight.as_ref(), knowledge) {
                        Comparison::Needs(Some(look)) => break look,
                        Comparison::Needs(None) => return Ok(self.ended(Ending::GivenUp, past, progress)),
                        Comparison::Confused(loss) => {
                            if !self.can_afford(past.weight.is_some().then_some(loss), progress) {
                                return Ok(false);
                            }
                        }
                        Comparison::Agrees => {}
                    }
                    self.runner.answer(&Answer::Choose(0));
                }
                (_, Runs::Sampled(_)) if past.decisions == MOST_DECISIONS => return Ok(true),
                (_, Runs::Sampled(runs)) => {
                    let random = || Random::with_stream(past.sample as u64, past.decisions as u64);
                    self.runner.answer(&fitted(runs[past.sample].get(past.decisions), self.runner.question(), random));
                    past.decisions += 1;
                }
                _ => return self.fork(past, progress).map(|()| true),
            }
        };
        let state = self.runner.save();
        if !matches!(self.runs, Runs::All) || self.met.insert(state.clone()) {
            progress.waiting.push(Arc::new(Waiting { state, look, past }));
        }
        Ok(true)
    }

    fn fork(&mut self, past: Past, progress: &mut Progress) -> Result<(), Setback> {
        // Only the prover can tell whether a loop that goes by chance ends.
        progress.is_partial |= self.marked.flow.in_while[self.runner.pc()];
        let state = self.runner.save();
        if past.weight.is_none() && !self.met.insert(state.clone()) {
            return Ok(());
        }
        let has_odds = past.weight.is_none() || self.runner.question() != Question::Again;
        let outcomes = self.runner.outcomes().filter(|_| has_odds).ok_or(Setback::TooMany)?;
        let total: u64 = outcomes.iter().map(|outcome| outcome.1).sum();
        self.forked.extend(outcomes.iter().rev().map(|(answer, share)| {
            let weight = past.weight.as_ref().map(|whole| whole * BigRational::new((*share).into(), total.into()));
            (state.clone(), answer.clone(), Past { weight, ..past })
        }));
        Ok(())
    }

    /// False if that rules the orders out.
    fn ended(&mut self, ending: Ending, past: Past, progress: &mut Progress) -> bool {
        match ending {
            Ending::Works => progress.has_worked = true,
            Ending::GivenUp => progress.is_partial = true,
            Ending::Dropped if let Some(weight) = past.weight => {
                progress.lost.get_or_insert_default()[1] += weight;
                return self.can_win(progress);
            }
            Ending::Dropped => {}
            Ending::Fails => return self.can_afford(past.weight, progress),
            Ending::Endless => return self.can_afford(None, progress),
            Ending::Mistake(mistake) => {
                self.mistake.get_or_insert(mistake);
                return false;
            }
        }
        true
    }

    fn can_afford(&mut self, loss: Option<BigRational>, progress: &mut Progress) -> bool {
        self.has_seen_failure = true;
        loss.is_some_and(|loss| {
            progress.lost.get_or_insert_default()[0] += loss;
            self.can_win(progress)
        })
    }

    fn can_win(&self, progress: &Progress) -> bool {
        let (Runs::Weighed(bar), Some([failed, dropped])) = (self.runs, progress.lost.as_deref()) else { return true };
        let counted = BigRational::one() - dropped;
        !counted.is_zero() && bar.is_none_or(|bar| (&counted - failed) / counted > *bar)
    }
}
