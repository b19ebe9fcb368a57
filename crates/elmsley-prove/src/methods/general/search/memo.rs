//! Merging and forgetting.
//!
//! When a fork has been searched to the end, it is known exactly which sites any run from it read. The fork is
//! remembered under those alone, so every later world that agrees on them shares its result.

use rustc_hash::FxHashMap;

use super::keys::Keys;
use super::world::World;
use crate::methods::general::cards::Knowledge;
use crate::methods::general::flow::Flow;
use crate::methods::general::odds::NodeId;
use crate::sabotage::Fault;

#[derive(Default)]
pub(super) struct Memo {
    pub keys: Keys,
    shapes: FxHashMap<Box<[u8]>, u32>,
    /// For each shape, its masks and their numbers.
    masks: Vec<Vec<(u32, Box<[u8]>)>>,
    mask_count: u32,
    results: FxHashMap<Box<[u8]>, NodeId>,
    payoffs: FxHashMap<usize, Payoff>,
    bytes: usize,
}

#[derive(Default)]
struct Payoff {
    stored: usize,
    hits: usize,
    branches: u64,
    /// Forks still to be passed over before the next trial.
    resting: usize,
}

/// The descriptions that a lookup wrote in vain. The fork is mostly stored under one of them.
#[derive(Default)]
pub(super) struct Misses {
    text: Vec<u8>,
    /// Each mask's number, and where its description lies.
    parts: Vec<(u32, std::ops::Range<usize>)>,
}

impl Misses {
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.parts[..])
    }
}

pub(super) enum Lookup {
    Found(NodeId),
    /// Search it, then [`Memo::store`] it under this shape.
    New(u32),
    NotWorthKeeping,
}

impl Memo {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// A hit counts as reading what the remembered search read.
    pub fn look_up(&mut self, world: &World, flow: &Flow, knowledge: &mut Knowledge, misses: &mut Misses) -> Lookup {
        misses.text.clear();
        misses.parts.clear();
        let payoff = self.payoffs.entry(world.pc).or_default();
        if payoff.resting > 0 {
            payoff.resting -= 1;
            return Lookup::NotWorthKeeping;
        }
        self.keys.begin(&[]);
        self.keys.write_shape(world, flow, knowledge);
        let Some(&shape) = self.shapes.get(&self.keys.text[..]) else {
            self.bytes += self.keys.text.len() + 96;
            self.shapes.insert(self.keys.text.as_slice().into(), self.masks.len() as u32);
            self.masks.push(Vec::new());
            return Lookup::New(self.masks.len() as u32 - 1);
        };
        self.keys.list_sites(world, flow, knowledge);
        for (number, mask) in &self.masks[shape as usize] {
            self.keys.begin(&[*number]);
            self.keys.write_description(world, mask.iter().copied(), knowledge);
            if let Some(&node) = self.results.get(&self.keys.text[..]) {
                for (&site, &aspects) in self.keys.sites.iter().zip(mask).filter(|&(_, &aspects)| aspects != 0) {
                    knowledge.read(site, if Fault::ForgetsWhatAHitRead.is_on() { 0 } else { aspects });
                }
                payoff.hits += 1;
                return Lookup::Found(node);
            }
            // The search from here may forbid a renaming. If it splits a class instead, it starts again.
            if !knowledge.tables.is_symbolic {
                misses.parts.push((*number, misses.text.len()..misses.text.len() + self.keys.text.len()));
                misses.text.extend(&self.keys.text);
            }
        }
        Lookup::New(shape)
    }

    /// `knowledge` has the record of what the search from `world` read, and `branches` is how many it took.
    pub fn store(
        &mut self,
        (world, misses): (&World, &Misses),
        flow: &Flow,
        shape: u32,
        knowledge: &mut Knowledge,
        node: NodeId,
        branches: u64,
    ) {
        let caps = knowledge.caps;
        self.keys.list_sites(world, flow, knowledge);
        let read = |&site: &u32| knowledge.aspects_read(&world.layout, site);
        let index = self.mask_covering(shape, self.keys.sites.iter().map(read).collect(), caps.most_masks);
        let (number, mask) = &self.masks[shape as usize][index];
        let text = match misses.parts.iter().find(|(missed, _)| missed == number) {
            Some((_, part)) => &misses.text[part.clone()],
            None => {
                self.keys.begin(&[*number]);
                self.keys.write_description(world, mask.iter().copied(), knowledge);
                &self.keys.text
            }
        };
        self.bytes += text.len() + 64;
        self.results.insert(text.into(), node);

        let payoff = self.payoffs.entry(world.pc).or_default();
        payoff.stored += 1;
        payoff.branches += branches;
        if payoff.stored >= caps.memo_trial {
            let is_waste = payoff.hits * caps.forks_per_hit < payoff.stored
                && payoff.branches < (caps.cheap_fork * payoff.stored) as u64;
            *payoff =
                Payoff { resting: if is_waste { caps.memo_rest * caps.memo_trial } else { 0 }, ..Payoff::default() };
        }
    }

    /// Reading more than was needed is always safe.
    fn mask_covering(&mut self, shape: u32, mut mask: Box<[u8]>, most_masks: usize) -> usize {
        let masks = &mut self.masks[shape as usize];
        if let Some(index) = masks.iter().position(|(_, known)| *known == mask) {
            return index;
        }
        if masks.len() == most_masks {
            let covers = |known: &[u8]| known.iter().zip(&mask).all(|(known, needed)| known & needed == *needed);
            if let Some(index) = masks.iter().position(|(_, known)| covers(known)) {
                return index;
            }
            for (_, widest) in masks.drain(most_masks - 1..) {
                mask.iter_mut().zip(widest).for_each(|(needed, known)| *needed |= known);
            }
        }
        self.bytes += mask.len() + 48;
        self.mask_count += 1;
        masks.push((self.mask_count, mask));
        masks.len() - 1
    }
}
