//! `poker` and `beats`, as terms in which values and suits meet as little as they can.

use elmsley_core::cards::Suit;
use elmsley_lang::program::poker::{FLUSH, HAND, NAMES, STRAIGHT_FLUSH, Strength};
use elmsley_lang::program::{Function, Value};

use super::symbol::{Entry, Symbol};
use super::{Traced, Tracer};
use crate::methods::hands::Breakage;
use crate::methods::hands::effort::{Cannot, Tried, require};
use crate::methods::hands::terms::poker::{ACE, MOST_OF_A_VALUE, PokerStep};
use crate::methods::hands::terms::{Kind, Operation, TermId};

struct Hand {
    /// That of each card, or 0 where it is not there.
    censuses: Vec<TermId>,
    total: TermId,
    /// For each suit, whether each card is there and of that suit. It is empty if the cards are too few for a flush.
    suits: Vec<Vec<TermId>>,
}

impl Tracer<'_, '_> {
    pub(super) fn poker(&mut self, cards: &Symbol) -> Traced<Symbol> {
        let kind = self.poker_kind(cards)?;
        let position = self.terms.plus(kind, 1)?;
        let names = Value::list(NAMES.map(Value::text)).map_err(|_| Cannot)?;
        self.item(&Symbol::Known(names), &self.symbol(position), false)
    }

    /// A straight flush is looked for only among the cards that make a straight, so few sets of values differ for it.
    fn poker_kind(&mut self, cards: &Symbol) -> Tried<TermId> {
        let Hand { censuses, total, suits } = self.poker_hand(cards)?;
        let mut kinds = vec![self.poker_step(PokerStep::KindWithoutSuits, &[total], STRAIGHT_FLUSH.into())?];
        let part = |&census: &TermId| self.poker_step(PokerStep::PartInStraight, &[total, census], ACE);
        let parts = censuses.iter().map(part).collect::<Tried<Vec<_>>>()?;
        for suit in suits {
            let (size, too_few) = (self.terms.count(suit.iter().copied())?, self.terms.number(HAND as i64 - 1)?);
            let is_flush = self.terms.less(too_few, size)?;
            let in_suit =
                if Breakage::TakesAStraightAndAFlushForOne.is_on() { total } else { self.sum_where(&suit, &parts)? };
            let is_straight = self.terms.make(Operation::Poker(PokerStep::HasStraight), vec![in_suit], Kind::Truth)?;
            let is_straight_flush = self.terms.all(&[is_flush, is_straight])?;
            for (test, kind) in [(is_flush, FLUSH), (is_straight_flush, STRAIGHT_FLUSH)] {
                let kind = self.terms.number(kind.into())?;
                kinds.push(self.terms.either(test, kind, TermId::ZERO)?);
            }
        }
        self.terms.largest(&kinds)
    }

    pub(super) fn poker_strength(&mut self, cards: &Symbol) -> Tried<TermId> {
        let (Hand { censuses, total, suits }, most) = (self.poker_hand(cards)?, Strength::MOST.0.into());
        let mut strengths = vec![self.poker_step(PokerStep::StrengthWithoutSuits, &[total], most)?];
        for suit in suits {
            let in_suit = self.sum_where(&suit, &censuses)?;
            strengths.push(self.poker_step(PokerStep::StrengthInOneSuit, &[in_suit], most)?);
        }
        self.terms.largest(&strengths)
    }

    fn poker_hand(&mut self, cards: &Symbol) -> Tried<Hand> {
        let entries = self.entries(cards)?;
        require(entries.len() <= MOST_OF_A_VALUE || self.are_different_cards(&entries)?)?;
        let (mut censuses, mut faces) = (Vec::new(), Vec::new());
        for Entry { is_there, item } in entries.iter() {
            let face = self.term(item)?;
            require(self.is_in_poker(face))?;
            let census = self.poker_step(PokerStep::Census, &[face], ACE)?;
            censuses.push(self.terms.either(*is_there, census, TermId::ZERO)?);
            faces.push((*is_there, self.terms.make(Operation::Apply(Function::SuitOf), vec![face], Kind::Suit)?));
        }
        let mut suits = Vec::new();
        for suit in Suit::ALL.into_iter().filter(|_| entries.len() >= HAND) {
            let suit = self.terms.constant(&Value::Suit(Some(suit)))?;
            let is_of_suit = |&(is_there, its_suit): &(TermId, TermId)| {
                self.terms.same(its_suit, suit).and_then(|same| self.terms.all(&[is_there, same]))
            };
            suits.push(faces.iter().map(is_of_suit).collect::<Tried<_>>()?);
        }
        let total = self.sum_where(&vec![TermId::TRUE; censuses.len()], &censuses)?;
        Ok(Hand { censuses, total, suits })
    }

    /// Whether it is plain that the face is one of the 52, as it is for a sorted hand of them.
    fn is_in_poker(&self, face: TermId) -> bool {
        match self.terms[face].operation {
            Operation::Ranked { .. } => self.terms[face].operands.iter().all(|&card| self.terms.is_playing_card(card)),
            _ => self.terms.is_playing_card(face),
        }
    }

    fn are_different_cards(&mut self, entries: &[Entry]) -> Tried<bool> {
        self.terms.effort.spend(entries.len() * entries.len() / 8)?;
        let differ = |one: &Entry, other: &Entry| match (&one.item, &other.item) {
            (&Symbol::Card(one), &Symbol::Card(other)) => self.must_differ(one, other),
            _ => false,
        };
        Ok(entries.iter().enumerate().all(|(index, one)| entries[..index].iter().all(|other| differ(one, other))))
    }

    fn sum_where(&mut self, tests: &[TermId], numbers: &[TermId]) -> Tried<TermId> {
        let part = |(&test, &number): (&TermId, &TermId)| Ok((self.terms.either(test, number, TermId::ZERO)?, 1));
        let parts = tests.iter().zip(numbers).map(part).collect::<Tried<Vec<_>>>()?;
        self.terms.sum(&parts)
    }

    fn poker_step(&mut self, step: PokerStep, operands: &[TermId], most: i64) -> Tried<TermId> {
        self.terms.make(Operation::Poker(step), operands.into(), Kind::Number(0, most))
    }
}
