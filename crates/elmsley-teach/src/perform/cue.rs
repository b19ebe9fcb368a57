//! What a performance tells its audience.

use elmsley_lang::program::CardId;
use serde::Serialize;

use super::{Manner, Options, Spelling};
use crate::view::View;

#[derive(Clone, Debug, Serialize)]
pub struct Cue {
    /// The line of the program, from 1.
    pub line: usize,
    /// The spectator needs time, so this is to be held back until they are ready.
    pub waits: bool,
    #[serde(flatten)]
    pub kind: CueKind,
}

/// A `step` or a `reason` quotes the program, and is not for the spectator.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "cue", rename_all = "snake_case")]
pub enum CueKind {
    /// Cards were made, moved or shuffled. [`Performance::view`](super::Performance::view) shows how they lie now.
    Move {
        step: String,
        is_shuffle: bool,
        /// Empty when cards are made.
        told: String,
        #[serde(skip)]
        manner: Manner,
        spelling: Option<Spelling>,
    },
    Say {
        text: String,
    },
    /// A prediction is laid on the table in an envelope.
    Seal,
    /// The oldest envelope is opened.
    Open {
        text: String,
    },
    /// The spectator is to think of one of these and keep it to themselves. It takes no reply.
    Think {
        step: String,
        /// What to tell them, besides any patter.
        told: String,
        options: Options,
        view: View,
    },
    /// These cards are shown for a moment to the spectator alone.
    Peek {
        step: String,
        cards: Vec<CardId>,
        view: View,
    },
    /// Cards are shown to everyone, marked or laid out. [`Performance::picture`](super::Performance::picture) has it all.
    Reveal {
        /// Those whose faces were hidden till now.
        cards: Vec<CardId>,
        /// Names marked cards that stay face down.
        told: Option<String>,
        view: View,
    },
    /// A claim has come true.
    Claim {
        /// Its label, or else its condition.
        text: String,
        told: String,
    },
    Report {
        label: String,
        value: String,
    },
    /// It comes again until [`Performance::reply`](super::Performance::reply) accepts something.
    Request(Request),
    /// It comes for ever after.
    End {
        outcome: Outcome,
        text: String,
        reason: Option<String>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Request {
    pub need: Need,
    /// The latest patter, unless an earlier request has had it.
    pub patter: Option<String>,
    /// The patter that belongs to it, even if it was said on an earlier pass of a loop.
    pub prompt: Option<String>,
    /// What to ask when there is no patter. `Again` and `Verdict` ask it in any case.
    pub question: String,
    pub options: Options,
    /// It is a free choice in a loop, so more like it may follow.
    pub is_one_of_many: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    /// A free choice, made in the open.
    Choice,
    /// A secret choice that the table cannot be drawn without. The performer's steps still cannot read it.
    Secret,
    /// The truthful answer to an `ask`.
    Answer,
    /// Whether to go round a `repeat any`.
    Again,
    /// Whether a claim is true, when that depends on something only thought of.
    Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Works,
    Fails,
    /// No way of thinking gives the answers that were heard.
    NoFit,
    /// An `assume` was false.
    Dropped,
    Endless,
}
