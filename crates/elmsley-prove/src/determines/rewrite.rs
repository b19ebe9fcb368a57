//! The program with something that any method can prove in place of its `determines`.

use std::sync::Arc;

use elmsley_lang::checked::{
    Claim, ClaimPart, Determination, Effects, Exhibits, Expr, ExprKind, Statement, StatementKind, Tree, Type,
};
use elmsley_lang::lower::{Lowering, lower};
use elmsley_lang::program::{Function, Program, Value};

use super::crib::Pair;

#[derive(Clone, Copy)]
pub(super) enum Instead<'p> {
    /// It only works both values out.
    Nothing,
    /// The last report is of `[SEEN, SECRET]`.
    Report,
    OneOf(&'p [Pair]),
    AnyBut(&'p Pair),
}

/// Runs make the same decisions in both programs.
pub(super) fn with(program: &Program, instead: Instead) -> Arc<Program> {
    let mut tree = Tree::clone(&program.tree);
    for statement in std::mem::take(&mut tree.body) {
        let StatementKind::Determines(claim) = statement.kind else {
            tree.body.push(statement);
            continue;
        };
        let kinds = replacement(*claim, instead, &mut tree.reports);
        tree.body.extend(kinds.into_iter().map(|kind| Statement::new(kind, statement.span, statement.actor)));
    }
    tree.infer();
    // The share of its runs that work still says nothing of the trick.
    tree.effects |= Effects::DETERMINES;
    lower(&tree.into(), Lowering::default()).into()
}

fn replacement(claim: Determination, instead: Instead, reports: &mut Vec<String>) -> Vec<StatementKind> {
    let Determination { label, condition: span, seen, secret } = claim;
    let apply = |function, arguments, ty| Expr::new(ExprKind::Apply(function, arguments), ty, span);
    let ty = Type::list(seen.ty.join(&secret.ty));
    let pair = apply(Function::ListOf, vec![seen, secret], ty);
    let claiming = |condition| {
        let parts = vec![ClaimPart { condition, exhibits: Exhibits::Names(Vec::new()) }];
        StatementKind::Claim(Claim { label, condition: span, parts })
    };
    let always = Expr::constant(Value::Bool(true), span);
    let is_among = |pair, pairs: &[Pair]| {
        // Too many for a list are taken for none, which proves nothing.
        let listed = Value::list(pairs.iter().filter_map(Pair::as_value)).unwrap_or(Value::List(Arc::default()));
        apply(Function::Contains, vec![pair, Expr::constant(listed, span)], Type::Bool)
    };
    match instead {
        Instead::Nothing => vec![claiming(always), StatementKind::Say(vec![pair])],
        Instead::Report => {
            reports.push(String::new());
            vec![claiming(always), StatementKind::Report { value: pair, report: reports.len() as u32 - 1 }]
        }
        Instead::OneOf(pairs) => vec![claiming(is_among(pair, pairs))],
        Instead::AnyBut(one) => {
            vec![claiming(apply(Function::Not, vec![is_among(pair, std::slice::from_ref(one))], Type::Bool))]
        }
    }
}
