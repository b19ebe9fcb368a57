//! `claim determines(SEEN, SECRET)`. Each run meets it, and leaves its two values in a table.

use elmsley_lang::syntax::tree::{Expr, ExprKind, Text};

use super::expression::Evaluator;
use super::scope::{Meaning, Scope};
use super::{Interpreter, NoAnswer, Runs};

/// What is seen and the secret, if that is what this condition claims.
pub(super) fn sides<'t>(condition: &'t Expr, scope: &Scope<'t>) -> Option<[&'t Expr; 2]> {
    let ExprKind::Call(name, arguments) = &*condition.bare().kind else { return None };
    let is_own = scope.meanings(&name.text).any(|meaning| matches!(meaning, Meaning::Function(..)));
    match &arguments[..] {
        [seen, secret] if name.text == "determines" && !is_own => Some([seen, secret]),
        _ => None,
    }
}

impl<'t> Interpreter<'t> {
    pub(super) fn determines(
        &mut self,
        [seen, secret]: [&'t Expr; 2],
        label: Option<&'t Text>,
        scope: &Scope<'t>,
        runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let both = |run: &mut Evaluator| {
            label.map(|label| run.words(label, scope)).transpose()?;
            Ok((run.value(seen, scope)?.faces(), run.value(secret, scope)?.faces()))
        };
        let mut met = Vec::new();
        for (mut world, weight, (seen, secret)) in self.work_out(runs, both)? {
            self.record.secrets_by_sight.entry(seen).or_default().entry(secret).or_default().add(weight.clone());
            world.met_claim = true;
            met.push((world, weight));
        }
        Ok(met)
    }
}
