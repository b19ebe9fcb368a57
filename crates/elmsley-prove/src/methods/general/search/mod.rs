//! The walk over every run: depth first, with a fork wherever a choice or a look has several outcomes.

mod foresight;
mod keys;
mod memo;
pub(super) mod passes;
mod repeats;
mod rival;
mod stack;
mod stretch;
mod twins;
mod world;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::caps::ProverCaps;
use elmsley_core::source::Diagnostic;
use elmsley_core::text::grouped;
use elmsley_lang::checked::Effects;
use elmsley_lang::machine::{LoopWatch, Machine};
use elmsley_lang::program::{Op, Program};
use rustc_hash::FxHashMap;

use super::cards::{Batches, Knowledge, Layout};
use super::flow::Flow;
use super::odds::{Graph, NodeId};
use super::share::Share;
use super::sightings::Sightings;
use crate::sabotage::Fault;
use crate::witness::FailingRun;

/// What a search has learnt. All but the graph's root stays true of real runs even if the search stops early.
#[derive(Default)]
pub(crate) struct SearchFindings {
    pub failure: Option<FailingRun>,
    pub some_run_works: bool,
    pub some_run_is_dropped: bool,
    /// A step at which some run goes round for ever.
    pub endless: Option<usize>,
    /// A step at which a run was given up, and after how many forks.
    pub given_up: Option<(usize, usize)>,
    /// For each step that shuffles or chooses, the fewest and the most cards or options that it had.
    pub extents: FxHashMap<usize, (u64, u64)>,
    /// For each step, how many branches were taken there.
    pub branches: Vec<u64>,
    /// How many forks were found to have been searched already.
    pub merges: u64,
    pub sightings: Sightings,
}

impl SearchFindings {
    /// The step at which the most branches were taken.
    pub fn busiest_step(&self) -> Option<usize> {
        let steps = self.branches.iter().enumerate().filter(|&(_, &count)| count > 0);
        steps.max_by_key(|&(_, count)| count).map(|(pc, _)| pc)
    }

    /// Takes in what another share of the same search found.
    pub fn add(&mut self, other: SearchFindings) {
        self.failure = self.failure.take().or(other.failure);
        self.some_run_works |= other.some_run_works;
        self.some_run_is_dropped |= other.some_run_is_dropped;
        self.endless = self.endless.or(other.endless);
        self.given_up = self.given_up.or(other.given_up);
        other.extents.into_iter().for_each(|(pc, extent)| self.note_extent(pc, extent));
        self.branches.resize(other.branches.len(), 0);
        self.branches.iter_mut().zip(other.branches).for_each(|(ours, theirs)| *ours += theirs);
    }

    fn note_extent(&mut self, pc: usize, (low, high): (u64, u64)) {
        let (fewest, most) = self.extents.entry(pc).or_insert((low, high));
        (*fewest, *most) = (low.min(*fewest), high.max(*most));
    }
}

type IsEnough<'e> = &'e dyn Fn(&SearchFindings, u64) -> bool;

enum Interruption {
    /// What the search assumed about faces has turned out wrong.
    Restart,
    Enough,
    TrySymbolic,
    Stopped(Stop),
    Error(Diagnostic),
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Interruption::Stopped(stop)
    }
}

pub(crate) struct Search<'p> {
    pub(super) program: &'p Program,
    flow: &'p Flow,
    pub(super) budget: &'p Budget,
    caps: &'p ProverCaps,
    machine: Machine,
    knowledge: Knowledge,
    batches: Batches,
    foresight: foresight::Foresight,
    loops: LoopWatch<Layout>,
    memo: memo::Memo,
    stack: stack::Stack,
    repeats: repeats::Repeats,
    first_share: Share,
    share: Share,
    work: u64,
    next_check: u64,
    restart_at: Option<u64>,
    try_symbolic_at: u64,
    /// The root of the graph, once the runs up to the first `repeat any` have been searched.
    root: Option<NodeId>,
    ending: Option<Result<NodeId, Stop>>,
    graph: Graph,
    findings: SearchFindings,
}

/// Where no cards are mixed there is no symmetry to gain, so the trial of the symbolic search seldom pays.
fn plain_patience(program: &Program, budget: &Budget) -> u64 {
    budget.caps().prover.plain_patience as u64 * if program.may(Effects::MIXES) { 1 } else { 4 }
}

impl<'p> Search<'p> {
    pub fn new(program: &'p Program, flow: &'p Flow, budget: &'p Budget) -> Self {
        Search::of_manner(program, flow, budget, budget.caps().prover.plain_patience == 0)
    }

    /// One that never turns symbolic.
    fn plain(program: &'p Program, flow: &'p Flow, budget: &'p Budget) -> Self {
        Search { try_symbolic_at: u64::MAX, ..Search::of_manner(program, flow, budget, false) }
    }

