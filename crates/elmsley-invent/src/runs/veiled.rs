//! Cards that may each have one of several faces. A look is answered only if all those faces give the same answer.

use std::sync::Arc;

use elmsley_lang::machine::Cards;
use elmsley_lang::program::{CardId, Failure, Function, Halt, Value};

use super::questions::{FACE, Question, Questions, SHARED_FACE};
use super::renumbered;

pub(crate) struct Knowledge {
    pub questions: Questions,
    /// For each kind of card, which of the cards in `questions` it may be. There is at least one.
    pub kinds: Vec<Arc<[u32]>>,
}

/// Its kind, and in the lowest bit whether it lies face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Card(pub u32);

impl Card {
    pub fn face_down(kind: u32) -> Card {
        Card(kind << 1)
    }

    pub fn kind(self) -> u32 {
        self.0 >> 1
    }
}

/// A question that cannot be answered for a kind of card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub kind: u32,
    pub question: Question,
}

pub(crate) struct Veiled<'v> {
    knowledge: &'v mut Knowledge,
    cards: &'v mut [Card],
    /// Why [`Halt::Look`] was last given.
    pub look: Option<Look>,
}

impl<'v> Veiled<'v> {
    pub fn new(knowledge: &'v mut Knowledge, cards: &'v mut [Card]) -> Self {
        Veiled { knowledge, cards, look: None }
    }

    fn answer(&mut self, card: CardId, question: Question) -> Result<Value, Halt> {
        let kind = self.cards[card as usize].kind();
        let answer = self.knowledge.questions.table(question).settled(&self.knowledge.kinds[kind as usize]);
        self.look = Some(Look { kind, question });
        answer.cloned().unwrap_or(Err(Halt::Look))
    }

    /// `==`, with no more looks than it needs. Two cards whose faces no other has differ just when they are two.
    pub fn are_equal(&mut self, left: &Value, right: &Value) -> Result<bool, Halt> {
        Ok(match (left, right) {
            (Value::Card(left), Value::Card(right)) if left == right => true,
            (&Value::Card(left), &Value::Card(right)) => match self.answer(left, SHARED_FACE)? {
                face @ Value::Face(_) => self.are_equal(&Value::Card(right), &face)?,
                _ => false,
            },
            (Value::List(left), Value::List(right)) => {
                for (left, right) in left.iter().zip(right.iter()).filter(|_| left.len() == right.len()) {
                    if !self.are_equal(left, right)? {
                        return Ok(false);
                    }
                }
                left.len() == right.len()
            }
            (Value::List(_), _) | (_, Value::List(_)) => false,
            _ if !left.has_cards() && !right.has_cards() => left == right,
            _ => {
                // In a list of one, values of two kinds are merely different.
                let answer = self.ask(Function::Contains, &[left, &Value::list([right.clone()])?])?;
                self.reveal(&answer)?.as_bool()?
            }
        })
    }

    fn position(&mut self, wanted: &Value, items: &[Value]) -> Result<Option<usize>, Halt> {
        for (index, item) in items.iter().enumerate() {
            let is_here = match (wanted, item) {
                (Value::Card(_) | Value::Face(_), Value::List(inner)) => self.position(wanted, inner)?.is_some(),
                _ => self.are_equal(wanted, item)?,
            };
            if is_here {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Applies a function to faces. If only one card's is in doubt, the answer is put off.
    fn ask(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
        let mut doubted: Option<(CardId, Option<Look>)> = None;
        let mut settle = |unknown: &Value| match (self.look(unknown), unknown) {
            (Err(Halt::Look), &(Value::Card(card) | Value::Deferred(card, _))) => {
                let (first, look) = *doubted.get_or_insert((card, self.look));
                self.look = look;
                if first == card { Ok(renumbered(unknown, &mut |_| 0)) } else { Err(Halt::Look) }
            }
            (answer, _) => answer,
        };
        let arguments = arguments.iter().map(|it| it.map_cards(&mut settle)).collect::<Result<Vec<_>, _>>()?;
        let Some((card, _)) = doubted else { return function.apply(&Vec::from_iter(&arguments)) };
        let question = self.knowledge.questions.of_call(function, arguments);
        match self.answer(card, question) {
            Err(Halt::Look) if self.knowledge.questions.table(question).may_wait => Ok(Value::Deferred(card, question)),
            answer => answer,
        }
    }
}

impl Cards for Veiled<'_> {
    fn look(&mut self, value: &Value) -> Result<Value, Halt> {
        match *value {
            Value::Card(card) => self.answer(card, FACE),
            Value::Deferred(card, question) => self.answer(card, question),
            _ => Ok(value.clone()),
        }
    }

    fn is_up(&mut self, card: CardId) -> Result<bool, Halt> {
        Ok(self.cards[card as usize].0 & 1 == 1)
    }

    fn flip(&mut self, card: CardId) {
        self.cards[card as usize].0 ^= 1;
    }

    fn lay(&mut self, card: CardId, face_up: bool) {
        self.cards[card as usize].0 = self.cards[card as usize].0 & !1 | u32::from(face_up);
    }

    fn apply(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
        let holds_cards = |argument: &&Value| argument.has_cards() && !argument.is_deferred();
        match (function, arguments) {
            (
                Function::Equal | Function::NotEqual,
                &([left @ Value::Card(_), right @ Value::Card(_)] | [left @ Value::List(_), right @ Value::List(_)]),
            ) => Ok(Value::Bool(self.are_equal(left, right)? == (function == Function::Equal))),
            (Function::Contains, &[wanted, list @ Value::List(items)]) if list.has_cards() => {
                Ok(Value::Bool(self.position(wanted, items)?.is_some()))
            }
            (Function::Position, &[wanted, list @ Value::List(items)]) if list.has_cards() => {
                Ok(Value::Int(self.position(wanted, items)?.ok_or(Failure::Absent)? as i64 + 1))
            }
            // Physical cards must come out as they went in.
            _ if function.keeps_cards() && arguments.iter().any(holds_cards) => {
                let settle = |&it: &&Value| if it.is_deferred() { self.look(it) } else { Ok(it.clone()) };
                function.apply(&Vec::from_iter(&arguments.iter().map(settle).collect::<Result<Vec<_>, _>>()?))
            }
            _ => self.ask(function, arguments),
        }
    }
}
