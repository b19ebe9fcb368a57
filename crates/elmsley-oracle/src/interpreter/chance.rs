//! Where shuffles and choices come from.

use elmsley_core::random::Random;
use elmsley_lang::play::Answer;

use super::diary::{self, Diary, Line};
use super::{NoAnswer, Work};

pub(crate) enum Chance {
    /// A statement is worked out again and again, and its answers go round like the wheels of an odometer.
    Every {
        wheels: Vec<Wheel>,
        used: usize,
    },
    /// A single run, whose answers are those at which the wheels stand.
    OneByOne {
        wheels: Vec<Wheel>,
        used: usize,
    },
    Sampled(Box<Random>),
    Given(std::vec::IntoIter<Answer>),
    Refused,
}

pub(crate) struct Wheel {
    at: u64,
    size: u64,
}

impl Chance {
    pub fn every() -> Chance {
        Chance::Every { wheels: Vec::new(), used: 0 }
    }

    pub fn one_by_one() -> Chance {
        Chance::OneByOne { wheels: Vec::new(), used: 0 }
    }
}

pub(super) struct Decider {
    chance: Chance,
    /// Those of a single run.
    decisions: Vec<Answer>,
    /// How many questions have had more than one answer.
    pub forks: u64,
    pub diary: Option<Diary>,
    /// How often it has gone round a `repeat any`.
    repeats: u32,
}

impl Decider {
    pub fn new(chance: Chance) -> Decider {
        Decider { chance, decisions: Vec::new(), forks: 0, diary: None, repeats: 0 }
    }

    pub fn into_decisions(self) -> Vec<Answer> {
        self.decisions
    }

    pub fn into_next_run(self) -> Option<Chance> {
        let Chance::OneByOne { mut wheels, .. } = self.chance else { return None };
        while wheels.pop_if(|wheel| wheel.at + 1 == wheel.size).is_some() {}
        wheels.last_mut()?.at += 1;
        Some(Chance::OneByOne { wheels, used: 0 })
    }

    pub fn gives_every_answer(&self) -> bool {
        matches!(self.chance, Chance::Every { .. })
    }

    /// Ends one way through a statement. Tells one in how many that way was, and whether it was the last.
    pub fn next_way(&mut self) -> Result<(u128, bool), NoAnswer> {
        let Chance::Every { wheels, used } = &mut self.chance else { return Ok((1, true)) };
        let one_in = wheels.iter().try_fold(1_u128, |product, wheel| product.checked_mul(wheel.size.into()));
        *used = 0;
        while wheels.pop_if(|wheel| wheel.at + 1 == wheel.size).is_some() {}
        if let Some(wheel) = wheels.last_mut() {
            wheel.at += 1;
        }
        Ok((one_in.ok_or(NoAnswer::TooBig)?, wheels.is_empty()))
    }

    /// There are `count` answers, all equally likely, and `None` is too many to count.
    fn decide(
        &mut self,
        count: Option<u64>,
        work: &Work,
        numbered: impl FnOnce(u64) -> Answer,
        sampled: impl FnOnce(&mut Random) -> Answer,
    ) -> Result<Answer, NoAnswer> {
        self.forks += u64::from(count != Some(1));
        let answer = match &mut self.chance {
            Chance::Every { wheels, used } | Chance::OneByOne { wheels, used } => {
                if *used == wheels.len() {
                    wheels.push(Wheel { at: 0, size: count.filter(|&count| count <= work.0).ok_or(NoAnswer::TooBig)? });
                }
                *used += 1;
                return Ok(numbered(wheels[*used - 1].at));
            }
            Chance::Sampled(random) => sampled(random),
            Chance::Given(answers) => answers.next().ok_or(NoAnswer::WrongDecisions)?,
            Chance::Refused => return Err(NoAnswer::NotFixed),
        };
        self.decisions.push(answer.clone());
        Ok(answer)
    }

