//! Going through the deals by sets without keeping a tally, for when nearly every one ends differently.

use super::{Dealer, Plan, Sets, Sheet};
use crate::methods::hands::effort::{Cannot, Effort, Tried, require};
use crate::methods::hands::terms::code::{Code, Codes};
use crate::methods::hands::terms::{TermId, Terms};

/// `visit` gets the codes of the roots in some deals, and how many deals those are. `room` is how often it may be called.
pub(in crate::methods::hands) fn each_deal(
    terms: &mut Terms,
    roots: &[TermId],
    room: &mut usize,
    mut visit: impl FnMut(&Codes, &[Code], u128) -> Tried<()>,
) -> Tried<()> {
    let budget = terms.effort.budget;
    let caps = budget.caps().hands;
    let [quick, longest] = [caps.quick_count, caps.longest_by_sets].map(|cap| cap as u64 * 1000);
    let mut effort = Effort::of_counting(budget, longest);
    let sets = Sets::of(terms, roots, &mut effort)?;
    let plan = sets.plan(terms, longest, &mut Effort::of_counting(budget, quick)).ok_or(Cannot)?;
    let Plan { families, classes, patterns, mut second, cost } = plan;
    *room = room.checked_sub((cost / second.cost as u64) as usize).ok_or(Cannot)?;
    let (mut weights, mut rows) = (Vec::new(), Vec::new());
    let mut hand_on = |sheet: &mut Sheet, weights: &mut Vec<u128>| {
        rows.clear();
        sheet.work_out(&mut terms.codes, |_, _, row| rows.extend_from_slice(row))?;
        require(rows.len() == weights.len() * roots.len())?;
        rows.chunks(roots.len()).zip(weights.drain(..)).try_for_each(|(row, ways)| visit(&terms.codes, row, ways))
    };
    let mut dealer = Dealer::new(classes.iter(), sets.places.len());
    for pattern in &patterns {
        dealer.each_deal(&sets.parts_of_hands(pattern, &families), &mut |faces, ways| {
            effort.spend(second.cost)?;
            weights.push(ways * pattern.deals);
            if second.add(faces, &pattern.given) { hand_on(&mut second, &mut weights) } else { Ok(()) }
        })?;
    }
    hand_on(&mut second, &mut weights)
}
