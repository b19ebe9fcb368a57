//! Counting by sets: a hand is dealt once for all its orders.
//!
//! It is done in two stages. The first deals only values, or only suits, and works out the terms that need no more.
//! Deals that leave the same work for the second stage share it. So the poker table is 6,175 sets of values, and then
//! the suits for a few dozen patterns.

pub(super) mod stream;

use std::collections::BTreeSet;
use std::ops::Range;

use elmsley_core::cards::Face;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::deals::{Dealer, Hand};
use super::sheet::Sheet;
use super::{Counted, Deal, Ends, classes, exchange, grouped};
use crate::methods::hands::Breakage;
use crate::methods::hands::effort::{Cannot, Effort, Tried, require};
use crate::methods::hands::terms::code::Code;
use crate::methods::hands::terms::{Operation, Place, PoolId, TableId, TermId, Terms};

/// What the first stage may ask about. With the last it asks nothing.
const ASPECTS: [fn(Face) -> u32; 3] = [Face::value, |face| face.suit().map_or(4, |suit| suit as u32), |_| 0];

pub(super) struct Sets {
    roots: Vec<TermId>,
    /// Hand by hand.
    places: Vec<Place>,
    hands: Vec<Range<usize>>,
    /// The questions about one card.
    looks: Vec<(TermId, PoolId, TableId)>,
}

/// Cards that the first stage does not tell apart.
struct Family {
    pool: PoolId,
    cards: Vec<usize>,
    /// Which of [`Plan::classes`] they fall into.
    classes: Range<usize>,
    /// The same for families whose classes the second stage cannot tell apart.
    likeness: Code,
}

/// Deals of the first stage that leave the same work.
struct Pattern {
    /// What the first stage has worked out for the second.
    given: Vec<Code>,
    /// For one of the deals, the family at each place.
    families: Vec<usize>,
    deals: u128,
}

/// The first stage, done.
pub(super) struct Plan {
    families: Vec<Family>,
    classes: Vec<Vec<usize>>,
    patterns: Vec<Pattern>,
    second: Sheet,
    /// Of the second stage, at most.
    pub cost: u64,
}

impl Sets {
    pub fn of(terms: &Terms, roots: &[TermId], effort: &mut Effort) -> Tried<Sets> {
        let (mut places, mut hands) = (Vec::new(), Vec::new());
        let mut left: Vec<usize> = terms.pools.iter().map(|pool| pool.cards.len()).collect();
        let mut deals = BigUint::from(1_u8);
        for hand in exchange::hands(terms, roots, effort)? {
            deals *= num_integer::binomial(BigUint::from(left[hand[0].pool]), hand.len().into());
            left[hand[0].pool] -= hand.len();
            hands.push(places.len()..places.len() + hand.len());
            places.extend(hand);
        }
        // No count is greater than that of all the deals.
        require(deals.bits() < u128::BITS.into())?;
        let look = |term: TermId| match terms[term].operation {
            Operation::Look(place, table) => Some((term, place.pool, table)),
            _ => None,
        };
        let looks = terms.parts_of(roots, |_| false).into_iter().filter_map(look).collect();
        Ok(Sets { roots: roots.to_vec(), places, hands, looks })
    }

    pub fn has_a_hand(&self) -> bool {
        self.hands.iter().any(|hand| hand.len() > 1)
    }

    /// The first stage that leaves the least for the second, if that is no more than `most`.
    pub fn plan(&self, terms: &mut Terms, most: u64, effort: &mut Effort) -> Option<Plan> {
        let mut best: Option<Plan> = None;
        for (index, aspect) in ASPECTS.into_iter().enumerate() {
            let is_early = |&&(_, pool, table): &&(TermId, PoolId, TableId)| {
                let faces = terms.pools[pool].faces.iter().zip(terms.table(table).iter());
                let mut answers = FxHashMap::default();
                faces.into_iter().all(|(&face, answer)| *answers.entry(aspect(face)).or_insert(answer) == answer)
            };
            let early: FxHashSet<TermId> = self.looks.iter().filter(is_early).map(|look| look.0).collect();
            if index + 1 == ASPECTS.len() || (1..self.looks.len()).contains(&early.len()) {
                let most = best.as_ref().map_or(most, |best| best.cost);
                best = self.first_stage(terms, &early, most, effort).ok().or(best);
            }
        }
        best
    }

