//! Lists whose length depends on the cards, such as `[c for c in deck if c.up]`: each item has a condition.

use std::rc::Rc;

use elmsley_lang::program::{Failure, Function, Halt, Op, Value};

use super::super::{Breakage, Obstacle};
use super::comparisons::{self, are_different_cards};
use super::{Algebra, Run, Runner};

#[derive(Clone, PartialEq)]
pub(in super::super) struct Item {
    pub is_present: Value,
    /// Never a list.
    pub value: Value,
}

#[derive(Clone)]
pub(in super::super) struct Filtered {
    pub items: Vec<Item>,
    /// It stands for the items once they have been sorted.
    pub is_sorted: bool,
}

/// The items of a list of either kind, in their order.
fn items_of(algebra: &impl Algebra, list: &Value) -> Result<Vec<Item>, Halt> {
    match (algebra.filtered(list), list) {
        (Some(filtered), _) if !filtered.is_sorted => Ok(filtered.items.clone()),
        (None, Value::List(values)) => values.iter().map(always).collect(),
        _ => Err(Halt::Look),
    }
}

fn always(value: &Value) -> Result<Item, Halt> {
    let item = Item { is_present: Value::Bool(true), value: value.clone() };
    if let Value::List(_) = value { Err(Halt::Look) } else { Ok(item) }
}

/// The list that is `yes` or `no`, as the condition is true or false.
pub(super) fn select(algebra: &mut impl Algebra, condition: &Value, yes: &Value, no: &Value) -> Result<Value, Halt> {
    let (mut items, mut others) = (items_of(algebra, yes)?, items_of(algebra, no)?);
    let shared = items.iter().zip(&others).take_while(|(ours, theirs)| ours == theirs).count();
    let opposite = algebra.opposite(condition);
    for (rest, condition) in [(&mut items[shared..], condition), (&mut others[shared..], &opposite)] {
        for item in rest {
            item.is_present = algebra.apply(Function::And, &[condition, &item.is_present])?;
        }
    }
    items.extend(others.drain(shared..));
    algebra.keep_filtered(Filtered { items, is_sorted: false })
}

/// A function with such a list among its arguments.
pub(super) fn apply(algebra: &mut impl Algebra, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
    let lists: Vec<Option<Rc<Filtered>>> = arguments.iter().map(|argument| algebra.filtered(argument)).collect();
    match (function, arguments, &lists[..]) {
        (Function::Size, _, [Some(list)]) => list.size(algebra),
        (Function::Item { from_bottom }, [_, position], [Some(list), None]) if !list.is_sorted => {
            item(algebra, list, position, from_bottom)
        }
        (Function::Smallest | Function::Largest, _, [Some(list)]) => extreme(algebra, list, function),
        (Function::Sorted, _, [Some(list)]) => algebra.keep_filtered(Filtered { is_sorted: true, ..(**list).clone() }),
        (Function::Add, [left, right], _) => {
            let items = [items_of(algebra, left)?, items_of(algebra, right)?].concat();
            algebra.keep_filtered(Filtered { items, is_sorted: false })
        }
        (Function::Contains, [wanted, _], [None, Some(list)]) => {
            let is_absent = each_present(algebra, list, Function::NotEqual, wanted)?;
            Ok(algebra.opposite(&is_absent))
        }
        (Function::Equal, [_, other], [Some(list), None]) | (Function::Equal, [other, _], [None, Some(list)]) => {
            equal(algebra, list, other)
        }
        (Function::NotEqual, ..) => apply(algebra, Function::Equal, arguments).map(|equal| algebra.opposite(&equal)),
        _ => Err(Halt::Look),
    }
}

impl Filtered {
    pub fn size(&self, algebra: &mut impl Algebra) -> Result<Value, Halt> {
        self.items.iter().try_fold(Value::Int(0), |total, item| algebra.count(&total, &item.is_present))
    }
}

fn item(algebra: &mut impl Algebra, list: &Filtered, position: &Value, from_bottom: bool) -> Result<Value, Halt> {
    let mut items: Vec<&Item> = list.items.iter().collect();
    let mut left = position.clone();
    if from_bottom {
        items.reverse();
        left = algebra.apply(Function::Negate, &[&left])?;
    }
    // It counts down to 1 at the item that is wanted, and then stays at 0.
    let (mut found, mut is_found) =
        (items.first().map_or(Value::Int(0), |item| item.value.clone()), Value::Bool(false));
    for item in items {
        let is_due = algebra.apply(Function::Equal, &[&left, &Value::Int(1)])?;
        let is_it = algebra.apply(Function::And, &[&is_due, &item.is_present])?;
        found = algebra.apply(Function::Select, &[&is_it, &item.value, &found])?;
        is_found = algebra.apply(Function::Or, &[&is_found, &is_it])?;
        let fewer = algebra.apply(Function::Subtract, &[&left, &Value::Int(1)])?;
        let fewer = algebra.apply(Function::Largest, &[&fewer, &Value::Int(0)])?;
        left = algebra.apply(Function::Select, &[&item.is_present, &fewer, &left])?;
    }
    if is_true(algebra, &is_found)? { Ok(found) } else { Err(Failure::Absent.into()) }
}

