//! Operators and built-in functions. Where a wrong type could be given to one, the trace gives up.

use elmsley_lang::program::{Function, Value};

use super::symbol::{Entry, Symbol};
use super::{Mishap, Traced, Tracer};
use crate::methods::hands::effort::{Cannot, Tried, require};
use crate::methods::hands::terms::{Kind, Operation, TermId};

/// No card's rank or name is longer.
const LONGEST_NAME: usize = 20;

impl Tracer<'_, '_> {
    pub(super) fn apply(&mut self, function: Function, arguments: &[Symbol]) -> Traced<Symbol> {
        use Function::*;
        if let Some(known) = arguments.iter().map(Symbol::as_known).collect::<Option<Vec<&Value>>>() {
            let value = function.apply(&known).map_err(|halt| self.halt(halt))?;
            let read = if function.keeps_cards() { 0 } else { known.iter().map(|value| value.weight()).sum() };
            self.terms.effort.spend((read + value.weight()) / 8)?;
            return Ok(Symbol::Known(value));
        }
        let term = match (function, arguments) {
            (ListOf, _) => return Ok(self.list(arguments.iter().cloned().map(Entry::sure).collect())?),
            (Add, [left, right]) if self.is_list(left) => {
                let joined = [self.entries(left)?, self.entries(right)?].concat();
                return Ok(self.list(joined)?);
            }
            (Reversed, [list]) => {
                let reversed = self.entries(list)?.iter().rev().cloned().collect();
                return Ok(self.list(reversed)?);
            }
            (Range, [first, last]) => return Ok(self.numbers(first, last).and_then(|entries| self.list(entries))?),
            (Item { from_bottom }, [list, position]) => return self.item(list, position, from_bottom),
            (Slice { from_bottom }, [list, first, last]) => return self.slice(list, [first, last], from_bottom),
            (Sorted, [list]) => return Ok(self.sorted(list).and_then(|entries| self.list(entries))?),
            (Distinct, [list]) => return Ok(self.distinct(list).and_then(|entries| self.list(entries))?),
            (Poker, [cards]) => return self.poker(cards),
            (PokerStrength, [cards]) => self.poker_strength(cards)?,
            (Size, [list]) => self.entries(list).and_then(|entries| self.size(&entries))?,
            (Contains, [wanted, list]) => self.contains(wanted, list)?,
            (Position, [wanted, list]) => self.position(wanted, list)?,
            (Smallest | Largest, [list]) => self.extreme(function, list)?,
            (Equal | NotEqual, [left, right]) => {
                require(self.are_comparable(left, right)?)?;
                let equal = self.equal(left, right)?;
                if function == Equal { equal } else { self.terms.not(equal)? }
            }
            (Not | And | Or, _) => {
                let truths = arguments.iter().map(|argument| self.truth(argument)).collect::<Tried<Vec<_>>>()?;
                match function {
                    Not => self.terms.not(truths[0])?,
                    And => self.terms.all(&truths)?,
                    _ => self.terms.any(&truths)?,
                }
            }
            _ => {
                let operands = arguments.iter().map(|argument| self.term(argument)).collect::<Tried<Vec<_>>>()?;
                match (function, &operands[..]) {
                    (Divide | Remainder, &[left, right]) => self.divide(function, left, right)?,
                    _ => self.of_terms(function, operands)?,
                }
            }
        };
        Ok(self.symbol(term))
    }

    fn are_comparable(&mut self, left: &Symbol, right: &Symbol) -> Tried<bool> {
        if self.is_list(left) || self.is_list(right) {
            return Ok(self.is_list(left) && self.is_list(right));
        }
        let (left, right) = (self.term(left)?, self.term(right)?);
        Ok(self.terms[left].kind.is_like(&self.terms[right].kind))
    }

