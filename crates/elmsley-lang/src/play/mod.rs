//! One concrete run, whose choices come from a seed, a replay or a person.

mod concrete;
mod decision;
mod failure;
mod reading;
mod replay;
mod sight;
mod story;
mod tabletop;
mod tampering;

use std::sync::Arc;

pub use concrete::Concrete;
pub use decision::{Answer, Question};
use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::Diagnostic;
pub use failure::{FailedStep, describe_failure, describe_failure_with};
pub use replay::Replay;
pub use story::{Beat, BeatKind, Run, play};
pub use tabletop::{LaidCard, LaidPile, Tabletop};

use crate::machine::{Event, LoopWatch, Machine};
use crate::program::{Failure, Function, Halt, Op, Program, Reg, Value};

/// Why there is no result.
#[derive(Clone, Debug)]
pub enum Trouble {
    Error(Diagnostic),
    Stopped(Stop),
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Trouble::Stopped(stop)
    }
}

impl From<Diagnostic> for Trouble {
    fn from(error: Diagnostic) -> Self {
        Trouble::Error(error)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Works,
    Fails(Failure),
    /// An `assume` was false.
    Dropped,
    /// The run has come back to a state that it was in, with no choice between.
    Endless,
}

/// `Created` to `Claimed` come only from a narrating player. [`Player::step`] tells where each happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// It comes again until [`Player::decide`] answers it.
    Question(Question),
    Created,
    /// A glimpse too, which [`Player::glimpsed`] tells apart.
    Moved,
    Said(String),
    Asked(Value),
    /// The part of a claim with this index was true.
    Claimed(u32),
    Reported(u32, Value),
    Ended(Ending),
}

/// A run in progress. A clone goes on by itself, which is how several possibilities are followed at once.
#[derive(Clone)]
pub struct Player {
    program: Arc<Program>,
    machine: Machine,
    cards: Concrete,
    narrates: bool,
    step: usize,
    waiting: Option<Event>,
    loops: LoopWatch<Concrete>,
    scratch: decision::Scratch,
}

impl Player {
    /// A player that stops only for questions, reports and the end.
    pub fn new(program: &Arc<Program>) -> Self {
        let (machine, cards, loops) = (Machine::new(program), Concrete::default(), LoopWatch::default());
        let (program, scratch) = (program.clone(), decision::Scratch::default());
        Player { program, machine, cards, narrates: false, step: 0, waiting: None, loops, scratch }
    }

    pub fn narrating(program: &Arc<Program>) -> Self {
        Player { machine: Machine::new(program).narrating(), narrates: true, ..Player::new(program) }
    }

    /// Starts another run in the memory of the last.
    pub fn restart(&mut self) {
        self.machine.restart();
        self.cards.clear();
        (self.waiting, self.loops) = Default::default();
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// The step at which the latest thing happened.
    pub fn step(&self) -> usize {
        self.step
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Happening, Trouble> {
        loop {
            if let Some(happening) = self.advance(budget)? {
                return Ok(happening);
            }
        }
    }

    /// Like [`Player::next`], but gives up with `None` after some thousands of steps.
    pub fn advance(&mut self, budget: &Budget) -> Result<Option<Happening>, Trouble> {
        loop {
            let event = self.waiting.take().map_or_else(|| self.machine.run(&self.program, &mut self.cards), Ok);
            self.step = self.machine.pc;
            let event = match event {
                Ok(event) => event,
                Err(halt) => return Ok(Some(Happening::Ended(self.ending(halt)?))),
            };
            return Ok(Some(match event {
                Event::End => Happening::Ended(Ending::Works),
                Event::Poll if self.loops.has_seen(&self.machine, &self.cards) => Happening::Ended(Ending::Endless),
                Event::Poll => {
                    budget.check()?;
                    return Ok(None);
                }
                Event::Did(step) => self.narration(step),
                Event::Create { pile, cards } => {
                    let created = self.cards.create(&cards, budget)?;
                    self.machine.fill(pile, created);
                    if !self.narrates {
                        continue;
                    }
                    Happening::Created
                }
                Event::Report { report, value } => {
                    self.machine.advance();
                    Happening::Reported(report, value)
                }
                Event::Probe { resume } => {
                    self.machine.jump(resume);
                    continue;
                }
                event => {
                    let question = self.question(&event);
                    self.waiting = Some(event);
                    Happening::Question(question)
                }
            }));
        }
    }

    fn ending(&self, halt: Halt) -> Result<Ending, Diagnostic> {
        let span = self.program.spans[self.step];
        match halt {
            Halt::Fails(failure) => Ok(Ending::Fails(failure)),
            Halt::Dropped => Ok(Ending::Dropped),
            Halt::Error(mistake) => Err(mistake.at(span)),
            Halt::Look => Err(Diagnostic::at(span, "this card cannot be looked at")),
        }
    }

    fn narration(&mut self, step: usize) -> Happening {
        self.step = step;
        match self.program.ops[step] {
            Op::Say { ref parts } => Happening::Said(self.words(parts)),
            Op::Ask { answer } => Happening::Asked(self.shown(self.machine.get(answer))),
            Op::Claim { claim, .. } => Happening::Claimed(claim),
            _ => Happening::Moved,
        }
    }

    /// The value as an onlooker would write it down: faces in place of physical cards and piles.
    pub fn shown(&self, value: &Value) -> Value {
        let faces = self.machine.read(value).and_then(|cards| self.cards.faces_in(&cards));
        faces.unwrap_or_else(|_| Value::text("…"))
    }

    /// The string that these registers hold the parts of.
    pub fn words(&self, parts: &[Reg]) -> String {
        let parts: Vec<Value> = parts.iter().map(|&part| self.shown(self.machine.get(part))).collect();
        Function::Join.apply(&parts.iter().collect::<Vec<_>>()).map_or_else(|_| "…".into(), |text| text.to_string())
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }
}
