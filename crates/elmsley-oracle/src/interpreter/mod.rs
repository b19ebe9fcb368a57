//! Each statement takes the runs that reach it, and gives the runs that leave it.
//!
//! The only shortcut is that runs whose piles and variables are identical go on as one. A single run is the case in
//! which [`Chance`] offers one answer to each question.

mod chance;
mod determines;
mod diary;
mod expression;
mod functions;
mod loops;
mod moves;
mod operators;
mod poker;
mod rearrange;
mod scope;
mod spelling;
mod statement;
mod value;
mod weight;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use chance::Chance;
use chance::Decider;
pub(crate) use diary::Line;
use elmsley_lang::syntax::tree::{Block, Script, StatementKind};
use expression::{Evaluator, Sight};
use rustc_hash::FxHashMap;
use scope::Scope;
use value::Value;
pub(crate) use weight::Total;
use weight::Weight;
pub use world::Card;
use world::World;

use crate::{Oracle, Run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Works,
    Fails,
    /// An `assume` was false.
    Dropped,
    /// It came back to a state that it was in, with no way out.
    Endless,
    /// The program is wrong. The words are not those of the product.
    Error(String),
}

/// Why the oracle cannot say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoAnswer {
    /// It would take more than [`Oracle::with_most_work`] allows.
    TooBig,
    /// The decisions of a replay ran out, or one did not fit its question.
    WrongDecisions,
    /// A round chooses, shuffles or looks at a card.
    NotFixed,
    /// A round does not get to its end.
    NoRound(Ending),
    /// A round does not leave `deck` with just the cards that it had.
    NotGathered,
}

/// What ends a run early, or ends them all.
enum Stop {
    Run(Ending),
    All(NoAnswer),
}

type Step<T> = Result<T, Stop>;

/// The step cannot be done.
const FAILS: Stop = Stop::Run(Ending::Fails);

fn mistake(what: impl Into<String>) -> Stop {
    Stop::Run(Ending::Error(what.into()))
}

impl From<NoAnswer> for Stop {
    fn from(reason: NoAnswer) -> Stop {
        Stop::All(reason)
    }
}

/// The steps that are left.
struct Work(u64);

impl Work {
    fn spend(&mut self, steps: u64) -> Result<(), NoAnswer> {
        self.0 = self.0.checked_sub(steps).ok_or(NoAnswer::TooBig)?;
        Ok(())
    }
}

/// Runs that stand at the same place in the text.
type Runs = Vec<(World, Weight)>;

/// What has become of the runs so far.
#[derive(Default)]
pub(crate) struct Record {
    pub works: Total,
    pub fails: Total,
    pub dropped: Total,
    pub endless: Total,
    pub cut_off: Total,
    pub errs: Total,
    pub error: Option<String>,
    pub reports: Vec<BTreeMap<Value, Total>>,
    /// For `determines`: the weight of each secret, under each thing that is seen.
    pub secrets_by_sight: BTreeMap<Value, BTreeMap<Value, Total>>,
    /// The numbers of the cards that `deck` started with.
    pub deck: Range<u32>,
    /// How many times runs have ended or been cut off.
    departures: u64,
    /// These two are kept only for a single run.
    said: Vec<String>,
    end: Option<(Ending, Vec<Vec<Card>>)>,
}

pub(crate) struct Interpreter<'t> {
    oracle: &'t Oracle,
    decider: Decider,
    work: Work,
    sight: Sight,
    is_a_round: bool,
    starts_face_up: bool,
    pub record: Record,
}

impl<'t> Interpreter<'t> {
    pub fn new(oracle: &'t Oracle, chance: Chance) -> Self {
        Interpreter {
            oracle,
            decider: Decider::new(chance),
            work: Work(oracle.most_work),
            sight: Sight::Free,
            is_a_round: false,
            starts_face_up: false,
            record: Record::default(),
        }
    }

    /// Passes over claims and patter, and gives up at a look.
    pub fn for_a_round(self, starts_face_up: bool) -> Self {
        Interpreter { is_a_round: true, sight: Sight::InRound, starts_face_up, ..self }
    }

    pub fn keeping_a_diary(mut self) -> Self {
        self.decider.diary = Some(Default::default());
        self
    }

    /// For [`Chance::one_by_one`]. There is no next run after the last.
    pub fn into_diary_and_next_run(mut self) -> (Vec<Line>, Option<Chance>) {
        (self.decider.diary.take().unwrap_or_default().lines, self.decider.into_next_run())
    }

    pub fn script(&mut self) -> Result<(), NoAnswer> {
        let (oracle, mut world) = (self.oracle, World::new());
        self.record.deck = world.make(world::DECK, &oracle.deck, self.starts_face_up);
        let (mut runs, mut scope) = (vec![(world, Weight::one())], Scope::default());
        for statement in &oracle.script.statements {
            runs = self.statement(&statement.kind, &mut scope, runs)?;
        }
        let needs_claim =
            !self.is_a_round && has_statement(&oracle.script, |kind| matches!(kind, StatementKind::Claim(..)));
        for (world, weight) in runs {
            self.end(if needs_claim && !world.met_claim { Ending::Fails } else { Ending::Works }, &world, weight);
        }
        Ok(())
    }

