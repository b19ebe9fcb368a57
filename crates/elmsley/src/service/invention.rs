//! The ways to fill a trick's holes.

use elmsley_core::budget::Budget;
use elmsley_core::source::Source;
use elmsley_invent as invent;
pub use elmsley_invent::Wanted;
use elmsley_lang::compile::{Settings, StartingDeck};
use serde::Serialize;

use super::{Datum, Error, Fraction, Notice, Setup, Unfinished, WrittenSettings, WrittenTrick};
use super::{saved_settings, without_header};

/// How many solutions "all" lists unless told.
pub const USUALLY_LISTED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum InventionVerdict {
    /// There is a solution, or the best filling is known.
    Found,
    /// Every filling is ruled out.
    Impossible,
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invention {
    #[serde(flatten)]
    pub setup: Setup,
    pub verdict: InventionVerdict,
    /// How many solutions there are, in decimal, if that was asked for and finished.
    pub count: Option<String>,
    /// Simplest first.
    pub solutions: Vec<Solution>,
    /// How many ways there are to fill the holes, and how many of them are known not to do, in decimal.
    pub fillings: String,
    pub ruled_out: String,
    pub unfinished: Option<Unfinished>,
    /// The verdict as a sentence.
    pub headline: String,
    pub details: Vec<String>,
    pub warnings: Vec<Notice>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solution {
    /// The text with its holes filled and its settings written in. It has been proved.
    pub program: String,
    /// Those that are inside no other, in the order of the text.
    pub holes: Vec<FilledHole>,
    pub probability: Fraction,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FilledHole {
    /// In the text that has the holes.
    pub line: usize,
    pub text: String,
}

impl Invention {
    /// `on_found` is told of each solution as soon as its place in the list is known, and of each best so far.
    pub fn of(
        source: &Source,
        settings: &Settings,
        wanted: Wanted,
        budget: &Budget,
        on_found: &(dyn Fn(Solution) + Sync),
    ) -> Result<Invention, Error> {
        let shown = |solution: &invent::Solution| Solution::new(solution, settings);
        let found = invent::invent(source, settings, wanted, budget, &|solution| on_found(shown(solution)));
        let found = found.map_err(|error| Error::in_source(source, error))?;
        let params = found.params.iter().map(|param| (param.name.clone(), Datum(param.value.clone()))).collect();
        let setup = Setup::new(params, settings.deck.as_ref());
        Ok(Invention {
            verdict: match found.verdict() {
                invent::Verdict::Found => InventionVerdict::Found,
                invent::Verdict::Impossible => InventionVerdict::Impossible,
                invent::Verdict::Unknown => InventionVerdict::Unknown,
            },
            count: found.count().map(ToString::to_string),
            solutions: found.solutions.iter().map(shown).collect(),
            fillings: found.fillings.to_string(),
            ruled_out: found.ruled_out.to_string(),
            headline: found.headline(),
            details: setup.settings.iter().cloned().chain(found.details()).collect(),
            warnings: Notice::all_in(source, &found.warnings),
            unfinished: found.unfinished.map(|why| Unfinished::new(why, Vec::new())),
            setup,
        })
    }
}

impl Solution {
    fn new(found: &invent::Solution, settings: &Settings) -> Solution {
        let hole = |hole: &invent::FilledHole| FilledHole { line: hole.line, text: hole.text.clone() };
        Solution {
            program: with_header_for(&found.program, settings),
            holes: found.holes.iter().map(hole).collect(),
            probability: Fraction(found.probability.clone()),
        }
    }
}

/// Each `param` already has its value in the text, so the header must give no other. A deck can only go in the header.
fn with_header_for(program: &str, settings: &Settings) -> String {
    let source = Source::new("<program>", program);
    let saved = saved_settings(&source).unwrap_or_default();
    let deck = match &settings.deck {
        Some(StartingDeck::Numbered(size)) => size.to_string(),
        Some(StartingDeck::Listed(faces)) => Vec::from_iter(faces.iter().map(ToString::to_string)).join(" "),
        None if saved.set.is_empty() => return program.into(),
        None => String::new(),
    };
    let settings = WrittenSettings { set: Default::default(), deck, seed: saved.seed };
    WrittenTrick { source: without_header(&source), settings }.to_file()
}
