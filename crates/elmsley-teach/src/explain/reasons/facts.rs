//! Facts that fit the samples: a sum of a few measures, or its remainder, that keeps one value.

use elmsley_core::random::Random;
use num_integer::Integer;

use super::measures::{Kind, Measure};
use super::samples::Readings;

const LARGEST_FACTOR: i64 = 13;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fact {
    /// Measures in their order, each with its factor. The first factor is positive.
    pub terms: Vec<(usize, i64)>,
    pub modulus: Option<i64>,
    pub value: i64,
}

impl Fact {
    /// With the value that it has in these readings.
    fn new(terms: &[(usize, i64)], modulus: Option<i64>, readings: &Readings) -> Option<Fact> {
        let mut terms = terms.to_vec();
        terms.sort_unstable();
        let sign = terms[0].1.signum();
        terms.iter_mut().for_each(|(_, factor)| *factor *= sign);
        let fact = Fact { terms, modulus, value: 0 };
        Some(Fact { value: fact.value_in(readings)?, ..fact })
    }

    pub fn value_in(&self, readings: &Readings) -> Option<i64> {
        let mut sum = 0;
        for &(measure, factor) in &self.terms {
            sum += factor * readings[measure]?;
        }
        Some(self.modulus.map_or(sum, |modulus| sum.rem_euclid(modulus)))
    }

    pub fn fits(&self, readings: &Readings) -> bool {
        self.value_in(readings) == Some(self.value)
    }

    pub fn is_long(&self) -> bool {
        self.terms.len() > 2
    }

    /// How hard it is to take in.
    pub fn cost(&self, measures: &[Measure]) -> f64 {
        let term = |&(measure, factor): &(usize, i64)| measures[measure].cost + f64::from(factor.abs() > 1) / 2.0;
        let is_uneven = self.terms.len() > 1 && self.value != 0;
        let extras = f64::from(is_uneven) / 3.0 + f64::from(self.modulus.is_some()) / 2.0;
        self.terms.iter().map(term).sum::<f64>() + extras
    }
}

/// A number that is not the same in every sample.
struct Varying {
    measure: usize,
    /// How far it is from its first value, in each sample.
    changes: Vec<i64>,
    /// The greatest common divisor of the changes.
    stride: i64,
    /// A random sum of the changes. Where such sums cancel, the changes very likely do.
    print: i64,
}

/// Those with no needless term that fit all the samples of one point.
pub(super) fn proposed(samples: &[Readings], measures: &[Measure], most_long: usize) -> Vec<Fact> {
    let Some(first) = samples.first() else { return Vec::new() };
    let mut random = Random::new(0);
    let weights: Vec<i64> = samples.iter().map(|_| random.below(1 << 62) as i64).collect();
    let (mut found, mut varying, mut moduli) = (Vec::new(), Vec::new(), vec![2]);
    for (index, measure) in measures.iter().enumerate() {
        let change = |readings: &Readings| Some(readings[index]? - first[index]?);
        let Some(changes) = samples.iter().map(change).collect::<Option<Vec<i64>>>() else { continue };
        let is_its_size =
            |size: usize| measures[size].kind == Kind::Size && samples.iter().all(|it| it[size] == it[index]);
        match (stride(changes.iter().copied()), measure.kind) {
            (0, Kind::Size) => moduli.extend(first[index]),
            (0, _) if !measure.is_truth() || first[index] == Some(1) => found.push((vec![(index, 1)], None)),
            (1.., Kind::Number) if measure.expression.starts_with("count") && (0..measures.len()).any(is_its_size) => {}
            (stride @ 1.., Kind::Number | Kind::Size) => {
                let print = changes.iter().zip(&weights).map(|(change, weight)| change.wrapping_mul(*weight));
                varying.push(Varying { measure: index, print: print.fold(0, i64::wrapping_add), changes, stride });
            }
            _ => {}
        }
    }
    for (index, one) in varying.iter().enumerate() {
        found.extend(modulus(&one.changes, &moduli).map(|modulus| (vec![(one.measure, 1)], Some(modulus))));
        for other in &varying[..index] {
            found.extend([1, -1].into_iter().filter_map(|sign| pair(one, other, sign, &moduli)));
        }
    }
    found.extend(long_sums(&varying, most_long).into_iter().map(|terms| (terms, None)));
    found.iter().filter_map(|(terms, modulus)| Fact::new(terms, *modulus, first)).collect()
}

