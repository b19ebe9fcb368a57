//! Statements.

use elmsley_core::source::Span;

use super::Lowerer;
use crate::checked::{Effects, Expr, ExprKind, Position, Statement, StatementKind, Type, VariableId};
use crate::program::{Function, Op, PileDeclaration, SecretSite};

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let outer = std::mem::replace(&mut self.span, statement.span);
        match &statement.kind {
            StatementKind::Declare { variable, count, name, is_secret } => {
                self.declare(*variable, count.as_ref(), *name, *is_secret);
            }
            StatementKind::Create { pile, faces, numbered } => {
                let (pile, faces) = (self.expression(pile), self.expression(faces));
                self.emit(Op::Create { pile, faces, numbered: *numbered });
            }
            StatementKind::Let(binding) => {
                self.giving_to(binding.variable, statement, |this| this.bind(binding));
                self.program.landmarks.names.push((binding.variable, self.variables[&binding.variable]));
            }
            StatementKind::Assign { variable, path, value } => {
                self.giving_to(*variable, statement, |this| this.assign(*variable, path, value));
            }
            StatementKind::Call { bindings, body } => {
                bindings.iter().for_each(|binding| self.bind(binding));
                self.block(body);
            }
            StatementKind::If { branches, otherwise } => self.branches(branches, otherwise),
            StatementKind::While(test, body) => self.while_loop(test, body),
            StatementKind::Repeat(count, body) => self.repeat(count, body),
            StatementKind::RepeatAny(body) => self.repeat_any(body),
            StatementKind::For { item, over, body } => self.for_loop(*item, over, body),
            StatementKind::With(it, body) => {
                self.bind(it);
                self.block(body);
            }
            StatementKind::Spectator(body) => {
                let start = self.here();
                self.block(body);
                self.program.landmarks.unseen.push(start..self.here());
            }
            StatementKind::Inverse(body) => self.inverse(body),
            StatementKind::Say(_) | StatementKind::Glimpse(_) | StatementKind::Report { .. }
                if self.options.is_silent => {}
            StatementKind::Say(parts) => {
                let parts = self.expressions(parts).into();
                self.emit(Op::Say { parts });
            }
            StatementKind::Assume(condition) => {
                let condition = self.expression(condition);
                self.emit(Op::Assume { condition });
            }
            StatementKind::Claim(claim) => self.claim(claim),
            StatementKind::Determines(determination) => self.determination(determination),
            StatementKind::Glimpse(cards) => {
                let cards = self.expression(cards);
                self.emit(Op::Glimpse { cards });
            }
            StatementKind::Report { value, report } => {
                let value = self.expression(value);
                self.emit(Op::Report { value, report: *report });
            }
            StatementKind::Move(a_move) => self.built_in_move(a_move),
            StatementKind::Observe(subjects) => self.observe(subjects),
        }
        self.span = outer;
    }

    fn declare(&mut self, variable: VariableId, count: Option<&Expr>, name: Span, is_secret: bool) {
        let count = count.map(|count| self.expression(count));
        let register = self.produce(name, |to| Op::Declare { to, count });
        self.variables.insert(variable, register);
        let (name, lifetime) = (self.tree.variable(variable).name.to_string(), self.here()..usize::MAX);
        self.program.piles.push(PileDeclaration { name, is_secret, register, lifetime });
    }

    /// Notes where a secret takes cards from a pile, since the spectator must then be shown them.
    fn giving_to(&mut self, variable: VariableId, statement: &Statement, give: impl FnOnce(&mut Self)) {
        let start = self.here();
        self.secret = self.tree.variable(variable).is_secret.then_some(variable);
        give(self);
        if self.secret.take().is_some() && statement.effects.contains(Effects::READS_PILE) {
            // What is read before a `choose` is its options, which are shown anyway.
            let after_choice = self.program.landmarks.choices.last().map_or(0, |choice| choice.step + 1);
            let steps = start.max(after_choice)..self.here();
            if !steps.is_empty() {
                self.program.landmarks.secrets.push(SecretSite { statement: statement.span, steps });
            }
        }
    }

    fn assign(&mut self, variable: VariableId, path: &[Position], value: &Expr) {
        let to = self.variables[&variable];
        if !path.is_empty() {
            let path = path.iter().map(|step| self.position(step)).collect();
            let value = self.expression(value);
            self.emit(Op::Store { list: to, value, path });
        } else if let Some(additions) = additions_to(variable, value) {
            // The machine lengthens a list in place when the sum goes back where the list came from.
            let mut worked_out = |(items, span): (&Expr, Span)| {
                let items = self.expression(items);
                (self.kept(items), span)
            };
            let additions: Vec<_> = additions.into_iter().map(&mut worked_out).collect();
            for (right, span) in additions {
                self.emit_at(span, Op::Binary { function: Function::Add, to, left: to, right });
            }
        } else {
            let from = self.expression(value);
            self.emit(Op::Copy { to, from });
        }
    }
}

/// If `sum` is the variable with lists added to its end: those lists, each with the place of its `+`.
fn additions_to(variable: VariableId, mut sum: &Expr) -> Option<Vec<(&Expr, Span)>> {
    let mut additions = Vec::new();
    while let ExprKind::Apply(Function::Add, sides) = &sum.kind {
        additions.push((&sides[1], sum.span));
        sum = &sides[0];
    }
    additions.reverse();
    let is_list = |&(items, _): &(&Expr, Span)| {
        matches!(items.ty, Type::List(_)) || matches!(items.kind, ExprKind::Apply(Function::ListOf, _))
    };
    (sum.as_variable() == Some(variable) && additions.iter().any(is_list)).then_some(additions)
}
