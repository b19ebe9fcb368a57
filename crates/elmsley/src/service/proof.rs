//! What is true of all the runs of a trick, or of a sample of them.

use elmsley_core::budget::{Budget, Stop};
use elmsley_lang::compile::Settings;
use elmsley_lang::play::Replay;
use elmsley_prove as prove;
use serde::{Serialize, Serializer};

use super::run::Beat;
use super::{Chart, Crib, Distribution, Error, Fraction, Integer, Intervals, Keyed, Limit, Notice, Odds, Setup, Trick};

#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// It also glances at whether the performer peeks at a secret.
    EveryRun,
    /// It also finds out whether they are fair, which changes no verdict.
    EveryRunAndFairness,
    /// A peek fails the trick.
    Fair,
    Sample {
        runs: u64,
        seed: u64,
    },
}

/// Whether a trick works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Verdict {
    /// No run fails, and it ends with probability 1.
    Holds,
    /// Some run fails.
    Fails,
    /// No run was seen to fail, but not every run was followed to its end.
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proof {
    #[serde(flatten)]
    pub setup: Setup,
    pub verdict: Verdict,
    /// The share of the runs that count in which the trick works.
    pub probability: Option<Fraction>,
    /// The share of all runs that `assume` dropped.
    pub dropped: Option<Fraction>,
    /// The probability of never ending.
    pub endless: Option<Fraction>,
    /// By label. The page is sent only `charts`.
    pub reports: Option<Keyed<Distribution>>,
    pub means: Option<Keyed<Fraction>>,
    pub counterexample: Option<Counterexample>,
    pub covered: Option<Vec<Covered>>,
    pub unfinished: Option<Unfinished>,
    pub estimate: Option<Estimate>,
    /// For a `determines`.
    pub crib: Option<Crib>,
    /// Whether the performer could really do it, if that is known.
    pub fair: Option<bool>,
    /// The same as a sentence, if it was looked into.
    pub fairness: Option<String>,
    /// The lines on which they read something that they cannot know, and a warning for each.
    pub peeks: Vec<usize>,
    pub cautions: Vec<Notice>,
    /// The verdict as a sentence.
    pub headline: String,
    /// The sentences that follow it, starting with the settings that it is for.
    pub details: Vec<String>,
    /// `probability`, for showing.
    pub odds: Option<Odds>,
    pub charts: Vec<Chart>,
    pub has_claims: bool,
    /// Every run was followed to its end.
    pub is_finished: bool,
    pub warnings: Vec<Notice>,
}

/// A failing run that the player has confirmed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counterexample {
    pub line: usize,
    /// A sentence without its capital and full stop.
    pub message: String,
    pub found: Vec<Exhibit>,
    pub story: Vec<Beat>,
    /// The contents of a replay file.
    #[serde(serialize_with = "as_its_file")]
    #[cfg_attr(test, ts(type = "object"))]
    pub replay: Replay,
    /// A second run that looks the same, where the fault lies in the two together.
    pub other: Option<Box<Counterexample>>,
}

fn as_its_file<S: Serializer>(replay: &Replay, serializer: S) -> Result<S::Ok, S::Error> {
    replay.to_json().serialize(serializer)
}

/// A part of a false claim, and what it turned out to be.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exhibit {
    pub expression: String,
    pub value: String,
}

