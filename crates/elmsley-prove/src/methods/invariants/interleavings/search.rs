//! Following every branch, up to the riffle with real cards and from there with diagrams.

use std::rc::Rc;

use elmsley_core::budget::Budget;
use elmsley_lang::checked::Effects;
use elmsley_lang::machine::{Choices, Event};
use elmsley_lang::play::Answer;
use elmsley_lang::program::{CardId, Function, Halt, Op, Options, Program, Reg, Selection, Value};
use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::Obstacle;
use super::super::runner::{Algebra, Extents, Filtered, Run, Runner};
use super::InterleavingBreakage;
use super::algebra::{Card, Interest, Interleavings, Situation};
use super::diagrams::{FALSE, Node, TRUE};
use super::key::Key;
use super::odds::{Chance, Ending, Fate};
use super::riffle::{CUT_BITS, MOST_CARDS, Riffle};
use crate::methods::general::Flow;
use crate::program_facts::repeats_freely;
use crate::witness::{Decision, FailingRun};

#[derive(Clone)]
enum Decided {
    Answer(Answer),
    /// Of so many cards.
    Riffle(usize),
    /// That item, whose number in the real list depends on the riffle.
    Item(Rc<Filtered>, usize),
}

/// The fields but the first are as in an [`Ending`].
#[derive(Clone)]
struct Branch {
    run: Run,
    start: usize,
    one_in: BigUint,
    lists: Value,
}

enum Among {
    Options(Choices),
    Leaves(Node, Vec<Node>),
    Items(Rc<Filtered>, Reg),
    LeavingOrNot { exit: usize },
}

struct Fork {
    stem: Branch,
    situation: Situation,
    decisions: usize,
    among: Among,
    ways: std::ops::Range<u64>,
}

pub(super) struct Search<'p> {
    pub runner: Runner<'p, Interleavings<'p>>,
    pub endings: Vec<Ending>,
    /// The chance of the program's start, and then of each different state at the riffle.
    pub starts: Vec<Chance>,
    pub extents: Extents,
    pub failure: Option<FailingRun>,
    riffled: FxHashMap<Key, usize>,
    history: Vec<Decided>,
}

impl<'p> Search<'p> {
    pub fn new(program: &'p Program, flow: &'p Flow, budget: &'p Budget) -> Self {
        let most_work = budget.caps().riffles.most_steps_on_diagrams;
        let runner = Runner::new(program, flow, budget, Interleavings::new(budget), most_work);
        let (endings, extents, failure, riffled, history) = Default::default();
        Search { runner, endings, starts: vec![Chance::one()], extents, failure, riffled, history }
    }

    pub fn go_through_all(&mut self) -> Result<(), Obstacle> {
        self.go_on_from(Run::new(self.runner.program), 0)?;
        self.runner.allowance.spend(self.runner.algebra.take_work())
    }

    fn go_on_from(&mut self, run: Run, start: usize) -> Result<(), Obstacle> {
        let mut next = Some(Branch { run, start, one_in: BigUint::one(), lists: Value::Int(1) });
        let (mut forks, mut repeated) = (Vec::new(), FxHashSet::default());
        loop {
            if let Some(mut stem) = next.take()
                && let Some((among, ways)) = self.follow(&mut stem, &mut repeated)?
            {
                let (situation, decisions) = (self.runner.algebra.now.clone(), self.history.len());
                forks.push(Fork { stem, situation, decisions, among, ways: 0..ways });
            }
            let Some(fork) = forks.last_mut() else { return Ok(()) };
            match fork.ways.next() {
                Some(way) => next = self.take(fork, way)?,
                None => drop(forks.pop()),
            }
        }
    }

