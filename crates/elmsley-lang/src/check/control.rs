//! Blocks, branches and loops. A block is checked even if the line that opens it is wrong.

use elmsley_core::source::Diagnostic;

use super::scope::Meaning;
use super::{Checked, Checker, Context};
use crate::checked::{Binding, Block, Expr, Sequence, StatementKind, Type};
use crate::syntax::tree as syntax;

impl<'t> Checker<'t> {
    pub(super) fn block(&mut self, statements: &'t syntax::Block) -> Block {
        let (mark, mut block) = (self.scope.mark(), Vec::with_capacity(statements.len()));
        self.within(Context { is_top_level: false, ..self.context }, |this| this.statements(statements, &mut block));
        self.try_uncalled_since(mark);
        self.scope.forget_since(mark);
        block
    }

    /// A test or a count, and the block that it governs.
    pub(super) fn governed(
        &mut self,
        head: &'t syntax::Expr,
        wanted: &Type,
        body: &'t syntax::Block,
    ) -> Checked<(Expr, Block)> {
        let head = self.typed(head, wanted);
        let (head, body) = (self.recover(head), self.block(body));
        Ok((head?, body))
    }

    pub(super) fn branches(
        &mut self,
        branches: &'t [(syntax::Expr, syntax::Block)],
        otherwise: &'t syntax::Block,
    ) -> Checked<StatementKind> {
        let branches: Vec<_> = branches.iter().map(|(test, body)| self.governed(test, &Type::Bool, body)).collect();
        let otherwise = self.block(otherwise);
        Ok(StatementKind::If { branches: branches.into_iter().collect::<Checked<_>>()?, otherwise })
    }

    pub(super) fn repeat_any(&mut self, body: &'t syntax::Block) -> Checked<StatementKind> {
        self.refuse_in_inverse("`repeat any`")?;
        self.found.first_free_repeat.get_or_insert(self.span);
        let allowed = self.refuse_reports_without_odds();
        let (allowed, body) = (self.recover(allowed), self.block(body));
        allowed.map(|()| StatementKind::RepeatAny(body))
    }

    pub(super) fn for_loop(
        &mut self,
        name: &'t syntax::Name,
        list: &'t syntax::Expr,
        body: &'t syntax::Block,
    ) -> Checked<StatementKind> {
        let (sequence, mark) = (self.loop_sequence(list), self.scope.mark());
        let head = self.recover(sequence).map(|(over, ty)| (over, self.loop_variable(name, ty)));
        if head.is_err() {
            self.scope.bind(&name.text, Meaning::Broken);
        }
        let body = self.block(body);
        self.scope.forget_since(mark);
        let (over, item) = head?;
        // The body may move the pile's cards.
        let over = match over {
            Sequence::Items(pile) if pile.ty == Type::Pile => Sequence::Items(self.read(pile)),
            other => other,
        };
        Ok(StatementKind::For { item, over: over.into(), body })
    }

    pub(super) fn with(&mut self, pile: &'t syntax::Expr, body: &'t syntax::Block) -> Checked<StatementKind> {
        let (pile, variable) = (self.one_pile(pile), self.new_variable("it", false));
        let pile = self.recover(pile);
        let body = self.within(Context { it: Some(variable), ..self.context }, |this| this.block(body));
        Ok(StatementKind::With(Binding { variable, value: pile? }, body))
    }

    pub(super) fn spectator(&mut self, body: &'t syntax::Block) -> StatementKind {
        let spectator_from = self.context.spectator_from.or(Some(self.scope.mark()));
        let context = Context { may_use_secrets: true, hides_choices: true, spectator_from, ..self.context };
        StatementKind::Spectator(self.within(context, |this| this.block(body)))
    }

    pub(super) fn inverse(&mut self, body: &'t syntax::Block) -> StatementKind {
        self.found.deck.has_moved = true;
        let inverse_from = Some(self.scope.mark());
        let context = Context { inverse_from, forbids_choices: Some("an `inverse` block"), ..self.context };
        StatementKind::Inverse(self.within(context, |this| this.block(body)))
    }

    pub(super) fn refuse_in_inverse(&self, what: &str) -> Checked<()> {
        if self.context.inverse_from.is_none() {
            return Ok(());
        }
        let message = format!("{what} cannot be undone, so it cannot stand in an `inverse` block");
        let hint = "the block may only move cards and turn them over, in the same way every time";
        Err(Diagnostic::at(self.span, message).hint(hint).into())
    }
}
