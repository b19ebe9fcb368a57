//! `?? orders(CARDS)`. The program is run on places whose cards are not yet chosen, and the search branches only on
//! the answers to what it looks at. So all the orders that give the same answers are settled together.

mod advance;
mod attempt;
mod compared;
mod count;
mod layout;
mod matching;

use std::ops::ControlFlow;

use advance::{Runs, Setback};
use attempt::{Attempt, Found};
pub(crate) use count::orders_of;
use elmsley_core::cards::Face;
use elmsley_core::parallel;
use elmsley_core::text::grouped;
use elmsley_lang::play::{Answer, Trouble};
use layout::Layout;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use crate::judge::{Findings, Judgement, contradiction};
use crate::problem::Problem;
use crate::space::Filling;
use crate::text::{Filled, fill};

/// In each round, so many short attempts start afresh while one long one goes on.
const SHORT_ATTEMPTS: u64 = 7;
const LONG_ATTEMPT_SHARE: u64 = 4;

/// Why a pass over the orders has ended.
enum End {
    Exhausted,
    Enough,
    /// There is a run to add to the sample, better odds to beat, or too many runs to follow.
    StartAgain,
    Trouble(Trouble),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Holds,
    RuledOut,
    Open,
}

struct Search<'s> {
    problem: &'s Problem<'s>,
    filling: &'s Filling,
    /// The text in which only the orders are still holes.
    filled: &'s Filled,
    layout: &'s Layout,
    room: usize,
    odds_to_beat: Option<BigRational>,
    /// `None` while all runs are followed.
    sample: Option<Vec<Vec<Answer>>>,
    /// The best odds are wanted, the runs are too many to weigh, and no order holds.
    proves_each: bool,
    proved: FxHashMap<Vec<Vec<Face>>, Known>,
    findings: Findings,
    steps: u64,
}

/// Goes through the orders, with the other holes filled.
pub(crate) fn search(
    problem: &Problem,
    filling: &Filling,
    room: usize,
    odds_to_beat: Option<BigRational>,
) -> (Findings, Option<Trouble>) {
    let (filled, mut findings) = (&fill(problem, filling, &[]), Findings::default());
    let layout = &match Layout::new(problem, &filled.text) {
        Ok(layout) => layout,
        Err(mistake) => {
            findings.note_mistake(mistake, filled);
            return (Findings { ruled_out: problem.orders.clone(), ..findings }, None);
        }
    };
    let (sample, proves_each, proved, steps) = Default::default();
    let mut search =
        Search { problem, filling, filled, layout, room, odds_to_beat, sample, proves_each, proved, findings, steps };
    let end = loop {
        match search.pass() {
            End::StartAgain => {}
            End::Exhausted if problem.wanted.best && search.sample.is_some() && !search.proves_each => {
                search.proves_each = true;
            }
            end => break end,
        }
    };
    search.conclude(end)
}

