//! One depth-first search over the answers to the program's looks.

use std::ops::ControlFlow;
use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_core::cards::Face;
use elmsley_core::random::Random;
use num_bigint::BigUint;

use super::advance::{Advancer, Progress, Runs, Setback};
use super::compared::too_many_secrets;
use super::count::orders_within;
use super::layout::Layout;
use super::matching::Matching;
use crate::runs::{FACE, Knowledge, Look};
use crate::sabotage::Breakage;

const STEPS_BETWEEN_CHECKS: u64 = 64;
/// What is ruled out deeper than this, or is harder than this to count, is left out of the count at a limit.
const DEEPEST_COUNTED: usize = 64;
const MOST_TALLIES: usize = 200;

pub(super) enum Found {
    /// Every run has ended, and will do the same on any order that agrees with what is known now.
    Orders {
        is_partial: bool,
    },
    Nothing,
    NotYet,
}

/// A place, and the answers that it may give to one question.
struct Branching {
    place: usize,
    before: Arc<[u32]>,
    answers: Vec<Arc<[u32]>>,
    tried: usize,
    progress: Progress,
    compared: usize,
}

pub(super) struct Attempt<'a> {
    layout: &'a Layout,
    budget: &'a Budget,
    pub advancer: Option<Advancer<'a>>,
    knowledge: Knowledge,
    matching: Matching,
    path: Vec<Branching>,
    /// How often an answer at each place has failed. The places that give trouble are settled first.
    failures: Vec<usize>,
    /// Without it, cards are tried in the order in which they were given.
    random: Option<Random>,
    is_weighed: bool,
    pub steps: u64,
}

impl<'a> Attempt<'a> {
    pub fn new(layout: &'a Layout, runs: Option<Runs<'a>>, seed: Option<u64>, budget: &'a Budget) -> Self {
        Attempt {
            layout,
            budget,
            advancer: runs.and_then(|runs| Advancer::new(layout, runs, budget)),
            knowledge: layout.first_knowledge(),
            matching: Matching::new(layout.faces.len()),
            path: Vec::new(),
            failures: vec![0; layout.faces.len()],
            random: seed.map(Random::new),
            is_weighed: matches!(runs, Some(Runs::Weighed(_))),
            steps: 0,
        }
    }

