//! Proving a fact, by giving the prover a program that claims it in place of what the trick claims.

use std::ops::Range;
use std::sync::Arc;

use elmsley_core::source::Span;
use elmsley_lang::checked::{
    Binding, Block, Claim, ClaimPart, Effects, Exhibits, Expr, Statement, StatementKind, Subject, Tree, Type, Variable,
};
use elmsley_lang::lower::{Lowering, lower};
use elmsley_lang::program::{Program, Value};

use super::parts::words_in;

/// `tree` measures only the condition. The program claims it at these of its points, and ends after the last.
pub(super) fn claiming(tree: &Tree, condition: &str, stretches: &[Range<usize>]) -> Arc<Program> {
    let is_named = |variable: &Variable| words_in(condition).any(|word| word == &*variable.name);
    let (is_named, mut tree) = (tree.variables.iter().map(is_named).collect(), tree.clone());
    let mut rewriter = Rewriter { stretches, is_named, point: 0, is_claimed: false };
    let end = stretches.last().map_or(0, |last| last.end);
    for statement in std::mem::take(&mut tree.body) {
        if rewriter.point < end {
            rewriter.add(statement, &mut tree.body);
        }
    }
    // A run that meets no claim would fail.
    if let Some(last) = tree.body.last().filter(|last| !matches!(last.kind, StatementKind::Claim(_))) {
        let kind = claim(Expr::constant(Value::Bool(true), last.span), last.span);
        tree.body.push(Statement::new(kind, last.span, last.actor));
    }
    if !tree.body.iter().any(|statement| matches!(statement.kind, StatementKind::Report { .. })) {
        tree.reports.clear();
    }
    tree.infer();
    lower(&Arc::new(tree), Lowering::default()).into()
}

struct Rewriter<'s> {
    stretches: &'s [Range<usize>],
    /// For each variable, whether the condition has its name.
    is_named: Vec<bool>,
    point: usize,
    /// Nothing that the condition reads can have changed since it was last claimed.
    is_claimed: bool,
}

impl Rewriter<'_> {
    fn add(&mut self, mut statement: Statement, block: &mut Block) {
        let stays_claimed = self.is_claimed && !self.may_change(&statement);
        for inner in statement.blocks_mut() {
            self.is_claimed = stays_claimed;
            std::mem::take(inner).into_iter().for_each(|statement| self.add(statement, inner));
        }
        self.is_claimed = stays_claimed;
        match &mut statement.kind {
            StatementKind::Observe(subjects) => {
                self.point += 1;
                if !stays_claimed && self.stretches.iter().any(|stretch| stretch.contains(&(self.point - 1))) {
                    self.is_claimed = true;
                    let measured =
                        subjects.pop().filter(|(subject, it)| *subject == Subject::Watch(0) && it.ty == Type::Bool);
                    // Where it makes no sense it is not true.
                    let condition = measured.map_or(Expr::constant(Value::Bool(false), statement.span), |it| it.1);
                    block.push(Statement { kind: claim(condition, statement.span), ..statement });
                }
            }
            // Without these the runs are the same, or go on further.
            StatementKind::Claim(_)
            | StatementKind::Determines(_)
            | StatementKind::Report { .. }
            | StatementKind::Say(_)
                if !statement.effects.contains(Effects::CHOOSES) => {}
            _ => block.push(statement),
        }
    }

    fn may_change(&self, statement: &Statement) -> bool {
        let moves = Effects::CREATES | Effects::MOVES | Effects::TURNS | Effects::LAYS | Effects::INVERTS;
        let mut may_change = statement.effects.intersects(moves | Effects::ASSIGNS);
        statement.walk(&mut |inner| {
            may_change |= match &inner.kind {
                StatementKind::Let(Binding { variable, .. }) | StatementKind::For { item: variable, .. } => {
                    self.is_named[variable.index()]
                }
                // It gives `it` another meaning.
                StatementKind::With(..) => true,
                _ => false,
            }
        });
        may_change
    }
}

fn claim(mut condition: Expr, span: Span) -> StatementKind {
    credit(&mut condition, span);
    let parts = vec![ClaimPart { condition, exhibits: Exhibits::Names(Vec::new()) }];
    StatementKind::Claim(Claim { label: Vec::new(), condition: span, parts })
}

/// A measure has a text of its own, which is no part of the program.
fn credit(expression: &mut Expr, span: Span) {
    expression.span = span;
    expression.for_each_operand_mut(&mut |operand| credit(operand, span));
}
