//! Checked tree to program. It cannot fail, and whoever wants a program with something left out asks for it here.

mod claims;
mod control;
mod emit;
mod expression;
mod lists;
mod moves;
mod probes;
mod statement;

use std::sync::Arc;

use elmsley_core::caps::Caps;
use elmsley_core::source::{Source, Span};
use rustc_hash::FxHashMap;

use crate::checked::{Effects, Expr, Tree, VariableId};
use crate::program::{DECK, Op, ProbedLoop, Program, Reg, TABLE, Value};

#[derive(Clone, Copy, Debug, Default)]
pub struct Lowering {
    pub claims: Claims,
    /// Leaves out `say`, `glimpse` and `report`, which change nothing.
    pub is_silent: bool,
    pub probes: Probes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Claims {
    #[default]
    All,
    /// Works out only the one with this index in [`Program::claims`], and those that make a choice. The rest are true.
    /// Runs have the same decisions as with all of them, as far as both get.
    Only(usize),
    /// As if the program had none.
    None,
}

/// What becomes of each [`Observe`](crate::checked::StatementKind::Observe) in the tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Probes {
    #[default]
    None,
    /// Side branches, for a survey.
    Branches,
    /// A `say` with no words, at which a narrating player stops.
    Pauses,
    /// The same, and then the side branches, which [`Player::watched`](crate::play::Player::watched) takes.
    PausesWithWatches,
}

pub fn lower(tree: &Arc<Tree>, options: Lowering) -> Program {
    let mut lowerer = Lowerer::new(tree, options);
    for statement in &tree.body {
        lowerer.program.landmarks.statements.push((statement.span, lowerer.here()));
        lowerer.statement(statement);
    }
    let last = tree.body.last().map_or(Span::default(), |last| last.span);
    lowerer.emit_at(last, Op::End);
    lowerer.program
}

/// A program that only works out an expression with no variable from outside, and the register for its value.
pub(crate) fn lone_expression(source: &Source, expression: &Expr) -> (Program, Reg) {
    let tree = Arc::new(Tree {
        source: source.clone(),
        title: None,
        params: Vec::new(),
        variables: Vec::new(),
        body: Vec::new(),
        reports: Vec::new(),
        watches: Vec::new(),
        predictions: Vec::new(),
        shows: Vec::new(),
        warnings: Vec::new(),
        has_numbered_cards: true,
        caps: Caps::USUAL.language,
        effects: Effects::all(),
    });
    let mut lowerer = Lowerer::new(&tree, Lowering::default());
    let result = lowerer.expression(expression);
    lowerer.emit(Op::End);
    (lowerer.program, result)
}

struct Lowerer<'t> {
    tree: &'t Tree,
    options: Lowering,
    program: Program,
    roles: Vec<emit::Role>,
    constants: FxHashMap<Value, Reg>,
    /// One that is never assigned shares the register of its value.
    variables: FxHashMap<VariableId, Reg>,
    /// The statement that new steps are credited to.
    span: Span,
    /// The secret that is being given a value.
    secret: Option<VariableId>,
    loops: Vec<ProbedLoop>,
    is_in_inverse: bool,
    /// The result of the latest `position`, and the pile or list that it searched.
    latest_search: Option<(Reg, Reg)>,
}

impl<'t> Lowerer<'t> {
    fn new(tree: &'t Arc<Tree>, options: Lowering) -> Self {
        let mut lowerer = Lowerer {
            tree,
            options,
            program: Program::without_steps(tree),
            roles: Vec::new(),
            constants: FxHashMap::default(),
            variables: FxHashMap::default(),
            span: Span::default(),
            secret: None,
            loops: Vec::new(),
            is_in_inverse: false,
            latest_search: None,
        };
        // The two piles that always exist sit in the registers of the same number.
        for pile in [DECK, TABLE] {
            lowerer.constant(Value::Pile(pile));
        }
        lowerer
    }
}
