//! How many orders agree with what is known of each place.

use std::sync::Arc;

use elmsley_core::cards::Face;
use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

pub(crate) fn orders_of(cards: &[Face]) -> BigUint {
    (1..=cards.len()).map(BigUint::from).product::<BigUint>() / swaps_of_twins(cards)
}

/// The ways to exchange cards with the same face, none of which makes a new order.
fn swaps_of_twins(cards: &[Face]) -> BigUint {
    let mut copies = FxHashMap::<Face, usize>::default();
    cards.iter().map(|&face| BigUint::from(*copies.entry(face).and_modify(|copy| *copy += 1).or_insert(1))).product()
}

/// Hands out the cards, which are numbered from `first`, one at a time. Places that allow the same cards form a
/// group, and all that matters is how many of each group are still empty. `go_on` is told how many such tallies there
/// are, and may stop the count.
pub(super) fn orders_within<E>(
    allowed: &[Arc<[u32]>],
    first: usize,
    faces: &[Face],
    go_on: &mut dyn FnMut(usize) -> Result<(), E>,
) -> Result<BigUint, E> {
    let mut sorted = Vec::from_iter(allowed);
    sorted.sort_unstable();
    let groups = Vec::from_iter(sorted.chunk_by(|one, other| one == other));
    let mut groups_of = vec![Vec::new(); faces.len()];
    for (group, places) in groups.iter().enumerate() {
        places[0].iter().for_each(|&card| groups_of[card as usize - first].push(group));
    }
    // Cards that the same groups allow go together, so that few groups are half full at any time.
    groups_of.sort_unstable();
    let mut to_come = Vec::from_iter(groups.iter().map(|places| places[0].len() as u16));
    let empty = Vec::from_iter(groups.iter().map(|places| places.len() as u16));
    let mut ways = FxHashMap::from_iter([(empty, BigUint::one())]);
    for allowing in groups_of {
        go_on(ways.len())?;
        allowing.iter().for_each(|&group| to_come[group] -= 1);
        let mut next = FxHashMap::<Vec<u16>, BigUint>::default();
        for (empty, count) in &ways {
            for &group in allowing.iter().filter(|&&group| empty[group] > 0) {
                let mut after = empty.clone();
                after[group] -= 1;
                if allowing.iter().all(|&other| after[other] <= to_come[other]) {
                    *next.entry(after).or_default() += count * empty[group];
                }
            }
        }
        ways = next;
    }
    Ok(ways.into_values().sum::<BigUint>() / swaps_of_twins(faces))
}
