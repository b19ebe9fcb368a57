//! Which of a program's own watches a survey of every run takes on.

use std::sync::Arc;

use elmsley_lang::checked::{Block, StatementKind, Subject, Tree, Type};
use elmsley_lang::lower::{Lowering, Probes, lower};
use elmsley_lang::program::Program;

/// The indexes of those with one plain value, such as a count. Cards would multiply the runs that must be told apart.
/// The first `given` watches of the tree are from outside it.
pub(super) fn plain_watches(tree: &Tree, given: usize) -> Vec<usize> {
    let mut plain: Vec<usize> = Vec::new();
    for outer in &tree.body {
        outer.walk(&mut |statement| {
            let StatementKind::Observe(subjects) = &statement.kind else { return };
            for (subject, value) in subjects {
                let is_plain = matches!(value.ty, Type::Int | Type::Bool | Type::Text | Type::Suit | Type::Colour);
                let &Subject::Watch(index) = subject else { continue };
                // Results are keyed by their labels.
                let is_new =
                    |&own: &usize| plain.iter().all(|&other| tree.watches[other].label != tree.watches[own].label);
                let own = index.checked_sub(given).filter(|_| is_plain).filter(is_new);
                plain.extend(own);
            }
        });
    }
    plain
}

/// The program with probes for the `given` watches, and after them for these of its own.
pub fn for_survey(tree: &Tree, given: usize, own: &[usize]) -> Arc<Program> {
    let mut kept = tree.clone();
    keep(&mut kept.body, tree, given, own);
    lower(&Arc::new(kept), Lowering { probes: Probes::Branches, ..Lowering::default() }).into()
}

fn keep(block: &mut Block, tree: &Tree, given: usize, own: &[usize]) {
    block.retain_mut(|statement| {
        statement.blocks_mut().into_iter().for_each(|inner| keep(inner, tree, given, own));
        let StatementKind::Observe(subjects) = &mut statement.kind else { return true };
        subjects.retain_mut(|(subject, _)| match subject {
            Subject::Watch(index) if *index >= given => {
                own.iter().position(|own| given + own == *index).map(|place| *index = given + place).is_some()
            }
            _ => true,
        });
        let declared = tree.watches.iter().position(|watch| watch.statement == statement.span);
        declared.is_none_or(|watch| own.contains(&watch))
    });
}
