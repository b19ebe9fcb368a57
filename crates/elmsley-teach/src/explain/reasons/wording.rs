//! A fact as an expression and as a sentence, and the lines over which it holds.

use std::ops::Range;

use elmsley_core::source::{Source, Span};
use elmsley_core::text::listed;
use elmsley_lang::program::Value;

use super::facts::Fact;
use super::measures::Measure;
use super::parts::words_in;

impl Fact {
    /// What is added comes before what is taken away.
    pub fn expression(&self, measures: &[Measure]) -> String {
        if let ([(only, 1)], None) = (&self.terms[..], self.modulus) {
            return measures[*only].expression.clone();
        }
        let term = |measure: &Measure, factor: i64| match factor {
            1 => enclosed(&measure.expression),
            _ => format!("{factor} * {}", enclosed(&measure.expression)),
        };
        let [added, taken] = self.sides(measures, &term);
        let sum = [added.join(" + ")].into_iter().chain(taken).collect::<Vec<_>>().join(" - ");
        self.modulus.map_or(sum.clone(), |modulus| format!("{} % {modulus}", enclosed(&sum)))
    }

    pub fn plain_value(&self, measures: &[Measure]) -> Value {
        if measures[self.terms[0].0].is_truth() { Value::Bool(true) } else { Value::Int(self.value) }
    }

    pub fn sentence(&self, measures: &[Measure]) -> String {
        let term = |measure: &Measure, factor: i64| match factor {
            1 => measure.words.clone(),
            2 => format!("twice {}", measure.words),
            _ => format!("{factor} times {}", measure.words),
        };
        let [left, right] = self.sides(measures, &term).map(|terms| terms.join(" plus "));
        let difference = if right.is_empty() { left.clone() } else { format!("{left} minus {right}") };
        let clause = match (self.modulus, self.value) {
            _ if measures[self.terms[0].0].is_truth() => left,
            (Some(2), parity) => format!("{difference} is {}", if parity == 0 { "even" } else { "odd" }),
            (Some(modulus), 0) => format!("{difference} is a multiple of {modulus}"),
            (Some(modulus), rest) if 2 * rest > modulus => {
                format!("{difference} is {} less than a multiple of {modulus}", modulus - rest)
            }
            (Some(modulus), rest) => format!("{difference} is {rest} more than a multiple of {modulus}"),
            (None, value) if right.is_empty() => format!("{left} is {value}"),
            (None, 0) => format!("{left} equals {right}"),
            (None, value) => {
                format!("{left} is {} {} than {right}", value.abs(), if value > 0 { "more" } else { "less" })
            }
        };
        let mut letters = clause.chars();
        letters.next().iter().map(char::to_ascii_uppercase).chain(letters).chain(['.']).collect()
    }

    fn sides(&self, measures: &[Measure], term: &dyn Fn(&Measure, i64) -> String) -> [Vec<String>; 2] {
        [1, -1].map(|sign| {
            let side = self.terms.iter().filter(|(_, factor)| factor.signum() == sign);
            side.map(|&(measure, factor)| term(&measures[measure], factor.abs())).collect()
        })
    }
}

/// In brackets, unless it is a name, or a call or an item of one.
fn enclosed(expression: &str) -> String {
    let mut depth = 0;
    let is_whole = expression.chars().all(|letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth > 0 || letter.is_alphanumeric() || "_.)]".contains(letter)
    });
    if is_whole && !expression.contains('"') { expression.into() } else { format!("({expression})") }
}

/// A number as it must be written before `==`. An `if` would take the comparison for a part of itself.
pub(super) fn compared(number: &str) -> String {
    let mut depth = 0;
    let outermost = number.chars().filter(|&letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0
    });
    let is_plain = words_in(&String::from_iter(outermost)).all(|word| word != "if") && !number.contains('"');
    if is_plain { number.into() } else { format!("({number})") }
}

/// The statement after which a point stands.
pub(super) struct Site {
    pub statement: Span,
    /// That of its end, if it has a block.
    pub line: usize,
}

/// The stretches without the lines that they have only a part of. If that leaves nothing, they stay as they are.
pub(super) fn on_whole_lines(stretches: &[Range<usize>], sites: &[Site]) -> Vec<Range<usize>> {
    let trimmed = |stretch: &Range<usize>| {
        let is_whole = |&at: &usize| !shares_line(at, stretch, sites);
        Some(stretch.clone().find(is_whole)?..stretch.clone().rfind(is_whole)? + 1)
    };
    let whole: Vec<Range<usize>> = stretches.iter().filter_map(trimmed).collect();
    if whole.is_empty() { stretches.to_vec() } else { whole }
}

fn shares_line(at: usize, stretch: &Range<usize>, sites: &[Site]) -> bool {
    let outside = [stretch.start.checked_sub(1), Some(stretch.end)];
    outside.into_iter().flatten().filter_map(|other| sites.get(other)).any(|other| other.line == sites[at].line)
}

/// Such as `Lines 7 to 9 and 12`, or else by the steps, where a line has others too.
pub(super) fn when(stretches: &[Range<usize>], sites: &[Site], source: &Source) -> String {
    let by_steps = stretches.iter().any(|stretch| shares_line(stretch.start, stretch, sites));
    let name = |at: usize| match by_steps {
        true => format!("`{}`", source.quote_head(sites[at].statement)),
        false => sites[at].line.to_string(),
    };
    let ends: Vec<[String; 2]> = stretches.iter().map(|stretch| [stretch.start, stretch.end - 1].map(name)).collect();
    let opening = match &ends[..] {
        _ if by_steps => "After",
        [[first, last]] if first == last => "Line",
        _ => "Lines",
    };
    let span = |[first, last]: [String; 2]| match (first == last, by_steps) {
        (true, _) => first,
        (false, true) => format!("each step from {first} to {last}"),
        (false, false) => format!("{first} to {last}"),
    };
    format!("{opening} {}", listed(ends.into_iter().map(span)))
}
