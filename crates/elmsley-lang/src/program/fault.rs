//! The ways in which a step can stop a run.

use elmsley_core::cards::Face;
use elmsley_core::moves::Impossible;
use elmsley_core::source::{Diagnostic, Span};

use super::PileId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The run fails. This counts against the trick.
    Fails(Failure),
    /// An `assume` is false.
    Dropped,
    /// The program itself is wrong.
    Error(Box<Mistake>),
    /// The engine cannot answer a look as things stand. The step has changed nothing and can be tried again.
    Look,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    message: String,
    hint: Option<&'static str>,
}

/// Plain numbers, since a proof meets millions of failures and tells of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The index of the false claim in the program's list.
    Claim(u32),
    NoClaimMet,
    NoSuchItem {
        position: i64,
        size: u32,
    },
    NoSuchCard {
        position: i64,
        pile: PileId,
    },
    Impossible {
        reason: Impossible,
        pile: PileId,
    },
    /// `put … into` would leave a block of `cards` hanging past the bottom.
    Overhang {
        position: i64,
        cards: u64,
    },
    NoSuchFace(Face),
    /// `swap` is given an empty block of a pile that has cards.
    NoPlace,
    NoTargets,
    NothingToChoose,
    Absent,
    NoExtreme,
    LeftOver(PileId),
    ChangedSize(PileId),
}

impl Halt {
    #[cold]
    pub fn error(message: impl Into<String>) -> Halt {
        Halt::Error(Box::new(Mistake { message: message.into(), hint: None }))
    }

    #[cold]
    pub fn error_with_hint(message: impl Into<String>, hint: &'static str) -> Halt {
        Halt::Error(Box::new(Mistake { message: message.into(), hint: Some(hint) }))
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Halt {
        Halt::Fails(failure)
    }
}

impl Mistake {
    pub fn at(&self, span: Span) -> Diagnostic {
        Diagnostic::at(span, &self.message).maybe_hint(self.hint.map(Into::into))
    }
}
