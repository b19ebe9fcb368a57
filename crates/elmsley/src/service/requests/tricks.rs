//! Proving, estimating, playing and explaining.

use elmsley_core::budget::Budget;
use elmsley_core::source::Source;
use elmsley_lang::play::Replay;
use serde::Deserialize;

use super::Request;
use crate::service::{Decisions, Error, Explanation, Keep, Method, Proof, Run, Trick, WrittenTrick};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prove {
    pub trick: WrittenTrick,
    /// Estimates from this many runs instead, with the trick's seed.
    #[cfg_attr(test, ts(optional))]
    pub samples: Option<u64>,
    /// Without it, a program with a secret gets a glance for peeks.
    #[cfg_attr(test, ts(optional))]
    pub fair: Option<FairPlay>,
}

/// What becomes of the question whether the performer could really do it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FairPlay {
    /// It is answered beside the verdict.
    Told,
    /// The trick holds only if they could.
    Required,
}

impl Request for Prove {
    type Reply = Proof;

    fn answer(self, budget: &Budget) -> Result<Proof, Error> {
        let opened = self.trick.open()?;
        let method = match (self.samples, self.fair) {
            (Some(_), Some(_)) => return Err(Error::input("an estimate says nothing of fair play")),
            (Some(runs), None) => Method::Sample { runs, seed: opened.seed()? },
            (None, None) => Method::EveryRun,
            (None, Some(FairPlay::Told)) => Method::EveryRunAndFairness,
            (None, Some(FairPlay::Required)) => Method::Fair,
        };
        Proof::of(&opened.check()?, method, budget)
    }
}

#[derive(Deserialize)]
pub struct Play {
    pub trick: WrittenTrick,
    /// The text of a replay file, whose decisions and settings then take the place of the trick's seed and settings.
    pub replay: Option<String>,
    #[serde(default)]
    pub trace: bool,
}

impl Request for Play {
    type Reply = Run;

    fn answer(self, budget: &Budget) -> Result<Run, Error> {
        let (opened, keep) = (self.trick.open()?, Keep { trace: self.trace, replay: true });
        let Some(text) = self.replay else {
            return Run::of(&opened.check()?, Decisions::Seed(opened.seed()?), keep, budget);
        };
        let replay = Replay::parse(&text).map_err(|cause| Error::input(format!("cannot read the replay: {cause}")))?;
        Run::of(&Trick::new(&opened.source, replay.settings.clone())?, Decisions::Replay(&replay), keep, budget)
    }
}

#[derive(Deserialize)]
pub struct Explain {
    pub trick: WrittenTrick,
    /// Expressions whose values are wanted after each step.
    #[serde(default)]
    pub watch: Vec<String>,
}

impl Request for Explain {
    type Reply = Explanation;

    fn answer(self, budget: &Budget) -> Result<Explanation, Error> {
        let watches = Vec::from_iter(self.watch.iter().map(|watch| Source::new("<watch>", watch)));
        let opened = self.trick.open()?;
        Explanation::of(&opened.source, opened.settings, &watches, budget)
    }
}