impl Search<'_> {
    fn conclude(mut self, end: End) -> (Findings, Option<Trouble>) {
        let count = |wanted| BigUint::from(self.proved.values().filter(|&&known| known == wanted).count());
        self.findings.holding = self.findings.holding.max(count(Known::Holds));
        self.findings.ruled_out = match end {
            End::Exhausted => &self.problem.orders - &self.findings.holding - count(Known::Open),
            _ => self.findings.ruled_out.max(count(Known::RuledOut)),
        };
        (self.findings, if let End::Trouble(trouble) = end { Some(trouble) } else { None })
    }

    fn pass(&mut self) -> End {
        let (sample, bar) = (self.sample.clone(), self.odds_to_beat.clone());
        let runs = match &sample {
            Some(sample) => (!self.proves_each).then_some(Runs::Sampled(sample)),
            None => Some(if self.problem.wanted.best { Runs::Weighed(bar.as_ref()) } else { Runs::All }),
        };
        self.findings.holding.set_zero();
        let (mut attempt, mut found) = self.race(runs);
        let end = loop {
            match found {
                Ok(Found::Orders { is_partial }) => {
                    if let ControlFlow::Break(end) = self.take_orders(&mut attempt, is_partial) {
                        break end;
                    }
                }
                Ok(Found::NotYet) => self.show_progress(self.steps + attempt.steps),
                Ok(Found::Nothing) => break End::Exhausted,
                Err(Setback::Stopped(stop)) => break End::Trouble(stop.into()),
                Err(Setback::TooMany) => break self.start_sampling(),
            }
            found = attempt.search(self.short_attempt());
        };
        if let Some(advancer) = &mut attempt.advancer {
            self.findings.has_plain_failure |= advancer.has_seen_failure;
            advancer.mistake.take().into_iter().for_each(|mistake| self.findings.note_mistake(mistake, self.filled));
        }
        let is_clear = self.findings.holding.is_zero() && self.findings.unfinished.is_none();
        if matches!(end, End::Trouble(_)) && is_clear && (!self.problem.wanted.best || sample.is_none()) {
            self.findings.ruled_out = attempt.into_settled();
        }
        end
    }

    fn start_sampling(&mut self) -> End {
        self.sample = Some(vec![Vec::new(); self.problem.budget.caps().invent.sampled_runs]);
        // The search for one that holds may never end, and some odds are better than none.
        let given = self.layout.holes.iter().map(|hole| self.layout.faces[hole.clone()].to_vec());
        let tried = self.problem.wanted.best.then(|| self.try_order(given.collect(), true));
        tried.and_then(ControlFlow::break_value).unwrap_or(End::StartAgain)
    }

    fn short_attempt(&self) -> u64 {
        let places: usize = self.layout.holes.iter().map(ExactSizeIterator::len).sum();
        (self.problem.budget.caps().invent.stack_try_steps * places) as u64
    }

    /// A bad early answer can cost a depth-first search for ever, so short attempts in random orders race with one
    /// that never starts again. This gives the first to come to anything.
    fn race<'a>(&mut self, runs: Option<Runs<'a>>) -> (Attempt<'a>, Result<Found, Setback>)
    where
        Self: 'a,
    {
        let (layout, budget) = (self.layout, self.problem.budget);
        let mut long = Attempt::new(layout, runs, None, budget);
        let mut round = 0;
        loop {
            let steps = self.short_attempt() * luby(round.max(1));
            let seeds = (0..SHORT_ATTEMPTS.min(round * SHORT_ATTEMPTS)).map(|index| self.steps + index);
            let short = seeds.map(|seed| (Attempt::new(layout, runs, Some(seed), budget), steps));
            let all = std::iter::once((long, steps * LONG_ATTEMPT_SHARE)).chain(short).collect();
            let mut all = parallel::map(all, |(mut attempt, steps): (Attempt, u64)| {
                let found = attempt.search(steps);
                (attempt, found)
            });
            self.steps += steps * (all.len() as u64 - 1 + LONG_ATTEMPT_SHARE);
            let answered = all.iter().position(|(_, found)| matches!(found, Ok(Found::Orders { .. } | Found::Nothing)));
            if let Some(setback) = all.iter().position(|(_, found)| found.is_err()).filter(|_| answered.is_none()) {
                let found = std::mem::replace(&mut all[setback].1, Ok(Found::NotYet));
                return (all.swap_remove(0).0, found);
            }
            let first = all.swap_remove(answered.unwrap_or(0));
            if answered.is_some() {
                return first;
            }
            (long, round) = (first.0, round + 1);
            self.show_progress(self.steps);
        }
    }

    fn show_progress(&self, steps: u64) {
        let found = || self.findings.holding.clone().max(self.findings.solutions.len().into());
        self.problem
            .budget
            .progress(|| format!("{} partial stacks, {} found", grouped(steps), crate::wording::large(&found())));
    }

    fn take_orders(&mut self, attempt: &mut Attempt, is_partial: bool) -> ControlFlow<End> {
        let (wanted, budget) = (self.problem.wanted, self.problem.budget);
        if is_partial || !wanted.count {
            return attempt.for_each_order(&mut |stacks| self.try_order(stacks, is_partial));
        }
        let before = self.findings.holding.clone();
        if self.room > 0
            && let ControlFlow::Break(Some(end)) = attempt.for_each_order(&mut |stacks| {
                self.try_order(stacks, false).map_break(Some)?;
                if self.room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(None) }
            })
        {
            return ControlFlow::Break(end);
        }
        match attempt.count(&mut |_| budget.check()) {
            Ok(count) => self.findings.holding = before + count,
            Err(stop) => return ControlFlow::Break(End::Trouble(stop.into())),
        }
        ControlFlow::Continue(())
    }

    fn try_order(&mut self, stacks: Vec<Vec<Face>>, is_partial: bool) -> ControlFlow<End> {
        let wanted = self.problem.wanted;
        if let Some(&known) = self.proved.get(&stacks) {
            self.findings.holding += u8::from(known == Known::Holds);
            return ControlFlow::Continue(());
        }
        let judgement = match self.findings.judge(self.problem, fill(self.problem, self.filling, &stacks)) {
            Ok(judgement) => judgement,
            Err(stop) => return ControlFlow::Break(End::Trouble(stop.into())),
        };
        let (mut known, mut end) = (Known::RuledOut, None);
        match judgement {
            Judgement::Stands(solution) if wanted.best => {
                if self.odds_to_beat.as_ref().is_none_or(|bar| solution.probability > *bar) {
                    end = Some(if solution.probability.is_one() { End::Enough } else { End::StartAgain });
                    self.odds_to_beat = Some(solution.probability.clone());
                    self.findings.solutions = vec![solution];
                }
            }
            Judgement::Stands(solution) => {
                known = Known::Holds;
                self.findings.holding += 1_u8;
                self.findings.solutions.extend((self.room > 0).then_some(solution));
                self.room = self.room.saturating_sub(1);
                end = (self.room == 0 && !wanted.count).then_some(End::Enough);
            }
            Judgement::Fails(_) if !is_partial && !wanted.best => end = Some(End::Trouble(contradiction().into())),
            Judgement::Fails(runs) => {
                let most = self.problem.budget.caps().invent.kept_failures_of_stacks;
                if let Some(sample) = self.sample.as_mut().filter(|sample| sample.len() < most && !runs.is_empty()) {
                    sample.extend(runs);
                    end = Some(End::StartAgain);
                }
            }
            Judgement::Mistaken if !is_partial && !wanted.best => {
                end = self.findings.mistake.clone().map(|mistake| End::Trouble(mistake.into()));
            }
            Judgement::Mistaken => {}
            Judgement::Open if wanted.count && !is_partial => known = Known::Holds,
            Judgement::Open => known = Known::Open,
        }
        self.proved.insert(stacks, known);
        end.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }
}

/// 1, 1, 2, 1, 1, 2, 4, …: Luby, Sinclair and Zuckerman's lengths for restarts, which are never far from the best.
fn luby(term: u64) -> u64 {
    let half = 1 << term.ilog2();
    if term == 2 * half - 1 { half } else { luby(term + 1 - half) }
}