    /// Asks the `early` questions, unless either stage would cost more than `most`.
    fn first_stage(&self, terms: &mut Terms, early: &FxHashSet<TermId>, most: u64, effort: &mut Effort) -> Tried<Plan> {
        let (families, classes) = self.families(terms, early);
        let (roots, given) = self.divide(terms, early);
        let mut first = Sheet::new(terms, &self.places, &[], &given)?;
        let second = Sheet::new(terms, &self.places, &given, &roots)?;
        let mut dealer = Dealer::new(families.iter().map(|family| &family.cards), self.places.len());
        let hand = |places: &Range<usize>| {
            let pool = self.places[places.start].pool;
            let [start, end] = [pool, pool + 1].map(|pool| families.partition_point(|family| family.pool < pool));
            Hand { places: places.clone(), classes: start..end }
        };
        let hands: Vec<Hand> = self.hands.iter().map(hand).collect();
        let cost_of_one = first.cost + 8 * self.places.len();
        require(dealer.most_deals(&hands).saturating_mul(cost_of_one as u64) <= most.min(effort.left()))?;

        let family_of = families.iter().enumerate().map(|(index, family)| ((family.pool, family.cards[0]), index));
        let family_of: FxHashMap<(PoolId, usize), usize> = family_of.collect();
        let (mut patterns, mut indexes) = (Vec::<Pattern>::new(), FxHashMap::<Vec<Code>, usize>::default());
        let (mut key, mut dealt, mut shares) = (Vec::new(), Vec::new(), Vec::new());
        let marks = self.marks(terms, &[roots, given].concat())?;
        let most_states = effort.budget.caps().hands.most_states;
        let mut sort_into_patterns = |sheet: &mut Sheet| {
            sheet.work_out(&mut terms.codes, |sheet, lane, given| {
                dealt.clear();
                dealt.extend(sheet.faces(lane).zip(&self.places).map(|(face, place)| family_of[&(place.pool, face)]));
                key.clear();
                key.extend_from_slice(given);
                shares.clear();
                for (&family, &mark) in dealt.iter().zip(&marks) {
                    let is_it = |share: &&mut (Code, Code, usize)| {
                        share.2 == family || Breakage::ForgetsWhichValuesAreEqual.is_on()
                    };
                    match shares.iter_mut().find(is_it) {
                        Some(share) => share.0 += mark,
                        None => shares.push((mark, families[family].likeness, family)),
                    }
                }
                shares.sort_unstable();
                key.extend(shares.iter().flat_map(|&(marks, likeness, _)| [marks, likeness]));
                let index = indexes.get(&key).copied().unwrap_or_else(|| {
                    indexes.insert(key.clone(), patterns.len());
                    patterns.push(Pattern { given: given.to_vec(), families: dealt.clone(), deals: 0 });
                    patterns.len() - 1
                });
                patterns[index].deals += 1;
            })?;
            require(patterns.len() * (1 + key.len() / 16) <= most_states)
        };
        dealer.each_deal(&hands, &mut |faces, _| {
            effort.spend(cost_of_one)?;
            if first.add(faces, &[]) { sort_into_patterns(&mut first) } else { Ok(()) }
        })?;
        sort_into_patterns(&mut first)?;

        let dealer = Dealer::new(classes.iter(), self.places.len());
        let deals = patterns.iter().map(|pattern| dealer.most_deals(&self.parts_of_hands(pattern, &families)));
        let cost = deals.fold(0, u64::saturating_add).saturating_mul(second.cost as u64);
        require(cost <= most).map(|()| Plan { families, classes, patterns, second, cost })
    }

    /// A number for each place, such that the sum over a family's places tells which they are. If the two stages meet
    /// only in terms that ignore the order of the hands, it tells just how many it has in each hand.
    fn marks(&self, terms: &Terms, shared: &[TermId]) -> Tried<Vec<Code>> {
        let hands: Vec<&[Place]> = self.hands.iter().map(|hand| &self.places[hand.clone()]).collect();
        let ignores_order = exchange::ignore_order(terms, shared, &hands) || Breakage::ForgetsWhereAValueLies.is_on();
        let sizes =
            if ignores_order { hands.iter().map(|hand| hand.len()).collect() } else { vec![1; self.places.len()] };
        let (mut marks, mut mark) = (Vec::new(), 1);
        for size in sizes {
            marks.extend(std::iter::repeat_n(mark, size));
            mark = Code::checked_mul(mark, size as Code + 1).ok_or(Cannot)?;
        }
        Ok(marks)
    }