/// A shuffle or a choice that was gone through.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Covered {
    pub line: usize,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unfinished {
    pub reason: Limit,
    pub line: Option<usize>,
    pub message: String,
    /// What a proof had to keep apart at that line.
    pub remembered: Vec<String>,
    #[serde(skip)]
    pub stop: Option<Stop>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Estimate {
    /// All that were played, those that did not count included.
    pub runs: Integer,
    /// The share that worked.
    pub mean: Option<f64>,
    /// The ends of its 95% interval.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub works: Integer,
    pub fails: Integer,
    pub seed: Integer,
    pub reports: Option<Keyed<Distribution>>,
    pub intervals: Option<Keyed<Intervals>>,
}

impl Proof {
    pub fn of(trick: &Trick, method: Method, budget: &Budget) -> Result<Proof, Error> {
        let program = &trick.program;
        let beside = |fairness| {
            let mut proof = prove::prove(program, budget)?;
            proof.fairness = fairness;
            Ok(proof)
        };
        let proof = match method {
            Method::EveryRun => beside(prove::fairness_at_a_glance(program, budget)),
            Method::EveryRunAndFairness => prove::fairness(program, budget).map(Some).and_then(beside),
            Method::Fair => prove::prove_fair(program, budget),
            Method::Sample { runs: 0, .. } => return Err(Error::input("an estimate takes at least one run")),
            Method::Sample { runs, seed } => prove::estimate(program, runs, seed, budget),
        };
        Ok(Proof::new(trick, proof.map_err(|error| trick.error(error))?))
    }

    pub(super) fn new(trick: &Trick, mut proof: prove::Proof) -> Proof {
        if let Some(sample) = proof.estimate.as_mut().filter(|_| proof.unfinished.is_some()) {
            // A sample that stands in for a proof has no values for a report that is too scattered to tell anything.
            let reports = sample.reports.drain(..).zip(sample.report_intervals.drain(..));
            let telling = reports.filter(|(report, _)| !report.values.is_empty()).unzip();
            (sample.reports, sample.report_intervals) = telling;
        }
        let (setup, headline, details) = (trick.setup(), proof.headline(), proof.details(&trick.program));
        let sampled =
            proof.estimate.iter().flat_map(|estimate| estimate.reports.iter().zip(&estimate.report_intervals));
        let exact = proof.reports.iter().map(|report| Chart::of(report, None));
        let charts = Vec::from_iter(exact.chain(sampled.clone().map(|(report, ends)| Chart::of(report, Some(ends)))));
        let intervals =
            Keyed::from_iter(sampled.map(|(report, ends)| (report.label.clone(), Intervals::of(report, ends))));
        let means = charts.iter().filter_map(|chart| Some((chart.label.clone(), chart.exact_mean.clone()?)));
        let covered = Vec::from_iter(proof.coverage.into_iter().map(|(text, line)| Covered { line, text }));
        let is_finished = proof.unfinished.is_none() && !proof.is_only_sampled && proof.estimate.is_none();
        let estimate = proof.estimate.map(|sample| {
            let [mean, low, high] = [0, 1, 2].map(|part| sample.interval.map(|interval| interval[part]));
            let [runs, works, fails, seed] = [sample.runs, sample.works, sample.fails, sample.seed].map(Integer::of);
            Estimate {
                runs,
                mean,
                low,
                high,
                works,
                fails,
                seed,
                reports: distributions(sample.reports, true),
                intervals: intervals.unless_empty(),
            }
        });
        let (fair, peeks) = match &proof.fairness {
            Some(prove::Fairness::Fair) => (Some(true), &[][..]),
            Some(prove::Fairness::Unfair(peeks)) => (Some(false), &peeks[..]),
            _ => (None, &[][..]),
        };
        // A program with no secret may well be about odds alone, and have no performer.
        let peeks =
            if peeks.is_empty() || proof.must_be_fair || prove::has_a_secret(&trick.program) { peeks } else { &[] };
        Proof {
            fair,
            fairness: proof.fairness.as_ref().map(|fairness| fairness.sentence(&trick.program)),
            peeks: peeks.iter().map(|peek| peek.runs.failure.line).collect(),
            cautions: Notice::all_in(&trick.program.source, &Vec::from_iter(peeks.iter().map(prove::Peek::warning))),
            verdict: match proof.verdict {
                prove::Verdict::Holds => Verdict::Holds,
                prove::Verdict::Fails => Verdict::Fails,
                prove::Verdict::Unknown => Verdict::Unknown,
            },
            is_finished,
            odds: proof.probability.as_ref().map(Odds::of),
            probability: proof.probability.map(Fraction),
            dropped: proof.dropped.map(Fraction),
            endless: proof.endless.map(Fraction),
            reports: distributions(proof.reports, false),
            means: Keyed::from_iter(means).unless_empty(),
            counterexample: proof.counterexample.map(|found| Counterexample::new(found, &trick.settings)),
            covered: (!covered.is_empty()).then_some(covered),
            unfinished: proof.unfinished.map(|why| Unfinished::new(why, proof.remembered)),
            estimate,
            crib: proof.crib.map(Crib::of),
            headline,
            details: setup.settings.iter().cloned().chain(details).collect(),
            charts,
            has_claims: !trick.program.claims.is_empty(),
            warnings: trick.warnings(),
            setup,
        }
    }

    /// For a proof that was ended from outside, with no chance to say what it had found.
    pub fn abandoned(trick: &Trick, stop: &Stop) -> Proof {
        let (setup, unfinished) = (trick.setup(), Unfinished::from(stop));
        Proof {
            verdict: Verdict::Unknown,
            probability: None,
            dropped: None,
            endless: None,
            reports: None,
            means: None,
            counterexample: None,
            covered: None,
            estimate: None,
            crib: None,
            fair: None,
            fairness: None,
            peeks: Vec::new(),
            cautions: Vec::new(),
            headline: "Unknown: the proof was stopped before it had a result.".into(),
            details: setup.settings.iter().chain([&unfinished.message]).cloned().collect(),
            unfinished: Some(unfinished),
            odds: None,
            charts: Vec::new(),
            has_claims: !trick.program.claims.is_empty(),
            is_finished: false,
            warnings: trick.warnings(),
            setup,
        }
    }

    /// Without the reports in full, which may have millions of values.
    pub fn with_charts_only(self) -> Proof {
        let estimate = self.estimate.map(|estimate| Estimate { reports: None, intervals: None, ..estimate });
        Proof { reports: None, estimate, ..self }
    }
}

fn distributions(reports: Vec<prove::Report>, is_sampled: bool) -> Option<Keyed<Distribution>> {
    let entry = |report: prove::Report| (report.label, Distribution { values: report.values, is_sampled });
    Keyed::from_iter(reports.into_iter().map(entry)).unless_empty()
}

impl Counterexample {
    fn new(found: prove::Counterexample, settings: &Settings) -> Counterexample {
        let (line, message) = (found.failure.line, found.failure.sentence());
        Counterexample {
            line,
            message,
            replay: found.replay(settings),
            other: found.other.map(|other| Counterexample::new(*other, settings).into()),
            found: found.failure.found.into_iter().map(|(expression, value)| Exhibit { expression, value }).collect(),
            story: found.story.into_iter().map(Beat::from).collect(),
        }
    }
}

impl From<&Stop> for Unfinished {
    fn from(stop: &Stop) -> Unfinished {
        Unfinished { stop: Some(stop.clone()), ..Unfinished::because(stop.into(), stop) }
    }
}

impl Unfinished {
    /// For any work, not only a proof.
    pub fn because(reason: Limit, cause: impl std::fmt::Display) -> Unfinished {
        let message = format!("The work was not finished, because {cause}.");
        Unfinished { reason, line: None, message, remembered: Vec::new(), stop: None }
    }

    pub(super) fn new(why: prove::Unfinished, remembered: Vec<String>) -> Unfinished {
        let message = why.sentence();
        let (reason, line, stop) = match why {
            prove::Unfinished::Stopped { stop, line, .. } => (Limit::from(&stop), line, Some(stop)),
            prove::Unfinished::Endless { line, .. } => (Limit::Endless, Some(line), None),
            prove::Unfinished::OutOfReach { line } => (Limit::Time, Some(line), None),
            prove::Unfinished::GivenUp { line, .. } | prove::Unfinished::TableTooLong { line, .. } => {
                (Limit::Depth, Some(line), None)
            }
        };
        Unfinished { reason, line, message, remembered, stop }
    }
}
