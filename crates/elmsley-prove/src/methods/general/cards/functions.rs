//! Functions of cards, worked out with as little looking as will do.

use elmsley_lang::machine::Cards;
use elmsley_lang::program::{Failure, Function, Halt, Value};

use super::faces::{Composed, as_question};
use super::formula::NoFormula;
use super::knowledge::{Aspects, CardQuestion, Knowledge, SlotId, Visited};

impl Knowledge {
    pub(super) fn apply_lazily(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
        use Function::*;
        if let (Sorted | Distinct | Smallest | Largest, [Value::List(items)]) = (function, arguments)
            && items.len() <= self.caps.most_cards_in_a_formula
        {
            items.iter().for_each(|item| self.note_full_look(item));
        }
        let is_list = |value: &Value| matches!(value, Value::List(_));
        match (function, arguments) {
            (Equal | NotEqual, &[left @ Value::Card(_), right @ Value::Card(_)]) => {
                Ok(Value::Bool(self.equal(left, right)? == (function == Equal)))
            }
            (Equal | NotEqual, &[left, right]) if is_list(left) || is_list(right) => {
                Function::check_comparable(left, right)?;
                Ok(Value::Bool(self.equal(left, right)? == (function == Equal)))
            }
            (Contains, &[wanted, list]) if list.has_cards() || is_list(wanted) => {
                let wanted = self.searchable(wanted, list.as_list()?)?;
                self.contains(&wanted, list.as_list()?).map(Value::Bool)
            }
            (Position, &[wanted, list]) if list.has_cards() || is_list(wanted) => {
                self.position(wanted, list.as_list()?)
            }
            (Sorted | Distinct | Poker | PokerStrength, &[Value::List(items)]) => {
                function.apply(&[&self.in_any_order(items)?])
            }
            (Smallest | Largest, &[Value::List(items)]) => self.extreme(function, items),
            _ => self.of_one_card(function, arguments),
        }
    }

    /// Looks at all but one of the cards involved, and makes the result a question about that one.
    fn of_one_card(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
        let about = |value: &Value| as_question(value).filter(|_| value.is_deferred() || !function.keeps_cards());
        let kept = self.card_to_defer(arguments.iter().filter_map(|argument| about(argument)));
        let is_simple = arguments.iter().all(|argument| !argument.has_cards() || about(argument).is_some());
        if let Some(card) = kept.filter(|_| is_simple) {
            let mut pattern = Vec::with_capacity(arguments.len());
            for &argument in arguments {
                pattern.push(match about(argument) {
                    Some((other, table)) if self.is_same_slot(other, card) => Value::Deferred(0, table),
                    _ => self.look_in_full(argument)?,
                });
            }
            match self.tables.compose(function, &pattern) {
                Composed::Constant(answer) => return Ok(answer),
                Composed::Table(table) => {
                    return Ok(self.plain_answer(card, table).unwrap_or(Value::Deferred(card, table)));
                }
                Composed::Refused => self.has_seen_much = true,
            }
        }
        let seen = arguments.iter().map(|&argument| match function.keeps_cards() {
            true if argument.is_deferred() => self.look(argument),
            true => Ok(argument.clone()),
            false => self.reveal(argument),
        });
        let seen = seen.collect::<Result<Vec<Value>, Halt>>()?;
        function.apply(&seen.iter().collect::<Vec<_>>())
    }

    /// Treating two arguments as one card depends on their being so, which a later run must not take for granted.
    fn is_same_slot(&mut self, first: SlotId, second: SlotId) -> bool {
        self.read(first, Aspects::IDENTITY) == self.read(second, Aspects::IDENTITY)
    }

    /// As between items of lists, where values of different kinds are simply unequal.
    fn equal(&mut self, left: &Value, right: &Value) -> Result<bool, Halt> {
        match (left, right) {
            (&Value::Card(left), &Value::Card(right)) if !self.tables.has_duplicates => {
                self.classes().rely();
                self.are_one_card(left, right)
            }
            (&Value::Card(left), &Value::Card(right)) if self.is_same_slot(left, right) => Ok(true),
            (Value::List(left), Value::List(right)) if left.len() == right.len() => {
                let pairs = left.iter().zip(right.iter());
                self.any(pairs, |this, (left, right)| this.equal(left, right).map(|same| !same)).map(|differ| !differ)
            }
            (Value::List(_), _) | (_, Value::List(_)) => Ok(false),
            _ => self.equal_if_looked_at(left, right).and_then(|same| self.look(&same)?.as_bool()),
        }
    }

    /// True, false or a deferred answer, for two values that are not lists.
    fn equal_if_looked_at(&mut self, left: &Value, right: &Value) -> Result<Value, Halt> {
        if !left.has_cards() && !right.has_cards() {
            return Ok(Value::Bool(left == right));
        }
        let is_absolute = |value: &Value| as_question(value).is_some() && !self.is_relative(value);
        if self.tables.is_symbolic && is_absolute(left) && is_absolute(right) {
            match self.compare(left, right) {
                Ok(same) => return Ok(same),
                Err(NoFormula::Look) => return Err(Halt::Look),
                Err(NoFormula::Unsuitable) => {}
            }
        }
        match self.of_one_card(Function::Equal, &[left, right]) {
            Err(Halt::Error(_)) => Ok(Value::Bool(false)),
            other => other,
        }
    }

