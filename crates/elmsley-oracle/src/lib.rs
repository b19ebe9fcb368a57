//! Internal to Elmsley: the slow, obvious interpreter that the engines are tested against.
//!
//! It reads the syntax tree as the manual says to. With the product it shares the parser, the tables of faces and
//! stacks, and the shape of an [`Answer`], but nothing that works out a value or moves a card.
//!
//! ```
//! use elmsley_oracle::{Ending, Oracle};
//!
//! let oracle = Oracle::new("deck = [AS, KH, 2C]; shuffle; claim deck[1] != AS");
//! assert_eq!(oracle.truth().unwrap().probability().unwrap().to_string(), "2/3");
//!
//! let run = oracle.sample(7).unwrap();
//! assert_eq!(oracle.replay(&run.decisions).unwrap().ending, run.ending);
//! assert_eq!(Oracle::new("faro out").round().unwrap().order(), Some(8_u8.into()));
//! ```
//!
//! It checks nothing ahead of a run, so it knows nothing of secrets, or of a mistake that no run reaches.

mod fairness;
pub mod generator;
mod interpreter;
mod round;
pub mod trial;
mod truth;

use elmsley_core::cards::{Face, stacks};
use elmsley_core::random::Random;
use elmsley_core::source::Source;
use elmsley_lang::play::Answer;
use elmsley_lang::syntax::{self, tree::Script};
pub use interpreter::{Card, Ending, NoAnswer};
use interpreter::{Chance, Interpreter};
pub use round::{Round, every_product};
pub use truth::{Determination, Report, Truth};

/// A program, with what is decided outside its text.
pub struct Oracle {
    source: Source,
    script: Script,
    deck: Vec<Face>,
    params: Vec<(String, String)>,
    most_work: u64,
    depth: u32,
}

/// One way that a program went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub ending: Ending,
    pub decisions: Vec<Answer>,
    /// As they lay at the end: `deck`, `table`, then as declared, each with its top card first.
    pub piles: Vec<Vec<Card>>,
    pub said: Vec<String>,
    /// The value of each report that was reached, as it is written.
    pub reported: Vec<String>,
}

impl Oracle {
    /// Panics if the text does not parse.
    #[track_caller]
    pub fn new(text: &str) -> Oracle {
        let source = Source::new("oracle", text);
        let script = syntax::parse(&source).unwrap_or_else(|error| panic!("{}", error.render(&source, false)));
        Oracle { source, script, deck: stacks::standard(), params: Vec::new(), most_work: 20_000_000, depth: 64 }
    }

    /// As `--set name=value`.
    pub fn with_param(mut self, name: &str, value: &str) -> Oracle {
        self.params.push((name.into(), value.into()));
        self
    }

    /// As `--deck`.
    pub fn with_deck(self, deck: Vec<Face>) -> Oracle {
        Oracle { deck, ..self }
    }

    /// As `-n`.
    pub fn with_cards(self, count: u32) -> Oracle {
        self.with_deck((1..=count).map(Face::numbered).collect())
    }

    /// How many steps each question may take before it is [`NoAnswer::TooBig`]. The usual 20 million take a second or two.
    pub fn with_most_work(self, most_work: u64) -> Oracle {
        Oracle { most_work, ..self }
    }

    /// For how many passes [`Oracle::truth`] follows a `while` that shuffles or chooses. It is usually 64.
    pub fn with_depth(self, depth: u32) -> Oracle {
        Oracle { depth, ..self }
    }

    /// What happens over every shuffle and every choice.
    pub fn truth(&self) -> Result<Truth, NoAnswer> {
        let mut interpreter = Interpreter::new(self, Chance::every());
        interpreter.script()?;
        Ok(Truth::of(self, interpreter.record))
    }

    /// One run at random. The same seed does not give the player the same run.
    pub fn sample(&self, seed: u64) -> Result<Run, NoAnswer> {
        self.run(Chance::Sampled(Box::new(Random::new(seed))))
    }

    /// The run that makes these decisions, such as those of a counterexample. Some may be left over.
    pub fn replay(&self, decisions: &[Answer]) -> Result<Run, NoAnswer> {
        self.run(Chance::Given(Vec::from(decisions).into_iter()))
    }

    fn run(&self, chance: Chance) -> Result<Run, NoAnswer> {
        let mut interpreter = Interpreter::new(self, chance);
        interpreter.script()?;
        Ok(interpreter.into_run())
    }

    /// What one performance does to any deck, with claims and patter passed over.
    pub fn round(&self) -> Result<Round, NoAnswer> {
        Round::of(self)
    }

    /// Whether it has a `repeat any`, and so no odds.
    pub fn repeats_freely(&self) -> bool {
        interpreter::has_statement(&self.script, |kind| matches!(kind, syntax::tree::StatementKind::RepeatAny(_)))
    }
}
