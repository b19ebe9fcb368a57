//! What the performer sees: `glimpse`, and `claim determines(…)`.

use elmsley_core::source::{Diagnostic, Span};

use super::scope::Meaning;
use super::{Checked, Checker};
use crate::checked::{Determination, Expr, StatementKind, Type};
use crate::syntax::tree::{self as syntax, ExprKind as Phrase};

impl<'t> Checker<'t> {
    pub(super) fn glimpse(&mut self, written: &'t syntax::Expr) -> Checked<StatementKind> {
        self.refuse_in_inverse("`glimpse`")?;
        if self.context.spectator_from.is_some() {
            let error = Diagnostic::at(self.span, "the performer cannot glimpse inside a `spectator` block");
            return Err(error.hint("that is done out of their sight; glimpse before the block or after it").into());
        }
        let cards = self.value(written)?;
        require_cards(&cards)?;
        Ok(StatementKind::Glimpse(cards))
    }

    /// The arguments, if the condition is a call of the built-in `determines`.
    pub(super) fn as_determines(&self, condition: &'t syntax::Expr) -> Option<&'t [syntax::Expr]> {
        let Phrase::Call(name, arguments) = &*condition.bare().kind else { return None };
        let own = self.scope.find(&name.text, |_, meaning| matches!(meaning, Meaning::Function(..)).then_some(()));
        (name.text == "determines" && own.is_none()).then_some(arguments)
    }

    pub(super) fn determines(
        &mut self,
        label: Vec<Expr>,
        arguments: &'t [syntax::Expr],
        condition: Span,
    ) -> Checked<StatementKind> {
        self.require_top_level("`claim determines(…)`")?;
        let [seen, secret] = arguments else {
            let error = Diagnostic::at(condition, format!("`determines` takes 2 values, not {}", arguments.len()));
            return Err(error.hint("it is written `determines(SEEN, SECRET)`; put several things in a list").into());
        };
        self.found.determination = Some(self.span);
        let (seen, secret) = (self.value(seen)?, self.value(secret)?);
        Ok(StatementKind::Determines(Determination { label, condition, seen, secret }.into()))
    }

    pub(super) fn refuse_claim_after_determines(&self) -> Checked<()> {
        let Some(determination) = self.found.determination else { return Ok(()) };
        let line = self.source.line(determination);
        let message = format!("`determines` on line {line} must be the program's last claim, and this one follows it");
        Err(Diagnostic::at(self.span, message).hint("move this claim above it; a program has one `determines`").into())
    }
}

pub(super) fn misplaced_determines(call: Span) -> Diagnostic {
    Diagnostic::at(call, "`determines` must be the whole of a claim, since it is about all runs and no single one")
        .hint("end the program with `claim determines(SEEN, SECRET)`, and give other conditions claims of their own")
}

/// A card, or lists of them however deep.
pub(super) fn require_cards(cards: &Expr) -> Result<(), Diagnostic> {
    if cards.ty.innermost().may_be(&Type::Card) {
        return Ok(());
    }
    let error = Diagnostic::at(cards.span, format!("expected cards, but this is {}", cards.ty.describe()));
    Err(error.hint("name the cards by position, as in `deck[-1]` or `deck[1..3]`"))
}
