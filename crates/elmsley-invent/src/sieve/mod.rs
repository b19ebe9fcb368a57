//! Follows the runs of a partial filling, so that it is ruled out as soon as one fails, and so that partial fillings
//! whose runs have come to the same states are searched once.

mod follow;
mod graph;

use std::sync::Arc;

use elmsley_core::budget::Stop;
use elmsley_core::source::Diagnostic;
use elmsley_lang::checked::Effects;
use follow::{Follower, Prospects, Weights};
use graph::{Graph, Next, Setback};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use crate::marked::Marked;
use crate::problem::Problem;
use crate::sabotage::Breakage;
use crate::space::Filling;

type NodeId = u32;

/// All that the solutions below a partial filling depend on.
#[derive(PartialEq, Eq, Hash)]
struct Node {
    slot: usize,
    prospects: Prospects,
    /// The decisions that a waiting run may yet read.
    remembered: Vec<u32>,
    /// For the best odds: those of each waiting run, of working and of failing, each as its two terms.
    odds: Vec<(BigInt, BigInt)>,
}

#[derive(Default)]
struct Nodes {
    all: Vec<Arc<Node>>,
    ids: FxHashMap<Arc<Node>, NodeId>,
    children: FxHashMap<(NodeId, u32), Option<NodeId>>,
    /// How many solutions lie below each, with so many more optional steps.
    counts: FxHashMap<(NodeId, usize), BigUint>,
    bytes: usize,
}

/// A partial filling, by the slot that is next and the option that led there. It has no node if it is ruled out.
#[derive(Clone, Copy)]
struct Reached {
    slot: usize,
    option: u32,
    node: Option<NodeId>,
}

pub(crate) struct Sieve<'p> {
    problem: &'p Problem<'p>,
    marked: &'p Marked,
    graph: Graph<'p>,
    nodes: Nodes,
    path: Vec<Reached>,
    is_sampling: bool,
    /// It rules nothing out from now on.
    pub has_given_up: bool,
    /// Goes up whenever the nodes are forgotten.
    pub generation: u64,
    /// How many partial fillings have led to a new node, and how many to one that was there.
    fresh: u64,
    merged: u64,
}

impl<'p> Sieve<'p> {
    /// `None` where it cannot help.
    pub fn new(problem: &'p Problem<'p>) -> Option<Self> {
        let marked = problem.marked.as_ref()?;
        let has_no_weights =
            marked.program.may(Effects::REPEATS_FREELY) || problem.outline.tree.determination().is_some();
        let is_few = problem.space.total() < problem.budget.caps().invent.fewest_sifted.into();
        if is_few || problem.has_orders() || marked.has_hole_in_inverse() || problem.wanted.best && has_no_weights {
            return None;
        }
        let (graph, (nodes, path, is_sampling, has_given_up)) =
            (Graph::new(marked, problem.budget), Default::default());
        Some(Sieve {
            problem,
            marked,
            graph,
            nodes,
            path,
            is_sampling,
            has_given_up,
            generation: 0,
            fresh: 0,
            merged: 0,
        })
    }

    /// Whether a whole filling that it lets through holds.
    pub fn is_exact(&self) -> bool {
        self.marked.is_whole_test
            && (!self.is_sampling || self.marked.switches.is_on(Breakage::TrustsASample))
            && !self.has_given_up
    }

    /// Whether it gains more from what it remembers than it would from sharing the work.
    pub fn merges_much(&self) -> bool {
        self.is_exact() && self.merged > 2 * self.fresh
    }

    pub fn work(&self) -> u64 {
        self.graph.work
    }

    /// The first mistake that a run has met, and whether any has failed.
    pub fn setbacks(&self) -> (Option<Diagnostic>, bool) {
        (self.graph.mistake.clone(), self.graph.has_seen_failure)
    }

    pub fn go_back_to(&mut self, depth: usize) {
        self.path.truncate(depth);
    }

    /// Takes an option, which `filling` already has, and comes to `slot`. The first call comes to the start.
    /// False if that is ruled out.
    pub fn enter(&mut self, slot: usize, option: u32, filling: &Filling) -> Result<bool, Stop> {
        let mut depth = self.path.len();
        self.path.push(Reached { slot, option, node: None });
        if self.bytes() > self.most_bytes() {
            depth = self.forget();
        }
        while depth < self.path.len() && !self.has_given_up {
            match self.node_at(depth, filling) {
                Ok(node) => {
                    self.path[depth].node = node;
                    depth += 1;
                    continue;
                }
                Err(Setback::Stopped(stop)) => return Err(stop),
                Err(Setback::Refined) => {}
                Err(Setback::TooMany) if !self.problem.wanted.best => self.is_sampling = true,
                Err(Setback::TooMany | Setback::Useless) => self.has_given_up = true,
            }
            depth = self.forget();
        }
        Ok(self.has_given_up || self.here().is_some())
    }

    fn here(&self) -> Option<NodeId> {
        self.path.last()?.node.filter(|_| !self.has_given_up)
    }

    /// The most that the odds of any filling from here can be, if they are kept.
    pub fn best_odds(&self) -> Option<BigRational> {
        let Weights { waiting, worked, failed } = weights(&self.nodes.all[self.here()? as usize].odds)?;
        let hopeful = waiting.into_iter().sum::<BigRational>() + worked;
        Some(&hopeful / (failed + &hopeful))
    }

