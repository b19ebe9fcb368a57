//! What is true after each step in every run, under keys that the frames of one run also carry.

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::source::{Diagnostic, Source};
use elmsley_lang::checked::Tree;
use elmsley_lang::compile::{Parsed, Settings};
use elmsley_prove::{self as prove, SurveyStep};
use elmsley_teach::explain::findings::{places_in_words, values_in_words};
use elmsley_teach::explain::run::key;
use elmsley_teach::explain::{self, for_survey};
use serde::{Deserialize, Serialize};

use crate::service::{Error, Keyed, Request, WrittenTrick};

const WATCH: &str = "<watch>";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TakeSurvey {
    trick: WrittenTrick,
    /// An expression, or nothing.
    watch: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Survey {
    steps: Keyed<Vec<Finding>>,
    stopped: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Finding {
    name: String,
    words: String,
    /// Piles and positions. Empty for a watched expression.
    places: Vec<(String, usize)>,
}

impl Request for TakeSurvey {
    type Reply = Survey;

    fn answer(self, budget: &Budget) -> Result<Survey, Error> {
        let (opened, watch) = (self.trick.open()?, self.watch.trim());
        let tree = check_watching(&opened.source, &opened.settings, watch)?;
        let program = for_survey(&tree, usize::from(!watch.is_empty()), &[]);
        let survey = prove::survey(&program, budget).map_err(|error| Error::in_source(&opened.source, error))?;
        // Part of the places would pass for all of them.
        let steps = survey.steps.iter().filter(|_| survey.stopped.is_none());
        let steps = steps
            .map(|step| (key(step.statement, step.passes.iter().filter_map(|pass| pass.1)), findings(step, watch)));
        Ok(Survey { steps: steps.collect(), stopped: survey.stopped.as_ref().map(ToString::to_string) })
    }
}

/// `watch` is an expression, or nothing.
pub(super) fn check_watching(source: &Source, settings: &Settings, watch: &str) -> Result<Arc<Tree>, Error> {
    let in_source = |error: Diagnostic| Error::in_source(source, error);
    let watches = Vec::from_iter((!watch.is_empty()).then(|| Source::new(WATCH, watch)));
    Parsed::new(source).map_err(in_source)?.check_watching(settings, &watches).map_err(|(watch, error)| match watch {
        Some(_) => in_source(error).in_field(WATCH),
        None => in_source(error),
    })
}

/// A proved fact that the claim rests on.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reason {
    when: String,
    sentence: String,
    /// The first and the last of each stretch.
    lines: Vec<(usize, usize)>,
}

pub(super) fn reasons(written: &WrittenTrick, budget: &Budget) -> Result<Vec<Reason>, Error> {
    let opened = written.open()?;
    let found = explain::reasons_alone(&opened.source, &opened.settings, budget);
    let reason = |explain::Reason { when, sentence, lines, .. }| Reason {
        when,
        sentence,
        lines: lines.into_iter().map(std::ops::RangeInclusive::into_inner).collect(),
    };
    Ok(found.map_err(|error| Error::in_source(&opened.source, error))?.into_iter().map(reason).collect())
}

fn findings(step: &SurveyStep, watch: &str) -> Vec<Finding> {
    let cards = step.places.iter().map(|(name, places)| Finding {
        name: name.clone(),
        words: places_in_words(places.iter()),
        places: places.iter().map(|place| (place.pile.to_string(), place.position)).collect(),
    });
    let watched = step.watched.iter().map(|watched| Finding {
        name: watch.into(),
        words: values_in_words([watched].into_iter()),
        places: Vec::new(),
    });
    cards.chain(watched).collect()
}
