//! The search taken a pass at a time: from one state of a loop to the next, with the odds of each.
//!
//! A *state* is a world at the first fork after a pass has begun. By then a shuffle at the start of the pass has wiped
//! out what the last pass saw. States are told apart by their full keys, and each is searched once, breadth first.

mod states;
mod stretch;

use elmsley_core::budget::Budget;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::Trouble;
use elmsley_lang::program::{Program, Value};
use num_bigint::BigUint;
use states::{ARRIVAL, States};

use super::stack::Fork;
use super::{Interruption, Search};
use crate::methods::general::Flow;
use crate::methods::general::odds::Graph;
use crate::outcome::{Coverage, Odds};
use crate::witness::FailingRun;
use crate::wording;

breakages!(PassBreakage {
    /// What was read on the way to a state is all that is taken to matter in it.
    StateReadsNothing,
    /// A shuffle of some of the cards is taken to make all that went before irrelevant.
    AnyShuffleStartsAfresh,
    /// So is a shuffle of all of them, though some lie face up.
    FreshStartIgnoresFacing,
    /// Or though a variable names one.
    FreshStartIgnoresNames,
    /// Or though a symbolic search renames that card, and not the rest with it.
    FreshStartIgnoresRenaming,
    /// The route to a failure leaves out the earlier passes.
    ForgetsTheRoute,
});

/// What the search must know about a program's loops.
pub(crate) trait Loops {
    /// If this step only marks the start of a pass: the effects of its loop.
    fn pass_starting_at(&self, pc: usize) -> Option<Effects>;

    /// Drops whatever the program can never notice about its variables.
    fn simplify(&self, registers: &mut [Value]);

    /// Whether every run has the same cards, in whatever order.
    fn has_fixed_cards(&self) -> bool;
}

/// Where the runs from one state go. The weights, apart from those of reports, are of all those runs.
pub(crate) struct Exits {
    /// States are numbered in the order in which they are searched, and 0 is the start of the program.
    pub states: Vec<(u32, BigUint)>,
    pub odds: Odds,
    /// The step at which the state stands.
    pub pc: usize,
    /// The state is at the head of a `repeat any`, and its weights say only what is possible.
    pub is_free_repeat: bool,
}

pub(crate) enum Progress {
    /// It is void if a restart follows.
    Searched(Exits),
    /// The work that was allowed is done. It can go on.
    Paused,
    /// All the states so far are void, and it starts from the first again.
    Restarted,
    Finished,
    /// A cap was reached.
    GaveUp,
}

pub(crate) struct Passes<'p> {
    search: Search<'p>,
    states: States<'p>,
    is_within_a_state: bool,
}

impl<'p> Passes<'p> {
    pub fn new(program: &'p Program, flow: &'p Flow, loops: &'p dyn Loops, budget: &'p Budget) -> Self {
        // Only faces can be renamed.
        let new_search = if program.may(Effects::READS_FACE) { Search::new } else { Search::plain };
        Passes { search: new_search(program, flow, budget), states: States::new(loops, None), is_within_a_state: true }
    }

    /// Searches as far as the first failure, and keeps the way to each state, which takes much memory.
    pub fn failing_run(mut self) -> Result<Option<FailingRun>, Trouble> {
        self.states.routes = Some(Vec::new());
        while self.states.failure.is_none() && !matches!(self.next(u64::MAX)?, Progress::Finished | Progress::GaveUp) {}
        Ok(self.states.failure)
    }

    pub fn has_met_failure(&self) -> bool {
        self.search.findings.failure.is_some()
    }

    /// The step of a state in a `while` that is known to lead to itself.
    pub fn shortest_circle(&self) -> Option<usize> {
        self.states.shortest_circle
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes
    }

    pub fn coverage(&self) -> Coverage {
        let extents = self.search.findings.extents.iter().map(|(&pc, &extent)| (pc, extent));
        wording::coverage(self.search.program, extents.collect(), &self.search.flow.in_loop)
    }

