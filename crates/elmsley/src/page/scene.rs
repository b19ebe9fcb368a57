//! The table and the cues of a performance, as the page is sent them.

use elmsley_core::cards::Face;
use elmsley_lang::play::LaidCard;
use elmsley_teach::{perform, view};
use serde::Serialize;

use super::touches::Touch;
use crate::service::Integer;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct View {
    groups: Vec<Group>,
}

/// One pile, or the piles of one row.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Group {
    name: String,
    layout: Layout,
    is_secret: bool,
    piles: Vec<Pile>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Layout {
    Single,
    Row,
    Grid,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pile {
    id: u32,
    name: String,
    cards: Vec<Card>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Card {
    id: u32,
    /// `null` when it cannot be seen.
    #[cfg_attr(test, ts(type = "string | null"))]
    face: Option<Face>,
    is_up: bool,
}

impl From<LaidCard> for Card {
    fn from(card: LaidCard) -> Card {
        Card { id: card.id, face: Some(card.face), is_up: card.is_up }
    }
}

impl From<view::View> for View {
    fn from(seen: view::View) -> View {
        let card = |card: view::SeenCard| Card { id: card.id, face: card.face, is_up: card.is_up };
        let pile = |pile: view::SeenPile| Pile {
            id: pile.id,
            name: pile.name,
            cards: pile.cards.into_iter().map(card).collect(),
        };
        let group = |group: view::Group| Group {
            name: group.name,
            layout: match group.layout {
                view::Layout::Single => Layout::Single,
                view::Layout::Row => Layout::Row,
                view::Layout::Grid => Layout::Grid,
            },
            is_secret: group.is_secret,
            piles: group.piles.into_iter().map(pile).collect(),
        };
        View { groups: seen.groups.into_iter().map(group).collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scene {
    view: View,
    marked: Vec<u32>,
    /// It is held back until the spectator is ready.
    waits: bool,
    #[serde(flatten)]
    cue: Cue,
}

impl Scene {
    pub fn new(perform::Picture { view, marked }: perform::Picture, waits: bool, cue: Cue) -> Scene {
        Scene { view: view.into(), marked, waits, cue }
    }
}

#[derive(Serialize)]
#[serde(tag = "cue", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Cue {
    Move {
        told: String,
        #[cfg_attr(test, ts(type = r#""plain" | "deal" | "shuffle" | "sleight""#))]
        manner: perform::Manner,
        #[cfg_attr(test, ts(type = "{ word: string, pile: number } | null"))]
        spelling: Option<perform::Spelling>,
    },
    Seal,
    Open {
        text: String,
    },
    Say {
        text: String,
    },
    Claim {
        told: String,
    },
    /// The latest reply was not understood.
    Refused {
        text: String,
    },
    Think {
        told: String,
        options: Options,
    },
    Peek {
        cards: Vec<u32>,
    },
    Reveal {
        told: Option<String>,
    },
    Report {
        label: String,
        value: String,
    },
    Request {
        #[cfg_attr(test, ts(type = "string"))]
        need: perform::Need,
        prompt: Option<String>,
        question: String,
        options: Options,
        /// What the seed would pick, for a free choice.
        any_reply: Option<String>,
        is_one_of_many: bool,
        touches: Vec<Touch>,
    },
    End {
        #[cfg_attr(test, ts(type = "string"))]
        outcome: perform::Outcome,
        text: String,
        /// The text of a replay file for the run that was performed, if it was a whole one.
        replay: Option<String>,
    },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Options {
    Listed { choices: Vec<Choice> },
    Numbers { first: Integer, last: Integer },
    Typed { form: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice {
    /// The reply that picks it.
    key: String,
    label: String,
    card: Option<u32>,
    pile: Option<u32>,
}

impl From<perform::Options> for Options {
    fn from(options: perform::Options) -> Options {
        let choice = |perform::Choice { key, label, card, pile, .. }| Choice { key, label, card, pile };
        match options {
            perform::Options::Listed { choices } => {
                Options::Listed { choices: choices.into_iter().map(choice).collect() }
            }
            perform::Options::Numbers { first, last } => {
                Options::Numbers { first: Integer::of(first), last: Integer::of(last) }
            }
            perform::Options::Typed { form, .. } => Options::Typed { form },
        }
    }
}