    /// Whether `test` holds of some item. A look is asked for only if no item settles it without one.
    fn any<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut test: impl FnMut(&mut Self, T) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let mut first_request = None;
        for item in items {
            match test(self, item) {
                Ok(false) => {}
                Err(Halt::Look) => first_request = first_request.or(self.request.take()),
                decided => return decided,
            }
        }
        self.request = first_request;
        if self.request.is_some() { Err(Halt::Look) } else { Ok(false) }
    }

    /// What `in` and `position` compare each item with. Only a card that is known as one is sought in inner lists.
    fn searchable(&mut self, wanted: &Value, items: &[Value]) -> Result<Value, Halt> {
        let may_stay_unseen = self.tables.is_symbolic && items.iter().all(|item| as_question(item).is_some());
        if wanted.is_deferred() && !may_stay_unseen { self.look_in_full(wanted) } else { Ok(wanted.clone()) }
    }

    /// A look that a formula might have made do with less of.
    fn look_in_full(&mut self, value: &Value) -> Result<Value, Halt> {
        self.note_full_look(value);
        self.look(value)
    }

    fn note_full_look(&mut self, value: &Value) {
        self.has_seen_much |= as_question(value).is_some_and(|(_, table)| self.tables.table(table).answers.len() > 2);
    }

    fn contains(&mut self, wanted: &Value, items: &[Value]) -> Result<bool, Halt> {
        let mut open = Vec::new();
        if self.holds_outright(wanted, items, &mut open)? {
            return Ok(true);
        }
        let mut is_found = false;
        let settled = self.settle(&mut open, |knowledge, question, answer| {
            is_found |= knowledge.answer_value(question, answer) == Value::Bool(true);
        });
        if is_found { Ok(true) } else { settled.map(|()| false) }
    }

    /// Items that could be asked about together go to `open` instead.
    fn holds_outright(
        &mut self,
        wanted: &Value,
        items: &[Value],
        open: &mut Vec<(SlotId, CardQuestion)>,
    ) -> Result<bool, Halt> {
        let is_card = matches!(wanted, Value::Card(_) | Value::Face(_));
        let mut visited = Visited::default();
        self.any(items.iter(), |this, item| match (wanted, item) {
            (_, Value::List(inner)) if is_card => this.holds_outright(wanted, inner, open),
            (&Value::Card(card), &Value::Card(slot)) if !this.tables.has_duplicates => {
                let Some(question) = this.may_hold(slot, card, &mut visited) else { return this.equal(wanted, item) };
                this.classes().rely();
                open.push((slot, question));
                Ok(false)
            }
            (Value::List(_), _) | (_, Value::List(_)) => this.equal(wanted, item),
            (&Value::Card(card), &Value::Card(slot)) if this.is_same_slot(card, slot) => Ok(true),
            _ => match this.equal_if_looked_at(wanted, item)? {
                Value::Deferred(slot, table) => {
                    open.push((slot, CardQuestion::Face(table)));
                    Ok(false)
                }
                known => known.as_bool(),
            },
        })
    }

    fn position(&mut self, wanted: &Value, items: &[Value]) -> Result<Value, Halt> {
        let wanted = self.searchable(wanted, items)?;
        // Halving keeps the search shallow, where a fork for each item would keep a copy of the deck for each.
        let mut among = 0..items.len();
        while items.len() > self.caps.longest_scan && among.len() > 1 {
            let middle = among.start + among.len() / 2;
            let is_above = self.contains(&wanted, &items[among.start..middle])?;
            among = if is_above { among.start..middle } else { middle..among.end };
        }
        for (position, item) in (among.start as i64 + 1..).zip(&items[among]) {
            let is_here = match (&wanted, item) {
                (Value::Card(_) | Value::Face(_), Value::List(inner)) => self.contains(&wanted, inner)?,
                _ => self.equal(&wanted, item)?,
            };
            if is_here {
                return Ok(Value::Int(position));
            }
        }
        Err(Failure::Absent.into())
    }

    /// The items looked at, in no particular order, which spares settling which card lies where.
    fn in_any_order(&mut self, items: &[Value]) -> Result<Value, Halt> {
        let (mut seen, mut open) = (Vec::new(), Vec::new());
        for item in items {
            match as_question(item) {
                Some((slot, table)) => open.push((slot, CardQuestion::Face(table))),
                None => seen.push(self.reveal(item)?),
            }
        }
        self.settle(&mut open, |knowledge, question, answer| seen.push(knowledge.answer_value(question, answer)))?;
        Value::list(seen)
    }

    /// Tries each possible result in turn, from the most extreme, and learns nothing about the other items.
    fn extreme(&mut self, function: Function, items: &[Value]) -> Result<Value, Halt> {
        let mut distinct: Vec<Value> = items
            .iter()
            .map(|item| match *item {
                Value::Deferred(_, table) => Value::Deferred(0, table),
                _ => item.clone(),
            })
            .collect();
        distinct.sort_unstable();
        distinct.dedup();
        let possible = |item| match item {
            &Value::Deferred(_, table) => &self.tables.table(table).answers[..],
            _ => std::slice::from_ref(item),
        };
        let comparisons = distinct.iter().map(|item| possible(item).len()).sum::<usize>().saturating_mul(items.len());
        let is_long = comparisons > self.caps.most_trials_for_an_extreme;
        let mut candidates: Vec<Value> = distinct.iter().flat_map(possible).cloned().collect();
        candidates.sort_unstable();
        candidates.dedup();
        if is_long && let Ok(seen) = self.in_any_order(items) {
            return function.apply(&[&seen]);
        }
        if function == Function::Largest {
            candidates.reverse();
        }
        if candidates.iter().all(|candidate| matches!(candidate, Value::Int(_))) {
            for candidate in candidates {
                if is_long && self.tables.budget().check().is_err() {
                    break;
                }
                if self.contains(&candidate, items)? {
                    return Ok(candidate);
                }
            }
        }
        function.apply(&[&self.in_any_order(items)?])
    }
}
