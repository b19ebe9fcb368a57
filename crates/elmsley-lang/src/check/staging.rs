//! What is done only for an audience: `predict` and `show`.

use super::sight::require_cards;
use super::{Checked, Checker};
use crate::checked::{Actor, Block, Statement, StatementKind};
use crate::syntax::tree as syntax;

impl<'t> Checker<'t> {
    pub(super) fn predict(&mut self, text: &'t syntax::Text) -> Checked<StatementKind> {
        self.refuse_in_inverse("`predict`")?;
        self.found.predictions.push(self.span);
        self.parts(text).map(StatementKind::Say)
    }

    pub(super) fn show(&mut self, written: &'t syntax::Expr, block: &mut Block) -> Checked<()> {
        self.refuse_in_inverse("`show`")?;
        let cards = self.aside("`show`", self.is_staged, |this| this.value(written))?;
        require_cards(&cards)?;
        if self.is_staged {
            self.found.shows.push(self.span);
            block.push(Statement::new(StatementKind::Say(vec![cards]), self.span, Actor::Nobody));
        }
        Ok(())
    }
}