    /// Goes on for at most so many steps.
    pub fn search(&mut self, steps: u64) -> Result<Found, Setback> {
        for _ in 0..steps {
            if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                self.budget.check()?;
            }
            self.steps += 1;
            let progress = match self.steps {
                1 => self.start()?,
                _ if self.path.is_empty() => return Ok(Found::Nothing),
                _ => self.next_answer()?,
            };
            match progress {
                Some(progress) if !progress.waiting.is_empty() => self.branch(progress),
                Some(Progress { has_worked, is_partial, .. }) if has_worked || is_partial || self.is_weighed => {
                    return Ok(Found::Orders { is_partial });
                }
                _ => {}
            }
        }
        Ok(Found::NotYet)
    }

    fn start(&mut self) -> Result<Option<Progress>, Setback> {
        let Some(advancer) = &mut self.advancer else { return Ok(Some(Progress::unfollowed())) };
        let Some(progress) = advancer.start(&mut self.knowledge)? else { return Ok(None) };
        let pairs = advancer.about_to_compare(&progress, &mut self.knowledge)?;
        let is_hopeless = !self.is_weighed && too_many_secrets(&pairs, &self.knowledge);
        advancer.has_seen_failure |= is_hopeless;
        Ok((!is_hopeless).then_some(progress))
    }

    fn next_answer(&mut self) -> Result<Option<Progress>, Setback> {
        let (Some(branching), Some(advancer)) = (self.path.last_mut(), &mut self.advancer) else { return Ok(None) };
        let (place, answer) = (branching.place, branching.answers.get(branching.tried));
        self.knowledge.kinds[place] = answer.unwrap_or(&branching.before).clone();
        if answer.is_none() {
            self.path.pop();
            return Ok(None);
        }
        branching.tried += 1;
        if !self.layout.is_broken(Breakage::KeepsWhatWasSeenOnAnotherBranch) {
            advancer.compared.keep_first(branching.compared);
        }
        if !self.matching.repair(place, &self.knowledge.kinds) {
            return Ok(None);
        }
        let progress = advancer.resume(&branching.progress, place as u32, &mut self.knowledge)?;
        self.failures[place] += usize::from(progress.is_none());
        Ok(progress)
    }

    fn branch(&mut self, progress: Progress) {
        let mut urgency = vec![0; self.failures.len()];
        progress.waiting.iter().for_each(|run| urgency[run.look.kind as usize] += 1);
        let looks = progress.waiting.iter().rev().map(|run| run.look);
        let most_urgent = looks.max_by_key(|look| (urgency[look.kind as usize], self.failures[look.kind as usize]));
        let Some(Look { kind, question }) = most_urgent else { return };
        let (place, kinds) = (kind as usize, &self.knowledge.kinds);
        let mut answers = self.knowledge.questions.table(question).split(&kinds[place]);
        if let Some(random) = &mut self.random {
            // An answer with many cards to spare comes first more often, so that none runs out long before the end.
            let whole = self.layout.hole_of(place).map_or(0, ExactSizeIterator::len);
            let is_spare = |card: &&u32| kinds[self.matching.place_of(**card)].len() == whole;
            let mut ticket = |cards: &Vec<u32>| random.below(1 + 1000 * cards.iter().filter(is_spare).count() as u64);
            answers.sort_by_cached_key(|cards| std::cmp::Reverse(ticket(cards)));
        }
        let (before, answers) = (kinds[place].clone(), answers.into_iter().map(Arc::from).collect());
        let compared = self.advancer.as_ref().map_or(0, |advancer| advancer.compared.count());
        self.path.push(Branching { place, before, answers, tried: 0, progress, compared });
    }

    /// How many orders agree with what is known now.
    pub fn count<E>(&self, go_on: &mut dyn FnMut(usize) -> Result<(), E>) -> Result<BigUint, E> {
        let (kinds, faces) = (&self.knowledge.kinds, &self.layout.faces);
        let holes = self.layout.holes.iter();
        holes.map(|hole| orders_within(&kinds[hole.clone()], hole.start, &faces[hole.clone()], go_on)).product()
    }

    /// At least this many orders have been gone through.
    pub fn into_settled(mut self) -> BigUint {
        let mut settled = BigUint::default();
        while let Some(Branching { place, before, answers, tried, .. }) = self.path.pop() {
            for answer in
                answers.into_iter().take(tried.saturating_sub(1)).filter(|_| self.path.len() < DEEPEST_COUNTED)
            {
                self.knowledge.kinds[place] = answer;
                settled +=
                    self.count(&mut |tallies| (tallies <= MOST_TALLIES).then_some(()).ok_or(())).unwrap_or_default();
            }
            self.knowledge.kinds[place] = before;
        }
        settled
    }

    /// Visits each order that agrees with what is known now, as a stack for each hole.
    pub fn for_each_order<B>(&mut self, visit: &mut dyn FnMut(Vec<Vec<Face>>) -> ControlFlow<B>) -> ControlFlow<B> {
        let (faces, kinds) = (self.knowledge.questions.table(FACE), &self.knowledge.kinds);
        let Some(place) = kinds.iter().position(|cards| faces.settled(cards).is_none()) else {
            let face = |place: usize| self.layout.faces[kinds[place][0] as usize];
            return visit(self.layout.holes.iter().map(|hole| hole.clone().map(face).collect()).collect());
        };
        let before = kinds[place].clone();
        let flow = faces.split(&before).into_iter().try_for_each(|cards| {
            self.knowledge.kinds[place] = cards.into();
            let is_possible = self.matching.repair(place, &self.knowledge.kinds);
            if is_possible { self.for_each_order(visit) } else { ControlFlow::Continue(()) }
        });
        self.knowledge.kinds[place] = before;
        flow
    }
}
