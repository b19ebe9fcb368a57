//! Why a trick works: its notes, the facts that its claim rests on, what is true after each step in every run, and pictures of one run.

mod allowance;
mod braid;
pub mod findings;
mod handout;
mod layout;
mod notes;
mod pictured_run;
mod reasons;
pub mod run;
mod steps;
mod surveying;

use std::sync::Arc;

use allowance::allowance;
use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::{Diagnostic, Source};
use elmsley_lang::compile::{Parsed, Settings};
use elmsley_lang::play::{Answer, Trouble};
use elmsley_lang::program::{Program, Subject, Value};
use elmsley_prove::{self as prove, Proof, Survey, SurveyStep};
pub use notes::{notes_events, notes_html};
pub use reasons::{Reason, reasons_alone};
use run::Decider;
use run::scenes::ShownRun;
pub use steps::{Detail, Table};
pub use surveying::for_survey;

/// An exact proof gets this long before sampling stands in for it, since the table is what was asked for.
const PROOF_SECONDS: f64 = 6.0;
const OWN_WATCHES_SECONDS: f64 = 0.1;
/// A survey that needs more than this waits for the verdict and the reasons.
const FIRST_SURVEY_SECONDS: f64 = 1.0;
const UNTITLED: &str = "A card procedure";
const SAMPLED_RUNS: u64 = 100_000;

pub struct Explanation {
    pub program: Arc<Program>,
    /// The same program with its pauses, which also tell which names hold cards.
    paused: Arc<Program>,
    proof: Option<Proof>,
    pub reasons: Vec<Reason>,
    survey: Survey,
    /// Those of the survey: first the ones given from outside, and then some of the program's own.
    watches: Vec<Watch>,
    /// That of the run to show, unless another is asked for.
    pub typical_seed: u64,
}

pub struct Watch {
    pub expression: String,
    /// It has one if it is the program's own.
    pub label: Option<String>,
}

impl Watch {
    pub fn name(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.expression)
    }
}

impl Explanation {
    /// An error in a watched expression comes with its index, and its place is in that expression.
    pub fn new(
        source: &Source,
        settings: &Settings,
        given: &[Source],
        budget: &Budget,
    ) -> Result<Self, (Option<usize>, Diagnostic)> {
        let in_program = |error| (None, error);
        let parsed = Parsed::new(source).map_err(in_program)?;
        let program = parsed.compile(settings).map_err(in_program)?;
        let tree = parsed.check_watching(settings, given)?;
        let typical_seed = run::typical_seed(&program, 1, budget).unwrap_or(1);
        let survey_of =
            |own: &[usize], budget: &Budget| survey(&for_survey(&tree, given.len(), own), budget).map_err(in_program);

        // The program's own watches are surveyed only if that is quick. One run shows them in any case.
        let mut own = surveying::plain_watches(&tree, given.len());
        let with_own = (!own.is_empty()).then(|| survey_of(&own, &allowance(budget, OWN_WATCHES_SECONDS)));
        let mut survey = match with_own.transpose()? {
            Some(survey) if survey.stopped.is_none() => survey,
            _ => {
                own.clear();
                survey_of(&own, &allowance(budget, FIRST_SURVEY_SECONDS))?
            }
        };
        let has_claims = prove::require_something_to_prove(&program).is_ok();
        let proof = has_claims.then(|| verdict(&program, budget)).transpose().map_err(in_program)?;
        let known = proof.as_ref().map_or(&[][..], |proof| &proof.invariants);
        let reasons = reasons::reasons(&parsed, settings, &program.tree, known, budget);
        // A long survey has what time is left.
        match budget.check() {
            _ if survey.stopped.is_none() => {}
            Ok(()) => survey = survey_of(&own, budget)?,
            Err(stop) => survey.stopped = Some(stop),
        }

        let watch = |text: &str, label| Watch { expression: Vec::from_iter(text.split_whitespace()).join(" "), label };
        let own = own.iter().map(|&own| &tree.watches[own]);
        let own = own.map(|own| watch(source.slice(own.expression), Some(own.label.clone())));
        let watches = given.iter().map(|given| watch(given.text(), None)).chain(own).collect();
        Ok(Explanation { program, paused: run::with_pauses(&tree), proof, reasons, survey, watches, typical_seed })
    }

    pub fn title(&self) -> &str {
        self.program.title.as_deref().unwrap_or(UNTITLED)
    }