    /// The functions that cannot halt, given operands of the right kinds.
    fn of_terms(&mut self, function: Function, operands: Vec<TermId>) -> Tried<TermId> {
        use Function::*;
        let terms = &mut *self.terms;
        let kind = match (function, &operands[..]) {
            (Add, &[left, right]) => return terms.sum(&[(left, 1), (right, 1)]),
            (Subtract, &[left, right]) => return terms.sum(&[(left, 1), (right, -1)]),
            (Negate, &[only]) => return terms.sum(&[(only, -1)]),
            (Abs, &[only]) => return terms.sum(&[(only, -1)]).and_then(|negated| terms.largest(&[only, negated])),
            (Less, &[left, right]) | (Greater, &[right, left]) => return terms.less(left, right),
            (AtLeast, &[left, right]) | (AtMost, &[right, left]) => {
                return terms.less(left, right).and_then(|less| terms.not(less));
            }
            (Between, &[number, first, last]) => {
                let outside = [terms.less(number, first)?, terms.less(last, number)?];
                return terms.any(&outside).and_then(|outside| terms.not(outside));
            }
            (Smallest, _) => return terms.smallest(&operands),
            (Largest, _) => return terms.largest(&operands),
            (Multiply, &[left, right]) => match (terms.range(left)?, terms.range(right)?) {
                ((low, high), _) if low == high => return terms.sum(&[(right, low)]),
                (_, (low, high)) if low == high => return terms.sum(&[(left, low)]),
                ((low, high), (least, greatest)) => {
                    let corners = [(low, least), (low, greatest), (high, least), (high, greatest)];
                    let mut products = corners.map(|(left, right)| i128::from(left) * i128::from(right));
                    products.sort_unstable();
                    Kind::number(products[0], products[3])?
                }
            },
            (Join, _) => Kind::text(operands.iter().map(|&part| &terms[part].kind))?,
            // Working it out for each face shows that it cannot halt.
            _ if terms.are_of_one_card(&operands) => Kind::Nothing,
            (_, &[card]) => match (function, &terms[card].kind) {
                (ValueOf, &Kind::Face { highest }) => match self.value_in_sorted_cards(card)? {
                    Some(value) => return Ok(value),
                    None => Kind::Number(0, highest),
                },
                (SuitOf, Kind::Face { .. }) if !self.tree.has_numbered_cards => Kind::Suit,
                (ColourOf, Kind::Face { .. }) if !self.tree.has_numbered_cards => Kind::Colour,
                (MateOf, face @ Kind::Face { .. }) if !self.tree.has_numbered_cards => face.clone(),
                (RankOf | NameOf, Kind::Face { .. }) => Kind::Text { bytes: LONGEST_NAME },
                _ => return Err(Cannot),
            },
            _ => return Err(Cannot),
        };
        self.terms.make(Operation::Apply(function), operands, kind)
    }

    /// Sorted cards have sorted values, unless a joker or a numbered card is among them. So their suits need no look.
    fn value_in_sorted_cards(&mut self, card: TermId) -> Tried<Option<TermId>> {
        let Operation::Ranked { index, .. } = self.terms[card].operation else { return Ok(None) };
        let cards = self.terms[card].operands.clone();
        if !cards.iter().all(|&card| self.terms.is_playing_card(card)) {
            return Ok(None);
        }
        let values = cards.iter().map(|&card| self.of_terms(Function::ValueOf, vec![card]));
        let values = values.collect::<Tried<Vec<_>>>()?;
        self.ranked(values, index).map(Some)
    }

    fn divide(&mut self, function: Function, left: TermId, right: TermId) -> Traced<TermId> {
        let ((low, high), (least, greatest)) = (self.terms.range(left)?, self.terms.range(right)?);
        if function == Function::Remainder && least == greatest && least > 0 {
            return Ok(self.terms.remainder(left, least)?);
        }
        let (is_zero, one) = (self.terms.same(right, TermId::ZERO)?, self.terms.number(1)?);
        let is_sound = self.terms.not(is_zero)?;
        self.unless(is_sound, Mishap::Error)?;
        let divisor = self.terms.either(is_zero, one, right)?;
        let furthest = if function == Function::Divide { low.abs().max(high.abs()) } else { least.abs().max(greatest) };
        let kind = Kind::Number(if low >= 0 && least >= 0 { 0 } else { -furthest }, furthest);
        Ok(self.terms.make(Operation::Apply(function), vec![left, divisor], kind)?)
    }
}
