//! The forks that are being searched, and going down and up between them.

use elmsley_lang::machine::{Block, Choices, LoopWatch};
use elmsley_lang::program::{PileId, Value};
use rustc_hash::FxHashSet;

use super::memo::{Lookup, Misses};
use super::stretch::Reached;
use super::twins::TwinBranches;
use super::world::World;
use super::{Interruption, IsEnough, Search};
use crate::methods::general::cards::{Names, Reads, Split, TableId, TrailStep};
use crate::methods::general::odds::{Edge, Law, NodeId, OPEN};
use crate::sabotage::Fault;

pub(super) enum Fork {
    /// With the question whose answers the options are kept as, if they are to be labels.
    Choose(Choices, Option<TableId>),
    /// A look, before its split has been planned.
    Look(Names),
    Split(Box<Split>, Names),
    /// The cut of a riffle.
    Cut(PileId, Names),
    /// A riffle in which only the card at this index stands out, so that all that matters is where it goes.
    Carry(PileId, usize),
    /// One branch, so that the state is remembered.
    Merge,
    Again {
        exit: usize,
    },
    Probe {
        resume: usize,
    },
}

struct Frame {
    fork: Fork,
    law: Law,
    next_branch: u64,
    /// The shape under which to remember it.
    shape: Option<u32>,
    path_key: Option<Box<[u8]>>,
    trail_length: usize,
    work_before: u64,
    /// What was reported between the fork before and this one.
    reports: Vec<(u32, Value)>,
    bytes: usize,
}

/// What a frame needs that is worth keeping for the next frame at its depth.
#[derive(Default)]
struct Storage {
    world: World,
    edges: Vec<Edge>,
    outer_reads: Reads,
    twins: TwinBranches,
    misses: Misses,
}

#[derive(Default)]
pub(super) struct Stack {
    frames: Vec<Frame>,
    storage: Vec<Storage>,
    on_path: FxHashSet<Box<[u8]>>,
    /// What has been reported since the last fork.
    pub reports: Vec<(u32, Value)>,
    /// The branch that has just been taken is not for this search.
    is_in_another_share: bool,
    bytes: usize,
}

impl Stack {
    /// In how many ways the choices that come before any other fork can be made.
    pub fn opening_paths(&self) -> u64 {
        let choices = self.frames.iter().take_while(|frame| matches!(frame.fork, Fork::Choose(..)));
        choices.map(|frame| frame.law.branches()).fold(1, u64::saturating_mul)
    }

