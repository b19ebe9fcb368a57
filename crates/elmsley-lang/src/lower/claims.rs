//! Claims, and leaving them out.

use super::{Claims, Lowerer};
use crate::checked::{self, ClaimPart, Determination, Effects, Exhibits, ExprKind};
use crate::program::{Claim, Op, Reg, Value};
use elmsley_core::source::Span;

impl Lowerer<'_> {
    pub(super) fn claim(&mut self, claim: &checked::Claim) {
        if self.options.claims == Claims::None {
            return;
        }
        let start = self.here();
        let label = self.expressions(&claim.label);
        for (place, part) in claim.parts.iter().enumerate() {
            let (index, first) = (self.program.claims.len(), self.here());
            let makes_choice = part.condition.effects.contains(Effects::CHOOSES);
            let (condition, exhibits) = match self.options.claims {
                Claims::Only(kept) if kept != index && !makes_choice => (self.constant(Value::Bool(true)), Vec::new()),
                _ => self.claim_part(part),
            };
            let end = self.emit_at(part.condition.span, Op::Claim { condition, claim: index as u32 }) + 1;
            self.program.claims.push(Claim {
                statement: self.span,
                whole_condition: claim.condition,
                steps: first..end,
                first_step_of_statement: start,
                is_last_part: place + 1 == claim.parts.len(),
                makes_choice,
                is_determination: false,
                label: label.clone(),
                exhibits,
            });
        }
    }

    /// One run can only work out both values, and meet the claim.
    pub(super) fn determination(&mut self, Determination { label, condition, seen, secret }: &Determination) {
        if self.options.claims == Claims::None {
            return;
        }
        let start = self.here();
        let (label, first) = (self.expressions(label), self.here());
        let exhibits = [seen, secret].map(|value| (value.span, self.expression(value))).into();
        let (truth, claim) = (self.constant(Value::Bool(true)), self.program.claims.len() as u32);
        let end = self.emit_at(*condition, Op::Claim { condition: truth, claim }) + 1;
        self.program.claims.push(Claim {
            statement: self.span,
            whole_condition: *condition,
            steps: first..end,
            first_step_of_statement: start,
            is_last_part: true,
            makes_choice: (seen.effects | secret.effects).contains(Effects::CHOOSES),
            is_determination: true,
            label,
            exhibits,
        });
    }

    fn claim_part(&mut self, ClaimPart { condition, exhibits }: &ClaimPart) -> (Reg, Vec<(Span, Reg)>) {
        match (exhibits, &condition.kind) {
            (Exhibits::Arguments(sides), ExprKind::Apply(function, arguments)) => {
                let (truth, arguments) = self.application(*function, arguments, condition.span);
                // A failed claim shows what was searched.
                arguments.iter().for_each(|argument| self.program.is_only_searched[argument.index()] = false);
                (truth, sides.iter().copied().zip(arguments).collect())
            }
            (Exhibits::Names(names), _) => {
                (self.expression(condition), names.iter().map(|name| (name.span, self.expression(name))).collect())
            }
            _ => (self.expression(condition), Vec::new()),
        }
    }
}
