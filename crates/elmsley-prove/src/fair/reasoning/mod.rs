//! Showing that the performer knows all that they read, without playing any run.
//!
//! It goes through the checked tree once, keeping what is the same in any two runs that have looked the same: which
//! places hold a face that has been read, and which names hold a card that has been followed. Whatever it loses by not
//! knowing a number makes it doubt more, never less.

mod expressions;
mod functions;
mod loops;
mod moves;
mod packet;
mod selection;
mod situation;
mod statements;
mod thought;

use std::collections::BTreeSet;

use elmsley_core::budget::Budget;
use elmsley_core::caps::ProverCaps;
use elmsley_core::source::Span;
use elmsley_lang::checked::{StatementKind, Tree};
use elmsley_lang::machine::Machine;
use elmsley_lang::program::{Program, Value};
use rustc_hash::FxHashSet;
use situation::Situation;
use thought::Set;

use super::odometer::Odometer;
use super::readings::has_a_reading;

breakages!(Breakage {
    FollowsCardsThroughAShuffle,
    KnowsEverySize,
    SeesIntoPockets,
    SeesTheSpectatorsBranch,
    SeesTheSpectatorTurnACard,
    TakesDuplicatesForOneCard,
    GoesRoundOnce,
});

/// It has reached a cap or a limit, or the piles are beyond it.
pub(super) struct Cannot;

enum Halt {
    /// No run gets past this step.
    Fails,
    Cannot,
}

impl From<Cannot> for Halt {
    fn from(_: Cannot) -> Halt {
        Halt::Cannot
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// One situation stands for all runs.
    Broad,
    /// Situations are kept apart, and an open choice or position is gone through number by number.
    CaseByCase,
}

/// Who is working something out, and in which runs.
#[derive(Clone, Copy)]
struct Context {
    is_performer: bool,
    is_spectator: bool,
    /// Of two runs that look the same, one may come here and the other not.
    is_hidden: bool,
    /// Every run of the situation works it out, so what that tells of them may be kept.
    is_certain: bool,
    care: Care,
}

struct Reasoner<'p> {
    program: &'p Program,
    budget: &'p Budget,
    caps: ProverCaps,
    work_left: usize,
    /// No two cards have the same face.
    are_distinct: bool,
    context: Context,
    /// While a step is being done.
    now: Situation,
    cases: Odometer,
    /// The piles that moves have acted on, and whether any move was hidden, since an `inverse` block began.
    touched: (Set, bool),
    doubts: BTreeSet<Span>,
    /// Only to read the operands of a move as the player does.
    machine: Machine,
}

/// Each reading that it cannot show to be fair. With none, the performer is fair.
pub(super) fn doubts(program: &Program, budget: &Budget, care: Care, work: usize) -> Result<BTreeSet<Span>, Cannot> {
    let tree = &program.tree;
    let Some(last) = tree.body.iter().rposition(|statement| has_a_reading(statement, tree)) else {
        return Ok(BTreeSet::new());
    };
    let mut reasoner = Reasoner {
        program,
        budget,
        caps: budget.caps().prover,
        work_left: work,
        are_distinct: are_distinct(tree) || Breakage::TakesDuplicatesForOneCard.is_on(),
        context: Context { is_performer: true, is_spectator: false, is_hidden: false, is_certain: true, care },
        now: Situation::default(),
        cases: Odometer::default(),
        touched: (0, false),
        doubts: BTreeSet::new(),
        machine: Machine::new(program),
    };
    let start = Situation { piles: vec![Default::default(); 2], variables: Vec::new() };
    reasoner.statements(&tree.body[..=last], vec![start])?;
    Ok(reasoner.doubts)
}

fn are_distinct(tree: &Tree) -> bool {
    let made = tree.body.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Create { faces, numbered, .. } => Some((faces.as_constant(), *numbered)),
        _ => None,
    });
    let (made, mut met) = (Vec::from_iter(made), FxHashSet::default());
    made.iter().all(|&(faces, numbered)| match faces {
        Some(Value::List(faces)) => faces.iter().all(|face| met.insert(face)),
        _ => numbered && made.len() == 1,
    })
}

impl Reasoner<'_> {
    fn spend(&mut self, work: usize) -> Result<(), Cannot> {
        const BETWEEN_CHECKS: usize = 1 << 16;
        let left = self.work_left.checked_sub(work + 1).ok_or(Cannot)?;
        if left / BETWEEN_CHECKS != std::mem::replace(&mut self.work_left, left) / BETWEEN_CHECKS {
            self.budget.check().map_err(|_| Cannot)?;
        }
        Ok(())
    }

    fn within<T>(&mut self, context: Context, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = inside(self);
        self.context = outer;
        result
    }

    /// One of so many cases, if the step is to be done for each.
    fn case(&mut self, count: usize) -> Option<usize> {
        let may_split = self.context.care == Care::CaseByCase && self.context.is_certain && count > 0;
        let is_few = self.cases.ways().saturating_mul(count as u64) <= self.caps.most_situations as u64;
        (may_split && is_few).then(|| self.cases.decide(count as u64) as usize)
    }

    /// Does a step once for each of its cases, and gives those that do not fail.
    fn step<T>(
        &mut self,
        mut before: Situation,
        mut step: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<Vec<(Situation, T)>, Cannot> {
        let mut cases = Vec::new();
        loop {
            let is_alone = self.context.care == Care::Broad;
            self.spend(if is_alone { 0 } else { before.bulk() })?;
            self.now = if is_alone { std::mem::take(&mut before) } else { before.clone() };
            match step(self) {
                Ok(result) => cases.push((std::mem::take(&mut self.now), result)),
                Err(Halt::Fails) => {}
                Err(Halt::Cannot) => return Err(Cannot),
            }
            if !self.cases.advance() {
                return Ok(cases);
            }
        }
    }

    fn merged(&mut self, mut situations: Vec<Situation>) -> Result<Vec<Situation>, Cannot> {
        if situations.len() > 1 && self.context.care == Care::CaseByCase {
            self.spend(situations.iter().map(Situation::bulk).sum())?;
            situations = FxHashSet::from_iter(situations).into_iter().collect();
            if situations.len() <= self.caps.most_situations {
                return Ok(situations);
            }
        }
        Ok(self.joined(situations)?.into_iter().collect())
    }

    fn joined(&mut self, situations: Vec<Situation>) -> Result<Option<Situation>, Cannot> {
        situations.into_iter().try_fold(None, |all: Option<Situation>, next| match all {
            Some(all) => self.spend(next.bulk()).and_then(|()| all.or(next)).map(Some),
            None => Ok(Some(next)),
        })
    }
}