    /// The index of one of the options, of which there is at least one.
    pub fn choose(&mut self, options: u64, work: &Work) -> Result<u64, NoAnswer> {
        match self.decide(Some(options), work, Answer::Choose, |random| Answer::Choose(random.below(options)))? {
            Answer::Choose(index) if index < options => {
                diary::write(&mut self.diary, || Line::Sees(format!("option {index}")));
                Ok(index)
            }
            _ => Err(NoAnswer::WrongDecisions),
        }
    }

    /// Whether a single run goes round a `repeat any`.
    pub fn goes_again(&mut self, work: &Work) -> Result<bool, NoAnswer> {
        let again = |index| Answer::Again(index > 0);
        let answers = if self.diary.is_some() && self.repeats == 2 { 1 } else { 2 };
        match self.decide(Some(answers), work, again, |random| again(random.below(3)))? {
            Answer::Again(again) => {
                self.repeats += u32::from(again);
                diary::write(&mut self.diary, || Line::Sees(format!("again: {again}")));
                Ok(again)
            }
            _ => Err(NoAnswer::WrongDecisions),
        }
    }

    /// For each place, the index of the card that comes to it.
    pub fn shuffle(&mut self, size: usize, work: &Work) -> Result<Vec<u32>, NoAnswer> {
        let drawn = |draw: &mut dyn FnMut(u64) -> u64| {
            let mut hat: Vec<u32> = (0..size as u32).collect();
            Answer::Shuffle((1..=size as u64).rev().map(|left| hat.swap_remove(draw(left) as usize)).collect())
        };
        let numbered = |mut number: u64| {
            drawn(&mut |left| {
                let digit = number % left;
                number /= left;
                digit
            })
        };
        let orders = (1..=size as u64).try_fold(1, u64::checked_mul);
        match self.decide(orders, work, numbered, |random| drawn(&mut |left| random.below(left)))? {
            Answer::Shuffle(order) if order.len() == size && (0..size as u32).all(|card| order.contains(&card)) => {
                Ok(order)
            }
            _ => Err(NoAnswer::WrongDecisions),
        }
    }

    /// For each place, whether its card comes from the upper packet, which holds `upper` cards if that is settled.
    ///
    /// A binomial cut takes k cards with chance C(n, k) / 2^n, and each of its interleavings has chance 1 / C(n, k).
    /// So without a settled cut each of the 2^n answers is equally likely.
    pub fn riffle(&mut self, size: usize, upper: Option<usize>, work: &Work) -> Result<Vec<bool>, NoAnswer> {
        let count = upper.map_or(2_u64.checked_pow(size as u32), |upper| binomial(size, upper));
        let numbered = |number: u64| match upper {
            None => Answer::Riffle((0..size).map(|place| number >> place & 1 == 1).collect()),
            Some(upper) => Answer::Riffle(nth_interleaving(size, upper, number)),
        };
        let sampled = |random: &mut Random| {
            let mut upper = upper.unwrap_or_else(|| (0..size).filter(|_| random.coin()).count());
            let drop_one = |left: usize| {
                let is_upper = random.index(left) < upper;
                upper -= usize::from(is_upper);
                is_upper
            };
            Answer::Riffle((1..=size).rev().map(drop_one).collect())
        };
        let fits = |sides: &[bool]| upper.is_none_or(|upper| upper == sides.iter().filter(|&&side| side).count());
        match self.decide(count, work, numbered, sampled)? {
            Answer::Riffle(sides) if sides.len() == size && fits(&sides) => Ok(sides),
            _ => Err(NoAnswer::WrongDecisions),
        }
    }
}

fn binomial(size: usize, taken: usize) -> Option<u64> {
    let Some(rest) = size.checked_sub(taken) else { return Some(0) };
    (0..taken.min(rest)).try_fold(1_u64, |ways, step| Some(ways.checked_mul((size - step) as u64)? / (step as u64 + 1)))
}

fn nth_interleaving(size: usize, mut upper: usize, mut number: u64) -> Vec<bool> {
    let next = |below: usize| {
        let with_lower_here = binomial(below, upper).unwrap_or(u64::MAX);
        let is_upper = number >= with_lower_here;
        if is_upper {
            (number, upper) = (number - with_lower_here, upper - 1);
        }
        is_upper
    };
    (0..size).rev().map(next).collect()
}
