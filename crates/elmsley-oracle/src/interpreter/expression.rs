//! Expressions. They change nothing, and their operands are worked out from left to right.

use elmsley_core::cards::{Colour, Face, Suit, stacks};
use elmsley_lang::syntax::tree::{Clause, Expr, ExprKind, Text, TextPart};

use super::chance::Decider;
use super::diary::{self, Line};
use super::scope::{Meaning, Scope};
use super::value::{Position, Subscript, Value};
use super::world::{Card, DECK, TABLE, World};
use super::{FAILS, NoAnswer, Step, Work, mistake, spelling};

/// What comes of a look at a card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sight {
    Free,
    InInverse,
    InRound,
}

pub(super) struct Evaluator<'a> {
    pub world: &'a World,
    pub decider: &'a mut Decider,
    pub work: &'a mut Work,
    pub sight: Sight,
}

impl Evaluator<'_> {
    /// A pile in the result is the pile itself.
    pub fn evaluate<'t>(&mut self, expression: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        let value = self.work_out(expression, scope)?;
        diary::write(&mut self.decider.diary, || Line::Does(diary::unread(&value)));
        Ok(value)
    }

    fn answer<'t>(&mut self, question: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        diary::step_aside(&mut self.decider.diary, 1);
        let answer = self.value(question, scope)?;
        diary::step_aside(&mut self.decider.diary, -1);
        diary::write(&mut self.decider.diary, || Line::Sees(format!("{:?}", answer.faces())));
        Ok(answer)
    }

    fn work_out<'t>(&mut self, expression: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        self.work.spend(1)?;
        Ok(match &*expression.kind {
            ExprKind::Number(number) => Value::Number(*number),
            ExprKind::Truth(truth) => Value::Truth(*truth),
            ExprKind::Card(face) => Value::Face(*face),
            ExprKind::Text(text) => Value::Text(self.words(text, scope)?.into()),
            ExprKind::Name(name) => self.name(&name.text, scope)?,
            ExprKind::Group(inner) => self.evaluate(inner, scope)?,
            ExprKind::List(items) => {
                let list = items.iter().map(|item| self.evaluate(item, scope)).collect::<Step<Value>>()?;
                self.row_or_read(list)
            }
            ExprKind::Comprehension(comprehension) => {
                let mut items = Vec::new();
                self.collect(&comprehension.item, &comprehension.clauses, scope, &mut items)?;
                Value::List(items.into())
            }
            ExprKind::Negate(operand) => super::operators::fitted(-i128::from(self.number(operand, scope)?))?,
            ExprKind::Not(operand) => Value::Truth(!self.truth(operand, scope)?),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, scope)?,
            ExprKind::If(test, yes, no) => {
                let taken = if self.truth(test, scope)? { yes } else { no };
                self.evaluate(taken, scope)?
            }
            ExprKind::Call(name, arguments) => self.call(&name.text, arguments, scope)?,
            ExprKind::Index(list, subscript) => {
                let (list, subscript) = (self.evaluate(list, scope)?, self.subscript(subscript, scope)?);
                self.index(&list, subscript)?
            }
            ExprKind::Field(card, field) => {
                let card = self.evaluate(card, scope)?;
                self.field(&card, &field.text)?
            }
            ExprKind::Choose(options) => self.choose(options, scope)?,
            ExprKind::ChooseBy(options, weights) => self.choose_by(options, weights, scope)?,
            ExprKind::Ask(question) => self.answer(question, scope)?,
            ExprKind::Hole(_) => return Err(mistake("a hole is not filled")),
        })
    }

    /// A pile in the result has been read as the list of its cards.
    pub fn value<'t>(&mut self, expression: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        let value = self.evaluate(expression, scope)?;
        Ok(self.world.read(value))
    }

    /// The cards of a pile, or the items of a list. The piles of a row stay piles.
    pub fn list<'t>(&mut self, expression: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        let value = self.evaluate(expression, scope)?;
        let list = if let Value::Pile(_) = value { self.world.read(value) } else { value };
        self.work.spend(list.items()?.len() as u64 / 8)?;
        Ok(list)
    }

    /// What a `for` goes through.
    pub fn items_or_letters<'t>(&mut self, expression: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        let list = match self.evaluate(expression, scope)? {
            word @ (Value::Text(_) | Value::Suit(_) | Value::Colour(_)) => {
                spelling::spelt(&word)?.iter().map(|letter| Value::Text(letter.to_string().into())).collect()
            }
            pile @ Value::Pile(_) => self.world.read(pile),
            list => list,
        };
        self.work.spend(list.items()?.len() as u64 / 8)?;
        Ok(list)
    }

    /// Piles stay piles only among other piles.
    pub fn row_or_read(&self, list: Value) -> Value {
        if list.is_only_piles() { list } else { self.world.read(list) }
    }

    pub fn number<'t>(&mut self, expression: &'t Expr, scope: &Scope<'t>) -> Step<i64> {
        self.evaluate(expression, scope)?.number()
    }

    pub fn truth<'t>(&mut self, expression: &'t Expr, scope: &Scope<'t>) -> Step<bool> {
        self.evaluate(expression, scope)?.truth()
    }

    /// Both are worked out before either is found not to be a number.
    pub fn numbers<'t>(&mut self, left: &'t Expr, right: &'t Expr, scope: &Scope<'t>) -> Step<(i64, i64)> {
        let (left, right) = (self.evaluate(left, scope)?, self.evaluate(right, scope)?);
        Ok((left.number()?, right.number()?))
    }

    /// The value with faces in place of its cards.
    pub fn look(&self, value: &Value) -> Step<Value> {
        if !value.holds_cards() {
            return Ok(value.clone());
        }
        self.may_look()?;
        Ok(value.faces())
    }

    pub fn may_look(&self) -> Step<()> {
        match self.sight {
            Sight::Free => Ok(()),
            Sight::InInverse => Err(mistake("an `inverse` block looks at a card")),
            Sight::InRound => Err(NoAnswer::NotFixed.into()),
        }
    }

    pub fn words<'t>(&mut self, text: &'t Text, scope: &Scope<'t>) -> Step<String> {
        let mut words = String::new();
        for part in &text.parts {
            match part {
                TextPart::Words(plain) => words += plain,
                TextPart::Value(expression) => {
                    let value = self.value(expression, scope)?;
                    words += &self.look(&value)?.to_string();
                }
            }
        }
        self.work.spend(words.len() as u64 / 8)?;
        diary::write(&mut self.decider.diary, || Line::Does(words.clone()));
        Ok(words)
    }

    fn name(&self, name: &str, scope: &Scope) -> Step<Value> {
        let own = scope.meanings(name).find_map(|meaning| match meaning {
            Meaning::Variable(place) => Some(&self.world.variables[*place]),
            Meaning::Value(value) => Some(value),
            _ => None,
        });
        if let Some(value) = own {
            return Ok(value.clone());
        }
        Ok(match name {
            "deck" => Value::Pile(DECK),
            "table" => Value::Pile(TABLE),
            "it" => Value::Pile(self.world.it),
            "ace" => Value::Number(1),
            "jack" => Value::Number(11),
            "queen" => Value::Number(12),
            "king" => Value::Number(13),
            "red" => Value::Colour(Some(Colour::Red)),
            "black" => Value::Colour(Some(Colour::Black)),
            "clubs" => Value::Suit(Some(Suit::Clubs)),
            "hearts" => Value::Suit(Some(Suit::Hearts)),
            "spades" => Value::Suit(Some(Suit::Spades)),
            "diamonds" => Value::Suit(Some(Suit::Diamonds)),
            _ => {
                let stack = stacks::named(name).ok_or_else(|| mistake(format!("nothing is called {name}")))?;
                stack.into_iter().map(Value::Face).collect()
            }
        })
    }

    fn collect<'t>(
        &mut self,
        item: &'t Expr,
        clauses: &'t [Clause],
        scope: &Scope<'t>,
        items: &mut Vec<Value>,
    ) -> Step<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            items.push(self.evaluate(item, scope)?);
            return Ok(());
        };
        for value in self.items_or_letters(&clause.list, scope)?.items()? {
            let scope = scope.with(&clause.name.text, Meaning::Value(value.clone()));
            if clause.filter.as_ref().map_or(Ok(true), |filter| self.truth(filter, &scope))? {
                self.collect(item, rest, &scope, items)?;
            }
        }
        Ok(())
    }

    pub fn position<'t>(&mut self, position: &'t Expr, scope: &Scope<'t>) -> Step<Position> {
        Ok(Position { number: self.number(position, scope)?, from_bottom: starts_with_minus(position) })
    }

    pub fn subscript<'t>(&mut self, subscript: &'t Expr, scope: &Scope<'t>) -> Step<Subscript> {
        Ok(match subscript.as_range() {
            Some((first, last)) => Subscript::Block(self.position(first, scope)?, self.position(last, scope)?),
            None => Subscript::One(self.position(subscript, scope)?),
        })
    }

    pub fn index(&self, of: &Value, subscript: Subscript) -> Step<Value> {
        if let Value::Pile(pile) = *of {
            let cards = &self.world.piles[pile];
            return Ok(match subscript {
                Subscript::One(position) => cards[position.index(cards.len())?].as_value(),
                block => cards[block.indexes(cards.len())?].iter().map(Card::as_value).collect(),
            });
        }
        let items = of.items()?;
        Ok(match subscript {
            Subscript::One(position) => items[position.index(items.len())?].clone(),
            block => Value::List(items[block.indexes(items.len())?].into()),
        })
    }

    fn field(&self, card: &Value, field: &str) -> Step<Value> {
        if field == "up" {
            let &Value::Card(id, _) = card else { return Err(mistake(format!("{card} lies neither up nor down"))) };
            self.may_look()?;
            return Ok(Value::Truth(self.world.find(id).is_some_and(|(pile, at)| self.world.piles[pile][at].is_up)));
        }
        let face = self.look(card)?.face()?;
        Ok(match field {
            "value" => Value::Number(face.value().into()),
            "name" => Value::Text(face.name().into()),
            "rank" => Value::Text(face.name().split(' ').next().unwrap_or_default().into()),
            "suit" if !face.is_numbered() => Value::Suit(face.suit()),
            "colour" | "color" if !face.is_numbered() => Value::Colour(face.colour()),
            "mate" if !face.is_numbered() => {
                let is_mate =
                    |other: &Face| *other != face && (other.value(), other.colour()) == (face.value(), face.colour());
                Value::Face(stacks::standard().into_iter().find(is_mate).unwrap_or(Face::JOKER))
            }
            _ => return Err(mistake(format!("{face} has no {field}"))),
        })
    }

    fn choose<'t>(&mut self, options: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        let one_of = |this: &mut Self, count: i128| match u64::try_from(count) {
            _ if count < 1 => Err(FAILS),
            Ok(count) => Ok(this.decider.choose(count, this.work)?),
            Err(_) => Err(mistake("too many options")),
        };
        if let Some((first, last)) = options.as_range() {
            let (first, last) = self.numbers(first, last, scope)?;
            let index = one_of(self, i128::from(last) - i128::from(first) + 1)?;
            return super::operators::fitted(i128::from(first) + i128::from(index));
        }
        let options = self.list(options, scope)?;
        let options = options.items()?;
        Ok(options[one_of(self, options.len() as i128)? as usize].clone())
    }

    /// The answer counts through the weights, in their lowest terms.
    fn choose_by<'t>(&mut self, options: &'t Expr, weights: &'t Expr, scope: &Scope<'t>) -> Step<Value> {
        let (options, weights) = (self.list(options, scope)?, self.value(weights, scope)?);
        let weights = weights.items()?.iter().map(Value::number).collect::<Step<Vec<i64>>>()?;
        if weights.len() != options.items()?.len() || weights.iter().any(|&weight| weight < 0) {
            return Err(mistake("the weights do not fit"));
        }
        let unit = weights.iter().copied().reduce(num_integer::gcd).filter(|&unit| unit > 0).ok_or(FAILS)?;
        let total = weights.iter().try_fold(0, |total: i64, weight| total.checked_add(weight / unit));
        let mut left = self.decider.choose(total.ok_or(NoAnswer::TooBig)? as u64, self.work)? as i64;
        let index = weights.iter().position(|weight| {
            left -= weight / unit;
            left < 0
        });
        Ok(options.items()?[index.ok_or(FAILS)?].clone())
    }
}

fn starts_with_minus(expression: &Expr) -> bool {
    match &*expression.kind {
        ExprKind::Binary(_, left, _) => starts_with_minus(left),
        kind => matches!(kind, ExprKind::Negate(_)),
    }
}
