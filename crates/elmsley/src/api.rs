//! The public API. It is promised for good, so it is small, and its results keep their fields private.

use std::fmt;
use std::sync::Arc;

use elmsley_core::budget::{Budget, Host};
use elmsley_core::source::Source;
use elmsley_lang::compile::{Settings, setting_value};
use elmsley_lang::play::{self, Ending};

use crate::catalogue;
use crate::service::{self, Decisions, Keep, Method, Verdict, WrittenTrick};

/// A program in the trick language, checked and ready to play or prove.
///
/// ```
/// use elmsley::{Trick, Verdict};
///
/// let trick = Trick::new("shuffle; claim deck[1].value == 1 or deck[2].value == 1")?;
/// let proof = trick.prove()?;
/// assert_eq!(proof.verdict(), Verdict::Fails);
/// assert_eq!(proof.probability().as_deref(), Some("33/221"));
/// # Ok::<(), elmsley::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trick(service::Trick);

impl Trick {
    /// Reads and checks a program. The settings and the deck in the header of a saved `.trick` file apply.
    ///
    /// ```
    /// let error = elmsley::Trick::new("shuffle\nclaim deck[0] == AS").unwrap_err();
    /// assert_eq!((error.line(), error.message()), (Some(2), "there is no position 0"));
    /// ```
    pub fn new(text: &str) -> Result<Trick, Error> {
        Ok(Trick(WrittenTrick { source: text.into(), ..WrittenTrick::default() }.check().map_err(Error::of)?))
    }

    /// One of the built-in tricks, by the name that `elmsley list` shows.
    pub fn from_catalogue(name: &str) -> Result<Trick, Error> {
        let missing = || Error::of(service::Error::input(format!("the catalogue has no trick called `{name}`")));
        Trick::compiled(&catalogue::source(name).ok_or_else(missing)?, Settings::default())
    }

    /// The same trick with another value for a `param`. The value is written as it would be in the program.
    ///
    /// ```
    /// let hurried = elmsley::Trick::from_catalogue("twenty-one")?.with_param("rounds", 2)?;
    /// assert_eq!(hurried.prove()?.probability().as_deref(), Some("3/7"));
    /// # Ok::<(), elmsley::Error>(())
    /// ```
    pub fn with_param(&self, name: &str, value: impl fmt::Display) -> Result<Trick, Error> {
        let change = Settings { deck: None, params: vec![(name.into(), setting_value(&value.to_string()))] };
        Trick::compiled(&self.0.program.source, self.0.settings.overridden_by(&change))
    }

    fn compiled(source: &Source, settings: Settings) -> Result<Trick, Error> {
        service::Trick::new(source, settings).map(Trick).map_err(Error::of)
    }

    /// Checks every run. There is no time limit; see [`Trick::prove_until`].
    pub fn prove(&self) -> Result<Proof, Error> {
        self.prove_until(|| false)
    }

    /// Like [`Trick::prove`], but calls `should_stop` often, and once that is true gives what is known so far.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// let endless = elmsley::Trick::new("let n = 0; while n >= -n { n = n + 1 }; claim true")?;
    /// let start = Instant::now();
    /// let proof = endless.prove_until(move || start.elapsed() > Duration::from_millis(20))?;
    /// assert_eq!(proof.verdict(), elmsley::Verdict::Unknown);
    /// # Ok::<(), elmsley::Error>(())
    /// ```
    pub fn prove_until(&self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Result<Proof, Error> {
        service::Proof::of(&self.0, Method::EveryRun, &budget_until(should_stop)).map(Proof).map_err(Error::of)
    }

    /// Like [`Trick::prove_until`], but the trick holds only if a person could really perform it: a run fails where
    /// the performer reads a face, a side or a card's place that they cannot know.
    ///
    /// ```
    /// use elmsley::{Trick, Verdict};
    ///
    /// let peek = Trick::new("shuffle; secret card = deck[1]; let guess = deck[1].name; claim guess == card.name")?;
    /// assert_eq!(peek.prove()?.verdict(), Verdict::Holds);
    /// assert_eq!(peek.prove_fair_until(|| false)?.verdict(), Verdict::Fails);
    /// # Ok::<(), elmsley::Error>(())
    /// ```
    pub fn prove_fair_until(&self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Result<Proof, Error> {
        service::Proof::of(&self.0, Method::Fair, &budget_until(should_stop)).map(Proof).map_err(Error::of)
    }

    /// Plays one run, the same as `elmsley run --seed` does. There is no time limit.
    ///
    /// ```
    /// let run = elmsley::Trick::new("deck = numbered(6); faro out")?.play(0)?;
    /// assert_eq!(run.pile("deck").unwrap(), ["1", "4", "2", "5", "3", "6"]);
    /// assert!(run.works());
    /// # Ok::<(), elmsley::Error>(())
    /// ```
    pub fn play(&self, seed: u64) -> Result<Run, Error> {
        let run = service::Run::of(&self.0, Decisions::Seed(seed), Keep::default(), &Budget::untimed());
        Ok(Run(run.map_err(Error::of)?.played))
    }
}

fn budget_until(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Budget {
    struct Until<F>(F);
    impl<F: Fn() -> bool + Send + Sync> Host for Until<F> {
        fn elapsed(&self) -> f64 {
            0.0
        }

        fn cancelled(&self) -> bool {
            (self.0)()
        }
    }
    Budget::new(Budget::DEFAULT_SECONDS, Budget::DEFAULT_MIB, Arc::new(Until(should_stop)))
}

/// What is true of all the runs of a trick. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Proof(service::Proof);

impl Proof {
    /// Whether the trick works every time.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict
    }

    /// How often it works, exactly: `0`, `1` or a reduced `p/q`.
    pub fn probability(&self) -> Option<String> {
        self.0.probability.as_ref().map(ToString::to_string)
    }

    /// Everything, reports and counterexample included, as `elmsley prove --json` prints it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("every key is a string")
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.headline)
    }
}

/// How one run ended.
#[derive(Clone, Debug)]
pub struct Run(play::Run);

impl Run {
    /// Whether it reached the end, with no false claim and no step that could not be done.
    pub fn works(&self) -> bool {
        self.0.ending == Ending::Works
    }

    /// The cards of a pile such as `deck` or `row[2]`, top first.
    pub fn pile(&self, name: &str) -> Option<Vec<String>> {
        let pile = self.0.tabletop.piles.iter().find(|pile| pile.name.to_string() == name)?;
        Some(pile.cards.iter().map(|card| card.face.to_string()).collect())
    }
}

/// A mistake in a program. It displays with its line underlined and a hint.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{rendered}")]
pub struct Error {
    message: String,
    line: Option<usize>,
    rendered: String,
}

impl Error {
    fn of(error: service::Error) -> Error {
        let message = error.message();
        match error {
            service::Error::Program(source, diagnostic) => {
                let line = diagnostic.span.map(|span| source.line(span));
                Error { message, line, rendered: diagnostic.render(&source, false) }
            }
            _ => Error { rendered: message.clone(), message, line: None },
        }
    }

    /// The message alone.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line that it is about, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