    /// Searches the next state, unless the work in all comes to `most_work` first.
    pub fn next(&mut self, most_work: u64) -> Result<Progress, Trouble> {
        let progress = match self.search_state(most_work) {
            Ok(searched @ Progress::Searched(_)) => return Ok(searched),
            Ok(progress) => progress,
            Err(Interruption::Restart) => Progress::Restarted,
            Err(Interruption::Enough) if !self.states.are_too_many(self.search.budget) => Progress::Paused,
            Err(Interruption::TrySymbolic) if self.turns_symbolic()? => Progress::Restarted,
            Err(Interruption::TrySymbolic) => return self.next(most_work),
            Err(Interruption::Stopped(stop)) => return Err(stop.into()),
            Err(Interruption::Error(error)) => return Err(error.into()),
            Err(Interruption::Enough) => Progress::GaveUp,
        };
        // Stale classes can make two states one, so nothing may be concluded from them.
        if !matches!(progress, Progress::Restarted) && !self.search.knowledge.classes().is_stale {
            return Ok(progress);
        }
        self.search.forget_pass();
        self.states = States::new(self.states.loops, self.states.routes.as_ref().map(|_| Vec::new()));
        self.is_within_a_state = true;
        Ok(Progress::Restarted)
    }

    /// Gives the symbolic search a brief trial, and changes to it if that promises to pay.
    fn turns_symbolic(&mut self) -> Result<bool, Trouble> {
        if !self.search.is_time_for_a_rival() {
            return Ok(false);
        }
        let Search { program, flow, budget, caps, .. } = self.search;
        let search = Search::of_manner(program, flow, budget, true);
        let mut rival = Passes { search, states: States::new(self.states.loops, None), is_within_a_state: true };
        let has_won = loop {
            match rival.next(caps.symbolic_trial as u64)? {
                Progress::Searched(_) | Progress::Restarted => {}
                Progress::Paused => break rival.search.promises_more_than(&mut self.search),
                Progress::Finished => break true,
                Progress::GaveUp => break false,
            }
        };
        if has_won {
            self.search = rival.search;
        }
        Ok(has_won)
    }

    fn search_state(&mut self, most_work: u64) -> Result<Progress, Interruption> {
        let Passes { search, states, is_within_a_state } = self;
        let mut first = None;
        if !*is_within_a_state {
            if search.work >= most_work && !states.waiting.is_empty() {
                return Ok(Progress::Paused);
            }
            let Some((world, exit)) = states.waiting.pop_front() else { return Ok(Progress::Finished) };
            (states.current, states.pc) = (states.current + 1, world.pc);
            states.bytes -= world.bytes();
            (states.is_free_repeat, states.is_resuming) = (exit.is_some(), exit.is_none());
            world.restore(&mut search.machine, &mut search.knowledge, search.flow.live(world.pc));
            search.knowledge.trail.clear();
            (search.graph, search.memo) = (Graph::new(), Default::default());
            (first, *is_within_a_state) = (exit.map(|exit| Fork::Again { exit }), true);
            search.did_work(1)?;
        }
        let root = search.search_by(|search| states.stretch(search), first, &|_, work| work >= most_work)?;
        *is_within_a_state = false;
        if search.findings.endless.is_some() || search.findings.given_up.is_some() {
            return Ok(Progress::GaveUp);
        }
        let mut odds = search.graph.weigh(root, search.budget)?.odds;
        let arrivals = odds.reports.split_off(&(ARRIVAL, Value::Int(0)));
        let arrivals = arrivals.into_iter().filter_map(|((_, to), weight)| Some((to.as_int().ok()? as u32, weight)));
        Ok(Progress::Searched(Exits {
            states: arrivals.collect(),
            odds,
            pc: states.pc,
            is_free_repeat: states.is_free_repeat,
        }))
    }
}
