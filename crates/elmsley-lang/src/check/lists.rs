//! Lists: literals, positions, comprehensions, and totals over them.

use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Span};

use super::operators::keeps_piles;
use super::{Checked, Checker};
use crate::checked::{Binding, Clause, Comprehension, Expr, ExprKind, Position, Sequence, Type, VariableId};
use crate::program::{Fold, Function, Value};
use crate::syntax::tree as syntax;

/// What stands in square brackets after a list or a pile.
pub(super) enum Subscript {
    One(Position),
    Block(Position, Position),
}

impl<'t> Checker<'t> {
    pub(super) fn list(&mut self, items: &'t [syntax::Expr], span: Span) -> Checked<Expr> {
        let mut items = items.iter().map(|item| self.expression(item)).collect::<Checked<Vec<_>>>()?;
        if !keeps_piles(&items.iter().map(|item| &item.ty).collect::<Vec<_>>()) {
            items = items.into_iter().map(|item| self.read(item)).collect();
        }
        let item = items.iter().fold(Type::Nothing, |all, item| all.join(&item.ty));
        if item.depth() > usize::from(limits::LIST_DEPTH) {
            return Err(Diagnostic::at(span, "these lists are nested too deeply").into());
        }
        Ok(self.apply(Function::ListOf, items, Type::list(item), span))
    }

    pub(super) fn position(&mut self, position: &'t syntax::Expr) -> Checked<Position> {
        if let syntax::ExprKind::Number(0) = *position.kind {
            let error = Diagnostic::at(position.span, "there is no position 0");
            return Err(error.hint("positions count from 1 at the top, and from -1 at the bottom").into());
        }
        self.any_position(position, false)
    }

    /// A block may end at 0, which makes it empty.
    fn any_position(&mut self, position: &'t syntax::Expr, may_be_zero: bool) -> Checked<Position> {
        self.expect_position(position, may_be_zero);
        let number = self.typed(position, &Type::Int)?;
        Ok(Position { number, from_bottom: self.is_hole_from_bottom(position.span) || position.has_leading_minus() })
    }

    pub(super) fn subscript(&mut self, subscript: &'t syntax::Expr) -> Checked<Subscript> {
        Ok(match subscript.as_range() {
            Some((first, last)) => Subscript::Block(self.position(first)?, self.any_position(last, true)?),
            None => Subscript::One(self.position(subscript)?),
        })
    }

    pub(super) fn index(
        &mut self,
        of: Expr,
        list: &syntax::Expr,
        subscript: &'t syntax::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let item = of.ty.item(list.span)?;
        Ok(match (self.subscript(subscript)?, of.ty == Type::Pile) {
            (Subscript::One(position), true) => self.step(ExprKind::CardAt((of, position).into()), item, span),
            (Subscript::Block(first, last), true) => {
                self.step(ExprKind::CardsAt((of, first, last).into()), Type::list(item), span)
            }
            (Subscript::One(Position { number, from_bottom }), false) => {
                self.apply(Function::Item { from_bottom }, vec![of, number], item, span)
            }
            (Subscript::Block(first, last), false) => {
                let function = Function::Slice { from_bottom: [first.from_bottom, last.from_bottom] };
                self.apply(function, vec![of, first.number, last.number], Type::list(item), span)
            }
        })
    }

    /// A range, a list or a pile, and the type of its items.
    pub(super) fn sequence(&mut self, list: &'t syntax::Expr) -> Checked<(Sequence, Type)> {
        if let Some((first, last)) = list.as_range() {
            let (first, last) = (self.typed(first, &Type::Int)?, self.typed(last, &Type::Int)?);
            return Ok((Sequence::Numbers { first, last, span: list.span }, Type::Int));
        }
        let items = self.expression(list)?;
        let item = items.ty.item(list.span)?;
        Ok((Sequence::Items(items), item))
    }

    /// What a `for` goes through: a sequence, or the letters of a word.
    pub(super) fn loop_sequence(&mut self, list: &'t syntax::Expr) -> Checked<(Sequence, Type)> {
        if list.as_range().is_some() {
            return self.sequence(list);
        }
        let mut items = self.expression(list)?;
        if matches!(items.ty, Type::Text | Type::Suit | Type::Colour) {
            items = self.apply(Function::Spelt, vec![items], Type::list(Type::Text), list.span);
        }
        let item = items.ty.item(list.span)?;
        Ok((Sequence::Items(items), item))
    }

    /// Declares the name that a loop gives to each item.
    pub(super) fn loop_variable(&mut self, name: &'t syntax::Name, ty: Type) -> VariableId {
        let variable = self.new_variable(&name.text, false);
        self.name_value(name, Expr::new(ExprKind::Variable(variable), ty, name.span), false);
        variable
    }

    fn comprehension(
        &mut self,
        written: &'t syntax::Comprehension,
        item: &dyn Fn(&mut Self, &'t syntax::Expr) -> Checked<Expr>,
    ) -> Checked<Comprehension> {
        let (mark, mut clauses) = (self.scope.mark(), Vec::new());
        let item = self.within_clauses(&written.clauses, &mut clauses, &|this| item(this, &written.item));
        self.scope.forget_since(mark);
        Ok(Comprehension { clauses, item: item? })
    }

    fn within_clauses(
        &mut self,
        written: &'t [syntax::Clause],
        clauses: &mut Vec<Clause>,
        item: &dyn Fn(&mut Self) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let [clause, rest @ ..] = written else { return item(self) };
        self.nested(clause.list.span, |this| {
            let (over, ty) = this.loop_sequence(&clause.list)?;
            let variable = this.loop_variable(&clause.name, ty);
            let filter = clause.filter.as_ref().map(|filter| this.typed(filter, &Type::Bool)).transpose()?;
            clauses.push(Clause { variable, over, filter });
            this.within_clauses(rest, clauses, item)
        })
    }

    pub(super) fn collected(&mut self, written: &'t syntax::Comprehension, span: Span) -> Checked<Expr> {
        let comprehension = self.comprehension(written, &Self::expression)?;
        let ty = Type::list(comprehension.item.ty.clone());
        Ok(self.step(ExprKind::Collect(comprehension.into()), ty, span))
    }

    /// Totals the items as they come, so that no engine has to remember the list.
    pub(super) fn fold(&mut self, fold: Fold, list: &'t syntax::Expr, span: Span) -> Checked<Expr> {
        let wanted = if fold == Fold::Sum { Type::Int } else { Type::Bool };
        let comprehension = if let syntax::ExprKind::Comprehension(written) = &*list.bare().kind {
            self.comprehension(written, &|this, item| this.typed(item, &wanted))?
        } else {
            let (over, ty) = self.sequence(list)?;
            Type::list(ty.clone()).expect(&Type::list(wanted), list.span)?;
            let variable = self.new_variable("", false);
            let item = Expr::new(ExprKind::Variable(variable), ty, list.span);
            Comprehension { clauses: vec![Clause { variable, over, filter: None }], item }
        };
        Ok(self.step(ExprKind::Fold(fold, comprehension.into()), Type::of(&fold.start()), span))
    }

    /// For `size`. Each item is still worked out, since that may fail.
    pub(super) fn count_of_items(&mut self, written: &'t syntax::Comprehension, span: Span) -> Checked<Expr> {
        let comprehension = self.comprehension(written, &|this, item| {
            let unused = Binding { value: this.expression(item)?, variable: this.new_variable("", false) };
            Ok(this.after(vec![unused], Expr::constant(Value::Bool(true), item.span), item.span))
        })?;
        Ok(self.step(ExprKind::Fold(Fold::Count, comprehension.into()), Type::Int, span))
    }
}
