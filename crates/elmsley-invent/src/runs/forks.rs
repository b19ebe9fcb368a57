//! The ways in which a choice, a shuffle or a riffle can go. Orders that differ only among cards that nothing can tell
//! apart count as one.

use std::sync::Arc;

use elmsley_core::random::Random;
use elmsley_lang::machine::Event;
use elmsley_lang::play::{Answer, Question};
use elmsley_lang::program::CardId;
use rustc_hash::FxHashMap;

use super::Runner;
use crate::sabotage::Breakage;

/// Each with a whole number in proportion to its odds.
pub(crate) type Outcomes = Arc<[(Answer, u64)]>;

/// By the labels of the cards and the size of the upper packet. They are slow to work out.
pub(super) type Riffles = FxHashMap<(Vec<u32>, Option<usize>), Option<Outcomes>>;

/// No kind of card has a label this high.
const NAMED: u32 = 1 << 31;

impl Runner<'_> {
    pub fn question(&self) -> Question {
        let size = |pile: u32| self.machine.piles[pile as usize].len();
        match self.event {
            Event::Choose(choices) => Question::Choose { options: choices.count },
            Event::Shuffle(ref block) => Question::Shuffle { size: block.range.len() },
            Event::Riffle { pile, other } => {
                Question::Riffle { size: size(pile) + other.map_or(0, size), upper: other.map(size) }
            }
            _ => Question::Again,
        }
    }

    fn cards_to_mix(&self) -> Vec<CardId> {
        let cards = |pile: u32| &self.machine.piles[pile as usize];
        match self.event {
            Event::Shuffle(ref block) => cards(block.pile).range(block.range.clone()).copied().collect(),
            Event::Riffle { pile, other } => other.into_iter().chain([pile]).flat_map(cards).copied().collect(),
            _ => Vec::new(),
        }
    }

    /// Cards have the same label if they are of one kind, lie the same way up, and no name holds them.
    fn labels(&self) -> Vec<u32> {
        let mut labels = Vec::from_iter(self.cards.iter().map(|card| card.0));
        let heeds_names = !self.marked.switches.is_on(Breakage::MixesNamedCardsWithTheRest);
        for &register in self.marked.flow.live(self.machine.pc).iter().filter(|_| heeds_names) {
            self.machine.get(register).for_each_card(&mut |card| labels[card as usize] = NAMED | card);
        }
        self.cards_to_mix().into_iter().map(|card| labels[card as usize]).collect()
    }

    /// All of them for the fork that is waiting, unless they are too many.
    pub fn outcomes(&mut self) -> Option<Outcomes> {
        let most = self.budget.caps().invent.most_outcomes;
        match self.question() {
            Question::Choose { options } if options > most as u64 => None,
            Question::Choose { options } => Some((0..options).map(|index| (Answer::Choose(index), 1)).collect()),
            Question::Again => Some([(Answer::Again(true), 1), (Answer::Again(false), 1)].into()),
            Question::Shuffle { .. } => shuffles(&self.labels(), most),
            Question::Riffle { upper, .. } => {
                let known = self.labels();
                let known = self.riffles.entry((known, upper));
                known.or_insert_with_key(|(labels, _)| riffles(labels, upper, most)).clone()
            }
        }
    }

    /// The answer must fit the hole or the fork that is waiting.
    pub fn answer(&mut self, answer: &Answer) {
        let before = self.cards_to_mix();
        match (&self.event, answer) {
            (&Event::Choose(choices), &Answer::Choose(index)) => return self.machine.choose(choices, index),
            (&Event::Again { exit }, Answer::Again(false)) => return self.machine.jump(exit),
            (Event::Shuffle(block), Answer::Shuffle(order)) => {
                let places = self.machine.piles[block.pile as usize].range_mut(block.range.clone());
                places.zip(order).for_each(|(place, &index)| *place = before[index as usize]);
            }
            (&Event::Riffle { pile, other }, Answer::Riffle(from_upper)) => {
                other.into_iter().for_each(|other| self.machine.piles[other as usize].clear());
                let (upper, lower) = before.split_at(from_upper.iter().filter(|&&is_upper| is_upper).count());
                let mut packets = [lower.iter(), upper.iter()];
                let woven = from_upper.iter().filter_map(|&is_upper| packets[usize::from(is_upper)].next());
                self.machine.piles[pile as usize] = woven.copied().collect();
            }
            _ => {}
        }
        self.machine.advance();
    }
}

/// An answer that was given in another run, or one at random if it does not fit this one.
pub(crate) fn fitted(earlier: Option<&Answer>, question: Question, random: impl FnOnce() -> Random) -> Answer {
    earlier.filter(|answer| question.accepts(answer)).cloned().unwrap_or_else(|| question.at_random(&mut random()))
}

fn shuffles(labels: &[u32], most: usize) -> Option<Outcomes> {
    let mut sorted = Vec::from_iter(0..labels.len() as u32);
    sorted.sort_by_key(|&index| labels[index as usize]);
    let label = |index: &u32| labels[*index as usize];
    let (mut count, mut placed) = (1, 0);
    for copy in sorted.chunk_by(|one, next| label(one) == label(next)).flat_map(|alike| 1..=alike.len()) {
        placed += 1;
        count = count * placed / copy;
        if count > most {
            return None;
        }
    }
    let mut outcomes = vec![(Answer::Shuffle(sorted.clone()), 1)];
    while let Some(rise) = sorted.windows(2).rposition(|pair| label(&pair[0]) < label(&pair[1])) {
        let greater = sorted.iter().rposition(|index| label(index) > label(&sorted[rise]))?;
        sorted.swap(rise, greater);
        sorted[rise + 1..].reverse();
        outcomes.push((Answer::Shuffle(sorted.clone()), 1));
    }
    Some(outcomes.into())
}

/// Weaves one place at a time. Every weave is as likely as any other, whether or not the cut is part of the riffle.
fn riffles(labels: &[u32], upper: Option<usize>, most: usize) -> Option<Outcomes> {
    let size = labels.len();
    if size >= u64::BITS as usize {
        return None;
    }
    // By the labels laid so far, the cut, and the cards taken from above it: the weaves, and one of them as bits.
    let cuts = upper.map_or(0..=size, |upper| upper..=upper);
    let mut weaves = FxHashMap::from_iter(cuts.map(|cut| ((0, cut, 0), (1_u64, 0_u64))));
    for place in 0..size {
        let (mut longer, mut laid) = (FxHashMap::default(), FxHashMap::<(usize, u32), usize>::default());
        for ((before, cut, above), (count, bits)) in weaves {
            let ways = [(true, above, cut), (false, cut + place - above, size)];
            for (is_upper, card, _) in ways.into_iter().filter(|&(_, card, end)| card < end) {
                let new = laid.len();
                let labels = *laid.entry((before, labels[card])).or_insert(new);
                let key = (labels, cut, above + usize::from(is_upper));
                longer.entry(key).or_insert((0, bits | u64::from(is_upper) << place)).0 += count;
            }
        }
        if laid.len() > most || longer.len() > most.saturating_mul(size) {
            return None;
        }
        weaves = longer;
    }
    let mut orders = FxHashMap::default();
    weaves.into_iter().for_each(|((labels, ..), (count, bits))| orders.entry(labels).or_insert((0, bits)).0 += count);
    let answer = |bits: u64| Answer::Riffle((0..size).map(|place| bits >> place & 1 == 1).collect());
    Some(orders.into_values().map(|(count, bits)| (answer(bits), count)).collect())
}