    /// Goes on until the run ends or forks.
    fn follow(&mut self, branch: &mut Branch, repeated: &mut FxHashSet<Key>) -> Result<Option<(Among, u64)>, Obstacle> {
        let fate = loop {
            let event = self.runner.next_event(&mut branch.run);
            let pc = branch.run.machine.pc;
            match event {
                Ok(Event::End) => break Fate::Works,
                Err(Obstacle::Halt(Halt::Dropped)) => break Fate::Dropped,
                Err(Obstacle::Halt(Halt::Fails(_))) => break Fate::Fails,
                Err(Obstacle::Halt(Halt::Look)) => {
                    if let Some(fork) = self.fork_for_look(branch)? {
                        return Ok(Some(fork));
                    }
                }
                Ok(Event::Choose(choices)) => {
                    self.extents.note(pc, choices.count);
                    branch.one_in *= choices.count;
                    return Ok(Some((Among::Options(choices), choices.count)));
                }
                // A `while` that came round to the same state would pass for a repeat.
                Ok(Event::Again { exit }) if !self.runner.flow.in_while[pc] => {
                    self.extents.note(pc, 0);
                    let is_new =
                        repeated.insert(self.key(&branch.run, &self.runner.algebra.now.clone(), Interest::WHOLE)?);
                    return Ok(is_new.then_some((Among::LeavingOrNot { exit }, 2)));
                }
                Ok(Event::Create { pile, cards }) => {
                    let first = branch.run.sides.len();
                    let total = cards.count().saturating_add(first as u64);
                    self.runner.allowance.spend(total.min(1 << 32) as usize * 64)?;
                    self.runner.algebra.add_cards(cards.faces().map(Card::Known));
                    branch.run.sides.resize(total as usize, Value::Bool(false));
                    branch.run.machine.fill(pile, first as CardId..total as CardId);
                }
                Ok(Event::Report { report, value }) => {
                    self.end(branch, Fate::Reports(report, value))?;
                    branch.run.machine.advance();
                }
                Ok(event @ Event::Riffle { .. }) if branch.start == 0 => {
                    return self.riffle(branch, &event).map(|()| None);
                }
                Ok(_) => return Err(Obstacle::Beyond),
                Err(obstacle) => return Err(obstacle),
            }
        };
        self.end(branch, fate).map(|()| None)
    }

    /// `None` if the step can be tried again as it is.
    fn fork_for_look(&mut self, branch: &mut Branch) -> Result<Option<(Among, u64)>, Obstacle> {
        let (algebra, machine) = (&mut self.runner.algebra, &mut branch.run.machine);
        if let Op::Choose { to, options: Options::Items(register), .. } = self.runner.program.ops[machine.pc]
            && let Some(list) = algebra.filtered(machine.get(register)).filter(|list| !list.is_sorted)
        {
            let size = list.size(algebra)?;
            let is_empty = algebra.apply(Function::Equal, &[&size, &Value::Int(0)])?;
            match algebra.look(&is_empty) {
                Ok(Value::Bool(true)) => {
                    machine.registers[register.index()] = Value::list([])?;
                    return Ok(None);
                }
                Ok(_) => {
                    let sizes = algebra.as_node(&size).and_then(|size| algebra.possible_leaves(size));
                    for leaf in sizes.ok_or(Obstacle::Beyond)? {
                        self.extents.note(machine.pc, algebra.as_value(leaf).as_int()?.unsigned_abs());
                    }
                    if !repeats_freely(self.runner.program) && !InterleavingBreakage::IgnoresTheSizeOfAList.is_on() {
                        branch.lists = algebra.apply(Function::Multiply, &[&branch.lists, &size])?;
                    }
                    let ways = list.items.len() as u64;
                    return Ok(Some((Among::Items(list, to), ways)));
                }
                Err(_) => {}
            }
        }
        let (node, leaves) = algebra.wanted.take().ok_or(Obstacle::Beyond)?;
        let ways = leaves.len() as u64;
        Ok(Some((Among::Leaves(node, leaves), ways)))
    }

    /// `None` if no riffle goes that way.
    fn take(&mut self, fork: &Fork, way: u64) -> Result<Option<Branch>, Obstacle> {
        self.runner.allowance.spend(16 + fork.stem.run.size() + fork.stem.one_in.bits() as usize / 32)?;
        self.history.truncate(fork.decisions);
        let (mut branch, algebra) = (fork.stem.clone(), &mut self.runner.algebra);
        let machine = &mut branch.run.machine;
        (algebra.now, algebra.wanted) = (fork.situation.clone(), None);
        match fork.among {
            Among::Leaves(node, ref leaves) => algebra.learn(node, leaves[way as usize]).ok_or(Obstacle::Beyond)?,
            Among::Options(choices) => {
                machine.choose(choices, way);
                self.history.push(Decided::Answer(Answer::Choose(way)));
            }
            Among::Items(ref list, to) => {
                let item = &list.items[way as usize];
                let is_present = algebra.as_node(&item.is_present).ok_or(Obstacle::Beyond)?;
                let possible = algebra.learn(is_present, TRUE).and_then(|()| algebra.possible());
                if possible.ok_or(Obstacle::Beyond)? == FALSE {
                    return Ok(None);
                }
                machine.registers[to.index()] = item.value.clone();
                machine.advance();
                self.history.push(Decided::Item(list.clone(), way as usize));
            }
            Among::LeavingOrNot { exit } => {
                if way == 0 {
                    machine.jump(exit)
                } else {
                    machine.advance()
                }
                self.history.push(Decided::Answer(Answer::Again(way == 1)));
            }
        }
        Ok(Some(branch))
    }

