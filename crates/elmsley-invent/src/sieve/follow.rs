//! Takes a set of runs as far as they can go with the decisions that have been made.

use elmsley_core::random::Random;
use elmsley_lang::play::Question as Fork;
use num_rational::BigRational;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::graph::{Graph, Id, Next, Setback, Waits};
use crate::space::{Filling, Space};

const LONGEST_SAMPLED_RUN: usize = 4000;

/// Where the runs have got to. Two partial fillings with the same prospects have the same solutions.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Prospects {
    /// In order. Each waits for a decision.
    pub waiting: Vec<Id>,
    pub has_worked: bool,
    /// In order: each thing that has been seen, with its secret.
    pub compared: Vec<(u32, u32)>,
}

/// The odds of each run that is waiting, and of those that have worked and failed.
#[derive(Clone, Default)]
pub(super) struct Weights {
    pub waiting: Vec<BigRational>,
    pub worked: BigRational,
    pub failed: BigRational,
}

pub(super) struct Follower<'f, 'm> {
    pub graph: &'f mut Graph<'m>,
    pub space: &'f Space,
    /// The slots that have been decided.
    pub decided: &'f Filling,
    pub most_states: usize,
    pub prospects: Prospects,
}

/// The states that were come to, in order, and for each what follows it. Nothing follows one that waits.
#[derive(Default)]
struct Reached {
    index: FxHashMap<Id, usize>,
    following: Vec<Vec<(Next, u64)>>,
}

impl Reached {
    fn links(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let index = |next: Next| if let Next::State(state) = next { Some(self.index[&state]) } else { None };
        self.following.iter().enumerate().flat_map(move |(from, all)| all.iter().map(move |to| (from, index(to.0))))
    }

    /// With finitely many states, that is the same as ending with probability 1.
    fn can_always_get_out(&self) -> bool {
        let mut sources = vec![Vec::new(); self.following.len()];
        let mut open = Vec::from_iter((0..sources.len()).filter(|&state| self.following[state].is_empty()));
        self.links().for_each(|(from, to)| to.map_or(&mut open, |to| &mut sources[to]).push(from));
        let mut gets_out = vec![false; sources.len()];
        while let Some(state) = open.pop() {
            gets_out[state] = true;
            open.append(&mut sources[state]);
        }
        !gets_out.contains(&false)
    }
}

impl Follower<'_, '_> {
    /// Follows every run. False if one fails.
    pub fn all(&mut self, starts: &[Next], may_loop: bool) -> Result<bool, Setback> {
        let reached = self.reach(starts, may_loop, false)?;
        Ok(reached.is_some_and(|reached| !may_loop || reached.can_always_get_out()) && self.tidy())
    }

    /// Follows every run with its odds. `None` if one leaves the trick without any.
    pub fn weighed(&mut self, starts: &[Next], mut before: Weights) -> Result<Option<Weights>, Setback> {
        let Some(reached) = self.reach(starts, true, true)? else { return Ok(None) };
        let (mut odds, mut awaited) = (vec![BigRational::zero(); reached.index.len()], vec![0; reached.index.len()]);
        let first = std::mem::take(&mut before.waiting);
        let mut add = |odds: &mut [BigRational], next: Next, weight: BigRational| match next {
            Next::State(state) => odds[reached.index[&state]] += weight,
            Next::Works => before.worked += weight,
            Next::Fails => before.failed += weight,
            _ => {}
        };
        starts.iter().zip(first).for_each(|(&start, weight)| add(&mut odds, start, weight));
        reached.links().filter_map(|link| link.1).for_each(|to| awaited[to] += 1);
        let mut ready = Vec::from_iter((0..odds.len()).filter(|&state| awaited[state] == 0));
        while let Some(from) = ready.pop() {
            let (outcomes, whole) = (&reached.following[from], odds[from].clone());
            let total: u64 = outcomes.iter().map(|outcome| outcome.1).sum();
            for &(next, weight) in outcomes {
                let share = || &whole * BigRational::new_raw(weight.into(), total.into());
                add(&mut odds, next, if weight == total { whole.clone() } else { share() });
                if let Next::State(state) = next {
                    let to = reached.index[&state];
                    awaited[to] -= 1;
                    ready.extend((awaited[to] == 0).then_some(to));
                }
            }
        }
        // The odds of a loop that ends by chance are for the prover.
        if awaited.iter().any(|&links| links > 0) {
            return Err(Setback::TooMany);
        }
        self.tidy();
        before.waiting = self.prospects.waiting.iter().map(|state| odds[reached.index[state]].clone()).collect();
        Ok(Some(before))
    }

