//! Calls of the user's functions and of the built-in ones.

use std::collections::BTreeSet;

use elmsley_core::cards::{Face, Suit};
use elmsley_lang::syntax::tree::Expr;

use super::expression::Evaluator;
use super::operators::{fitted, is_or_holds};
use super::poker::best_hand;
use super::scope::{Meaning, Scope};
use super::value::Value;
use super::{FAILS, Step, mistake, spelling};

impl Evaluator<'_> {
    pub fn call<'t>(&mut self, name: &str, arguments: &'t [Expr], scope: &Scope<'t>) -> Step<Value> {
        let own = scope.meanings(name).find_map(|meaning| match meaning {
            Meaning::Function(definition, above) => Some((*definition, above)),
            _ => None,
        });
        let Some((definition, above)) = own else { return self.built_in(name, arguments, scope) };
        if arguments.len() != definition.parameters.len() {
            return Err(mistake(format!("{name} is given the wrong number of values")));
        }
        let mut inside = above.clone();
        for (parameter, argument) in definition.parameters.iter().zip(arguments) {
            inside = inside.with(&parameter.text, Meaning::Value(self.evaluate(argument, scope)?));
        }
        self.evaluate(&definition.body, &inside)
    }

    fn built_in<'t>(&mut self, name: &str, arguments: &'t [Expr], scope: &Scope<'t>) -> Step<Value> {
        // The first two carry cards about without a look.
        match (name, arguments) {
            ("size", [list]) => return Ok(Value::Number(self.list(list, scope)?.items()?.len() as i64)),
            ("reversed", [list]) => return Ok(self.list(list, scope)?.items()?.iter().rev().cloned().collect()),
            ("beats", [ours, theirs]) => {
                let mut hand = |cards| {
                    let cards = self.value(cards, scope)?;
                    best_hand(&self.look(&cards)?, self.work)
                };
                return Ok(Value::Truth(hand(ours)? > hand(theirs)?));
            }
            _ => {}
        }
        let values = arguments.iter().map(|argument| self.value(argument, scope)).collect::<Step<Vec<_>>>()?;
        let values = values.iter().map(|value| self.look(value)).collect::<Step<Vec<_>>>()?;
        let trues = |list: &Value| list.items()?.iter().map(|item| item.truth().map(usize::from)).sum::<Step<usize>>();
        Ok(match (name, &values[..]) {
            ("count", [list]) => Value::Number(trues(list)? as i64),
            ("any", [list]) => Value::Truth(trues(list)? > 0),
            ("all", [list]) => Value::Truth(trues(list)? == list.items()?.len()),
            ("sum", [list]) => list.items()?.iter().try_fold(Value::Number(0), |sum, item| {
                fitted(i128::from(sum.number()?) + i128::from(item.number()?))
            })?,
            ("min" | "max", [list]) => extreme(name, list.items()?)?,
            ("min" | "max", [_, _, ..]) => extreme(name, &values)?,
            ("abs", [number]) => fitted(i128::from(number.number()?).abs())?,
            ("sorted", [list]) => {
                let mut items = list.items()?.to_vec();
                items.sort();
                Value::List(items.into())
            }
            ("distinct", [list]) => BTreeSet::from_iter(list.items()?).into_iter().cloned().collect(),
            ("position", [wanted, list]) => {
                Value::Number(1 + list.items()?.iter().position(|item| is_or_holds(item, wanted)).ok_or(FAILS)? as i64)
            }
            ("letters", [word]) => Value::Number(spelling::letters(word)?),
            ("poker", [cards]) => Value::Text(best_hand(cards, self.work)?.name.into()),
            ("numbered", [count]) => {
                let count = u64::try_from(count.number()?).map_err(|_| mistake("fewer than no cards"))?;
                self.work.spend(count)?;
                (1..=count as u32).map(|number| Value::Face(Face::numbered(number))).collect()
            }
            ("si_stebbins", [start, rest @ ..]) if rest.len() <= 2 => si_stebbins(start, rest.first(), rest.get(1))?,
            _ => return Err(mistake(format!("there is no function {name} of {} values", values.len()))),
        })
    }
}

fn extreme(name: &str, items: &[Value]) -> Step<Value> {
    let numbers = items.iter().map(Value::number).collect::<Step<Vec<_>>>()?.into_iter();
    Ok(Value::Number(if name == "min" { numbers.min() } else { numbers.max() }.ok_or(FAILS)?))
}

fn si_stebbins(start: &Value, step: Option<&Value>, suits: Option<&Value>) -> Step<Value> {
    let (mut card, step) = (start.face()?, step.map_or(Ok(3), Value::number)?.rem_euclid(13) as u32);
    let usual = [Suit::Clubs, Suit::Hearts, Suit::Spades, Suit::Diamonds].map(|suit| Value::Suit(Some(suit)));
    let suits = suits.map_or(Ok(&usual[..]), Value::items)?;
    if step == 0 || suits.len() != 4 || !usual.iter().all(|suit| suits.contains(suit)) {
        return Err(mistake("this makes no stack"));
    }
    let mut stack = Vec::new();
    while stack.len() < 52 {
        stack.push(Value::Face(card));
        let place = suits.iter().position(|suit| *suit == Value::Suit(card.suit()));
        let Some(&Value::Suit(Some(suit))) = place.map(|place| &suits[(place + 1) % 4]) else {
            return Err(mistake("the first card has no suit"));
        };
        let value = card.value() + step;
        card = Face::playing(if value > 13 { value - 13 } else { value }, suit);
    }
    Ok(Value::List(stack.into()))
}
