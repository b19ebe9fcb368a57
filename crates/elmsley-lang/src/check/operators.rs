//! Binary operators and `if … then … else`.

use elmsley_core::source::{Diagnostic, Span};

use super::{Checked, Checker};
use crate::checked::{Expr, ExprKind, Type};
use crate::program::Function;
use crate::syntax::tree::{self as syntax, Operator};

type Written<'t> = &'t syntax::Expr;

/// A comparison that has not been worked out, with where each operand is written.
pub(super) struct Comparison {
    pub function: Function,
    pub operands: Vec<Expr>,
    pub sides: Vec<Span>,
}

impl<'t> Checker<'t> {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: Written<'t>,
        right: Written<'t>,
        span: Span,
    ) -> Checked<Expr> {
        let (function, ty) = match operator {
            Operator::And | Operator::Or => return self.logical(operator, left, right, span),
            Operator::Add => return self.sum(left, right, span),
            Operator::Range => (Function::Range, Type::list(Type::Int)),
            Operator::Subtract => (Function::Subtract, Type::Int),
            Operator::Multiply => (Function::Multiply, Type::Int),
            Operator::Divide => (Function::Divide, Type::Int),
            Operator::Remainder => (Function::Remainder, Type::Int),
            _ => {
                let Comparison { function, operands, .. } = self.comparison(operator, left, right, span)?;
                return Ok(self.apply(function, operands, Type::Bool, span));
            }
        };
        let operands = self.numbers(&[left, right])?;
        Ok(self.apply(function, operands, ty, span))
    }

    fn numbers(&mut self, numbers: &[Written<'t>]) -> Checked<Vec<Expr>> {
        numbers.iter().map(|number| self.typed(number, &Type::Int)).collect()
    }

    pub(super) fn comparison(
        &mut self,
        operator: Operator,
        left: Written<'t>,
        right: Written<'t>,
        span: Span,
    ) -> Checked<Comparison> {
        let (function, sides) = match (operator, right.as_range()) {
            (Operator::In, Some((first, last))) => (Function::Between, vec![left, first, last]),
            (Operator::In, None) => (Function::Contains, vec![left, right]),
            (Operator::Equal, _) => (Function::Equal, vec![left, right]),
            (Operator::NotEqual, _) => (Function::NotEqual, vec![left, right]),
            (Operator::Less, _) => (Function::Less, vec![left, right]),
            (Operator::AtMost, _) => (Function::AtMost, vec![left, right]),
            (Operator::Greater, _) => (Function::Greater, vec![left, right]),
            _ => (Function::AtLeast, vec![left, right]),
        };
        let operands = match function {
            Function::Contains => self.search_operands(left, right, span)?,
            Function::Equal | Function::NotEqual => {
                let (ours, theirs) = (self.value(left)?, self.value(right)?);
                check_comparable(&ours.ty, &theirs.ty, span)?;
                self.check_name_of_hand(&ours, &theirs);
                self.check_name_of_hand(&theirs, &ours);
                vec![ours, theirs]
            }
            _ => self.numbers(&sides)?,
        };
        Ok(Comparison { function, operands, sides: sides.iter().map(|side| side.span).collect() })
    }

    fn sum(&mut self, left: Written<'t>, right: Written<'t>, span: Span) -> Checked<Expr> {
        let (ours, theirs) = (self.expression(left)?, self.expression(right)?);
        // Two rows join into a row. Any other pile stands for its cards.
        let are_rows = ours.ty != Type::Pile && keeps_piles(&[&ours.ty, &theirs.ty]);
        let (ours, theirs) = if are_rows { (ours, theirs) } else { (self.read(ours), self.read(theirs)) };
        let known = if ours.ty.is_vague() { &theirs.ty } else { &ours.ty };
        let (wanted, ty) = match known {
            Type::List(_) => (Type::list(Type::Mixed), ours.ty.join(&theirs.ty)),
            Type::Mixed | Type::Nothing => (Type::Mixed, Type::Mixed),
            _ => (Type::Int, Type::Int),
        };
        let checked = ours.ty.expect(&wanted, left.span).and(theirs.ty.expect(&wanted, right.span));
        checked.map_err(|error| match known {
            Type::Text => error.hint("put values in a string with braces, as in \"{a}{b}\""),
            Type::List(_) => error.hint("`+` joins two lists, so put one item in brackets: `items + [item]`"),
            _ => error,
        })?;
        Ok(self.apply(Function::Add, vec![ours, theirs], ty, span))
    }

    /// For `in` and `position`.
    pub(super) fn search_operands(&mut self, item: Written<'t>, list: Written<'t>, span: Span) -> Checked<Vec<Expr>> {
        let (wanted, items) = (self.value(item)?, self.value(list)?);
        let among = items.ty.item(list.span)?;
        check_comparable(&wanted.ty, if wanted.ty == Type::Card { among.innermost() } else { &among }, span)?;
        Ok(vec![wanted, items])
    }

    fn logical(&mut self, operator: Operator, left: Written<'t>, right: Written<'t>, span: Span) -> Checked<Expr> {
        let sides = [self.typed(left, &Type::Bool)?, self.typed(right, &Type::Bool)?];
        let is_or = operator == Operator::Or;
        if sides.iter().all(|side| side.as_constant().is_some() && side.ty == Type::Bool) {
            return Ok(self.apply(if is_or { Function::Or } else { Function::And }, sides.into(), Type::Bool, span));
        }
        Ok(self.step(if is_or { ExprKind::Or(sides.into()) } else { ExprKind::And(sides.into()) }, Type::Bool, span))
    }

    pub(super) fn conditional(
        &mut self,
        test: Written<'t>,
        yes: Written<'t>,
        no: Written<'t>,
        span: Span,
    ) -> Checked<Expr> {
        let (test, yes, no) = (self.typed(test, &Type::Bool)?, self.expression(yes)?, self.expression(no)?);
        let (yes, no) = if keeps_piles(&[&yes.ty, &no.ty]) { (yes, no) } else { (self.read(yes), self.read(no)) };
        let (ty, parts) = (yes.ty.join(&no.ty), [test, yes, no]);
        if ty.is_scalar() && parts.iter().all(|part| part.as_constant().is_some()) {
            return Ok(self.apply(Function::Select, parts.into(), ty, span));
        }
        Ok(self.step(ExprKind::If(parts.into()), ty, span))
    }
}

/// Whether values of these types can stand together with their piles still piles.
pub(super) fn keeps_piles(types: &[&Type]) -> bool {
    types.iter().fold(Type::Nothing, |all, ty| all.join(ty)).holds_piles()
}

fn check_comparable(left: &Type, right: &Type, span: Span) -> Result<(), Diagnostic> {
    if left.may_be(right) {
        return Ok(());
    }
    let is_about_truth = *left == Type::Bool || *right == Type::Bool;
    let hint = left.hint_towards(right).or_else(|| right.hint_towards(left)).filter(|_| !is_about_truth);
    Err(Diagnostic::at(span, format!("{} cannot be compared with {}", left.describe(), right.describe()))
        .maybe_hint(hint.map(Into::into)))
}