    fn key(&mut self, run: &Run, now: &Situation, interest: Interest) -> Result<Key, Obstacle> {
        self.runner.allowance.spend(run.size() + 4 * run.sides.len())?;
        Key::of(run, now, self.runner.flow, interest).ok_or(Obstacle::Beyond)
    }

    /// Searches all that follows, unless that has been done for a run that differs only in what is never read.
    fn riffle(&mut self, branch: &Branch, event: &Event) -> Result<(), Obstacle> {
        let (chance, before) = (Chance::new(BigUint::one(), branch.one_in.clone()), self.runner.algebra.now.clone());
        let key = self.key(&branch.run, &before, self.runner.algebra.interest)?;
        if let Some(&start) = self.riffled.get(&key) {
            self.starts[start] += chance;
            return Ok(());
        }
        let (mut run, start) = (branch.run.clone(), self.starts.len());
        let (cards, upper) = run.square_up(event);
        let face = |&card: &CardId| if let Card::Known(face) = before.cards[card as usize] { Some(face) } else { None };
        let (faces, size) = (cards.iter().filter_map(face).collect(), cards.len());
        let (&Event::Riffle { pile, .. }, true) = (event, size <= MOST_CARDS) else { return Err(Obstacle::Beyond) };
        if run.names_any(&cards, self.runner.flow) && needs_to_follow_names(self.runner.program) {
            return Err(Obstacle::Beyond);
        }
        let (first, sides) = (run.sides.len(), cards.iter().map(|&card| run.sides[card as usize].clone()));
        let sides = self.runner.algebra.riffle(Riffle { size, upper }, faces, &sides.collect::<Vec<_>>());
        run.sides.extend(sides.ok_or(Obstacle::Beyond)?);
        run.machine.piles[pile as usize] = (first as CardId..(first + size) as CardId).collect();
        self.extents.note(run.machine.pc, size as u64);
        run.machine.advance();
        self.history.push(Decided::Riffle(size));
        self.starts.push(chance);
        self.go_on_from(run, start)?;
        let key = self.key(&branch.run, &before, self.runner.algebra.interest)?;
        self.riffled.insert(key, start);
        Ok(())
    }

    fn end(&mut self, branch: &Branch, fate: Fate) -> Result<(), Obstacle> {
        self.runner.allowance.spend(64 + self.runner.algebra.take_work())?;
        if fate == Fate::Fails && self.failure.is_none() {
            self.failure = Some(self.decisions().ok_or(Obstacle::Beyond)?);
        }
        // With no odds to find, one failing run is the whole answer.
        if self.failure.is_some() && repeats_freely(self.runner.program) {
            return Err(Obstacle::Beyond);
        }
        let lists = self.runner.algebra.as_node(&branch.lists).ok_or(Obstacle::Beyond)?;
        let Situation { real, facts, .. } = self.runner.algebra.now;
        self.endings.push(Ending { fate, start: branch.start, real, facts, one_in: branch.one_in.clone(), lists });
        Ok(())
    }

    /// One of the real runs that the present one stands for.
    fn decisions(&mut self) -> Option<FailingRun> {
        let algebra = &mut self.runner.algebra;
        let ones = algebra.possible().map(|possible| algebra.diagrams.way_to_true(possible))?;
        let answer = |decided: &Decided| match *decided {
            Decided::Answer(ref answer) => answer.clone(),
            Decided::Riffle(size) => {
                Answer::Riffle((CUT_BITS..).take(size).map(|level| ones.contains(&level)).collect())
            }
            Decided::Item(ref list, index) => {
                let is_present =
                    |truth| algebra.as_node(truth).is_some_and(|it| algebra.diagrams.leaf_at(it, &ones) == TRUE);
                Answer::Choose(
                    list.items[..index].iter().map(|item| &item.is_present).map(is_present).map(u64::from).sum(),
                )
            }
        };
        Some(self.history.iter().map(answer).map(Decision::Answer).collect())
    }
}

/// A name keeps the card as it was before the riffle. That is right for its face, but it lies nowhere and never turns.
fn needs_to_follow_names(program: &Program) -> bool {
    let moves_by_name = |op: &Op| match op {
        Op::Put { cards, .. } | Op::Turn { cards, .. } => matches!(**cards, Selection::Card(_)),
        _ => false,
    };
    let reads_turned_cards = program.may(Effects::READS_SIDE) && program.may(Effects::TURNS | Effects::LAYS);
    program.find(moves_by_name).is_some() || reads_turned_cards && !InterleavingBreakage::TrustsAnOldName.is_on()
}