    fn of_manner(program: &'p Program, flow: &'p Flow, budget: &'p Budget, is_symbolic: bool) -> Self {
        let caps = &budget.caps().prover;
        let minds_facing = program.find(|op| matches!(op, Op::IsUp { .. })).is_some() && !Fault::IgnoresTurning.is_on();
        Search {
            program,
            flow,
            budget,
            machine: Machine::new(program),
            caps,
            knowledge: Knowledge::new(minds_facing, is_symbolic, budget),
            foresight: foresight::Foresight::default(),
            batches: Batches::default(),
            loops: LoopWatch::default(),
            memo: memo::Memo::default(),
            stack: stack::Stack::default(),
            repeats: repeats::Repeats::default(),
            first_share: Share::default(),
            share: Share::default(),
            work: 0,
            next_check: 0,
            restart_at: None,
            try_symbolic_at: if is_symbolic { u64::MAX } else { plain_patience(program, budget) },
            root: None,
            ending: None,
            graph: Graph::new(),
            findings: SearchFindings { branches: vec![0; program.ops.len()], ..SearchFindings::default() },
        }
    }

    pub fn sharing(self, share: Share) -> Self {
        Search { first_share: share, share, ..self }
    }

    /// Searches every run. The inner result is the root of the graph, or why the search stopped short.
    pub fn finish(&mut self) -> Result<Result<NodeId, Stop>, Diagnostic> {
        loop {
            if let Some(result) = self.run_until(&|_, _| false)? {
                return Ok(result);
            }
        }
    }

    /// Like [`Search::finish`], but pauses with `None` once `is_enough` says so of the findings and the work done.
    pub fn run_until(&mut self, is_enough: IsEnough) -> Result<Option<Result<NodeId, Stop>>, Diagnostic> {
        while self.ending.is_none() {
            match self.pass(is_enough) {
                Ok(root) if !self.knowledge.classes().is_stale => self.ending = Some(Ok(root)),
                Ok(_) | Err(Interruption::Restart) => self.forget_pass(),
                Err(Interruption::Enough) => break,
                Err(Interruption::TrySymbolic) => self.try_symbolic()?,
                Err(Interruption::Stopped(stop)) => self.ending = Some(Err(stop)),
                Err(Interruption::Error(error)) => return Err(error),
            }
        }
        Ok(self.ending.clone())
    }

    pub fn findings(&self) -> &SearchFindings {
        &self.findings
    }

    /// For a search that has paused: in how many ways its opening choices can be made.
    pub fn opening_paths(&self) -> u64 {
        self.stack.opening_paths()
    }

    /// For a search that has paused without leaving its first choices: how many branches there are if nothing merges.
    pub fn projected_work(&self) -> f64 {
        self.work as f64 * self.stack.untried_choices()
    }

    /// For a search that has paused: whether it is so far down one run that this may never end.
    pub fn is_deep(&self) -> bool {
        self.stack.depth() >= self.caps.depth_of_suspicion
    }

    pub fn branches_at_choices(&self) -> u64 {
        let steps = self.findings.branches.iter().zip(&self.program.ops);
        steps.filter(|(_, op)| matches!(op, Op::Choose { .. })).map(|(count, _)| count).sum()
    }

    /// Frees the search's own memory.
    pub fn into_results(self) -> (Graph, SearchFindings) {
        (self.graph, self.findings)
    }

    fn pass(&mut self, is_enough: IsEnough) -> Result<NodeId, Interruption> {
        let node = self.search_from(None, is_enough)?;
        let root = *self.root.get_or_insert(node);
        while let Some(fork) = self.resume_repeat() {
            self.search_from(Some(fork), is_enough)?;
        }
        Ok(root)
    }

    fn forget_pass(&mut self) {
        self.machine.restart();
        self.share = self.first_share;
        self.knowledge.classes().begin_again();
        self.knowledge.restore(&Layout::default());
        self.knowledge.trail.clear();
        (self.loops, self.memo, self.stack, self.repeats, self.root) = Default::default();
        (self.work, self.next_check, self.restart_at, self.graph) = (0, 0, None, Graph::new());
        // A stale pass can mistake two states for one, and so see a cycle where there is none.
        (self.findings.endless, self.findings.given_up) = (None, None);
    }

    #[inline]
    fn did_work(&mut self, work: u64) -> Result<(), Interruption> {
        self.work += work;
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    fn check(&mut self) -> Result<(), Interruption> {
        // Branches on a big deck are slow, so they are checked more often.
        let per_poll = self.caps.work_per_poll;
        self.next_check = self.work + (per_poll * 64 / (self.knowledge.layout().slot_count() + 1)).min(per_poll) as u64;
        // A stale pass goes on for as long again, to meet more questions. That bounds the time lost to restarts.
        if self.knowledge.classes().is_stale && self.work >= *self.restart_at.get_or_insert(2 * self.work) {
            return Err(Interruption::Restart);
        }

        self.budget.progress(|| format!("{} branches searched", grouped(self.work)));
        let bytes = self.memo.bytes() + self.graph.bytes() + self.stack.bytes() + self.repeats.bytes();
        self.budget.check_memory((bytes + self.batches.bytes() + self.findings.sightings.bytes()) as u64)?;
        Ok(self.budget.check()?)
    }
}
