//! Goes through some of the fillings depth first.

use std::ops::Range;

use elmsley_core::budget::Stop;
use elmsley_lang::play::Trouble;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::judge::{Findings, Judgement, contradiction};
use crate::problem::Problem;
use crate::replays::Replays;
use crate::sieve::Sieve;
use crate::space::Space;
use crate::stacks;
use crate::text::fill;

/// What a proof and a round of replays count as: so many make a turn.
const PROOFS_IN_A_TURN: u64 = 16;
const REPLAYS_IN_A_TURN: u64 = 1000;

/// The fillings with so many optional steps that start with `taken` and go on with one of `options`.
pub(super) struct Task {
    optional: usize,
    taken: Vec<u32>,
    options: Range<u32>,
}

pub(super) struct Needs {
    /// For more solutions in the list.
    pub room: usize,
    pub odds_to_beat: Option<BigRational>,
}

pub(super) struct Turn {
    pub findings: Findings,
    pub rest: Vec<Task>,
    pub trouble: Option<Trouble>,
}

impl Task {
    pub fn whole(space: &Space, optional: usize) -> Task {
        Task { optional, taken: Vec::new(), options: 0..space.slots.first().map_or(1, |slot| slot.options) }
    }

    /// Tasks are in the order of this.
    pub fn start(&self) -> (usize, Vec<u32>) {
        (self.optional, self.taken.iter().copied().chain([self.options.start]).collect())
    }

    /// Keeps the first few options, and gives the rest as a task of their own.
    pub fn split(&mut self) -> Option<Task> {
        let Range { start, end } = self.options;
        self.options.end = start + (end - start).div_ceil(8);
        let rest = Task { optional: self.optional, taken: self.taken.clone(), options: self.options.end..end };
        (!rest.options.is_empty()).then_some(rest)
    }
}

/// A slot whose options are being gone through.
struct Frame {
    slot: usize,
    /// How many optional steps are still to be taken.
    optional: usize,
    options: Range<u32>,
    /// As they stood when it was entered, if that was at its first option.
    entered: Option<Tallies>,
}

struct Tallies {
    holding: BigUint,
    surprises: u64,
    generation: u64,
}

pub(super) struct Worker<'p> {
    problem: &'p Problem<'p>,
    sieve: Option<Sieve<'p>>,
    replays: Option<Replays<'p>>,
    filling: Vec<u32>,
    frames: Vec<Frame>,
    findings: Findings,
    needs: Needs,
    /// How many fillings have been settled by something other than the sieve. What holds for one of those says
    /// nothing about another that has the same node.
    surprises: u64,
    work: u64,
    latest_start: (usize, Vec<u32>),
}

impl<'p> Worker<'p> {
    pub fn new(problem: &'p Problem<'p>) -> Self {
        let (sieve, replays, filling) = (Sieve::new(problem), Replays::new(problem), vec![0; problem.space.end()]);
        let (frames, findings, surprises, work, latest_start) = Default::default();
        let needs = Needs { room: 0, odds_to_beat: None };
        Worker { problem, sieve, replays, filling, frames, findings, needs, surprises, work, latest_start }
    }

    pub fn prefers_to_be_alone(&self) -> bool {
        self.sieve.as_ref().is_some_and(Sieve::merges_much)
    }

    pub fn turn(&mut self, task: Task, needs: Needs) -> Turn {
        self.needs = needs;
        self.frames.clear();
        // Of two fillings with the best odds the simpler is wanted, so a later one must not hide it.
        let has_gone_back = std::mem::replace(&mut self.latest_start, task.start()) > task.start();
        if let Some(sieve) = self.sieve.as_mut().filter(|_| has_gone_back && self.problem.wanted.best) {
            sieve.forget_counts();
        }
        let trouble = self.work_on(&task).err();
        let (mut rest, mut taken) = (Vec::new(), task.taken);
        for Frame { slot, options, .. } in self.frames.drain(..).filter(|_| trouble.is_none()) {
            rest.extend((!options.is_empty()).then(|| Task { optional: task.optional, taken: taken.clone(), options }));
            taken.push(self.filling[slot]);
        }
        let mut findings = std::mem::take(&mut self.findings);
        if let Some((mistake, has_failed)) = self.sieve.as_ref().map(Sieve::setbacks) {
            findings.mistake = findings.mistake.or(mistake);
            findings.has_plain_failure |= has_failed;
        }
        Turn { findings, rest, trouble }
    }

    fn work_done(&self) -> u64 {
        self.work + self.sieve.as_ref().map_or(0, Sieve::work)
    }

    fn work_in_a_turn(&self) -> u64 {
        self.problem.budget.caps().invent.work_in_a_turn as u64
    }

    fn work_on(&mut self, task: &Task) -> Result<(), Trouble> {
        let space = &self.problem.space;
        self.problem.budget.check()?;
        if space.end() == 0 {
            return self.try_filling();
        }
        self.go_back_to(0);
        self.enter(0, 0)?;
        let (mut slot, mut optional) = (0, task.optional);
        for &option in &task.taken {
            optional -= space.slots[slot].optional_steps(option);
            slot = self.take(slot, option);
            self.enter(slot, option)?;
        }
        self.frames.push(Frame { slot, optional, options: task.options.clone(), entered: None });
        let end_of_turn = self.work_done() + self.work_in_a_turn();
        while !self.frames.is_empty() && self.work_done() < end_of_turn && !self.has_enough() {
            self.go_back_to(task.taken.len() + self.frames.len());
            self.step()?;
        }
        Ok(())
    }

