//! The user's own text with its holes filled.

use elmsley_core::cards::Face;
use elmsley_core::source::Span;
use elmsley_lang::holes::{Alternative, Hole, HoleKind, literal};

use crate::invention::FilledHole;
use crate::problem::Problem;
use crate::space::Filling;

pub(crate) struct Filled {
    pub text: String,
    pub holes: Vec<FilledHole>,
    /// Each stretch that was replaced, and the length of what took its place.
    changes: Vec<(Span, usize)>,
}

impl Filled {
    /// The place in the text with holes that a place in this one came from.
    pub fn origin(&self, span: Span) -> Span {
        let moved = |offset: usize, is_end: bool| {
            let (mut old, mut new) = (0, 0);
            for &(replaced, length) in &self.changes {
                let start = new + replaced.range().start - old;
                if offset <= start {
                    break;
                }
                if offset < start + length {
                    return if is_end { replaced.range().end } else { replaced.range().start };
                }
                (old, new) = (replaced.range().end, start + length);
            }
            old + offset - new
        };
        Span::new(moved(span.range().start, false)..moved(span.range().end, true))
    }

    pub fn origin_line(&self, problem: &Problem, line: usize) -> usize {
        let start = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        problem.source.line(self.origin(Span::new(start..start)))
    }
}

/// `stacks` has an order for each hole that wants one, or is empty to leave those holes as they are.
/// A `param` that was set is given that value, so that the text stands by itself.
pub(crate) fn fill(problem: &Problem, filling: &Filling, stacks: &[Vec<Face>]) -> Filled {
    let (writer, mut stacks) = (Writer { problem, text: problem.source.text(), filling }, stacks.iter());
    let (mut changes, mut holes) = (Vec::new(), Vec::new());
    for hole in &problem.outline.holes {
        let (change, text) = match hole.kind {
            HoleKind::Order(_) => {
                let Some(stack) = stacks.next() else { continue };
                let cards = format!("[{}]", Vec::from_iter(stack.iter().map(Face::to_string)).join(", "));
                ((hole.span, cards.clone()), cards)
            }
            _ => (writer.change(hole), writer.parts(hole, false).join("; ")),
        };
        changes.push(change);
        holes.push(FilledHole { line: problem.source.line(hole.span), text });
    }
    for ((name, span), param) in problem.outline.params.iter().zip(&problem.outline.tree.params) {
        if problem.settings.params.iter().any(|(set, _)| set == name) {
            changes.push((*span, literal(&param.value)));
        }
    }
    changes.sort_unstable();
    let text = writer.changed(Span::new(0..writer.text.len()), &mut changes);
    Filled { text, holes, changes: changes.into_iter().map(|(span, new)| (span, new.len())).collect() }
}

struct Writer<'w> {
    problem: &'w Problem<'w>,
    text: &'w str,
    filling: &'w Filling,
}

impl Writer<'_> {
    /// Spaces are added to a change that would run into a word beside it.
    fn changed(&self, within: Span, changes: &mut [(Span, String)]) -> String {
        let (mut text, mut done) = (String::new(), within.range().start);
        let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
        for (span, new) in changes {
            text += &self.text[done..span.range().start];
            done = span.range().end;
            if text.ends_with(is_wordy) {
                new.insert(0, ' ');
            }
            if self.text[done..].starts_with(is_wordy) && new.ends_with(is_wordy) {
                new.push(' ');
            }
            text += new;
        }
        text + &self.text[done..within.range().end]
    }

    /// Steps go one to a line if the hole has its lines to itself.
    fn change(&self, hole: &Hole) -> (Span, String) {
        let (before, after) = self.rest_of_lines(hole.span);
        let is_alone = before.trim().is_empty() && (after.trim().is_empty() || after.trim_start().starts_with('#'));
        if !is_alone || !matches!(hole.kind, HoleKind::Moves { .. }) {
            return (hole.span, self.parts(hole, false).join("; "));
        }
        let (steps, range) = (self.parts(hole, true).join("\n"), hole.span.range());
        if steps.is_empty() && after.is_empty() && self.problem.outline.holes.iter().any(|it| it.span == hole.span) {
            return (Span::new(range.start - before.len()..self.text.len().min(range.end + 1)), steps);
        }
        (hole.span, steps.replace('\n', &format!("\n{before}")))
    }

    /// The value, or each step.
    fn parts(&self, hole: &Hole, with_comments: bool) -> Vec<String> {
        let option = |mark| self.filling[self.problem.space.slot_of(mark)] as usize;
        match &hole.kind {
            HoleKind::Value { mark, options } => vec![options[option(*mark)].clone()],
            HoleKind::Order(_) => Vec::new(),
            HoleKind::Moves { alternatives, steps } => {
                let taken = steps.iter().map_while(|step| {
                    let index = option(step.mark).checked_sub(step.is_optional.into())?;
                    Some(self.step(&alternatives[index], &step.holes[index], hole.span, with_comments))
                });
                taken.filter(|step| !step.is_empty()).collect()
            }
        }
    }

    /// Without the indentation that it had in the hole.
    fn step(&self, alternative: &Alternative, inner: &[Hole], hole: Span, with_comments: bool) -> String {
        let mut changes = Vec::from_iter(inner.iter().map(|hole| self.change(hole)));
        let (before, after) = self.rest_of_lines(alternative.span);
        let unindented = |line: &str| {
            let spaces = line.len() - line.trim_start_matches([' ', '\t']).len();
            line[spaces.min(before.len())..].to_string()
        };
        let text = self.changed(alternative.span, &mut changes);
        let mut text = Vec::from_iter(text.split('\n').map(unindented)).join("\n");
        if alternative.needs_block {
            text = format!("repeat 1 {{ {text}{}}}", if text.contains('#') { "\n" } else { " " });
        }
        let is_bar = |c: char| c == '|' || c.is_whitespace();
        if with_comments && !text.is_empty() && before.chars().all(is_bar) {
            let above = &self.text[hole.range().start..alternative.span.range().start - before.len()];
            for comment in above.lines().rev().map(str::trim).take_while(|line| line.starts_with('#')) {
                text = format!("{comment}\n{text}");
            }
            if after.trim_start_matches(is_bar).starts_with('#') {
                text = format!("{text}  {}", after.trim_start_matches(is_bar));
            }
        }
        text
    }

    /// What stands before it on its first line, and after it on its last.
    fn rest_of_lines(&self, span: Span) -> (&str, &str) {
        let (before, after) = (&self.text[..span.range().start], &self.text[span.range().end..]);
        (before.rsplit('\n').next().unwrap_or_default(), after.split('\n').next().unwrap_or_default())
    }
}
