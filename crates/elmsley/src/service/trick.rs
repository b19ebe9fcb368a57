//! A checked program, and the settings that it was checked with.

use std::sync::Arc;

use elmsley_core::source::Source;
use elmsley_core::text::counted;
use elmsley_lang::compile::{Parsed, Settings, StartingDeck};
use elmsley_lang::play::Trouble;
use elmsley_lang::program::Program;
use serde::Serialize;

use super::{Datum, Error, Faces, Integer, Keyed, Notice};

/// A sentence names this many cards of a deck, and this many characters of a value.
const MOST_CARDS_NAMED: usize = 6;
const LONGEST_VALUE: usize = 60;

#[derive(Clone, Debug)]
pub struct Trick {
    pub program: Arc<Program>,
    pub settings: Settings,
    /// What was decided in reading its deck. They are among its warnings.
    pub deck_notes: Vec<String>,
}

impl Trick {
    pub fn new(source: &Source, settings: Settings) -> Result<Trick, Error> {
        let parsed = Parsed::new(source).map_err(|error| Error::in_source(source, error))?;
        Trick::from_parsed(&parsed, source, settings)
    }

    /// For many settings of one text.
    pub fn from_parsed(parsed: &Parsed, source: &Source, settings: Settings) -> Result<Trick, Error> {
        let program = parsed.compile(&settings).map_err(|error| Error::in_source(source, error))?;
        Ok(Trick { program, settings, deck_notes: Vec::new() })
    }

    pub fn error(&self, trouble: impl Into<Trouble>) -> Error {
        Error::in_source(&self.program.source, trouble)
    }

    pub fn warnings(&self) -> Vec<Notice> {
        let note = |note: &String| Notice { message: note.clone(), is_warning: true, ..Notice::default() };
        self.deck_notes.iter().map(note).chain(Notice::all_in(&self.program.source, &self.program.warnings)).collect()
    }

    pub fn params(&self) -> Keyed<Datum> {
        self.program.params.iter().map(|param| (param.name.clone(), Datum(param.value.clone()))).collect()
    }

    pub fn setup(&self) -> Setup {
        Setup::new(self.params(), self.settings.deck.as_ref())
    }
}

/// The settings that a result is for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    /// The value of every `param`, set or not.
    pub params: Keyed<Datum>,
    /// The size of a numbered deck that was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub n: Option<Integer>,
    /// The cards of a deck that was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub starting_deck: Option<Faces>,
    /// The same as a sentence, unless there is nothing to set and no deck was given.
    pub settings: Option<String>,
}

impl Setup {
    /// Only what was given, for when there is no one program to have the other values.
    pub fn given(settings: &Settings) -> Setup {
        let params = settings.params.iter().map(|(name, value)| (name.clone(), Datum(value.clone())));
        Setup::new(params.collect(), settings.deck.as_ref())
    }

    pub(super) fn new(params: Keyed<Datum>, deck: Option<&StartingDeck>) -> Setup {
        let values = params.0.iter().map(|(name, value)| format!("{name} = {}", shortened(value.0.to_string())));
        let parts = Vec::from_iter(values.chain(deck.map(deck_in_words)));
        let settings = (!parts.is_empty()).then(|| format!("With {}.", parts.join(", ")));
        let (n, starting_deck) = match deck {
            Some(StartingDeck::Numbered(size)) => (Some(Integer::of(*size)), None),
            Some(StartingDeck::Listed(faces)) => (None, Some(Faces(faces.clone()))),
            None => (None, None),
        };
        Setup { params, n, starting_deck, settings }
    }
}

fn shortened(value: String) -> String {
    value.char_indices().nth(LONGEST_VALUE).map_or(value.clone(), |(end, _)| format!("{}…", &value[..end]))
}

pub(super) fn deck_in_words(deck: &StartingDeck) -> String {
    match deck {
        StartingDeck::Numbered(size) => counted(size, "numbered card"),
        StartingDeck::Listed(faces) => {
            let top = Vec::from_iter(faces.iter().take(MOST_CARDS_NAMED).map(ToString::to_string)).join(" ");
            let more = if faces.len() > MOST_CARDS_NAMED { " …" } else { "" };
            format!("a deck of {} ({top}{more})", counted(faces.len(), "card"))
        }
    }
}
