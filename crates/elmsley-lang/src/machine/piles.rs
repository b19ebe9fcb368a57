//! The moves that carry cards between piles or turn them over.

use elmsley_core::limits;
use elmsley_core::moves::{self, DealFrom, Impossible, MoveKind};
use elmsley_core::text::grouped;

use super::{Block, Cards, Machine, Pile};
use crate::program::{CardId, Deal, Failure, Function, Halt, PileId, Position, Reg, Selection, Value};

impl Machine {
    #[inline]
    pub(super) fn deal(&mut self, deal: &Deal, cards: &mut impl Cards) -> Result<(), Halt> {
        let source = self.pile(deal.source)?;
        let count = match deal.count {
            Some(count) => self.number(count, cards)?,
            None => self.size(source) as i64,
        };
        if let [target] = deal.targets[..]
            && let Value::Pile(target) = *self.get(target)
        {
            return self.deal_round(deal, count, source, &[target], cards);
        }
        let targets = self.all_piles(&deal.targets)?;
        self.charge(targets.len());
        self.deal_round(deal, count, source, &targets, cards)
    }

    #[inline(always)]
    fn deal_round(
        &mut self,
        deal: &Deal,
        count: i64,
        source: PileId,
        targets: &[PileId],
        cards: &mut impl Cards,
    ) -> Result<(), Halt> {
        if targets.contains(&source) {
            let hint = "deal onto another pile, or move cards within this one with `duck`, `cut` or `put`";
            return Err(Halt::error_with_hint("a pile cannot be dealt into itself", hint));
        }
        let count = moves::within(count, self.size(source) as u64);
        let count = count.map_err(|reason| Failure::Impossible { reason, pile: source })? as usize;
        if targets.is_empty() && count > 0 {
            return Err(Failure::NoTargets.into());
        }
        self.fuel -= count as isize;
        for &target in targets.iter().cycle().take(count) {
            let pile = &mut self.piles[source as usize];
            let card = match deal.from {
                DealFrom::Second if pile.len() > 1 => pile.swap_remove_front(1),
                DealFrom::Top | DealFrom::Second => pile.pop_front(),
                DealFrom::Bottom => pile.pop_back(),
            };
            let Some(card) = card else { break };
            if let Some(face_up) = deal.face_up {
                cards.lay(card, face_up);
            }
            self.piles[target as usize].push_front(card);
        }
        Ok(())
    }

    pub(super) fn put(
        &mut self,
        selection: &Selection,
        target: Reg,
        at: Option<Position>,
        under: bool,
        cards: &mut impl Cards,
    ) -> Result<(), Halt> {
        let (Block { pile, range }, target) = (self.select(selection, cards)?, self.pile(target)?);
        let others = self.size(target) - if pile == target { range.len() } else { 0 };
        let index = match at {
            None if under => others,
            None => 0,
            Some(at) => Function::landing(self.number(at.number, cards)?, at.from_bottom, range.len(), others, target)?,
        };
        let source = &mut self.piles[pile as usize];
        let work = range.start.min(source.len() - range.end) + range.len() + index.min(others - index);
        if range.len() == 1 {
            if let Some(card) = source.remove(range.start) {
                self.piles[target as usize].insert(index, card);
            }
        } else {
            let block: Vec<CardId> = source.drain(range).collect();
            let target = &mut self.piles[target as usize];
            target.rotate_left(index);
            target.extend(&block);
            target.rotate_right(index + block.len());
        }
        self.charge(work);
        Ok(())
    }

    pub(super) fn swap(&mut self, sides: &[Selection; 2], cards: &mut impl Cards) -> Result<(), Halt> {
        let mut blocks = [self.select(&sides[0], cards)?, self.select(&sides[1], cards)?];
        if blocks.iter().any(|block| block.range.is_empty() && self.size(block.pile) > 0) {
            return Err(Failure::NoPlace.into());
        }
        blocks.sort_by_key(|block| block.range.start);
        let [upper, lower] = blocks;
        let (first, second) = (upper.pile as usize, lower.pile as usize);
        if let (1, 1) = (upper.range.len(), lower.range.len()) {
            let card = self.piles[first][upper.range.start];
            self.piles[first][upper.range.start] = std::mem::replace(&mut self.piles[second][lower.range.start], card);
            return Ok(());
        }
        if first == second && lower.range.start < upper.range.end {
            let [one, other] = [upper.range, lower.range].map(|range| format!("{}..{}", range.start + 1, range.end));
            let message = format!("the blocks {one} and {other} overlap, so they cannot be swapped");
            return Err(Halt::error_with_hint(message, "move one block past the other with `put … into`"));
        }
        self.charge(self.size(upper.pile) + self.size(lower.pile));
        let [upper_cards, lower_cards] = [&upper, &lower]
            .map(|block| Vec::from_iter(self.piles[block.pile as usize].range(block.range.clone()).copied()));
        // The lower goes first, so that the upper is still where it was.
        for (Block { pile, range }, new) in [(lower, upper_cards), (upper, lower_cards)] {
            let pile = &mut self.piles[pile as usize];
            let mut below = pile.split_off(range.end);
            pile.truncate(range.start);
            pile.extend(new);
            pile.append(&mut below);
        }
        Ok(())
    }

