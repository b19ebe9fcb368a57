//! Measurements of sampled runs: honest ones, and ones in which a card has been put out of place.

use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop, StoppedClock};
use elmsley_core::random::Random;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::{Answer, Ending, Happening, Player, Trouble};
use elmsley_lang::program::{Failure, Program, Subject, Value};

use crate::explain::run::Decider;

/// Larger numbers are left out, so that no sum of them overflows.
const LARGEST: i64 = 1 << 40;
const MOST_CARDS: usize = 1000;
/// Each trial at a point has one bit of a `u128`.
const MOST_TRIALS: usize = 128;
/// In one run, a point is measured this many times, and from then on ever more seldom.
const FIRST_VISITS: u64 = 2;
/// A stint is some thousands of the machine's steps.
const MOST_STINTS: usize = 1 << 15;
const STINTS_BETWEEN_CHECKS: usize = 32;

/// One for each measure, where it has a value. A truth is 1 or 0.
pub(super) type Readings = Vec<Option<i64>>;

/// A place in the program at which the table is measured.
#[derive(Default)]
pub(super) struct Point {
    step: usize,
    pub honest: Vec<Readings>,
    /// The table just after it was tampered with here.
    pub trials: Vec<Readings>,
    /// The trials after which a claim was false. The rest worked.
    pub failed: u128,
    /// The working runs that get here: each one's seed, and how many pauses it has had by then.
    visits: Vec<(u64, usize)>,
}

pub(super) struct Samples<'b> {
    /// In the order of the program.
    pub points: Vec<Point>,
    player: Player,
    measures: usize,
    budget: &'b Budget,
    /// The player's own readings of the clock would count the watches that it steps past.
    no_limits: Budget,
    stints_left: usize,
}

enum Halted {
    AtPoint(usize),
    /// `None` if the run is too long, or has met an error.
    AtEnd(Option<Ending>),
}

/// Where a run's decisions come from, and how much longer it may go on.
struct Course<'a> {
    decider: Decider<'a>,
    steps_left: usize,
}

impl<'b> Samples<'b> {
    /// `program` pauses at each point.
    pub fn take(program: &Arc<Program>, measures: usize, budget: &'b Budget) -> Result<Self, Stop> {
        let arrivals = program.probes.iter().filter(|probe| probe.subject == Subject::Arrival);
        let points = arrivals.map(|probe| Point { step: probe.step, ..Point::default() }).collect();
        let no_limits = Budget::new(1.0, budget.memory_bytes() >> 20, Arc::new(StoppedClock));
        let mut samples = Samples {
            points,
            player: Player::narrating(program),
            measures,
            budget,
            no_limits,
            stints_left: MOST_STINTS,
        };
        let (caps, mut longest) = (budget.caps().explain, 1);
        for seed in 0..caps.sifted_runs as u64 {
            longest = longest.max(samples.add_honest(seed, &[])?);
        }
        let trials = (caps.most_tampered_steps / (longest * samples.points.len()).max(1)).min(MOST_TRIALS);
        let mut random = Random::new(0);
        for _ in 0..trials {
            (0..samples.points.len()).try_for_each(|point| samples.add_trial(point, &mut random))?;
        }
        Ok(samples)
    }

    /// Measures a run that starts with these decisions at every step, or else a random one now and then.
    /// Gives its length.
    pub fn add_honest(&mut self, seed: u64, given: &[Answer]) -> Result<usize, Stop> {
        let (mut course, mut luck) = (self.start(seed, given)?, Random::with_stream(seed, 1));
        let (mut path, mut visits) = (Vec::new(), vec![0; self.points.len()]);
        let ending = loop {
            match self.go_on(&mut course)? {
                Halted::AtEnd(ending) => break ending,
                Halted::AtPoint(point) => {
                    path.push(point);
                    visits[point] += 1;
                    if !given.is_empty() || luck.below(visits[point]) < FIRST_VISITS {
                        let readings = self.measure()?;
                        self.points[point].honest.push(readings);
                    }
                }
            }
        };
        if ending != Some(Ending::Works) || !given.is_empty() {
            return Ok(0);
        }
        path.iter().zip(1..).for_each(|(&point, pauses)| self.points[point].visits.push((seed, pauses)));
        Ok(path.len())
    }