    /// How many times the work so far the search would take if nothing merged. It is 1 once any choice has been changed.
    pub fn untried_choices(&self) -> f64 {
        let mut choices = self.frames.iter().filter(|frame| matches!(frame.fork, Fork::Choose(..)));
        let untried = |so_far, frame: &Frame| (frame.next_branch <= 1).then(|| so_far * frame.law.branches() as f64);
        choices.try_fold(1.0, untried).unwrap_or(1.0)
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    pub fn has_just_merged(&self) -> bool {
        self.frames.last().is_some_and(|frame| matches!(frame.fork, Fork::Merge))
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Search<'_> {
    /// Searches everything that follows the machine's state, which stands at `first` if that is given.
    /// After a pause, it goes on where it left off.
    pub(super) fn search_from(&mut self, first: Option<Fork>, is_enough: IsEnough) -> Result<NodeId, Interruption> {
        self.search_by(Self::stretch, first, is_enough)
    }

    /// The same, with another way to run a branch as far as its end or its next fork.
    pub(super) fn search_by(
        &mut self,
        mut stretch: impl FnMut(&mut Self) -> Result<Reached, Interruption>,
        mut first: Option<Fork>,
        is_enough: IsEnough,
    ) -> Result<NodeId, Interruption> {
        loop {
            let reached = match first.take() {
                Some(fork) => Reached::Fork(fork),
                None if !std::mem::take(&mut self.stack.is_in_another_share) => stretch(self)?,
                None => Reached::End(OPEN),
            };
            let mut result = match reached {
                Reached::End(node) => Some(if self.share.counts_here() { node } else { OPEN }),
                Reached::Fork(fork) => self.open(fork),
            };
            while let Some(mut node) = result {
                while let Some((report, value)) = self.stack.reports.pop() {
                    node = self.graph.report(report, value, node);
                }
                let depth = self.stack.frames.len();
                let Some(frame) = self.stack.frames.last_mut() else { return Ok(node) };
                let Storage { world, edges, twins, .. } = &mut self.stack.storage[depth - 1];
                frame.law.add_edge(edges, frame.next_branch - 1, node);
                twins.share_result(
                    frame.next_branch - 1,
                    node,
                    world,
                    self.flow,
                    &mut self.memo.keys,
                    &mut self.knowledge,
                );
                while let Some(node) = twins.result(frame.next_branch) {
                    frame.law.add_edge(edges, frame.next_branch, node);
                    frame.next_branch += 1;
                }
                result = if frame.next_branch == frame.law.branches() { self.close() } else { None };
            }
            self.stack.is_in_another_share = !self.next_branch();
            self.did_work(1)?;
            if is_enough(&self.findings, self.work) {
                return Err(Interruption::Enough);
            }
            if self.work >= self.try_symbolic_at {
                return Err(Interruption::TrySymbolic);
            }
        }
    }

    /// Starts on a fork, unless its result is known.
    fn open(&mut self, fork: Fork) -> Option<NodeId> {
        let (depth, pc) = (self.stack.frames.len(), self.machine.pc);
        if depth == self.stack.storage.len() {
            self.stack.storage.push(Storage::default());
        }
        let Storage { world, edges, outer_reads, twins, misses } = &mut self.stack.storage[depth];
        world.capture(&self.machine, self.knowledge.layout(), self.flow.live(pc));
        world.share = self.share;
        // A look at the head of a `repeat any` only queues states, so its result is not that of going on from one.
        let is_resumed = matches!(fork, Fork::Again { .. }) && !Fault::TakesQueuedForSearched.is_on();
        let lookup = (!is_resumed).then(|| self.memo.look_up(world, self.flow, &mut self.knowledge, misses));
        let shape = match lookup.unwrap_or(Lookup::NotWorthKeeping) {
            Lookup::Found(node) => {
                self.findings.merges += 1;
                return Some(node);
            }
            Lookup::New(shape) => Some(shape),
            Lookup::NotWorthKeeping => None,
        };
        let mut path_key = None;
        if depth >= self.caps.depth_of_suspicion && self.flow.in_while[pc] {
            self.memo.keys.write_in_full(world, self.flow, &mut self.knowledge);
            let key: Box<[u8]> = self.memo.keys.text.as_slice().into();
            if depth >= self.caps.deepest_run || self.stack.bytes as u64 > self.budget.memory_bytes() / 4 {
                self.findings.given_up = Some((pc, depth));
            } else if self.stack.on_path.insert(key.clone()) {
                path_key = Some(key);
            } else {
                self.findings.endless = Some(pc);
            }
            if path_key.is_none() {
                self.knowledge.read_everything();
                return Some(OPEN);
            }
        }
        let fork = match fork {
            Fork::Look(names) => Fork::Split(Box::new(self.knowledge.plan_split(&names)), names),
            planned => planned,
        };
        let law = match &fork {
            Fork::Choose(choices, _) => Law::Uniform(choices.count),
            Fork::Split(split, _) => split.law.clone(),
            Fork::Cut(pile, _) => Law::Binomial(self.machine.piles[*pile as usize].len()),
            &Fork::Carry(pile, from) => Law::Carried { from, size: self.machine.piles[pile as usize].len() },
            Fork::Merge => Law::Uniform(1),
            _ => Law::Uniform(2),
        };
        edges.clear();
        twins.begin(if let Fork::Split(split, _) = &fork { Some(split) } else { None }, &mut self.knowledge);
        self.knowledge.open_reads(outer_reads);
        let (bytes, reports) = (world.bytes() + misses.bytes(), std::mem::take(&mut self.stack.reports));
        self.stack.bytes += bytes;
        let (trail_length, work_before) = (self.knowledge.trail.len(), self.work);
        self.stack.frames.push(Frame {
            fork,
            law,
            next_branch: 0,
            shape,
            path_key,
            trail_length,
            work_before,
            reports,
            bytes,
        });
        None
    }

    /// Takes the innermost fork's next branch. False if that is left to another share.
    fn next_branch(&mut self) -> bool {
        let Some(mut frame) = self.stack.frames.pop() else { return false };
        let (branch, world) = (frame.next_branch, &self.stack.storage[self.stack.frames.len()].world);
        if branch > 0 {
            world.restore(&mut self.machine, &mut self.knowledge, self.flow.live(world.pc));
            self.knowledge.trail.truncate(frame.trail_length);
        }
        self.findings.branches[world.pc] += 1;
        self.share = world.share;
        let mut is_ours = true;
        self.loops = LoopWatch::default();
        match frame.fork {
            Fork::Choose(choices, labels) => {
                let share = world.share.after(branch, choices.count, self.caps.paths_per_share as u64);
                (self.share, is_ours) = (share.unwrap_or_default(), share.is_some());
                self.knowledge.trail.push(TrailStep::Choose(branch));
                let chosen = self.program.ops[self.machine.pc].result();
                self.machine.choose(choices, branch);
                if let Some((table, to)) = labels.zip(chosen) {
                    self.machine.registers[to.index()] = self.knowledge.label(table, self.machine.get(to).clone());
                }
            }
            Fork::Split(ref split, ref names) => self.knowledge.take_branch(split, branch, names.clone()),
            Fork::Cut(pile, ref names) => {
                let whole = Block { pile, range: 0..self.machine.piles[pile as usize].len() };
                self.mix(whole, Some(branch as usize), names.clone());
            }
            Fork::Carry(pile, from) => {
                let mut cards = std::mem::take(&mut self.machine.piles[pile as usize]).into();
                self.knowledge.carry(&mut cards, from, branch as usize);
                self.machine.fill(pile, cards.into_iter());
            }
            // Leaving comes first, so that a counterexample has as few repeats as can be.
            Fork::Again { exit } => {
                self.knowledge.trail.push(TrailStep::Again(branch == 1));
                if branch == 0 { self.machine.jump(exit) } else { self.machine.advance() }
            }
            Fork::Merge => {}
            Fork::Probe { resume } if branch == 1 => self.machine.jump(resume),
            Fork::Probe { .. } | Fork::Look(_) => self.machine.advance(),
        }
        frame.next_branch += 1;
        self.stack.frames.push(frame);
        is_ours
    }

    /// Finishes the innermost fork, and gives its node.
    fn close(&mut self) -> Option<NodeId> {
        let frame = self.stack.frames.pop()?;
        let Storage { world, edges, outer_reads, misses, .. } = &mut self.stack.storage[self.stack.frames.len()];
        let node = self.graph.fork(&frame.law, edges);
        if let Some(shape) = frame.shape {
            self.memo.store(
                (world, misses),
                self.flow,
                shape,
                &mut self.knowledge,
                node,
                self.work - frame.work_before,
            );
        }
        self.knowledge.close_reads(outer_reads);
        if let Some(key) = frame.path_key {
            self.stack.on_path.remove(&key);
        }
        self.stack.bytes -= frame.bytes;
        self.stack.reports = frame.reports;
        Some(node)
    }
}
