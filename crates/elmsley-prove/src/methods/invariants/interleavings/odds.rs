//! Weighing the ends of the branches, by counting the riffles that reach each.

use std::collections::BTreeMap;

use elmsley_lang::program::Value;
use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::diagrams::{Diagrams, FALSE, NOTHING, Node, TRUE};
use super::riffle::{CUT_BITS, MOST_CARDS};
use crate::outcome::Odds;

pub(super) type Chance = Ratio<BigUint>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Works,
    Fails,
    Dropped,
    Reports(u32, Value),
}

/// The end of a branch, or a report on the way.
pub(super) struct Ending {
    pub fate: Fate,
    /// Which of the search's starts it follows.
    pub start: usize,
    pub real: Node,
    pub facts: Node,
    /// The odds of its choices since that start are one in this, times the value of `lists`.
    pub one_in: BigUint,
    /// The product of the sizes of the lists chosen from, where those depend on the riffle.
    pub lists: Node,
}

/// `starts` has the chance of each.
pub(super) fn weigh(endings: &[Ending], starts: &[Chance], diagrams: &mut Diagrams) -> Option<Odds> {
    let (mut weighted, mut sizes) = (Vec::new(), FxHashMap::default());
    for ending in endings {
        let possible = diagrams.both(ending.facts, ending.real)?;
        let lists = diagrams.masked(possible, ending.lists)?;
        for &leaf in diagrams.leaves_of(lists)?.iter().filter(|&&leaf| leaf != NOTHING) {
            sizes.insert(leaf, BigUint::from(diagrams.value(leaf)?.as_int().ok()?.unsigned_abs()));
        }
        weighted.push(lists);
    }
    let whole = sizes.values().fold(BigUint::one(), |whole, size| whole.lcm(size)) << (CUT_BITS as usize + MOST_CARDS);
    let mut means: FxHashMap<Node, BigUint> = sizes.into_iter().map(|(leaf, size)| (leaf, &whole / size)).collect();
    means.extend([(NOTHING, BigUint::zero()), (FALSE, BigUint::zero()), (TRUE, whole)]);

    let mut sums: BTreeMap<(&Fate, usize, Node, &BigUint), BigUint> = BTreeMap::new();
    for (ending, lists) in endings.iter().zip(weighted) {
        *sums.entry((&ending.fate, ending.start, ending.real, &ending.one_in)).or_default() +=
            diagrams.mean(lists, &mut means);
    }
    let mut chances: BTreeMap<&Fate, Chance> = BTreeMap::new();
    for ((fate, start, real, one_in), sum) in sums {
        diagrams.spend()?;
        *chances.entry(fate).or_default() +=
            Chance::new(sum, diagrams.mean(real, &mut means) * one_in) * &starts[start];
    }
    let (scale, mut odds) = (chances.values().fold(BigUint::one(), |all, it| all.lcm(it.denom())), Odds::default());
    for (fate, chance) in chances {
        *match fate {
            Fate::Works => &mut odds.works,
            Fate::Fails => &mut odds.fails,
            Fate::Dropped => &mut odds.dropped,
            Fate::Reports(report, value) => odds.reports.entry((*report, value.clone())).or_default(),
        } = (chance * &scale).to_integer();
    }
    Some(odds)
}
