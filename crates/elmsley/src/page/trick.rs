//! What the page shows of a trick before it is played: its notes, its mistakes, its settings and its handout.

use elmsley_core::budget::Budget;
use elmsley_core::cards::stacks;
use elmsley_core::source::Source;
use elmsley_core::{limits, text};
use elmsley_lang::compile::{Parsed, Settings, StartingDeck};
use elmsley_lang::lower::{Lowering, lower};
use elmsley_lang::program::{self, Value};
use elmsley_teach::explain::{Detail, notes_html};
use serde::Serialize;

use super::wording::for_the_page;
use crate::service::{Error, Explanation, Notice, Opened, Trick, WrittenTrick};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Inspection {
    title: Option<String>,
    /// Made from Markdown by the engine, which lets no markup of the author's through.
    notes_html: String,
    /// Its errors, or else its warnings.
    problems: Vec<Notice>,
    /// `null` when the program does not compile.
    settings: Option<Controls>,
    /// It compiles, but only for inventing.
    has_holes: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Controls {
    params: Vec<Param>,
    takes_deck: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Param {
    name: String,
    kind: ParamKind,
    value: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum ParamKind {
    Number,
    Truth,
    Other,
}

pub(super) fn inspect(written: &WrittenTrick) -> Inspection {
    let notes_html = notes_html(&Source::new("<program>", &written.source).notes());
    let has_holes = Parsed::new(&Source::new("<program>", &written.source)).is_ok_and(|parsed| parsed.has_holes());
    let (title, problems, settings) = match if has_holes { outlined(written) } else { written.check() } {
        Ok(trick) => (trick.program.title.clone(), trick.warnings(), Some(controls(&trick))),
        Err(error) => (None, mistakes(written, &error), None),
    };
    Inspection {
        title,
        notes_html,
        problems: for_the_page(problems),
        has_holes: has_holes && settings.is_some(),
        settings,
    }
}

/// Only for what it declares: its holes stand in it as choices.
fn outlined(written: &WrittenTrick) -> Result<Trick, Error> {
    let Opened { source, settings, reader, .. } = written.open()?;
    let outline = Parsed::new(&source).and_then(|parsed| parsed.outline(&settings));
    let tree = outline.map_err(|error| Error::in_source(&source, error))?.tree.into();
    Ok(Trick { program: lower(&tree, Lowering::default()).into(), settings, deck_notes: reader.notes })
}

/// A bad setting shows up where the program uses it, which would pass for a mistake on that line.
fn mistakes(written: &WrittenTrick, error: &Error) -> Vec<Notice> {
    let mut unset = written.clone();
    let set = std::mem::take(&mut unset.settings.set);
    if set.is_empty() || !matches!(error, Error::Program(..)) || unset.check().is_err() {
        return Notice::all_of(error);
    }
    let set = Vec::from_iter(set.iter().map(|(name, value)| format!("`{name} = {value}`"))).join(", ");
    let blame = |notice: Notice| {
        let message = format!("with {set}: {}", notice.message);
        Notice { message, source: Some("<settings>".into()), line: None, range: None, ..notice }
    };
    Notice::all_of(error).into_iter().map(blame).collect()
}

fn controls(trick: &Trick) -> Controls {
    let control = |param: &program::Param| {
        let kind = match param.value {
            Value::Int(_) => ParamKind::Number,
            Value::Bool(_) => ParamKind::Truth,
            _ => ParamKind::Other,
        };
        Param { name: param.name.clone(), kind, value: param.value.to_string() }
    };
    let with_deck = Settings { deck: Some(StartingDeck::Listed(stacks::standard())), ..trick.settings.clone() };
    let takes_deck = Parsed::new(&trick.program.source).and_then(|parsed| parsed.outline(&with_deck)).is_ok();
    Controls { params: trick.program.params.iter().map(control).collect(), takes_deck }
}

pub(super) fn handout(written: &WrittenTrick, budget: &Budget) -> Result<String, Error> {
    let opened = written.open()?;
    let seed = opened.given_seed()?;
    let Explanation { trick, findings, .. } = Explanation::of(&opened.source, opened.settings, &[], budget)?;
    // The survey may have used all the time, and a handout that says so is still worth having.
    findings
        .handout(Detail::Condensed, seed.unwrap_or(findings.typical_seed), &budget.renewed())
        .map_err(|trouble| trick.error(trouble))
}

/// A file's text, however it was saved.
pub(super) fn read_text(file: &[u8]) -> Result<String, Error> {
    if file.len() > limits::SOURCE_BYTES {
        return Err(Error::input(format!("this file is larger than the limit of {} MiB", limits::SOURCE_BYTES >> 20)));
    }
    text::decode(file).map_err(Error::input)
}
