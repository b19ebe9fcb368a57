//! What a survey found, in words.

use std::collections::{BTreeMap, BTreeSet};

use elmsley_core::source::{Source, Span};
use elmsley_core::text::grouped;
use elmsley_lang::program::Value;
use elmsley_prove::{Place, Survey, SurveyStep, Watched};

/// A longer list of values is cut short.
const LONGEST_LIST: usize = 60;

/// Sorted numbers with their runs as ranges: `1, 4..7`.
fn ranges(numbers: impl IntoIterator<Item = i64>) -> Vec<String> {
    let numbers: Vec<i64> = numbers.into_iter().collect();
    let runs = numbers.chunk_by(|first, second| first.checked_add(1) == Some(*second));
    runs.map(|run| if let [first, .., last] = run { format!("{first}..{last}") } else { run[0].to_string() }).collect()
}

/// As many of the items as fit a cell. `total` is how many things they stand for.
pub(super) fn shortened(items: Vec<String>, total: usize) -> String {
    let whole = items.join(", ");
    match &items[..] {
        _ if whole.chars().count() <= 2 * LONGEST_LIST => whole,
        [first, .., last] if first.len() + last.len() <= LONGEST_LIST => {
            let (least, most) = (first.split("..").next().unwrap_or(first), last.rsplit("..").next().unwrap_or(last));
            format!("{} in all, from {least} to {most}", grouped(total))
        }
        _ => {
            let start: String = whole.chars().take(LONGEST_LIST).collect();
            if total > 1 { format!("{start}… ({} in all)", grouped(total)) } else { format!("{start}…") }
        }
    }
}

/// Such as `8..14 in deck`, or `anywhere in row[1..3]`.
pub fn places_in_words<'p>(places: impl Iterator<Item = &'p Place>) -> String {
    /// For each pile of a row: the positions, and the most cards that it holds.
    type Row = BTreeMap<Option<usize>, (BTreeSet<usize>, usize)>;
    let mut piles: Vec<(&str, Row)> = Vec::new();
    for place in places {
        let known = piles.iter().position(|(name, _)| *name == place.pile.name).unwrap_or_else(|| {
            piles.push((&place.pile.name, BTreeMap::new()));
            piles.len() - 1
        });
        let (positions, size) = piles[known].1.entry(place.pile.index).or_default();
        positions.insert(place.position);
        *size = place.pile_size.max(*size);
    }
    let mut phrases = Vec::new();
    for (name, row) in piles {
        // The piles of a row that have the same positions are told together.
        let mut alike: Vec<(String, Vec<i64>)> = Vec::new();
        for (index, (positions, size)) in row {
            let numbers = || shortened(ranges(positions.iter().map(|&position| position as i64)), positions.len());
            let words = if positions.len() == size && size > 1 { "anywhere".into() } else { numbers() };
            let index = index.map(|index| index as i64);
            match alike.iter_mut().find(|(other, _)| *other == words) {
                Some((_, indexes)) => indexes.extend(index),
                None => alike.push((words, index.into_iter().collect())),
            }
        }
        phrases.extend(alike.into_iter().map(|(words, indexes)| match indexes.is_empty() {
            true => format!("{words} in {name}"),
            false => format!("{words} in {name}[{}]", ranges(indexes).join(", ")),
        }));
    }
    if phrases.is_empty() { "in no pile".into() } else { phrases.join("; ") }
}

pub fn values_in_words<'w>(watched: impl Iterator<Item = &'w Watched> + Clone) -> String {
    let values: BTreeSet<&Value> = watched.clone().flat_map(|watched| &watched.values).collect();
    let numbers: Option<Vec<i64>> = values.iter().map(|value| value.as_int().ok()).collect();
    let items = numbers.map_or_else(|| values.iter().map(ToString::to_string).collect(), ranges);
    let words = shortened(items, values.len());
    match watched.clone().any(|watched| watched.is_sometimes_undefined) {
        true if words.is_empty() => "no value".into(),
        true => format!("{words}, or no value"),
        false => words,
    }
}

/// Whether a watched expression keeps one value.
pub(super) enum Constancy<'s> {
    /// Not every run was seen, so nothing can be promised.
    Unknown,
    Invariant {
        value: &'s Value,
        has_gaps: bool,
    },
    /// It keeps one value from some step to the end.
    Settles {
        value: &'s Value,
        from: String,
    },
    /// It keeps one value at every step of some lines, such as those of a loop.
    Within {
        value: &'s Value,
        lines: [usize; 2],
    },
    Varies,
}