    pub fn into_run(self) -> Run {
        let Record { end, said, reports, .. } = self.record;
        let (ending, piles) = end.expect("a single run has one end");
        let reported = reports.iter().flat_map(BTreeMap::keys).map(Value::to_string).collect();
        Run { ending, decisions: self.decider.into_decisions(), piles, said, reported }
    }

    fn end(&mut self, ending: Ending, world: &World, weight: Weight) {
        let record = &mut self.record;
        record.departures += 1;
        match &ending {
            Ending::Works => record.works.add(weight),
            Ending::Fails => record.fails.add(weight),
            Ending::Dropped => record.dropped.add(weight),
            Ending::Endless => record.endless.add(weight),
            Ending::Error(what) => {
                record.errs.add(weight);
                record.error.get_or_insert_with(|| what.clone());
            }
        }
        if !self.decider.gives_every_answer() {
            record.end = Some((ending, world.piles.clone()));
        }
    }

    /// Works something out in each run, once for every way that its choices can go.
    fn work_out<T>(
        &mut self,
        runs: Runs,
        evaluate: impl Fn(&mut Evaluator) -> Step<T>,
    ) -> Result<Vec<(World, Weight, T)>, NoAnswer> {
        let mut results = Vec::with_capacity(runs.len());
        for (world, weight) in runs {
            loop {
                self.work.spend(1)?;
                let Interpreter { decider, work, sight, .. } = self;
                let result = evaluate(&mut Evaluator { world: &world, decider, work, sight: *sight });
                let (one_in, is_last) = self.decider.next_way()?;
                match result {
                    Ok(result) if is_last => {
                        results.push((world, weight.divided(one_in), result));
                        break;
                    }
                    Ok(result) => {
                        self.work.spend(world.bulk())?;
                        results.push((world.clone(), weight.clone().divided(one_in), result));
                    }
                    Err(Stop::Run(ending)) => self.end(ending, &world, weight.clone().divided(one_in)),
                    Err(Stop::All(reason)) => return Err(reason),
                }
                if is_last {
                    break;
                }
            }
        }
        Ok(results)
    }

    /// Works something out in each run, and then lets it change that run.
    fn change<T>(
        &mut self,
        runs: Runs,
        evaluate: impl Fn(&mut Evaluator) -> Step<T>,
        mut apply: impl FnMut(&mut World, T) -> Step<()>,
    ) -> Result<Runs, NoAnswer> {
        let before = runs.len();
        let results = self.work_out(runs, evaluate)?;
        let mut changed = Vec::with_capacity(results.len());
        for (mut world, weight, result) in results {
            match apply(&mut world, result) {
                Ok(()) => changed.push((world, weight)),
                Err(Stop::Run(ending)) => self.end(ending, &world, weight),
                Err(Stop::All(reason)) => return Err(reason),
            }
        }
        Ok(if before > 1 && changed.len() > before { merged(changed) } else { changed })
    }
}

/// Identical runs as one.
fn merged(runs: Runs) -> Runs {
    if runs.len() < 2 {
        return runs;
    }
    let mut distinct = FxHashMap::<World, Weight>::with_capacity_and_hasher(runs.len(), Default::default());
    for (world, weight) in runs {
        match distinct.entry(world) {
            std::collections::hash_map::Entry::Occupied(mut same) => same.get_mut().add(weight),
            std::collections::hash_map::Entry::Vacant(new) => drop(new.insert(weight)),
        }
    }
    distinct.into_iter().collect()
}

/// Whether such a statement stands in the program, or in a move that it calls.
pub(crate) fn has_statement(script: &Script, is_wanted: fn(&StatementKind) -> bool) -> bool {
    fn within<'t>(
        block: &'t Block,
        moves: &mut FxHashMap<&'t str, bool>,
        is_wanted: fn(&StatementKind) -> bool,
    ) -> bool {
        use StatementKind::*;
        block.iter().any(|statement| match &statement.kind {
            kind if is_wanted(kind) => true,
            DefineMove(definition) => {
                let has_it = within(&definition.body, moves, is_wanted);
                moves.insert(&definition.name.text, has_it);
                false
            }
            CallMove(name, _) => moves.get(name.text.as_str()) == Some(&true),
            If { branches, otherwise } => {
                branches.iter().map(|(_, body)| body).chain([otherwise]).any(|body| within(body, moves, is_wanted))
            }
            While(_, body)
            | Repeat(_, body)
            | RepeatAny(body)
            | For(_, _, body)
            | With(_, body)
            | Spectator(body)
            | Inverse(body) => within(body, moves, is_wanted),
            _ => false,
        })
    }
    within(&script.statements, &mut FxHashMap::default(), is_wanted)
}
