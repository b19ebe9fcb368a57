//! `?? LIST` and `?? orders(CARDS)`.

use elmsley_core::cards::Face;
use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Span};
use elmsley_core::text::grouped;
use rustc_hash::FxHashSet;

use super::{changes_between_calls, number};
use crate::check::scope::Meaning;
use crate::check::{Checked, Checker};
use crate::checked::{Expr, ExprKind, Type};
use crate::holes::{HoleKind, literal};
use crate::program::{Function, Value};
use crate::syntax::tree::{self as syntax, ExprKind as Written};

pub(super) struct AsPosition {
    hole: Span,
    may_be_zero: bool,
    from_bottom: bool,
}

impl<'t> Checker<'t> {
    pub(in crate::check) fn value_hole(&mut self, hole: &'t syntax::Expr, list: &'t syntax::Expr) -> Checked<Expr> {
        let (span, copy) = (hole.span, self.copy_of(hole.span)?);
        let own = self.scope.find("orders", |_, meaning| matches!(meaning, Meaning::Function(..)).then_some(()));
        if let Some(cards) = hole.as_orders().filter(|_| own.is_none()) {
            let (stack, kind) = self.orders(cards, span)?;
            self.holes.found.insert(copy, kind);
            return Ok(stack);
        }
        let (items, options) = self.options(list, span)?;
        let count = options.len();
        let mark = match self.holes.found.get(&copy) {
            Some(HoleKind::Value { mark, options: earlier }) if *earlier == options => *mark,
            Some(_) => return Err(changes_between_calls(span)),
            None => self.new_mark(span)?,
        };
        self.holes.found.insert(copy, HoleKind::Value { mark, options });
        let (choice, lowest) = self.marked_choice(mark, count, span);
        let place = self.apply(Function::Subtract, vec![choice, number(lowest - 1, span)], Type::Int, span);
        let ty = items.ty.item(span)?;
        Ok(self.apply(Function::Item { from_bottom: false }, vec![items, place], ty, span))
    }

    /// A position's meaning depends on how it is written, so a hole that is one must be told.
    pub(in crate::check) fn expect_position(&mut self, position: &syntax::Expr, may_be_zero: bool) {
        if matches!(*position.kind, Written::Hole(_)) {
            self.holes.position = Some(AsPosition { hole: position.span, may_be_zero, from_bottom: false });
        }
    }

    /// Whether the position that has just been checked is a hole that is always filled with a leading minus.
    pub(in crate::check) fn is_hole_from_bottom(&mut self, position: Span) -> bool {
        self.holes.position.take().is_some_and(|checked| checked.hole == position && checked.from_bottom)
    }

    /// Works out the value of a name now if it can be, so that the list of a hole may use it.
    pub(in crate::check) fn known_to_holes(&mut self, value: Expr, first_inside: usize) -> Expr {
        let known = self.holes.is_inventing.then(|| self.value_if_fixed(&value, first_inside).ok()).flatten().flatten();
        match known {
            Some(known) => Expr { ty: value.ty, ..Expr::constant(known, value.span) },
            None => value,
        }
    }

    /// The list, with no item twice, and each item as it would be written.
    fn options(&mut self, list: &'t syntax::Expr, hole: Span) -> Checked<(Expr, Vec<String>)> {
        let (mut position, first_inside) = (self.holes.position.take(), self.variables.len());
        let checked = self.expression(list)?;
        let written = if let Written::List(items) = &*list.bare().kind { &items[..] } else { &[] };
        if checked.ty.holds_piles() && !written.is_empty() && names_only_piles(&checked) {
            return Ok((checked, written.iter().map(|pile| self.source.slice(pile.span).into()).collect()));
        }
        let items = self.constant_items(&checked, first_inside, hole)?;
        let position = position.take_if(|position| position.hole == hole);
        let mut seen = FxHashSet::default();
        seen.extend(position.as_ref().filter(|position| !position.may_be_zero).map(|_| &Value::Int(0)));
        let kept = Vec::from_iter(items.iter().enumerate().filter(|(_, item)| seen.insert(item)));
        if kept.is_empty() {
            return Err(Diagnostic::at(hole, "this hole can only be 0, and there is no position 0").into());
        }
        if let Some(position) = position {
            let negatives = kept.iter().filter(|(_, item)| matches!(item, Value::Int(..0))).count();
            self.holes.is_unfaithful |= 0 < negatives && negatives < kept.len();
            self.holes.position = Some(AsPosition { from_bottom: negatives > 0, ..position });
        }
        let text = |&(index, item): &(usize, &Value)| match written.get(index) {
            // A name says more than its value, but `-1` must keep its minus.
            Some(name) if matches!(*name.kind, Written::Name(_) | Written::Call(..)) => match item {
                Value::Int(..=0) => literal(item),
                _ => self.source.slice(name.span).into(),
            },
            _ => literal(item),
        };
        let options = kept.iter().map(text).collect();
        let items = Value::list(kept.into_iter().map(|(_, item)| item.clone())).unwrap_or(Value::Int(0));
        Ok((Expr::constant(items, list.span), options))
    }

