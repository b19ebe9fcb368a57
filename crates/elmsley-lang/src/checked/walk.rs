//! Going through the parts of a tree, in the order in which they are worked out.

use super::{Block, Exhibits, Expr, ExprKind, Move, Selection, Sequence, Statement, StatementKind};

/// Writes each walk once, for both kinds of reference.
macro_rules! walks {
    ($operands:ident, $blocks:ident, $iter:ident $(, $mutable:tt)?) => {
        impl Statement {
            /// Visits its own expressions, and not those of its blocks.
            pub fn $operands<'t>(&'t $($mutable)? self, visit: &mut dyn FnMut(&'t $($mutable)? Expr)) {
                match & $($mutable)? self.kind {
                    StatementKind::Declare { count, .. } => count.$iter().for_each(visit),
                    StatementKind::Create { pile, faces, .. } => [pile, faces].into_iter().for_each(visit),
                    StatementKind::Let(binding) | StatementKind::With(binding, _) => visit(& $($mutable)? binding.value),
                    StatementKind::Assign { path, value, .. } => {
                        path.$iter().map(|step| & $($mutable)? step.number).chain([value]).for_each(visit);
                    }
                    StatementKind::Call { bindings, .. } => {
                        bindings.$iter().for_each(|binding| visit(& $($mutable)? binding.value));
                    }
                    StatementKind::If { branches, .. } => branches.$iter().for_each(|(test, _)| visit(test)),
                    StatementKind::While(only, _)
                    | StatementKind::Repeat(only, _)
                    | StatementKind::Assume(only)
                    | StatementKind::Glimpse(only)
                    | StatementKind::Report { value: only, .. } => visit(only),
                    StatementKind::For { over, .. } => over.$operands(visit),
                    StatementKind::RepeatAny(_) | StatementKind::Spectator(_) | StatementKind::Inverse(_) => {}
                    StatementKind::Say(parts) => parts.$iter().for_each(visit),
                    StatementKind::Claim(claim) => {
                        claim.label.$iter().for_each(&mut *visit);
                        for part in & $($mutable)? claim.parts {
                            visit(& $($mutable)? part.condition);
                            if let Exhibits::Names(names) = & $($mutable)? part.exhibits {
                                names.$iter().for_each(&mut *visit);
                            }
                        }
                    }
                    StatementKind::Determines(determination) => {
                        let super::Determination { label, seen, secret, .. } = & $($mutable)? **determination;
                        label.$iter().chain([seen, secret]).for_each(visit);
                    }
                    StatementKind::Move(a_move) => a_move.$operands(visit),
                    StatementKind::Observe(subjects) => subjects.$iter().for_each(|(_, value)| visit(value)),
                }
            }

            pub fn $blocks(& $($mutable)? self) -> Vec<& $($mutable)? Block> {
                match & $($mutable)? self.kind {
                    StatementKind::If { branches, otherwise } => {
                        branches.$iter().map(|(_, body)| body).chain([otherwise]).collect()
                    }
                    StatementKind::Call { body, .. }
                    | StatementKind::For { body, .. }
                    | StatementKind::While(_, body)
                    | StatementKind::Repeat(_, body)
                    | StatementKind::With(_, body)
                    | StatementKind::RepeatAny(body)
                    | StatementKind::Spectator(body)
                    | StatementKind::Inverse(body) => vec![body],
                    _ => Vec::new(),
                }
            }
        }

        impl Move {
            fn $operands<'t>(&'t $($mutable)? self, visit: &mut dyn FnMut(&'t $($mutable)? Expr)) {
                match self {
                    Move::Deal { count, source, targets, .. } => {
                        count.$iter().chain([source]).chain(targets).for_each(visit);
                    }
                    Move::Put { cards, target, at, .. } => {
                        cards.$operands(visit);
                        visit(target);
                        at.$iter().for_each(|at| visit(& $($mutable)? at.number));
                    }
                    Move::Gather { sources, target } => sources.$iter().chain([target]).for_each(visit),
                    Move::Turn { cards, .. } | Move::Shuffle(cards) => cards.$operands(visit),
                    Move::Swap(sides) => sides.$iter().for_each(|side| side.$operands(visit)),
                    Move::Rearrange { operands, pile, .. } => operands.$iter().flatten().chain([pile]).for_each(visit),
                    Move::Riffle { other, pile } => other.$iter().chain([pile]).for_each(visit),
                }
            }
        }

        impl Selection {
            fn $operands<'t>(&'t $($mutable)? self, visit: &mut dyn FnMut(&'t $($mutable)? Expr)) {
                match self {
                    Selection::Pile(only) | Selection::Card(only) => visit(only),
                    Selection::One(pile, at) => [pile, & $($mutable)? at.number].into_iter().for_each(visit),
                    Selection::Block(pile, first, last) => {
                        [pile, & $($mutable)? first.number, & $($mutable)? last.number].into_iter().for_each(visit);
                    }
                }
            }
        }

        impl Sequence {
            pub fn $operands<'t>(&'t $($mutable)? self, visit: &mut dyn FnMut(&'t $($mutable)? Expr)) {
                match self {
                    Sequence::Numbers { first, last, .. } => [first, last].into_iter().for_each(visit),
                    Sequence::Items(items) => visit(items),
                }
            }
        }

        impl Expr {
            /// Visits the expressions directly inside it.
            pub fn $operands<'t>(&'t $($mutable)? self, visit: &mut dyn FnMut(&'t $($mutable)? Expr)) {
                match & $($mutable)? self.kind {
                    ExprKind::Constant(_) | ExprKind::Variable(_) => {}
                    ExprKind::Apply(_, arguments) => arguments.$iter().for_each(visit),
                    ExprKind::Read(only) | ExprKind::PileSize(only) | ExprKind::IsUp(only) | ExprKind::Ask(only, _) => {
                        visit(only);
                    }
                    ExprKind::CardAt(parts) => {
                        let (pile, at) = & $($mutable)? **parts;
                        [pile, & $($mutable)? at.number].into_iter().for_each(visit);
                    }
                    ExprKind::CardsAt(parts) => {
                        let (pile, first, last) = & $($mutable)? **parts;
                        [pile, & $($mutable)? first.number, & $($mutable)? last.number].into_iter().for_each(visit);
                    }
                    ExprKind::And(sides) | ExprKind::Or(sides) => sides.$iter().for_each(visit),
                    ExprKind::If(parts) => parts.$iter().for_each(visit),
                    ExprKind::Call(call) => {
                        let (bindings, body) = & $($mutable)? **call;
                        bindings.$iter().map(|binding| & $($mutable)? binding.value).chain([body]).for_each(visit);
                    }
                    ExprKind::Collect(comprehension) | ExprKind::Fold(_, comprehension) => {
                        let super::Comprehension { clauses, item } = & $($mutable)? **comprehension;
                        for clause in clauses {
                            clause.over.$operands(visit);
                            clause.filter.$iter().for_each(&mut *visit);
                        }
                        visit(item);
                    }
                    ExprKind::Choose { among, .. } => among.$operands(visit),
                }
            }
        }
    };
}

walks!(for_each_operand, blocks, iter);
walks!(for_each_operand_mut, blocks_mut, iter_mut, mut);

impl Statement {
    /// Visits it and every statement inside it, outer ones first.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Statement)) {
        visit(self);
        self.blocks().into_iter().flatten().for_each(|inner| inner.walk(visit));
    }
}

impl Expr {
    /// Visits it and every expression inside it, outer ones first.
    pub fn walk<'t>(&'t self, visit: &mut dyn FnMut(&'t Expr)) {
        visit(self);
        self.for_each_operand(&mut |inner| inner.walk(visit));
    }
}
