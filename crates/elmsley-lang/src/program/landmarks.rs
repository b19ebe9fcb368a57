//! What lowering knows about some of the steps, for those who show a run and must not work it out from them.

use std::ops::Range;

use elmsley_core::source::Span;

use super::{Op, Program, Reg};
use crate::checked::VariableId;

/// Each list is in the order in which its items end.
#[derive(Clone, Debug, Default)]
pub struct Landmarks {
    /// Each statement outside any block, and its first step.
    pub statements: Vec<(Span, usize)>,
    /// The steps of the body of each `repeat`, `while` and `for`.
    pub loops: Vec<Range<usize>>,
    /// The steps of each `spectator` block.
    pub unseen: Vec<Range<usize>>,
    /// The register of each name that `let` or `secret` declares.
    pub names: Vec<(VariableId, Reg)>,
    pub choices: Vec<ChoiceSite>,
    pub asks: Vec<AskSite>,
    pub secrets: Vec<SecretSite>,
}

#[derive(Clone, Debug)]
pub struct ChoiceSite {
    pub step: usize,
    /// The innermost statement that it is in.
    pub statement: Span,
    pub among: Among,
    /// The performer does not learn what was chosen.
    pub is_secret: bool,
    /// The secret whose value it is part of.
    pub secret: Option<VariableId>,
    pub result: Reg,
    /// The pile or list in which the number is at once taken as a position.
    pub position_in: Option<Reg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Numbers,
    /// Those of a pile.
    Cards,
    Items,
}

#[derive(Clone, Debug)]
pub struct AskSite {
    /// Those that work out the answer, and then the one that gives it.
    pub steps: Range<usize>,
    pub question: Span,
    /// The pile or list in which the answer is a position.
    pub position_in: Option<Reg>,
}

/// Steps that may read cards into a secret.
#[derive(Clone, Debug)]
pub struct SecretSite {
    pub statement: Span,
    pub steps: Range<usize>,
}

/// What a step does, as far as anyone but an engine needs to know.
#[derive(Clone, Copy, Debug)]
pub enum Act<'p> {
    NewCards,
    Shuffle,
    Riffle,
    Choice(&'p ChoiceSite),
    /// The head of a `repeat any`.
    Again,
    Ask(&'p AskSite),
    /// The register holds a card or a list of them.
    Glimpse(Reg),
    Claim(&'p super::Claim),
    Other,
}

impl Program {
    pub fn act(&self, step: usize) -> Act<'_> {
        let Landmarks { choices, asks, .. } = &self.landmarks;
        match self.ops[step] {
            Op::Create { .. } => Act::NewCards,
            Op::Shuffle { .. } => Act::Shuffle,
            Op::Riffle { .. } => Act::Riffle,
            Op::Choose { .. } => Act::Choice(&choices[choices.partition_point(|choice| choice.step < step)]),
            Op::Again { .. } => Act::Again,
            Op::Ask { .. } => Act::Ask(&asks[asks.partition_point(|ask| ask.steps.end <= step)]),
            Op::Glimpse { cards } => Act::Glimpse(cards),
            Op::Claim { claim, .. } => Act::Claim(&self.claims[claim as usize]),
            _ => Act::Other,
        }
    }
}