    /// The families, pool by pool, and their classes.
    fn families(&self, terms: &Terms, early: &FxHashSet<TermId>) -> (Vec<Family>, Vec<Vec<usize>>) {
        let (mut families, mut all_classes, mut likenesses) = (Vec::new(), Vec::new(), FxHashMap::default());
        for id in self.places.iter().map(|place| place.pool).collect::<BTreeSet<PoolId>>() {
            let [first_tables, second_tables] = [true, false].map(|is_early| {
                let looks = self.looks.iter().filter(|look| look.1 == id && early.contains(&look.0) == is_early);
                looks.map(|look| look.2).collect::<BTreeSet<TableId>>()
            });
            let answers = |tables: &BTreeSet<TableId>, face: usize| -> Vec<Code> {
                tables.iter().map(|&table| terms.table(table)[face]).collect()
            };
            for cards in classes(&terms.pools[id], |face| answers(&first_tables, face)) {
                let classes = grouped(cards.iter().copied(), |&face| answers(&second_tables, face));
                let seen: Vec<_> = classes.iter().map(|it| (answers(&second_tables, it[0]), it.len())).collect();
                let (next, start) = (likenesses.len() as Code, all_classes.len());
                let likeness = *likenesses.entry(seen).or_insert(next);
                let likeness = if Breakage::TakesAllValuesForAlike.is_on() { 0 } else { likeness };
                all_classes.extend(classes);
                families.push(Family { pool: id, cards, classes: start..all_classes.len(), likeness });
            }
        }
        (families, all_classes)
    }

    /// The roots, with subtotals for the first stage, and the terms that it must hand on to the second.
    fn divide(&self, terms: &mut Terms, early: &FxHashSet<TermId>) -> (Vec<TermId>, Vec<TermId>) {
        let early_parts = |terms: &Terms, roots: &[TermId]| {
            let mut parts = early.clone();
            for part in terms.parts_of(roots, |_| false) {
                if terms.place_of(part).is_none() && terms[part].operands.iter().all(|it| parts.contains(it)) {
                    parts.insert(part);
                }
            }
            parts
        };
        let before = early_parts(terms, &self.roots);
        let roots = terms.with_subtotals(&self.roots, |_, term| before.contains(&term));
        let after = early_parts(terms, &roots);
        let mut given = terms.parts_of(&roots, |term| after.contains(&term));
        given.retain(|term| after.contains(term) && !matches!(terms[*term].operation, Operation::Constant(_)));
        (roots, given)
    }

    /// In the second stage, the places of a hand that have one family are a hand of their own.
    fn parts_of_hands(&self, pattern: &Pattern, families: &[Family]) -> Vec<Hand> {
        let mut parts = Vec::new();
        for hand in &self.hands {
            let mut start = hand.start;
            for part in pattern.families[hand.clone()].chunk_by(usize::eq) {
                parts.push(Hand { places: start..start + part.len(), classes: families[part[0]].classes.clone() });
                start += part.len();
            }
        }
        parts
    }

    /// The second stage.
    pub fn count(&self, plan: Plan, terms: &mut Terms, effort: &mut Effort) -> Tried<Counted> {
        let Plan { families, classes, patterns, mut second, .. } = plan;
        let (mut tallies, mut failure) = (FxHashMap::<Vec<Code>, u128>::default(), None::<Vec<usize>>);
        let most_states = effort.budget.caps().hands.most_states;
        let mut tally = |sheet: &mut Sheet, weights: &mut Vec<u128>| {
            sheet.work_out(&mut terms.codes, |sheet, lane, row| match tallies.get_mut(row) {
                Some(total) => *total += weights[lane],
                None => {
                    if failure.is_none() && Ends::from_row(row).is_failure() {
                        failure = Some(sheet.faces(lane).collect());
                    }
                    tallies.insert(row.to_vec(), weights[lane]);
                }
            })?;
            weights.clear();
            require(tallies.len() <= most_states)
        };
        let (mut dealer, mut weights) = (Dealer::new(classes.iter(), self.places.len()), Vec::new());
        for pattern in &patterns {
            dealer.each_deal(&self.parts_of_hands(pattern, &families), &mut |faces, ways| {
                effort.spend(second.cost)?;
                weights.push(ways * pattern.deals);
                if second.add(faces, &pattern.given) { tally(&mut second, &mut weights) } else { Ok(()) }
            })?;
        }
        tally(&mut second, &mut weights)?;
        let ways = tallies.into_iter().map(|(row, ways)| (Ends::from_row(&row), ways.into())).collect();
        Ok(Counted { ways, failure: failure.and_then(|faces| self.with_real_cards(&faces, &families, &classes)) })
    }

    /// Gives each place a card of its own from the class that its face stands for.
    fn with_real_cards(&self, faces: &[usize], families: &[Family], classes: &[Vec<usize>]) -> Option<Deal> {
        let mut left = classes.to_vec();
        let card = |(&place, &face): (&Place, &usize)| {
            let of_pool = families.iter().filter(|family| family.pool == place.pool);
            let class = of_pool.flat_map(|family| family.classes.clone()).find(|&class| classes[class][0] == face)?;
            Some((place, left[class].pop()?))
        };
        self.places.iter().zip(faces).map(card).collect()
    }
}