    /// Follows about so many runs at random. False if one fails.
    pub fn some(&mut self, starts: &[Next], runs: usize) -> Result<bool, Setback> {
        for (seed, &start) in (0..).zip(starts.iter().cycle().take(runs.max(starts.len()))) {
            let (mut next, mut random) = (start, None);
            for _ in 0..LONGEST_SAMPLED_RUN {
                let state = match next {
                    Next::State(state) => state,
                    Next::Fails | Next::Spoils => return Ok(false),
                    _ => break,
                };
                let option = match self.graph.waits(state) {
                    Waits::Fork(fork) => {
                        let random = random.get_or_insert_with(|| Random::new(seed));
                        match fork {
                            Fork::Choose { options } => random.below(options),
                            Fork::Again => random.below(4).min(1),
                            _ => random.below(u64::MAX),
                        }
                    }
                    _ if let Some(option) = self.only_option(state) => option,
                    _ => break,
                };
                next = self.graph.edge(state, option)?;
            }
        }
        Ok(self.tidy())
    }

    /// For a state that is no fork. It has none if it must wait, and it is then noted.
    fn only_option(&mut self, state: Id) -> Option<u64> {
        let option = match self.graph.waits(state) {
            Waits::Hole(mark) => self.decided.get(self.space.slot_of(mark)).map(|&option| option.into()),
            Waits::Compared(seen, secret) => {
                self.prospects.compared.push((seen, secret));
                Some(0)
            }
            Waits::Fork(_) => None,
        };
        self.prospects.waiting.extend(option.is_none().then_some(state));
        option
    }

    fn reach(&mut self, starts: &[Next], keeps_links: bool, may_fail: bool) -> Result<Option<Reached>, Setback> {
        let (mut reached, mut open) = (Reached::default(), starts.to_vec());
        while let Some(next) = open.pop() {
            let state = match next {
                Next::State(state) => state,
                Next::Fails if !may_fail => return Ok(None),
                Next::Spoils => return Ok(None),
                Next::Unknown => return Err(Setback::TooMany),
                Next::Works | Next::Fails | Next::Dropped => {
                    self.prospects.has_worked |= next == Next::Works;
                    continue;
                }
            };
            let count = reached.index.len();
            if *reached.index.entry(state).or_insert(count) < count {
                continue;
            }
            if count >= self.most_states {
                return Err(Setback::TooMany);
            }
            let (many, one);
            let following: &[(Next, u64)] = if let Waits::Fork(_) = self.graph.waits(state) {
                many = self.graph.outcomes(state)?;
                &many
            } else {
                one =
                    self.only_option(state).map(|option| self.graph.edge(state, option)).transpose()?.map(|it| (it, 1));
                one.as_slice()
            };
            open.extend(following.iter().map(|outcome| outcome.0));
            reached.following.extend(keeps_links.then(|| following.to_vec()));
        }
        Ok(Some(reached))
    }

    /// False if one thing has been seen with two secrets.
    fn tidy(&mut self) -> bool {
        let Prospects { waiting, compared, .. } = &mut self.prospects;
        waiting.sort_unstable();
        waiting.dedup();
        compared.sort_unstable();
        compared.dedup();
        let is_determined = compared.windows(2).all(|pair| pair[0].0 != pair[1].0);
        self.graph.has_seen_failure |= !is_determined;
        if waiting.is_empty() {
            compared.clear();
        }
        is_determined
    }
}
