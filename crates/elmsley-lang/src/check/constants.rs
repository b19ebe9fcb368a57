//! Values that are known before any run.

use elmsley_core::source::{Diagnostic, Span};

use super::{Checked, Checker, Context};
use crate::checked::{Expr, ExprKind, Type};
use crate::lower;
use crate::machine::{Cards, Event, Machine};
use crate::program::{CardId, Function, Halt, Value};
use crate::syntax::tree as syntax;

/// How many polls of the machine a constant may take.
const MOST_POLLS: usize = 1000;

impl<'t> Checker<'t> {
    /// An expression that takes a step to work out.
    pub(super) fn step(&mut self, kind: ExprKind, ty: Type, span: Span) -> Expr {
        self.found.steps += 1;
        Expr::new(kind, ty, span)
    }

    /// Applies a function, at once if its arguments are constants. What goes wrong is left for a run to meet.
    pub(super) fn apply(&mut self, function: Function, arguments: Vec<Expr>, ty: Type, span: Span) -> Expr {
        self.found.has_numbered_cards |= matches!(function, Function::Numbered | Function::NumberedAs);
        let known: Option<Vec<&Value>> = arguments.iter().map(Expr::as_constant).collect();
        if let Some(known) = known.filter(|known| is_cheap(function, known, self.caps.longest_folded_list))
            && let Ok(value) = function.apply(&known)
        {
            return Expr::new(ExprKind::Constant(value), ty, span);
        }
        self.step(ExprKind::Apply(function, arguments), ty, span)
    }

    /// The value of a parameter.
    pub(super) fn evaluate(&mut self, expression: &'t syntax::Expr) -> Checked<Value> {
        let context = Context { forbids_choices: Some("a parameter"), ..self.context };
        let value = self.constant_value(|this| this.within(context, |this| this.value(expression)))?;
        let varies = Diagnostic::at(expression.span, "a parameter must be a constant");
        Ok(value.ok_or(varies.hint("it may use numbers, cards and earlier parameters; for anything else use `let`"))?)
    }

    /// Works out the expression that `check` gives. It is `None` if it depends on a pile or on the run.
    pub(super) fn constant_value(&mut self, check: impl FnOnce(&mut Self) -> Checked<Expr>) -> Checked<Option<Value>> {
        let (first_inside, steps) = (self.variables.len(), self.found.steps);
        let expression = check(self)?;
        self.found.steps = steps;
        self.value_if_fixed(&expression, first_inside)
    }

    /// The variables from `first_inside` on are its own.
    pub(super) fn value_if_fixed(&self, expression: &Expr, first_inside: usize) -> Checked<Option<Value>> {
        let mut is_fixed = true;
        expression.walk(&mut |part| match part.kind {
            ExprKind::Constant(_) => is_fixed &= !part.ty.holds_piles(),
            ExprKind::Variable(variable) => is_fixed &= variable.index() >= first_inside,
            ExprKind::Choose { .. } => is_fixed = false,
            _ => {}
        });
        match &expression.kind {
            _ if !is_fixed => Ok(None),
            ExprKind::Constant(value) => Ok(Some(value.clone())),
            _ => self.run(expression).map(Some),
        }
    }

    fn run(&self, expression: &Expr) -> Checked<Value> {
        let (program, result) = lower::lone_expression(self.source, expression);
        let mut machine = Machine::new(&program);
        let mut events = std::iter::repeat_with(|| machine.run(&program, &mut NoCards)).take(MOST_POLLS);
        match events.find(|event| !matches!(event, Ok(Event::Poll))) {
            Some(Ok(_)) => Ok(machine.get(result).clone()),
            Some(Err(Halt::Error(mistake))) => Err(mistake.at(program.spans[machine.pc]).into()),
            _ => Err(Diagnostic::at(expression.span, "this value cannot be worked out").into()),
        }
    }
}

/// A longer list or string is built in the run, where the budget is watched.
fn is_cheap(function: Function, arguments: &[&Value], longest: usize) -> bool {
    match (function, arguments) {
        (Function::Range, &[&Value::Int(first), &Value::Int(last)]) => first.abs_diff(last) <= longest as u64,
        (Function::Numbered, &[&Value::Int(count)]) => count.unsigned_abs() <= longest as u64,
        (Function::Spelt, &[word]) => word.weight() <= longest,
        (Function::Join, _) => arguments.iter().all(|part| part.bulk() == 0 && part.to_string().len() <= longest),
        _ => arguments.iter().all(|argument| argument.bulk() <= longest),
    }
}

/// For constants, in which no physical card can appear.
struct NoCards;

impl Cards for NoCards {
    fn look(&mut self, _: &Value) -> Result<Value, Halt> {
        Err(Halt::Look)
    }

    fn is_up(&mut self, _: CardId) -> Result<bool, Halt> {
        Err(Halt::Look)
    }

    fn flip(&mut self, _: CardId) {}

    fn lay(&mut self, _: CardId, _: bool) {}
}