fn stride(mut changes: impl Iterator<Item = i64>) -> i64 {
    changes.try_fold(0_i64, |stride, change| Some(stride.gcd(&change)).filter(|&stride| stride != 1)).unwrap_or(1)
}

/// Any two values agree modulo their difference, so that counts only if it is one of the `natural` moduli.
fn modulus(changes: &[i64], natural: &[i64]) -> Option<i64> {
    let stride = stride(changes.iter().copied());
    let second = changes.iter().find(|&&change| change != 0)?;
    let has_third = changes.iter().any(|change| ![0, *second].contains(change));
    (stride > 1 && (has_third || natural.contains(&stride))).then_some(stride)
}

type Terms = Vec<(usize, i64)>;

fn pair(one: &Varying, other: &Varying, sign: i64, moduli: &[i64]) -> Option<(Terms, Option<i64>)> {
    let common = one.stride.gcd(&other.stride);
    let factors = [other.stride / common, sign * one.stride / common];
    let cancels = one.print.wrapping_mul(factors[0]).wrapping_add(other.print.wrapping_mul(factors[1])) == 0;
    if cancels && factors.iter().all(|factor| factor.abs() <= LARGEST_FACTOR) {
        return Some((vec![(one.measure, factors[0]), (other.measure, factors[1])], None));
    }
    let changes = || one.changes.iter().zip(&other.changes).map(|(first, second)| first + sign * second);
    if stride(changes()) <= 1 {
        return None;
    }
    let modulus = modulus(&Vec::from_iter(changes()), moduli)?;
    let is_new = one.stride % modulus != 0 && (modulus > 2 || sign < 0);
    is_new.then(|| (vec![(one.measure, 1), (other.measure, sign)], Some(modulus)))
}

/// Sums and differences of three or four, found by meeting in the middle.
fn long_sums(varying: &[Varying], most: usize) -> Vec<Terms> {
    // Each is a print, and one or two of the `varying` with their signs.
    let mut halves: Vec<(i64, Terms)> = Vec::new();
    for (index, one) in varying.iter().enumerate() {
        halves.push((one.print, vec![(index, 1)]));
        for (later, other) in varying.iter().enumerate().skip(index + 1) {
            let half =
                |sign: i64| (one.print.wrapping_add(other.print.wrapping_mul(sign)), vec![(index, 1), (later, sign)]);
            halves.extend([1, -1].map(half));
        }
    }
    halves.sort_unstable_by_key(|(print, _)| print.unsigned_abs());
    let size = |index: usize| varying[index].print.unsigned_abs();
    let mut found: [Vec<Terms>; 2] = Default::default();
    for alike in halves.chunk_by(|first, second| first.0.unsigned_abs() == second.0.unsigned_abs()) {
        // The first two terms of each sum meet the rest, so that it is found once.
        for (print, head) in alike.iter().filter(|(print, head)| *print != 0 && head.len() == 2) {
            for (other_print, tail) in alike.iter().filter(|(_, tail)| tail[0].0 > head[1].0) {
                let has_twins = head.iter().any(|one| tail.iter().any(|other| size(one.0) == size(other.0)));
                let list = &mut found[tail.len() - 1];
                if !has_twins && list.len() < most {
                    let sign = if print == other_print { -1 } else { 1 };
                    let terms = head.iter().copied().chain(tail.iter().map(|&(index, factor)| (index, sign * factor)));
                    list.push(terms.map(|(index, factor)| (varying[index].measure, factor)).collect());
                }
            }
        }
    }
    found.concat()
}
