//! Why a trick works.

use std::collections::{BTreeMap, BTreeSet};

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::Source;
use elmsley_lang::compile::Settings;
use elmsley_lang::program::Value;
use elmsley_prove::{Place, SurveyStep, Watched};
use elmsley_teach::explain::run::scenes::{ShownRun, WatchedStep};
use elmsley_teach::explain::{self, Detail, Reason, Table};
use serde::{Serialize, Serializer};

use super::data::Streamed;
use super::{Datum, Error, Integer, Keyed, Notice, Proof, Setup, Trick, Unfinished};

pub struct Explanation {
    pub trick: Trick,
    /// `None` when the program has nothing to prove.
    pub proof: Option<Proof>,
    /// It has the table and the pictures.
    pub findings: explain::Explanation,
    /// One run and its seed, for a program that has watches.
    pub run: Option<(u64, ShownRun)>,
    /// The limit that cut the table or the verdict short.
    pub stopped: Option<Stop>,
}

impl Explanation {
    pub fn of(source: &Source, settings: Settings, watches: &[Source], budget: &Budget) -> Result<Explanation, Error> {
        let findings = explain::Explanation::new(source, &settings, watches, budget)
            .map_err(|(watch, error)| Error::in_source(watch.map_or(source, |index| &watches[index]), error))?;
        let trick = Trick { program: findings.program.clone(), settings, deck_notes: Vec::new() };
        let mut proof = findings.proof().cloned();
        let verdict_stop = match proof.as_mut().and_then(|proof| proof.unfinished.as_mut()) {
            Some(elmsley_prove::Unfinished::Stopped { stop, .. }) => {
                limit_behind(stop, budget).inspect(|limit| stop.clone_from(limit))
            }
            _ => None,
        };
        let (proof, stopped) =
            (proof.map(|proof| Proof::new(&trick, proof)), findings.stopped().cloned().or(verdict_stop));
        Ok(Explanation { trick, proof, findings, run: None, stopped })
    }
}

/// The verdict has a share of the budget. This tells which limit of the whole stopped it, if one did.
fn limit_behind(stop: &Stop, whole: &Budget) -> Option<Stop> {
    whole.check().err().or(match stop {
        Stop::Time { .. } => None,
        // A share calls any stop of the whole an interruption, and only memory comes back once the work has stopped.
        Stop::Cancelled => Some(Stop::Memory { limit_mib: whole.memory_bytes() >> 20 }),
        _ => Some(stop.clone()),
    })
}

#[derive(Serialize)]
struct Keys<'e, Steps> {
    title: &'e Option<String>,
    #[serde(flatten)]
    setup: Setup,
    notes: String,
    proof: &'e Option<Proof>,
    /// Whether the table is.
    complete: bool,
    watches: Vec<Watch<'e>>,
    invariants: Vec<Invariant<'e>>,
    steps: Steps,
    run: Option<OneRun>,
    /// The condensed table that people read.
    table: Table,
    remarks: Vec<String>,
    unfinished: Option<Unfinished>,
    warnings: Vec<Notice>,
}

#[derive(Serialize)]
struct Watch<'e> {
    expression: &'e str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'e str>,
    invariant: bool,
    value: Option<Datum>,
}

#[derive(Serialize)]
struct Invariant<'e> {
    expression: &'e str,
    value: Datum,
    first_line: usize,
    last_line: usize,
    when: &'e str,
    words: &'e str,
}

#[derive(Serialize)]
struct OneRun {
    seed: Integer,
    /// Whether it has no more steps than these.
    complete: bool,
    steps: Vec<RunStep>,
}

#[derive(Serialize)]
struct RunStep {
    line: usize,
    step: String,
    passes: Vec<Option<u64>>,
    watched: BTreeMap<String, Option<Datum>>,
}

#[derive(Serialize)]
struct Step {
    line: usize,
    step: String,
    passes: Vec<Option<u64>>,
    /// For each name that holds a card, its positions in each pile.
    places: Keyed<BTreeMap<String, BTreeSet<usize>>>,
    watched: Keyed<Values>,
}

#[derive(Serialize)]
struct Values {
    values: Vec<Datum>,
    sometimes_undefined: bool,
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (findings, program) = (&self.findings, &self.trick.program);
        let expressions = Vec::from_iter(findings.watches().map(|(watch, _)| watch.name()));
        let keys = Keys {
            title: &program.title,
            setup: self.trick.setup(),
            notes: program.source.notes(),
            proof: &self.proof,
            complete: findings.stopped().is_none(),
            watches: findings.watches().map(Watch::new).collect(),
            invariants: findings.reasons.iter().flat_map(invariants).collect(),
            run: self.run.as_ref().map(|(seed, run)| OneRun::new(*seed, run, &program.source)),
            steps: Streamed(|| findings.steps().iter().map(|step| Step::new(step, &program.source, &expressions))),
            table: findings.table(Detail::Condensed),
            remarks: findings.remarks(),
            unfinished: self.stopped.as_ref().map(Unfinished::from),
            warnings: self.trick.warnings(),
        };
        keys.serialize(serializer)
    }
}

/// One for each stretch of lines.
fn invariants(reason: &Reason) -> impl Iterator<Item = Invariant<'_>> {
    reason.lines.iter().map(|lines| Invariant {
        expression: &reason.expression,
        value: Datum(reason.value.clone()),
        first_line: *lines.start(),
        last_line: *lines.end(),
        when: &reason.when,
        words: &reason.sentence,
    })
}

impl<'e> Watch<'e> {
    fn new((watch, value): (&'e explain::Watch, Option<Value>)) -> Self {
        let (expression, label) = (&*watch.expression, watch.label.as_deref());
        Watch { expression, label, invariant: value.is_some(), value: value.map(Datum) }
    }
}

impl OneRun {
    fn new(seed: u64, run: &ShownRun, source: &Source) -> OneRun {
        let step = |step: &WatchedStep| RunStep {
            line: source.line(step.statement),
            step: source.quote(step.statement),
            passes: step.passes.iter().map(|(_, pass)| *pass).collect(),
            watched: step.readings.iter().map(|it| (it.label.clone(), it.value.clone().map(Datum))).collect(),
        };
        OneRun { seed: Integer::of(seed), complete: !run.has_more_steps, steps: run.steps.iter().map(step).collect() }
    }
}

impl Step {
    fn new(step: &SurveyStep, source: &Source, expressions: &[&str]) -> Step {
        let by_pile = |(name, places): &(String, Vec<Place>)| {
            let mut piles = BTreeMap::<String, BTreeSet<usize>>::new();
            places.iter().for_each(|place| _ = piles.entry(place.pile.to_string()).or_default().insert(place.position));
            (name.clone(), piles)
        };
        let watched = |seen: &Watched| {
            let values = seen.values.iter().cloned().map(Datum).collect();
            (expressions[seen.index].into(), Values { values, sometimes_undefined: seen.is_sometimes_undefined })
        };
        Step {
            line: source.line(step.statement),
            step: source.quote(step.statement),
            passes: step.passes.iter().map(|(_, pass)| *pass).collect(),
            places: step.places.iter().map(by_pile).collect(),
            watched: step.watched.iter().map(watched).collect(),
        }
    }
}