    pub(super) fn gather(&mut self, sources: &[Reg], target: Reg) -> Result<(), Halt> {
        let (sources, target) = (self.all_piles(sources)?, self.pile(target)?);
        self.charge(sources.len());
        let packets: Vec<Pile> = sources.iter().map(|&pile| std::mem::take(&mut self.piles[pile as usize])).collect();
        packets.into_iter().rev().for_each(|packet| self.drop_on(packet, target));
        Ok(())
    }

    /// Puts all of `top` on `pile`, and tells how many cards that was.
    pub fn stack(&mut self, top: PileId, pile: PileId) -> usize {
        let packet = std::mem::take(&mut self.piles[top as usize]);
        let count = packet.len();
        self.drop_on(packet, pile);
        count
    }

    fn drop_on(&mut self, mut packet: Pile, pile: PileId) {
        let pile = &mut self.piles[pile as usize];
        let work = packet.len().min(pile.len());
        if packet.len() > pile.len() {
            packet.append(pile);
            *pile = packet;
        } else {
            packet.into_iter().rev().for_each(|card| pile.push_front(card));
        }
        self.charge(work);
    }

    pub(super) fn turn(
        &mut self,
        selection: &Selection,
        order: bool,
        faces: bool,
        cards: &mut impl Cards,
    ) -> Result<(), Halt> {
        let Block { pile, range } = self.select(selection, cards)?;
        self.charge(range.len());
        let pile = &mut self.piles[pile as usize];
        match self.inverses.last_mut() {
            _ if !faces => {}
            Some(inverse) => inverse.flipped.extend(pile.range(range.clone())),
            None => pile.range(range.clone()).for_each(|&card| cards.flip(card)),
        }
        if order {
            moves::reverse(pile, range);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn rearrange(
        &mut self,
        kind: MoveKind,
        pile: Reg,
        operands: [Option<Reg>; 2],
        cards: &mut impl Cards,
    ) -> Result<(), Halt> {
        let pile = self.pile(pile)?;
        let rearrangement = self.rearrangement(kind, operands, cards)?;
        self.charge(self.size(pile));
        let impossible = |reason: Impossible| Failure::Impossible { reason, pile }.into();
        rearrangement.apply(&mut self.piles[pile as usize]).map_err(impossible)
    }

    pub(super) fn declare(&mut self, count: Option<Reg>, cards: &mut impl Cards) -> Result<Value, Halt> {
        let first = self.piles.len();
        let wanted = count.map_or(Ok(1), |count| self.number(count, cards))?;
        let Ok(wanted) = usize::try_from(wanted.min(limits::PILES as i64)) else {
            return Err(Halt::error(format!("a row cannot have {wanted} piles")));
        };
        if first + wanted > limits::PILES {
            return Err(Halt::error(format!("there would be more piles than the limit of {}", grouped(limits::PILES))));
        }
        self.piles.resize_with(first + wanted, Pile::new);
        let piles = (first..first + wanted).map(|pile| Value::Pile(pile as PileId));
        if count.is_some() { Value::list(piles) } else { Ok(Value::Pile(first as PileId)) }
    }

    pub(super) fn release(&mut self, piles: Reg) -> Result<(), Halt> {
        let piles = self.all_piles(&[piles])?;
        if let Some(&pile) = piles.iter().find(|&&pile| self.size(pile) > 0) {
            return Err(Failure::LeftOver(pile).into());
        }
        self.piles.truncate(self.piles.len() - piles.len());
        Ok(())
    }
}