    pub fn recall(&self, optional_steps: usize) -> Option<&BigUint> {
        self.nodes.counts.get(&(self.here()?, optional_steps))
    }

    pub fn remember(&mut self, optional_steps: usize, count: BigUint) {
        self.nodes.counts.extend(self.here().map(|node| ((node, optional_steps), count)));
    }

    pub fn forget_counts(&mut self) {
        self.nodes.counts.clear();
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + self.nodes.bytes + 32 * self.nodes.children.len() + 96 * self.nodes.counts.len()
    }

    fn most_bytes(&self) -> usize {
        let budget = self.problem.budget;
        let share = usize::try_from(budget.memory_bytes() / 3).unwrap_or(usize::MAX);
        let usual = budget.caps().invent.remembered_bytes;
        if self.merges_much() {
            share.min(usual.saturating_mul(64))
        } else {
            share.min(usual) / elmsley_core::parallel::cores()
        }
    }

    /// Gives the depth from which the path must be worked out again.
    fn forget(&mut self) -> usize {
        self.graph.forget();
        self.nodes = Nodes::default();
        self.generation += 1;
        0
    }

    fn node_at(&mut self, depth: usize, filling: &Filling) -> Result<Option<NodeId>, Setback> {
        let Reached { slot, option, .. } = self.path[depth];
        let Some(above) = depth.checked_sub(1) else {
            let (start, odds) =
                (self.graph.start()?, Weights { waiting: vec![BigRational::one()], ..Weights::default() });
            return self.follow(
                &[start],
                Prospects::default(),
                self.problem.wanted.best.then_some(odds),
                &filling[..slot],
            );
        };
        let Some(parent) = self.path[above].node else { return Ok(None) };
        if let Some(&known) = self.nodes.children.get(&(parent, option)) {
            return Ok(known);
        }
        let Node { prospects, odds, .. } = &*self.nodes.all[parent as usize].clone();
        let starts = Vec::from_iter(prospects.waiting.iter().copied().map(Next::State));
        let before = Prospects { waiting: Vec::new(), compared: prospects.compared.clone(), ..*prospects };
        let child = self.follow(&starts, before, weights(odds), &filling[..slot])?;
        self.nodes.children.insert((parent, option), child);
        Ok(child)
    }

    fn follow(
        &mut self,
        starts: &[Next],
        prospects: Prospects,
        weights: Option<Weights>,
        decided: &Filling,
    ) -> Result<Option<NodeId>, Setback> {
        let (space, caps) = (&self.problem.space, &self.problem.budget.caps().invent);
        let most_states = caps.most_followed_states;
        let mut follower = Follower { graph: &mut self.graph, space, decided, most_states, prospects };
        let may_loop =
            self.marked.program.may(Effects::LOOPS_WHILE) && !self.marked.switches.is_on(Breakage::TakesEveryLoopToEnd);
        let mut odds = Vec::new();
        let survives = match weights {
            Some(before) => follower.weighed(starts, before)?.is_some_and(|after| {
                odds.extend(after.waiting.into_iter().chain([after.worked, after.failed]).map(BigRational::into_raw));
                odds.iter().any(|(share, _)| !share.is_zero())
            }),
            None if self.is_sampling => follower.some(starts, caps.sampled_runs)?,
            None => {
                follower.all(starts, may_loop)?
                    && (follower.prospects.has_worked || !follower.prospects.waiting.is_empty())
            }
        };
        let prospects = follower.prospects;
        self.graph.work += (starts.len() * if odds.is_empty() { 1 } else { 16 }) as u64 / 16;
        if !survives {
            return Ok(None);
        }
        let earliest = prospects.waiting.iter().map(|&state| self.marked.flow.stage(self.graph.pc(state))).min();
        let is_needed = |mark| earliest.is_some_and(|pc| self.marked.is_read_from(mark, pc));
        let needed = space.slots.iter().zip(decided).filter(|(slot, _)| is_needed(slot.mark));
        let remembered = needed.map(|(_, &option)| option).collect();
        Ok(Some(self.intern(Node { slot: decided.len(), prospects, remembered, odds })))
    }

    fn intern(&mut self, node: Node) -> NodeId {
        if let Some(&known) = self.nodes.ids.get(&node) {
            self.merged += 1;
            return known;
        }
        let numbers = node.prospects.waiting.len() + 2 * node.prospects.compared.len() + node.remembered.len();
        self.nodes.bytes += 2 * size_of::<Node>() + 4 * numbers + 128 * node.odds.len();
        self.fresh += 1;
        let (node, id) = (Arc::new(node), self.nodes.all.len() as NodeId);
        self.nodes.ids.insert(node.clone(), id);
        self.nodes.all.push(node);
        id
    }
}

fn weights(odds: &[(BigInt, BigInt)]) -> Option<Weights> {
    let mut waiting = Vec::from_iter(odds.iter().cloned().map(|(part, whole)| BigRational::new_raw(part, whole)));
    let (failed, worked) = (waiting.pop()?, waiting.pop()?);
    Some(Weights { waiting, worked, failed })
}