impl<'s> Constancy<'s> {
    pub fn of(survey: &'s Survey, source: &Source, watch: usize) -> Self {
        let watched = |step: &'s SurveyStep| Some((step, step.watched.iter().find(|seen| seen.index == watch)?));
        let steps: Vec<(&SurveyStep, &Watched)> = survey.steps.iter().filter_map(watched).collect();
        let last = steps.iter().rev().find_map(|(_, seen)| seen.values.first());
        let Some(value) = last.filter(|_| survey.stopped.is_none()) else { return Constancy::Unknown };
        let differs = |seen: &Watched| seen.values.iter().any(|other| other != value);
        if !steps.iter().any(|(_, seen)| differs(seen)) {
            return Constancy::Invariant { value, has_gaps: steps.iter().any(|(_, seen)| seen.is_sometimes_undefined) };
        }
        let unsettled = steps.iter().rposition(|(_, seen)| differs(seen) || seen.is_sometimes_undefined);
        match steps[unsettled.map_or(0, |step| step + 1)..] {
            [(first, _), _, ..] if first.passes.iter().all(|(_, pass)| pass.is_some()) => {
                let (line, passes) = (source.line(first.statement), passes_in_words(&first.passes));
                let passes = if passes.is_empty() { passes } else { format!(", {passes}") };
                Constancy::Settles { value, from: format!("`{}` (line {line}{passes})", source.quote(first.statement)) }
            }
            _ => Self::within(&steps, source),
        }
    }

    /// The longest run of whole lines on which it has one value, if that is more than one step outside any loop.
    fn within(steps: &[(&SurveyStep, &'s Watched)], source: &Source) -> Self {
        let mut lines: BTreeMap<usize, (Option<&'s Value>, usize)> = BTreeMap::new();
        for (step, seen) in steps {
            let only = seen.values.first().filter(|_| seen.values.len() == 1 && !seen.is_sometimes_undefined);
            // The step of a `repeat any` comes after its last line.
            let end = step.statement.range().end;
            let (value, count) = lines.entry(source.line(Span::new(end.saturating_sub(1)..end))).or_insert((only, 0));
            (*value, *count) = (only.filter(|_| only == *value), *count + 1 + step.passes.len());
        }
        let lines = Vec::from_iter(lines);
        let runs = lines.chunk_by(|first, second| first.1.0 == second.1.0).filter_map(|run| {
            let count: usize = run.iter().map(|(_, (_, count))| count).sum();
            Some((count, run[0].1.0.filter(|_| count > 1)?, [run[0].0, run[run.len() - 1].0]))
        });
        runs.max_by_key(|(count, ..)| *count)
            .map_or(Constancy::Varies, |(_, value, lines)| Constancy::Within { value, lines })
    }

    pub fn invariant(&self) -> Option<&'s Value> {
        if let Constancy::Invariant { value, .. } = *self { Some(value) } else { None }
    }

    pub fn sentence(&self, expression: &str) -> Option<String> {
        let short = |value: &Value| shortened(vec![value.to_string()], 1);
        Some(match self {
            Constancy::Unknown => return None,
            Constancy::Invariant { value, has_gaps } => {
                let when = if *has_gaps { "wherever it has a value" } else { "after every step" };
                format!("`{expression}` is an invariant: it is {} {when}, in every run.", short(value))
            }
            Constancy::Settles { value, from } => {
                format!("`{expression}` varies at first, but from {from} on it is always {}.", short(value))
            }
            Constancy::Within { value, lines: [first, last] } => {
                let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
                format!("`{expression}` varies, but after each step on {lines} it is always {}.", short(value))
            }
            Constancy::Varies => format!("`{expression}` takes more than one value."),
        })
    }
}

/// Such as `pass 2`, `pass 2.3` in an inner loop, or `any pass`.
pub fn passes_in_words<T>(passes: &[(T, Option<u64>)]) -> String {
    let numbers: Vec<String> =
        passes.iter().map(|(_, pass)| pass.map_or("any".into(), |pass| pass.to_string())).collect();
    match passes {
        [] => String::new(),
        [(_, None)] => "any pass".into(),
        _ => format!("pass {}", numbers.join(".")),
    }
}
