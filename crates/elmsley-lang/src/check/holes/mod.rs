//! Holes. A program that has any is only for `elmsley invent`, which has each checked as a marked choice.

mod moves;
mod values;

use elmsley_core::caps::LanguageCaps;
use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Source, Span};
use elmsley_core::text::grouped;
use rustc_hash::FxHashMap;

use super::{Checked, Checker, Fault, Settings};
use crate::checked::{Expr, ExprKind, Sequence, StatementKind, Type};
use crate::holes::{Hole, HoleKind, MARK_SPACING, Mark, Outline};
use crate::program::Value;
use crate::syntax::tree::{self as syntax, StatementKind as Written};

pub(super) fn unfilled(hole: Span) -> Diagnostic {
    Diagnostic::at(hole, "this `??` is a hole, and the program cannot be used until it is filled")
        .hint("`elmsley invent` fills the holes so that the trick holds")
}

/// A step, by its mark, and one of its alternatives.
type Within = Option<(Mark, usize)>;

#[derive(Default)]
pub(super) struct Holes {
    is_inventing: bool,
    /// A move that is called again meets the same holes again.
    found: FxHashMap<(Within, Span), HoleKind>,
    marks: usize,
    /// The alternatives being checked, outermost first.
    open: Vec<(Span, Within)>,
    /// The hole that is about to be checked as a position.
    position: Option<values::AsPosition>,
    is_unfaithful: bool,
}

pub(crate) fn outline(
    source: &Source,
    mut script: syntax::Script,
    settings: &Settings,
    caps: LanguageCaps,
) -> Result<Outline, Diagnostic> {
    let params = loosen_params(&mut script, settings)?;
    let mut checker = Checker::new(source, &script.assigned, settings, caps);
    checker.holes.is_inventing = true;
    let body = checker.program(&script)?;
    let Holes { mut found, is_unfaithful, .. } = std::mem::take(&mut checker.holes);
    let tree = checker.into_tree(body);
    for (&(_, span), _) in found.iter().filter(|(_, kind)| matches!(kind, HoleKind::Order(_))) {
        let fills_a_pile = |kind: &_| matches!(kind, StatementKind::Create { faces, .. } if faces.span == span);
        if !tree.body.iter().any(|statement| fills_a_pile(&statement.kind)) {
            let error = Diagnostic::at(span, "`?? orders` stands for the order of a whole pile of new cards");
            return Err(error.hint("write `deck = ?? orders(CARDS)`, or `pile p = ?? orders(CARDS)`"));
        }
    }
    let is_met = |marks: &&Span| {
        found.iter().any(|(&(_, hole), kind)| match kind {
            HoleKind::Moves { steps, .. } if steps.is_empty() => contains(hole, **marks),
            _ => hole.range().start == marks.range().start,
        })
    };
    if let Some(&unmet) = script.holes.iter().find(|marks| !is_met(marks)) {
        let error = Diagnostic::at(unmet, "this hole is in a move or a function that is never called");
        return Err(error.hint("call it, or take it out"));
    }
    Ok(Outline { tree, holes: nest(&mut found, None), params, is_faithful: !is_unfaithful })
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.range().contains(&inner.range().start)
}

/// A `param` with a hole in it is no constant, so it is checked as a `let`. This gives the places of the others.
fn loosen_params(script: &mut syntax::Script, settings: &Settings) -> Result<Vec<(String, Span)>, Diagnostic> {
    let mut params = Vec::new();
    for statement in &mut script.statements {
        let Written::Param(name, value) = &statement.kind else { continue };
        let Some(&hole) = script.holes.iter().find(|&&hole| contains(value.span, hole)) else {
            params.push((name.text.clone(), value.span));
            continue;
        };
        if settings.params.iter().any(|(set, _)| *set == name.text) {
            let error = Diagnostic::at(hole, format!("`{}` is left to this hole, so it cannot be set", name.text));
            return Err(error.hint("write a plain value in place of the hole"));
        }
        if let Written::Param(name, value) = std::mem::replace(&mut statement.kind, Written::Spectator(Vec::new())) {
            statement.kind = Written::Let { name, value, is_secret: false };
        }
    }
    Ok(params)
}

fn nest(found: &mut FxHashMap<(Within, Span), HoleKind>, within: Within) -> Vec<Hole> {
    let here = found.extract_if(|key, _| key.0 == within);
    let mut holes = Vec::from_iter(here.map(|((_, span), kind)| Hole { span, kind }));
    holes.sort_unstable_by_key(|hole| hole.span);
    for hole in &mut holes {
        let HoleKind::Moves { alternatives, steps } = &mut hole.kind else { continue };
        for step in steps {
            step.holes = (0..alternatives.len()).map(|taken| nest(found, Some((step.mark, taken)))).collect();
        }
    }
    holes
}

impl Checker<'_> {
    /// Which copy of the hole this is. That goes by the text, and not by who calls it.
    fn copy_of(&self, hole: Span) -> Checked<(Within, Span)> {
        if !self.holes.is_inventing {
            return Err(unfilled(hole).into());
        }
        if self.context.is_uncalled {
            return Err(Fault::Echo);
        }
        let around = self.holes.open.iter().rfind(|(alternative, _)| contains(*alternative, hole));
        Ok((around.and_then(|&(_, within)| within), hole))
    }

    fn new_mark(&mut self, hole: Span) -> Checked<Mark> {
        if self.holes.marks == limits::HOLES {
            let limit = grouped(limits::HOLES);
            let error = Diagnostic::at(hole, format!("with this hole there are more than the limit of {limit}"));
            return Err(Fault::Limit(
                error.hint("each step of `?? N { … }` counts, and so does each hole in each step"),
            ));
        }
        self.holes.marks += 1;
        Ok(self.holes.marks - 1)
    }

    /// The choice, and the number that its first option has.
    fn marked_choice(&mut self, mark: Mark, options: usize, span: Span) -> (Expr, i64) {
        let lowest = mark as i64 * MARK_SPACING;
        let [first, last] = [lowest, lowest + options as i64 - 1].map(|end| number(end, span));
        let among = Sequence::Numbers { first, last, span }.into();
        (self.step(ExprKind::Choose { among, is_secret: false }, Type::Int, span), lowest)
    }
}

fn number(value: i64, span: Span) -> Expr {
    Expr::constant(Value::Int(value), span)
}

fn changes_between_calls(hole: Span) -> Fault {
    let error = Diagnostic::at(hole, "this hole has one value for every call, but the calls give it different options");
    error.hint("put a hole in each call instead, as in `m(?? 1..3)`").into()
}