    fn constant_items(&mut self, list: &Expr, first_inside: usize, hole: Span) -> Checked<Vec<Value>> {
        let refusal = |message: &str, hint: &str| Err(Diagnostic::at(hole, message).hint(hint).into());
        let too_long = format!("the list of this hole is longer than the limit of {}", grouped(limits::HOLE_OPTIONS));
        if let ExprKind::Apply(Function::Range, ends) = &list.kind
            && let (Some(&Value::Int(first)), Some(&Value::Int(last))) = (ends[0].as_constant(), ends[1].as_constant())
            && last.saturating_sub(first) >= limits::HOLE_OPTIONS as i64
        {
            return refusal(&too_long, "narrow the range");
        }
        match self.value_if_fixed(list, first_inside)? {
            None => refusal(
                "the list of this hole is not constant",
                "a hole is filled before any run, so its list may use parameters, but no pile, choice or other hole",
            ),
            Some(Value::List(items)) if items.is_empty() => {
                refusal("the list of this hole is empty", "give it something to pick, as in `?? 1..3`")
            }
            Some(Value::List(items)) if items.len() > limits::HOLE_OPTIONS => refusal(&too_long, "shorten it"),
            Some(Value::List(items)) => Ok(items.to_vec()),
            Some(other) => {
                let message = format!("this hole needs a list to pick from, but is given {}", other.kind());
                refusal(&message, "write a range or a list, as in `?? 1..3` or `?? [2, 5]`")
            }
        }
    }

    fn orders(&mut self, cards: &'t syntax::Expr, hole: Span) -> Checked<(Expr, HoleKind)> {
        let first_inside = self.variables.len();
        let checked = self.value(cards)?;
        let items = self.constant_items(&checked, first_inside, hole)?;
        if items.len() > limits::HOLE_CARDS {
            let limit = grouped(limits::HOLE_CARDS);
            return Err(Diagnostic::at(hole, format!("this hole has more cards than the limit of {limit}")).into());
        }
        let not_a_card = |item: &Value| {
            let error =
                Diagnostic::at(hole, format!("this hole can only order cards, and `{item}` is {}", item.kind()));
            error.hint("write the cards, as in `?? orders(standard)` or `?? orders(numbered(8))`")
        };
        let face = |item: &Value| match *item {
            Value::Int(number) => u32::try_from(number).ok().filter(|&it| it <= Face::MAX_NUMBER).map(Face::numbered),
            _ => item.as_face().ok(),
        };
        let faces = items.iter().map(|item| face(item).ok_or_else(|| not_a_card(item)));
        let faces = faces.collect::<Result<Vec<_>, _>>()?;
        self.found.has_numbered_cards |= faces.iter().any(|face| face.is_numbered());
        let stack = Value::list(faces.iter().copied().map(Value::Face)).unwrap_or(Value::Int(0));
        Ok((Expr::constant(stack, hole), HoleKind::Order(faces)))
    }
}

/// Piles are never assigned, so such a list is the same in every run.
fn names_only_piles(list: &Expr) -> bool {
    let mut is_so = true;
    list.walk(&mut |part| {
        is_so &= match part.kind {
            ExprKind::Constant(_) | ExprKind::Apply(Function::ListOf | Function::Item { .. }, _) => true,
            ExprKind::Variable(_) => part.ty.holds_piles(),
            _ => false,
        };
    });
    is_so
}
