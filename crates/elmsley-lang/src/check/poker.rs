//! `poker` and `beats`.

use elmsley_core::source::{Diagnostic, Span};
use elmsley_core::text::closest;

use super::{Checked, Checker};
use crate::checked::{Expr, ExprKind, Type};
use crate::program::{Function, Value, poker};
use crate::syntax::tree as syntax;

impl<'t> Checker<'t> {
    pub(super) fn beats(&mut self, hands: [&'t syntax::Expr; 2], span: Span) -> Checked<Expr> {
        let strength = |hand: &'t syntax::Expr| {
            let cards = self.typed(hand, &Type::list(Type::Card))?;
            Ok(self.apply(Function::PokerStrength, vec![cards], Type::Int, hand.span))
        };
        let strengths = hands.into_iter().map(strength).collect::<Checked<_>>()?;
        Ok(self.apply(Function::Greater, strengths, Type::Bool, span))
    }

    /// A hand compared with a name that none has would pass as merely false.
    pub(super) fn check_name_of_hand(&mut self, hand: &Expr, name: &Expr) {
        let (ExprKind::Apply(Function::Poker, _), Some(Value::Text(text))) = (&hand.kind, name.as_constant()) else {
            return;
        };
        if !poker::NAMES.contains(&text.as_str()) {
            let hint = match closest(text, poker::NAMES) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => format!("the hands are {}", poker::NAMES.join(", ")),
            };
            self.warn(Diagnostic::at(name.span, "`poker` never gives this name").hint(hint));
        }
    }
}
