//! Where in a program the performer learns something from a card. All else that they do follows from what they know.

use elmsley_lang::checked::{Actor, Effects, Expr, ExprKind, Move, Selection, Statement, StatementKind, Tree};

/// What is learnt of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Face,
    Side,
    Place,
}

/// Whether its own operands are worked out by the performer, and not for a secret, a spectator or a claim.
pub(super) fn is_the_performers(statement: &Statement, tree: &Tree) -> bool {
    let given_to = match &statement.kind {
        StatementKind::Let(binding) => Some(binding.variable),
        StatementKind::Assign { variable, .. } => Some(*variable),
        StatementKind::Create { pile, .. } => pile.as_variable(),
        _ => None,
    };
    statement.actor == Actor::Performer && !given_to.is_some_and(|variable| tree.variable(variable).is_secret)
}

pub(super) fn may_be_physical(expression: &Expr) -> bool {
    expression.ty.may_hold_cards() && expression.as_constant().is_none()
}

/// What it reads itself, once its operands have been worked out.
pub(super) fn reading_in(expression: &Expr) -> Option<Reading> {
    match &expression.kind {
        ExprKind::Apply(function, arguments) if !function.keeps_cards() => {
            arguments.iter().any(may_be_physical).then_some(Reading::Face)
        }
        ExprKind::IsUp(_) => Some(Reading::Side),
        _ => None,
    }
}

/// Writes the walk once, for both kinds of reference.
macro_rules! selections {
    ($name:ident, $iter:ident $(, $mutable:tt)?) => {
        pub(super) fn $name(a_move: & $($mutable)? Move) -> Vec<& $($mutable)? Selection> {
            match a_move {
                Move::Put { cards, .. } | Move::Turn { cards, .. } | Move::Shuffle(cards) => vec![cards],
                Move::Swap(both) => both.$iter().collect(),
                Move::Deal { .. } | Move::Gather { .. } | Move::Rearrange { .. } | Move::Riffle { .. } => Vec::new(),
            }
        }
    };
}

selections!(selections, iter);
selections!(selections_mut, iter_mut, mut);

/// Whether the performer may read a card in it, or in one of its blocks.
pub(super) fn has_a_reading(statement: &Statement, tree: &Tree) -> bool {
    fn reads(expression: &Expr) -> bool {
        let is_theirs = !matches!(expression.kind, ExprKind::Ask(..));
        if !is_theirs || !expression.effects.intersects(Effects::READS_FACE | Effects::READS_SIDE) {
            return false;
        }
        let mut is_so = reading_in(expression).is_some();
        expression.for_each_operand(&mut |operand| is_so = is_so || reads(operand));
        is_so
    }
    if !is_the_performers(statement, tree) {
        return false;
    }
    let mut is_so = match &statement.kind {
        StatementKind::Say(parts) => parts.iter().any(may_be_physical),
        StatementKind::Glimpse(_) => true,
        StatementKind::Move(a_move) => selections(a_move).iter().any(|cards| matches!(cards, Selection::Card(_))),
        _ => false,
    };
    statement.for_each_operand(&mut |operand| is_so = is_so || reads(operand));
    is_so || statement.blocks().into_iter().flatten().any(|inner| has_a_reading(inner, tree))
}
