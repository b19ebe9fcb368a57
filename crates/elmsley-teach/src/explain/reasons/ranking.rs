//! Which facts bear on the claim. One does if the trick fails when a slip breaks it, and works when a slip does not.

use std::ops::Range;

use super::facts::{Fact, proposed};
use super::measures::{Kind, Measure};
use super::samples::Point;

/// At a point, a fact must account for this many of the failures.
const FEWEST_FAILURES: u32 = 4;
/// The merit that is given up for a fact with one measure less.
const PRICE_OF_COST: f64 = 0.1;
/// Any more cost than this must be earned, by as much merit.
const FREE_COST: f64 = 1.4;
const LEAST_FOR_AN_ORDER: f64 = 1.5;
/// Facts that are this close at a point share it.
const NEAR: f64 = 0.05;

pub(super) struct Candidate {
    pub fact: Fact,
    cost: f64,
    /// What it must earn at a point for that to count, and at all of them to be shown.
    least_merit: f64,
    least_in_all: f64,
    /// For each point at which it fits every honest sample, the trials that break it.
    broken: Vec<Option<u128>>,
}

pub(super) struct Ranking<'s> {
    points: &'s [Point],
    candidates: Vec<Candidate>,
}

/// A fact, and the runs of points over which it is to be proved.
pub(super) struct Choice {
    pub fact: Fact,
    pub stretches: Vec<Range<usize>>,
    /// For each point, the failures that it accounts for.
    pub accounted: Vec<u128>,
}

impl Candidate {
    /// The share of the failures at a point that it newly accounts for, less its false alarms, if that is enough.
    fn merit(&self, at: usize, point: &Point, accounted: u128) -> Option<f64> {
        let broken = self.broken[at]?;
        let (hits, false_alarms) =
            ((broken & point.failed & !accounted).count_ones(), (broken & !point.failed).count_ones());
        let merit = (f64::from(hits) - f64::from(false_alarms) / 2.0) / f64::from(point.failed.count_ones());
        (hits >= FEWEST_FAILURES && merit >= self.least_merit).then_some(merit)
    }
}

/// The more facts there are of a kind, the likelier one is to fit by accident, and the more it must explain.
fn least_merit(fact: &Fact, measures: &[Measure]) -> f64 {
    match (fact.terms.len(), fact.modulus) {
        (1, _) if measures[fact.terms[0].0].is_truth() => 0.55,
        (1 | 2, None) => 0.3,
        (1, Some(_)) | (2, Some(3..)) => 0.6,
        _ => 0.8,
    }
}

/// Whether it only says again how many cards a pile holds.
fn is_a_size(fact: &Fact, points: &[Point], measures: &[Measure]) -> bool {
    let trials = || points.iter().flat_map(|point| &point.trials);
    let is_like =
        |size: usize| trials().all(|trial| fact.value_in(trial).is_none_or(|value| Some(value) == trial[size]));
    (0..measures.len()).filter(|&size| measures[size].kind == Kind::Size).any(is_like)
}

impl<'s> Ranking<'s> {
    /// `moves` tells for each point whether its step can move a card.
    pub fn new(points: &'s [Point], moves: &[bool], measures: &[Measure], most_long: usize) -> Self {
        let telling = points.iter().filter(|point| point.failed.count_ones() >= FEWEST_FAILURES);
        let mut facts: Vec<Fact> = telling.flat_map(|point| proposed(&point.honest, measures, most_long)).collect();
        facts.sort_unstable();
        facts.dedup();
        facts.retain(|fact| !is_a_size(fact, points, measures));
        let candidate = |fact: Fact| {
            let broken_at = |point: &Point| {
                let fits = !point.honest.is_empty() && point.honest.iter().all(|readings| fact.fits(readings));
                fits.then(|| point.trials.iter().rfold(0, |bits, trial| bits << 1 | u128::from(!fact.fits(trial))))
            };
            let mut broken: Vec<Option<u128>> = points.iter().map(broken_at).collect();
            // A claim is no reason for itself, unless it lasts through a move.
            for stretch in stretches(&broken).into_iter().filter(|_| measures[fact.terms[0].0].kind == Kind::Claimed) {
                if !moves[stretch.start + 1..stretch.end].contains(&true) {
                    broken[stretch].fill(None);
                }
            }
            let cost = fact.cost(measures);
            let least_in_all =
                if measures[fact.terms[0].0].kind == Kind::Truth { LEAST_FOR_AN_ORDER } else { cost - FREE_COST };
            Candidate { cost, least_in_all, least_merit: least_merit(&fact, measures), fact, broken }
        };
        Ranking { points, candidates: facts.into_iter().map(candidate).collect() }
    }

    /// For when one has been too hard to prove.
    pub fn drop_long_facts(&mut self) {
        self.candidates.retain(|candidate| !candidate.fact.is_long());
    }

    /// The fact that does best at the most points, with the failures that are `accounted` for left aside.
    pub fn take_best(&mut self, accounted: &[u128]) -> Option<Choice> {
        let worth = |candidate: &Candidate, at: usize| {
            let merit = candidate.merit(at, &self.points[at], accounted[at])?;
            Some((merit, merit - PRICE_OF_COST * candidate.cost))
        };
        let best_at = |at: usize| {
            self.candidates.iter().filter_map(|one| worth(one, at)).fold(f64::MIN, |best, (_, net)| best.max(net))
        };
        let best: Vec<f64> = (0..self.points.len()).map(best_at).collect();
        let won = |one: &Candidate, at: usize| worth(one, at).filter(|(_, net)| *net >= best[at] - NEAR);
        let score = |one: &Candidate| {
            let merits: f64 = (0..best.len()).filter_map(|at| won(one, at)).map(|(merit, _)| merit).sum();
            // A long fact about one passing step is not worth reading.
            let is_worth_it = merits >= one.least_in_all || matches!(one.broken.last(), Some(Some(1..)));
            f64::from(is_worth_it) * merits / (1.0 + PRICE_OF_COST * one.cost)
        };
        let scores = self.candidates.iter().map(score).enumerate().rev();
        let (index, _) = scores.filter(|(_, score)| *score > 0.0).max_by(|one, other| one.1.total_cmp(&other.1))?;

        let winner = &self.candidates[index];
        // A remainder adds nothing where the number itself is known.
        let aside = |at: usize| if winner.fact.modulus.is_some() { accounted[at] } else { 0 };
        let mut stretches = stretches(&winner.broken);
        stretches.retain(|stretch| stretch.clone().any(|at| winner.merit(at, &self.points[at], aside(at)).is_some()));
        let is_within = |at: usize| stretches.iter().any(|stretch| stretch.contains(&at));
        let accounted = (0..best.len()).map(|at| winner.broken[at].filter(|_| is_within(at)).unwrap_or(0)).collect();
        Some(Choice { fact: self.candidates.remove(index).fact, stretches, accounted })
    }
}

/// The runs of points at which a fact fits. Each starts and ends where a slip could break it, and so it says something.
fn stretches(broken: &[Option<u128>]) -> Vec<Range<usize>> {
    let (mut stretches, mut start) = (Vec::new(), 0);
    for run in broken.chunk_by(|first, second| first.is_some() == second.is_some()) {
        let can_break = |trials: &Option<u128>| matches!(trials, Some(1..));
        let ends = run.iter().position(can_break).zip(run.iter().rposition(can_break));
        stretches.extend(ends.map(|(first, last)| start + first..start + last + 1));
        start += run.len();
    }
    stretches
}
