//! The compiled form of a trick: a flat list of steps over registers, free of any one engine's state.

mod english;
mod fault;
mod function;
mod landmarks;
mod op;
pub mod poker;
mod value;
mod weights;

use std::ops::Range;
use std::sync::Arc;

use elmsley_core::source::{Diagnostic, Source, Span};
pub use fault::{Failure, Halt};
pub use function::{Fold, Function, Plain, item_index};
pub use landmarks::{Act, Among, AskSite, ChoiceSite, Landmarks, SecretSite};
pub use op::{Deal, Op, Options, Position, Reg, Selection};
pub use value::{CardId, List, PileId, Value};

pub use crate::checked::Subject;
use crate::checked::{Effects, Tree};

pub const DECK: PileId = 0;
pub const TABLE: PileId = 1;

#[derive(Clone, Debug)]
pub struct Program {
    /// What it was lowered from.
    pub tree: Arc<Tree>,
    pub source: Source,
    pub title: Option<String>,
    pub params: Vec<Param>,
    /// Moves and functions are written out where they are called. The last step is [`Op::End`].
    pub ops: Vec<Op>,
    /// For each step, the text that it came from.
    pub spans: Vec<Span>,
    /// The registers as a run starts. Those that no step writes are the constants.
    pub registers: Vec<Value>,
    /// The piles beyond `deck` and `table`.
    pub piles: Vec<PileDeclaration>,
    pub claims: Vec<Claim>,
    /// The label of each `report`.
    pub reports: Vec<String>,
    /// Empty unless the program was compiled to be surveyed.
    pub probes: Vec<Probe>,
    pub landmarks: Landmarks,
    /// For each register, whether it holds a pile's cards only for the next step to search them.
    pub(crate) is_only_searched: Vec<bool>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub struct PileDeclaration {
    pub name: String,
    pub is_secret: bool,
    /// Holds the pile, or the list of a row's piles.
    pub register: Reg,
    /// The steps during which it exists.
    pub lifetime: Range<usize>,
}

/// One condition of a `claim`. A claim joined by `and` has one for each part, so that a failure can name the part.
#[derive(Clone, Debug)]
pub struct Claim {
    pub statement: Span,
    /// All the parts together.
    pub whole_condition: Span,
    /// The steps that work the condition out, and then its [`Op::Claim`].
    pub steps: Range<usize>,
    pub first_step_of_statement: usize,
    pub is_last_part: bool,
    pub makes_choice: bool,
    /// It is a `determines`, which is true in any one run. Its `exhibits` are what is seen and the secret.
    pub is_determination: bool,
    /// The parts of the text after `as`.
    pub label: Vec<Reg>,
    /// The expressions whose values tell what was found in place of what was promised.
    pub exhibits: Vec<(Span, Reg)>,
}

/// Something that a survey looks at after a statement.
#[derive(Clone, Debug)]
pub struct Probe {
    pub statement: Span,
    /// The step at which the statement ends. Probes after the same statement share it.
    pub step: usize,
    /// The loops around the statement, outermost first.
    pub loops: Vec<ProbedLoop>,
    pub subject: Subject,
    pub value: Reg,
}

#[derive(Clone, Debug)]
pub struct ProbedLoop {
    pub statement: Span,
    pub first_step: usize,
    /// Counts the passes from 1. `repeat any` has no count.
    pub pass: Option<Reg>,
}

impl Program {
    pub(crate) fn without_steps(tree: &Arc<Tree>) -> Program {
        Program {
            tree: tree.clone(),
            source: tree.source.clone(),
            title: tree.title.clone(),
            params: tree.params.clone(),
            ops: Vec::new(),
            spans: Vec::new(),
            registers: Vec::new(),
            piles: Vec::new(),
            claims: Vec::new(),
            reports: tree.reports.clone(),
            probes: Vec::new(),
            landmarks: Landmarks::default(),
            is_only_searched: Vec::new(),
            warnings: tree.warnings.clone(),
        }
    }

    /// Whether some part of it may have one of these effects.
    pub fn may(&self, effects: Effects) -> bool {
        self.tree.effects.intersects(effects)
    }

    /// The line of the step at `pc`, counted from 1.
    pub fn line(&self, pc: usize) -> usize {
        self.source.line(self.spans[pc])
    }

    /// Each parameter's name and value.
    pub fn params_json(&self) -> serde_json::Value {
        self.params.iter().map(|param| (param.name.clone(), param.value.to_json())).collect()
    }

    pub fn shuffles(&self) -> bool {
        self.may(Effects::MIXES)
    }

    /// The first step for which `wanted` is true.
    pub fn find(&self, wanted: impl Fn(&Op) -> bool) -> Option<usize> {
        self.ops.iter().position(wanted)
    }
}
