//! Operators and functions, and taking cards from a pile as values.

use elmsley_lang::checked::{Expr, Position, Type};
use elmsley_lang::program::{Function, Value};

use super::expressions::{Worked, any_of};
use super::packet::Packet;
use super::selection::{Part, Piles};
use super::thought::{Thought, Vague};
use super::{Cannot, Reasoner};

impl Reasoner<'_> {
    pub(super) fn application(&mut self, function: Function, written: &[Expr], ty: &Type) -> Worked {
        let mut arguments = Vec::<Thought>::with_capacity(written.len());
        for argument in written {
            arguments.push(match (function, arguments.first().filter(|_| written.len() == 2)) {
                (Function::Item { from_bottom }, Some(list)) => {
                    self.position_among(argument, from_bottom, list.length())?
                }
                _ => self.expression(argument)?,
            });
        }
        self.spend(arguments.iter().map(Thought::bulk).sum::<usize>() / 8)?;
        if let Some(values) = arguments.iter().map(Thought::as_fixed).collect::<Option<Vec<_>>>() {
            let result = function.apply(&values);
            self.spend(result.as_ref().map_or(0, Value::weight) / 8)?;
            return Ok(result.map_or(Vague::default().into(), Thought::fixed));
        }
        if function.keeps_cards() {
            return Ok(carried(function, &arguments).unwrap_or_else(|| Vague::among(&arguments).into()));
        }
        let all = Vague::among(&arguments);
        // To compare cards that have each been followed is to compare their places.
        let compares =
            matches!(function, Function::Equal | Function::NotEqual | Function::Contains | Function::Position);
        let is_by_place = compares && self.are_distinct && !all.has_faces && !all.is_lost && !all.is_hidden;
        let is_known = is_by_place || arguments.iter().all(|argument| self.now.knows_faces(argument.vague()));
        Ok(Vague { has_faces: ty.may_hold_cards(), piles: all.piles, ..Vague::hidden_if(!is_known) }.into())
    }

    /// A number that must be one of `count` from `first` on, or the run fails. Case by case, it is each in turn.
    pub(super) fn number_among(&mut self, written: &Expr, first: i64, count: Option<usize>) -> Worked {
        let number = self.expression(written)?;
        let is_open = number.as_fixed().is_none() && !number.is_hidden();
        let Some(offset) = count.filter(|_| is_open).and_then(|count| self.case(count)) else { return Ok(number) };
        let number = Thought::number(first + offset as i64);
        if let Some(named) = written.as_variable().and_then(|variable| self.now.variable(variable)) {
            *named = number.clone();
        }
        Ok(number)
    }

    pub(super) fn position_among(&mut self, written: &Expr, from_bottom: bool, size: Option<usize>) -> Worked {
        self.number_among(written, if from_bottom { -(size.unwrap_or(0) as i64) } else { 1 }, size)
    }

    /// The value with each pile in it as the list of its cards.
    pub(super) fn cards_of(&mut self, value: &Thought) -> Worked {
        if let Some(items) = value.items() {
            return items.iter().map(|item| self.cards_of(item)).collect::<Result<_, _>>().map(Thought::list);
        }
        let piles = self.piles_of(std::slice::from_ref(value));
        match piles.in_order() {
            Some([pile]) => self.listed(&self.now.piles[pile].cards.clone(), self.is_any_size_hidden(&piles)),
            _ if piles.all.is_empty() => Ok(value.clone()),
            _ => Ok(self.somewhere_in(&piles, Vague { piles: 0, ..value.vague() })),
        }
    }

    fn listed(&mut self, cards: &Packet, is_hidden: bool) -> Worked {
        self.spend(cards.slots.len() / 4)?;
        let list = match cards.gap {
            None => Thought::list(cards.slots.iter().map(|slot| slot.card().into()).collect()),
            Some(_) => Vague::default().or(cards.any().card()).into(),
        };
        Ok(list.hidden_if(is_hidden))
    }

    /// For any of their cards, or a list of them, picked by `how`.
    fn somewhere_in(&self, piles: &Piles, how: Vague) -> Thought {
        let is_hidden = piles.is_hidden || self.is_any_size_hidden(piles);
        Thought::from(how.or(self.now.any_in(&piles.all).card())).hidden_if(is_hidden)
    }

    pub(super) fn size_of(&mut self, pile: &Expr) -> Worked {
        let piles = self.piles([pile])?;
        Ok(match self.size_of_one(&piles) {
            Some(size) => Thought::number(size as i64),
            None => Vague::hidden_if(piles.is_hidden || self.is_any_size_hidden(&piles)).into(),
        })
    }

    pub(super) fn card_at(&mut self, pile: &Expr, position: &Position) -> Worked {
        let piles = self.piles([pile])?;
        let number = self.position_among(&position.number, position.from_bottom, self.size_of_one(&piles))?;
        let is_hidden = self.is_any_size_hidden(&piles);
        Ok(match self.copy_of(&piles, [(&number, position), (&number, position)])? {
            Some(card) => Thought::from(card.any().card()).hidden_if(is_hidden),
            None => self.somewhere_in(&piles, Vague { is_one_card: true, ..number.vague() }),
        })
    }

    pub(super) fn cards_at(&mut self, pile: &Expr, first: &Position, last: &Position) -> Worked {
        let (piles, ends) = (self.piles([pile])?, [self.expression(&first.number)?, self.expression(&last.number)?]);
        match self.copy_of(&piles, [(&ends[0], first), (&ends[1], last)])? {
            Some(cards) => self.listed(&cards, self.is_any_size_hidden(&piles)),
            None => Ok(self.somewhere_in(&piles, Vague::among(&ends))),
        }
    }

    fn copy_of(&mut self, piles: &Piles, ends: [(&Thought, &Position); 2]) -> Result<Option<Packet>, Cannot> {
        let Some([pile]) = piles.in_order() else { return Ok(None) };
        let mut cards = self.now.piles[pile].cards.clone();
        self.spend(cards.slots.len() / 16)?;
        Ok(match Part::between(ends, &mut cards, self.caps.longest_pile) {
            Ok(Part::Slots(block)) => Some(Packet::of(cards.slots[block].to_vec())),
            _ => None,
        })
    }
}

/// The result of a function that only carries items about, if their number and places are plain.
fn carried(function: Function, arguments: &[Thought]) -> Option<Thought> {
    let (items, number) = (|index: usize| arguments[index].items(), |index: usize| arguments[index].as_number());
    Some(match function {
        Function::ListOf => Thought::list(arguments.to_vec()),
        Function::Add => Thought::list([items(0)?, items(1)?].concat()),
        Function::Reversed => Thought::list(items(0)?.iter().rev().cloned().collect()),
        Function::Size => match arguments[0].length() {
            Some(length) => Thought::number(length as i64),
            None => Vague::hidden_if(arguments[0].is_hidden()).into(),
        },
        Function::Item { from_bottom } => match (items(0)?, number(1)) {
            (items, Some(number)) => items[Function::index(number, from_bottom, items.len())?].clone(),
            (items, None) => any_of(&items).hidden_if(arguments[1].is_hidden()),
        },
        Function::Slice { from_bottom } => {
            let items = items(0)?;
            Thought::list(items[Function::block([number(1)?, number(2)?], from_bottom, items.len()).ok()?].to_vec())
        }
        _ => return None,
    })
}