fn extreme(algebra: &mut impl Algebra, list: &Filtered, function: Function) -> Result<Value, Halt> {
    let (mut so_far, mut has_any) = (Value::Int(0), Value::Bool(false));
    for item in &list.items {
        let of_both = algebra.apply(function, &[&so_far, &item.value])?;
        let with_item = algebra.apply(Function::Select, &[&has_any, &of_both, &item.value])?;
        so_far = algebra.apply(Function::Select, &[&item.is_present, &with_item, &so_far])?;
        has_any = algebra.apply(Function::Or, &[&has_any, &item.is_present])?;
    }
    if is_true(algebra, &has_any)? { Ok(so_far) } else { Err(Failure::NoExtreme.into()) }
}

fn is_true(algebra: &mut impl Algebra, truth: &Value) -> Result<bool, Halt> {
    if truth.is_deferred() { algebra.look(truth)?.as_bool() } else { truth.as_bool() }
}

/// Whether `function(item, other)` is true of each item that is present.
fn each_present(algebra: &mut impl Algebra, list: &Filtered, function: Function, other: &Value) -> Result<Value, Halt> {
    list.items.iter().try_fold(Value::Bool(true), |so_far, item| {
        let (is_absent, fits) =
            (algebra.opposite(&item.is_present), comparisons::apply(algebra, function, &[&item.value, other])?);
        let fits = algebra.apply(Function::Or, &[&is_absent, &fits])?;
        algebra.apply(Function::And, &[&so_far, &fits])
    })
}

/// Only where the order cannot be wrong, so that it is enough to have the right items.
fn equal(algebra: &mut impl Algebra, list: &Filtered, other: &Value) -> Result<Value, Halt> {
    let wanted: Vec<Value> = items_of(algebra, other)?.into_iter().map(|item| item.value).collect();
    let values: Vec<Value> = list.items.iter().map(|item| item.value.clone()).collect();
    let rise = |values: &[Value]| values.iter().all(|it| !it.has_cards()) && values.is_sorted_by(|a, b| a < b);
    let are_in_order = rise(&values) || list.is_sorted && algebra.are_faces_distinct() && are_different_cards(&values);
    if wanted.len() > 1 && !(are_in_order && rise(&wanted)) && !Breakage::IgnoresTheOrderOfAList.is_on() {
        return Err(Halt::Look);
    }
    let (size, are_wanted) = (list.size(algebra)?, each_present(algebra, list, Function::Contains, other)?);
    let has_size = algebra.apply(Function::Equal, &[&size, &Value::Int(wanted.len() as i64)])?;
    algebra.apply(Function::And, &[&has_size, &are_wanted])
}

impl<A: Algebra> Runner<'_, A> {
    /// Does a step that reads such a list, unless the machine can. Tells whether it did.
    pub(super) fn step_on_filtered(&mut self, run: &mut Run, op: &Op) -> Result<bool, Obstacle> {
        let is_filtered = |register| self.algebra.filtered(run.machine.get(register)).is_some();
        match *op {
            _ if !op.reads().into_iter().any(is_filtered) => return Ok(false),
            Op::Append { list, item } if !is_filtered(item) => {
                let mut items = items_of(&self.algebra, run.machine.get(list))?;
                items.push(always(run.machine.get(item))?);
                run.machine.registers[list.index()] =
                    self.algebra.keep_filtered(Filtered { items, is_sorted: false })?;
                run.machine.advance();
            }
            Op::NextItem { to, list, done, body } => {
                let list = self.algebra.filtered(run.machine.get(list)).filter(|list| !list.is_sorted);
                let index = run.machine.get(done).as_int()?;
                let Some(item) = list.ok_or(Halt::Look)?.items.get(index as usize).cloned() else {
                    run.machine.advance();
                    return Ok(true);
                };
                // The run itself is left as it is until the step cannot fail, since it may be tried again.
                let mut without = run.clone();
                without.machine.registers[done.index()] = Value::Int(index + 1);
                let mut with_item = without.clone();
                with_item.machine.registers[to.index()] = item.value;
                with_item.machine.jump(body as usize);
                let ways = item.is_present.is_deferred().then(|| [with_item.clone(), without.clone()]);
                *run = match ways.map(|ways| self.joined(&item.is_present, ways)).transpose()?.flatten() {
                    Some(joined) => joined,
                    None if is_true(&mut self.algebra, &item.is_present)? => with_item,
                    None => without,
                };
            }
            Op::Copy { .. } | Op::Binary { .. } | Op::Apply { .. } if !makes_a_list(op) => return Ok(false),
            _ => return Err(Halt::Look.into()),
        }
        Ok(true)
    }
}

/// Such a list never goes inside another.
fn makes_a_list(op: &Op) -> bool {
    matches!(op, Op::Apply { function: Function::ListOf, .. } | Op::Binary { function: Function::ListOf, .. })
}