    /// Tampers with a working run at this point, and sees how it ends.
    fn add_trial(&mut self, point: usize, random: &mut Random) -> Result<(), Stop> {
        let visits = &self.points[point].visits;
        if visits.is_empty() || self.stints_left == 0 {
            return Ok(());
        }
        let (seed, pauses) = visits[random.index(visits.len())];
        let mut course = self.start(seed, &[])?;
        for _ in 0..pauses {
            if let Halted::AtEnd(_) = self.go_on(&mut course)? {
                return Ok(());
            }
        }
        tamper(&mut self.player, random);
        let readings = self.measure()?;
        let has_failed = loop {
            match self.go_on(&mut course)? {
                Halted::AtPoint(_) => {}
                Halted::AtEnd(Some(Ending::Works)) => break false,
                Halted::AtEnd(Some(Ending::Fails(Failure::Claim(_)))) => break true,
                Halted::AtEnd(_) => return Ok(()),
            }
        };
        let point = &mut self.points[point];
        point.failed |= u128::from(has_failed) << point.trials.len();
        point.trials.push(readings);
        Ok(())
    }

    fn start<'a>(&mut self, seed: u64, given: &'a [Answer]) -> Result<Course<'a>, Stop> {
        self.budget.check()?;
        self.player.restart();
        Ok(Course { decider: Decider::new(seed, given), steps_left: self.budget.caps().explain.longest_run })
    }

    fn go_on(&mut self, course: &mut Course) -> Result<Halted, Stop> {
        while course.steps_left > 0 && self.stints_left > 0 {
            course.steps_left -= 1;
            match self.player.advance(&self.no_limits) {
                Err(Trouble::Stopped(stop)) => return Err(stop),
                Err(Trouble::Error(_)) => break,
                Ok(Some(Happening::Ended(ending))) => return Ok(Halted::AtEnd(Some(ending))),
                Ok(Some(Happening::Question(question))) => _ = self.player.decide(&course.decider.answer(question)),
                Ok(Some(Happening::Said(_))) => {
                    if let Ok(point) = self.points.binary_search_by_key(&self.player.step(), |point| point.step) {
                        self.player.pass_watches();
                        return Ok(Halted::AtPoint(point));
                    }
                }
                Ok(Some(Happening::Created)) => {
                    if self.player.machine().piles.iter().map(|pile| pile.len()).sum::<usize>() > MOST_CARDS {
                        self.stints_left = 0;
                    }
                }
                Ok(Some(_)) => {}
                Ok(None) => {
                    self.stints_left -= 1;
                    if self.stints_left.is_multiple_of(STINTS_BETWEEN_CHECKS) {
                        self.budget.check()?;
                    }
                }
            }
        }
        Ok(Halted::AtEnd(None))
    }

    fn measure(&mut self) -> Result<Readings, Stop> {
        let mut readings = vec![None; self.measures];
        for (index, value) in self.player.watched_at(self.player.step(), self.budget)? {
            readings[index] = match value {
                Some(Value::Int(number)) if (-LARGEST..LARGEST).contains(&number) => Some(number),
                Some(Value::Bool(truth)) => Some(truth.into()),
                _ => None,
            };
        }
        Ok(readings)
    }
}

/// Makes one slip of the kind that a clumsy hand would.
fn tamper(player: &mut Player, random: &mut Random) {
    let reads_sides = player.program().may(Effects::READS_SIDE);
    let piles = player.piles_mut();
    let filled: Vec<usize> = (0..piles.len()).filter(|&pile| !piles[pile].is_empty()).collect();
    if filled.is_empty() {
        return;
    }
    let [(pile, at), (other, there)] = [(); 2].map(|()| {
        let pile = filled[random.index(filled.len())];
        (pile, random.index(piles[pile].len()))
    });
    let (card, size) = (piles[pile][at], piles[pile].len());
    match random.below(if reads_sides { 7 } else { 5 }) {
        0 => piles[pile].rotate_left(if random.coin() { 1 } else { at }),
        1 => piles[pile].swap(at, (at + 1) % size),
        2 => piles[pile][at] = std::mem::replace(&mut piles[other][there], card),
        3 | 4 => {
            piles[pile].remove(at);
            piles[other].insert(there, card);
        }
        _ => player.flip(card),
    }
}