    /// `None` when the program has nothing to prove.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    pub fn steps(&self) -> &[SurveyStep] {
        &self.survey.steps
    }

    /// Each watched expression, and its value if that never changes.
    pub fn watches(&self) -> impl Iterator<Item = (&Watch, Option<Value>)> {
        let invariant = |index| self.constancy(index).invariant().cloned();
        self.watches.iter().enumerate().map(move |(index, watch)| (watch, invariant(index)))
    }

    /// The prover's verdict in a sentence.
    pub fn result(&self) -> Option<String> {
        self.proof.as_ref().map(Proof::headline)
    }

    /// Such as `cards = 21, rounds = 3`.
    pub fn parameters(&self) -> String {
        let pairs = self.program.params.iter().map(|param| format!("{} = {}", param.name, param.value));
        pairs.collect::<Vec<_>>().join(", ")
    }

    /// If this is set, what the table shows can happen, but so may more.
    pub fn stopped(&self) -> Option<&Stop> {
        self.survey.stopped.as_ref()
    }

    pub fn table(&self, detail: Detail) -> Table {
        Table::of(&self.survey, &self.program.tree, &self.watches, detail)
    }

    /// What to say under the table: the invariants, and anything that the table cannot be trusted for.
    pub fn remarks(&self) -> Vec<String> {
        if self.survey.steps.is_empty() && self.stopped().is_none() {
            let is_bare = self.reasons.is_empty() && self.program.tree.watches.is_empty();
            return Vec::from_iter(
                is_bare.then(|| "No name in this program holds a card, so there is none to follow.".into()),
            );
        }
        let watches = self.watches.iter().enumerate().filter_map(|(index, watch)| match self.constancy(index) {
            findings::Constancy::Varies if watch.label.is_some() => None,
            constancy => constancy.sentence(watch.name()),
        });
        let stopped = self.stopped().map(|stop| {
            format!("The table is not complete, because {stop}: what it shows can happen, but so may more.")
        });
        watches.chain(stopped).collect()
    }

    fn constancy(&self, watch: usize) -> findings::Constancy<'_> {
        findings::Constancy::of(&self.survey, &self.program.source, watch)
    }

    /// The run that the seed gives, with its pictures and its watches.
    pub fn shown_run(&self, seed: u64, budget: &Budget) -> Result<ShownRun, Trouble> {
        let given = self.watches.iter().filter(|watch| watch.label.is_none()).map(|watch| watch.expression.clone());
        ShownRun::of(&self.paused, &Vec::from_iter(given), Decider::new(seed, &[]), handout::MOST_CARDS, budget)
    }

    /// The watches of that run at each step, and a sentence on any steps that are left out.
    pub fn watched_table(&self, run: &ShownRun, detail: Detail, most_rows: usize) -> (Table, Option<String>) {
        Table::of_run(run, &self.program.tree, (detail == Detail::Condensed).then_some(most_rows))
    }

    /// A page of HTML that needs no other file. Its pictures are of the run that the seed gives.
    pub fn handout(&self, detail: Detail, seed: u64, budget: &Budget) -> Result<String, Trouble> {
        let paths = pictured_run::PicturedRun::of(&self.paused, &Decider::new(seed, &[]), handout::MOST_CARDS, budget)?;
        Ok(handout::html(self, detail, &self.shown_run(seed, budget)?, paths.as_ref()))
    }

    /// The cards' paths in the run that the seed gives, as SVG.
    pub fn braid(&self, seed: u64, budget: &Budget) -> Result<String, Trouble> {
        let run = pictured_run::PicturedRun::of(&self.paused, &Decider::new(seed, &[]), braid::MOST_CARDS, budget)?;
        let too_many = || {
            let limit = elmsley_core::text::grouped(braid::MOST_CARDS);
            Diagnostic::unplaced(format!("a braid can show at most {limit} cards")).hint("try it with a smaller deck")
        };
        Ok(braid::svg(&run.ok_or_else(too_many)?, self.title()))
    }
}

/// As SVG: the table at the end of the run with these answers, and then its braid if a card moves.
/// There are none if there are too many cards.
pub fn run_pictures(
    source: &Source,
    settings: &Settings,
    answers: &[Answer],
    budget: &Budget,
) -> Result<Vec<String>, Trouble> {
    let tree = Parsed::new(source)?.check_watching(settings, &[]).map_err(|(_, error)| error)?;
    let (program, decider) = (run::with_pauses(&tree), Decider::new(0, answers));
    let Some(paths) = pictured_run::PicturedRun::of(&program, &decider, handout::MOST_CARDS, budget)? else {
        return Ok(Vec::new());
    };
    let scenes = ShownRun::of(&program, &[], decider, handout::MOST_CARDS, budget)?.scenes;
    let table = scenes.last().map(|scene| layout::svg(scene, &paths.followed, "The table at the end"));
    let braid = paths.moves_a_card().then(|| braid::svg(&paths, tree.title.as_deref().unwrap_or(UNTITLED)));
    Ok(table.into_iter().chain(braid).collect())
}

fn survey(probed: &Arc<Program>, budget: &Budget) -> Result<Survey, Diagnostic> {
    if probed.probes.iter().all(|probe| probe.subject == Subject::Arrival) {
        return Ok(Survey { steps: Vec::new(), stopped: None });
    }
    prove::survey(probed, budget)
}

fn verdict(program: &Arc<Program>, budget: &Budget) -> Result<Proof, Diagnostic> {
    let proof = prove::prove(program, &allowance(budget, PROOF_SECONDS))?;
    if proof.unfinished.is_none() || budget.check().is_err() {
        return Ok(proof);
    }
    let sampled = prove::estimate(program, SAMPLED_RUNS, 1, &allowance(budget, PROOF_SECONDS))?;
    // A failure that the search found is worth more than a sample that missed it.
    Ok(if proof.counterexample.is_some() && sampled.counterexample.is_none() { proof } else { sampled })
}