    fn has_enough(&self) -> bool {
        let wanted = self.problem.wanted;
        match self.findings.best_odds() {
            Some(odds) => wanted.best && odds.is_one() || !wanted.best && !wanted.count && self.needs.room == 0,
            None => false,
        }
    }

    fn go_back_to(&mut self, depth: usize) {
        self.sieve.iter_mut().for_each(|sieve| sieve.go_back_to(depth));
    }

    fn enter(&mut self, slot: usize, option: u32) -> Result<bool, Stop> {
        let Some(sieve) = &mut self.sieve else { return Ok(true) };
        let is_hopeless = |sieve: &Sieve, bar: &BigRational| sieve.best_odds().is_some_and(|odds| odds <= *bar);
        Ok(sieve.enter(slot, option, &self.filling)?
            && self.needs.odds_to_beat.as_ref().is_none_or(|bar| !is_hopeless(sieve, bar)))
    }

    /// Gives the slot that comes next.
    fn take(&mut self, slot: usize, option: u32) -> usize {
        let next = self.problem.space.slots[slot].next(option);
        self.filling[slot..next].fill(0);
        self.filling[slot] = option;
        next
    }

    fn step(&mut self) -> Result<(), Trouble> {
        let space = &self.problem.space;
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        let Some(option) = frame.options.next() else {
            self.leave();
            return Ok(());
        };
        self.work += 1;
        let (from, slot) = (frame.slot, space.slots[frame.slot].next(option));
        let optional = frame.optional.checked_sub(space.slots[from].optional_steps(option));
        let Some((optional, ways)) = optional.and_then(|left| Some((left, space.ways(slot, left)?))) else {
            return Ok(());
        };
        self.take(from, option);
        if !self.enter(slot, option)? {
            self.findings.ruled_out += ways;
            return Ok(());
        }
        let known = self.sieve.as_ref().and_then(|sieve| sieve.recall(optional));
        if let Some(count) = known.filter(|count| count.is_zero() || self.needs.room == 0) {
            self.findings.holding += count;
            self.findings.ruled_out += ways - count;
        } else if slot == space.end() {
            self.try_filling()?;
        } else {
            let generation = self.sieve.as_ref().map_or(0, |sieve| sieve.generation);
            let entered =
                Some(Tallies { holding: self.findings.holding.clone(), surprises: self.surprises, generation });
            self.frames.push(Frame { slot, optional, options: 0..space.slots[slot].options, entered });
        }
        Ok(())
    }

    fn leave(&mut self) {
        if let Some(Frame { optional, entered: Some(before), .. }) = self.frames.pop()
            && let Some(sieve) = &mut self.sieve
            && (before.surprises, before.generation) == (self.surprises, sieve.generation)
        {
            sieve.remember(optional, &self.findings.holding - before.holding);
        }
    }

    fn try_filling(&mut self) -> Result<(), Trouble> {
        let problem = self.problem;
        if problem.has_orders() {
            self.work += self.work_in_a_turn();
            let Needs { room, odds_to_beat } = &self.needs;
            let (findings, trouble) = stacks::search(problem, &self.filling, *room, odds_to_beat.clone());
            if problem.wanted.best {
                self.needs.odds_to_beat = findings.best_odds().cloned().or(self.needs.odds_to_beat.take());
            } else {
                self.needs.room -= findings.solutions.len();
            }
            self.findings.add(findings, problem);
            return trouble.map_or(Ok(()), Err);
        }
        let is_exact = self.sieve.as_ref().is_some_and(Sieve::is_exact);
        let is_known_to_hold = is_exact && !problem.wanted.best;
        if is_known_to_hold && self.needs.room == 0 {
            self.findings.holding += 1_u8;
            return Ok(());
        }
        self.surprises += u64::from(!is_exact);
        self.work += self.work_in_a_turn().div_ceil(REPLAYS_IN_A_TURN);
        if !is_exact && self.replays.as_mut().map_or(Ok(false), |replays| replays.refute(&self.filling))? {
            self.findings.has_plain_failure = true;
            self.findings.ruled_out += 1_u8;
            return Ok(());
        }
        self.work += self.work_in_a_turn().div_ceil(PROOFS_IN_A_TURN);
        match self.findings.judge(problem, fill(problem, &self.filling, &[]))? {
            Judgement::Stands(solution) if problem.wanted.best => {
                let expected = self.sieve.as_ref().and_then(Sieve::best_odds);
                if is_exact && expected.is_some_and(|odds| odds != solution.probability) {
                    return Err(contradiction().into());
                }
                if self.needs.odds_to_beat.as_ref().is_none_or(|bar| solution.probability > *bar) {
                    self.needs.odds_to_beat = Some(solution.probability.clone());
                    self.findings.solutions = vec![solution];
                }
                self.findings.ruled_out += 1_u8;
            }
            Judgement::Stands(solution) => {
                self.findings.holding += 1_u8;
                self.findings.solutions.extend((self.needs.room > 0).then_some(solution));
                self.needs.room = self.needs.room.saturating_sub(1);
            }
            Judgement::Fails(_) if is_exact => return Err(contradiction().into()),
            Judgement::Fails(runs) => {
                self.replays.iter_mut().for_each(|replays| replays.keep(runs.clone()));
                self.findings.ruled_out += 1_u8;
            }
            Judgement::Mistaken => {
                self.surprises += 1;
                self.findings.ruled_out += 1_u8;
            }
            Judgement::Open if is_known_to_hold => self.findings.holding += 1_u8,
            Judgement::Open => self.surprises += 1,
        }
        Ok(())
    }
}
