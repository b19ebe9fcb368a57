//! `?? { A | B }` and `?? N { A | B }`, which become an `if` for each step.

use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Span};

use super::{changes_between_calls, number};
use crate::check::{Checked, Checker};
use crate::checked::{Binding, Block, Expr, ExprKind, StatementKind, Type};
use crate::holes::{Alternative, HoleKind, Mark, Step};
use crate::program::{Function, Value};
use crate::syntax::tree::{self as syntax, StatementHole, StatementKind as Written};

impl<'t> Checker<'t> {
    pub(in crate::check) fn moves_hole(&mut self, hole: &'t StatementHole) -> Checked<StatementKind> {
        let (span, copy) = (self.span, self.copy_of(self.span)?);
        let [least, most] = hole.count.as_ref().map_or(Ok([1, 1]), |count| self.step_counts(count))?;
        let mut alternatives = Vec::from_iter(&hole.alternatives);
        alternatives.sort_by_key(|alternative| alternative.statements.len());
        let steps: Vec<(Mark, bool)> = match self.holes.found.get(&copy) {
            Some(HoleKind::Moves { steps, .. }) => steps.iter().map(|step| (step.mark, step.is_optional)).collect(),
            _ => (0..most).map(|step| Ok((self.new_mark(span)?, step >= least))).collect::<Checked<_>>()?,
        };
        if !steps.iter().map(|step| step.1).eq((0..most).map(|step| step >= least)) {
            return Err(changes_between_calls(span));
        }
        let describe = |written: &&syntax::Alternative| Alternative {
            span: written.span,
            needs_block: written.statements.iter().any(|statement| self.would_leak(&statement.kind, written.span)),
        };
        let kind = HoleKind::Moves {
            alternatives: alternatives.iter().map(describe).collect(),
            steps: steps.iter().map(|&(mark, is_optional)| Step { mark, is_optional, holes: Vec::new() }).collect(),
        };
        self.holes.found.insert(copy, kind);
        let mut body = Block::new();
        for (mark, is_optional) in steps {
            self.one_step(mark, is_optional, &alternatives, &mut body);
        }
        Ok(StatementKind::Call { bindings: Vec::new(), body })
    }

    fn one_step(&mut self, mark: Mark, is_optional: bool, alternatives: &[&'t syntax::Alternative], body: &mut Block) {
        let span = self.span;
        let (value, lowest) = self.marked_choice(mark, alternatives.len() + usize::from(is_optional), span);
        let variable = self.new_variable("", false);
        self.add(Ok(StatementKind::Let(Binding { variable, value })), body);
        let mut branches = Vec::new();
        for (index, alternative) in alternatives.iter().enumerate() {
            let taken = Expr::new(ExprKind::Variable(variable), Type::Int, span);
            let this_one = number(lowest + index as i64 + i64::from(is_optional), span);
            let test = self.apply(Function::Equal, vec![taken, this_one], Type::Bool, span);
            self.holes.open.push((alternative.span, Some((mark, index))));
            branches.push((test, self.block(&alternative.statements)));
            self.holes.open.pop();
        }
        self.add(Ok(StatementKind::If { branches, otherwise: Block::new() }), body);
    }

    /// The least and the most.
    fn step_counts(&mut self, count: &'t syntax::Expr) -> Checked<[usize; 2]> {
        let hole = self.span;
        let refusal = |message: String, hint| Err(Diagnostic::at(hole, message).hint(hint).into());
        let (first, last) = count.as_range().unwrap_or((count, count));
        let mut end = |written| self.constant_value(|this| this.typed(written, &Type::Int));
        let (Some(Value::Int(least)), Some(Value::Int(most))) = (end(first)?, end(last)?) else {
            let hint = "it may use numbers and parameters; to leave it open give a range, as in `?? 1..5 { … }`";
            return refusal("the number of steps in this hole is not constant".into(), hint);
        };
        let limit = limits::HOLE_STEPS as i64;
        if least < 0 {
            refusal(format!("this hole cannot have {least} steps"), "the fewest is 0")
        } else if most < least {
            refusal(
                format!("the range of steps in this hole, {least}..{most}, is empty"),
                "put the smaller number first",
            )
        } else if most > limit {
            let hint = "for the same step many times, put the hole inside `repeat`";
            refusal(format!("this hole has {most} steps, and the limit is {limit}"), hint)
        } else {
            Ok([least as usize, most as usize])
        }
    }

    fn would_leak(&self, statement: &Written, alternative: Span) -> bool {
        let name = match statement {
            Written::Piles { .. } => return true,
            Written::Let { name, .. } | Written::Function(syntax::Definition { name, .. }) => &name.text,
            _ => return false,
        };
        let (text, inside) = (self.source.text(), alternative.range());
        let words = |text: &'t str| text.split(|c: char| !c.is_alphanumeric() && c != '_');
        words(&text[..inside.start]).chain(words(&text[inside.end..])).any(|word| word == name)
    }
}
