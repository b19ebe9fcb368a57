//! A trick and its settings as they are typed, which is how forms, links and files hold them.

use std::collections::BTreeMap;

use elmsley_core::source::Source;
use elmsley_core::text;
use elmsley_lang::compile::{Parsed, Settings, setting_value};
use elmsley_lang::program::Value;
use serde::{Deserialize, Serialize};

use super::{CardReader, Error, Trick, saved_settings};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WrittenTrick {
    pub source: String,
    #[serde(flatten)]
    pub settings: WrittenSettings,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WrittenSettings {
    /// Each changed `param`, with its value as it would be typed after `--set name=`.
    pub set: BTreeMap<String, String>,
    /// Empty for the usual deck; otherwise a number of cards, a stack's name or the cards.
    pub deck: String,
    /// Empty for none. It is text because JavaScript's numbers cannot hold every seed.
    pub seed: String,
}

/// A written trick whose settings have been read. Its program has not been checked.
pub struct Opened {
    pub source: Source,
    pub settings: Settings,
    /// It has read the deck.
    pub reader: CardReader,
    seed: String,
}

impl WrittenTrick {
    pub fn open(&self) -> Result<Opened, Error> {
        self.open_with(CardReader::default())
    }

    /// A header in the text counts wherever the fields say nothing.
    pub fn open_with(&self, mut reader: CardReader) -> Result<Opened, Error> {
        let source = Source::new("<program>", &self.source);
        let mut written = saved_settings(&source)?.overridden_by(&self.settings);
        written.drop_undeclared(&source);
        let settings = Settings { deck: reader.starting_deck(&written.deck)?, params: written.params() };
        Ok(Opened { source, settings, reader, seed: written.seed })
    }

    pub fn check(&self) -> Result<Trick, Error> {
        self.open()?.check()
    }
}

impl Opened {
    pub fn check(&self) -> Result<Trick, Error> {
        Ok(Trick { deck_notes: self.reader.notes.clone(), ..Trick::new(&self.source, self.settings.clone())? })
    }

    /// The service has no entropy, so a front end that wants a fresh run sends a fresh seed. With none it is 0.
    pub fn seed(&self) -> Result<u64, Error> {
        Ok(self.given_seed()?.unwrap_or(0))
    }

    pub fn given_seed(&self) -> Result<Option<u64>, Error> {
        read_seed(&self.seed)
    }
}

impl WrittenSettings {
    pub fn overridden_by(mut self, later: &WrittenSettings) -> WrittenSettings {
        self.set.extend(later.set.clone());
        for (own, later) in [(&mut self.deck, &later.deck), (&mut self.seed, &later.seed)] {
            if !later.trim().is_empty() {
                own.clone_from(later);
            }
        }
        self
    }

    /// A setting outlives its `param` when the text is edited. This drops those, and gives their names.
    pub fn drop_undeclared(&mut self, source: &Source) -> Vec<String> {
        // A text that does not parse keeps them all, and checking it says what is wrong.
        let Some(parsed) = (!self.set.is_empty()).then(|| Parsed::new(source).ok()).flatten() else {
            return Vec::new();
        };
        let declared = parsed.param_names().filter_map(|name| self.set.remove_entry(name)).collect();
        std::mem::replace(&mut self.set, declared).into_keys().collect()
    }

    pub fn params(&self) -> Vec<(String, Value)> {
        self.set.iter().map(|(name, value)| (name.clone(), setting_value(value))).collect()
    }
}

pub fn read_seed(text: &str) -> Result<Option<u64>, Error> {
    let refusal = |_| Error::input(format!("a seed is a whole number from 0 to {}", u64::MAX)).in_field("<seed>");
    if text.trim().is_empty() { Ok(None) } else { text::whole(text.trim()).map(Some).map_err(refusal) }
}
