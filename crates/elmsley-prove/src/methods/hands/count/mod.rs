//! Counting the deals by how they end.

mod board;
mod deals;
mod exchange;
mod sets;
mod sheet;
mod totals;

use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use sets::Sets;
pub(super) use sets::stream::each_deal;
use totals::Totals;

use super::effort::{Cannot, Effort, Tried};
use super::terms::code::{Code, TRUE};
use super::terms::{Place, Pool, TermId, Terms};

/// How a world's runs end. In `Ends<Code>` it is how one deal does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Ends<T = TermId> {
    /// Whether the deal belongs to this world. If not, the rest means nothing.
    pub applies: T,
    pub errs: T,
    pub fails: T,
    pub is_dropped: T,
    /// Each is absent if the run does not get there.
    pub reports: Vec<T>,
}

impl<T: Copy> Ends<T> {
    fn to_row(&self) -> Vec<T> {
        [&[self.applies, self.errs, self.fails, self.is_dropped], &self.reports[..]].concat()
    }

    fn from_row(row: &[T]) -> Self {
        Ends { applies: row[0], errs: row[1], fails: row[2], is_dropped: row[3], reports: row[4..].to_vec() }
    }
}

impl Ends<Code> {
    pub fn is_failure(&self) -> bool {
        self.applies == TRUE && self.fails == TRUE
    }
}

/// For some places, the index of a face in the pool.
pub(super) type Deal = Vec<(Place, usize)>;

pub(super) struct Counted {
    /// Every deal is in one, and their numbers are in proportion to their odds.
    pub ways: Vec<(Ends<Code>, BigUint)>,
    /// One in which a run fails. Only counting by sets comes across it.
    pub failure: Option<Deal>,
}

/// The cards of a pool, as indexes of their faces, in classes that have the same key.
fn classes<K: Hash + Eq>(pool: &Pool, key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    grouped(pool.cards.iter().copied(), |&face| key(face))
}

/// In order of first appearance.
fn grouped<T, K: Hash + Eq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut groups, mut indexes) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for item in items {
        let index = *indexes.entry(key(&item)).or_insert(groups.len());
        if index == groups.len() {
            groups.push(Vec::new());
        }
        groups[index].push(item);
    }
    groups
}

/// Uses whichever way of counting is likely to be quicker. The work allowed is shared between so many `worlds`.
pub(super) fn count(terms: &mut Terms, ends: &Ends, worlds: usize) -> Tried<Counted> {
    let (budget, roots) = (terms.effort.budget, ends.to_row());
    let caps = budget.caps().hands;
    let [quick, longest_by_totals, longest_by_sets] =
        [caps.quick_count, caps.longest_by_totals, caps.longest_by_sets].map(|cap| cap as u64 * 1000 / worlds as u64);
    let effort = |cells| Effort::of_counting(budget, cells);
    let sets = Sets::of(terms, &roots, &mut effort(longest_by_totals)).ok();
    // Where the order of every card matters, the general search does better, since it looks only as it needs.
    let longest_by_sets = if sets.as_ref().is_some_and(Sets::has_a_hand) { longest_by_sets } else { quick };
    let mut plan = sets.as_ref().and_then(|sets| sets.plan(terms, longest_by_sets, &mut effort(quick)));
    if plan.as_ref().is_none_or(|plan| plan.cost > quick) {
        // Totals, or a longer first stage, may do better. Their cost is not known, so each gets a part of the plan's.
        let trial = plan.as_ref().map_or(u64::MAX, |plan| plan.cost / 4);
        let totals = Totals::of(terms, &roots);
        let by_totals = |totals: Totals| totals.count(terms, &mut effort(trial.min(longest_by_totals)));
        if let Ok(counted) = totals.and_then(by_totals) {
            return Ok(counted);
        }
        let most = plan.as_ref().map_or(longest_by_sets, |plan| plan.cost);
        plan = sets.as_ref().and_then(|sets| sets.plan(terms, most, &mut effort(trial.min(most)))).or(plan);
    }
    sets.ok_or(Cannot)?.count(plan.ok_or(Cannot)?, terms, &mut effort(longest_by_sets))
}

/// A deal that fails, for ends that were counted by totals and so came without one.
pub(super) fn failing_deal(terms: &mut Terms, ends: &Ends) -> Tried<Deal> {
    let budget = terms.effort.budget;
    let mut effort = Effort::of_counting(budget, budget.caps().hands.longest_by_totals as u64 * 1000);
    Totals::of(terms, &ends.to_row())?.failing_deal(terms, &mut effort)
}
