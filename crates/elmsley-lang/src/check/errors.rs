//! Going on after an error, so that several are reported at once, and stopping at the limits.

use elmsley_core::limits;
use elmsley_core::source::{Diagnostic, Span};
use elmsley_core::text::grouped;

use super::Checker;

/// More than this would be scrolled past, and are likely to share a cause.
const MOST_ERRORS: usize = 10;

pub(super) type Checked<T> = Result<T, Fault>;

pub(super) enum Fault {
    Error(Diagnostic),
    /// It follows from an error that has been reported, such as a use of the name whose value was wrong.
    Echo,
    /// The program is too large to check any further.
    Limit(Diagnostic),
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Fault::Error(error)
    }
}

impl Fault {
    pub fn map(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Fault {
        match self {
            Fault::Error(error) => Fault::Error(change(error)),
            Fault::Limit(error) => Fault::Limit(change(error)),
            Fault::Echo => Fault::Echo,
        }
    }
}

#[derive(Default)]
pub(super) struct Errors {
    pub list: Vec<Diagnostic>,
    pub has_met_limit: bool,
}

impl Errors {
    pub fn are_enough(&self) -> bool {
        self.has_met_limit || self.list.len() >= MOST_ERRORS
    }

    pub fn into_result(self) -> Result<(), Diagnostic> {
        let mut errors = self.list.into_iter();
        errors.next().map_or(Ok(()), |first| Err(first.with_others(errors.collect())))
    }
}

impl Checker<'_> {
    pub(super) fn report(&mut self, fault: Fault) {
        let (errors, call) = (&mut self.found.errors, self.context.call);
        if errors.are_enough() {
            return;
        }
        errors.has_met_limit = matches!(fault, Fault::Limit(_));
        let (Fault::Error(error) | Fault::Limit(error)) = fault else { return };
        // A move that is called twice is wrong twice in one place.
        if !errors.list.iter().any(|earlier| earlier.span == error.span) {
            errors.list.push(call.into_iter().fold(error, Diagnostic::called_from));
        }
    }

    /// A move that is called twice warns once.
    pub(super) fn warn(&mut self, warning: Diagnostic) {
        let warning = warning.into_warning();
        if !self.found.warnings.contains(&warning) {
            self.found.warnings.push(warning);
        }
    }

    /// Reports the fault, so that what follows can still be checked.
    pub(super) fn recover<T>(&mut self, result: Checked<T>) -> Checked<T> {
        result.map_err(|fault| {
            self.report(fault);
            Fault::Echo
        })
    }

    /// Checks one level deeper, within the limits.
    pub(super) fn nested<T>(&mut self, span: Span, inside: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.found.effort += 1;
        if self.depth >= 2 * limits::NESTING {
            return Err(Fault::Limit(Diagnostic::at(span, "moves and functions call each other too deeply here")));
        }
        if self.found.steps > limits::PROGRAM_STEPS || self.found.effort > MOST_EFFORT {
            let message = format!("the program is longer than the limit of {} steps", grouped(limits::PROGRAM_STEPS));
            let hint = "each call counts as the whole move; a loop counts once";
            return Err(Fault::Limit(Diagnostic::at(span, message).hint(hint)));
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }
}

pub(super) const MOST_EFFORT: usize = 4 * limits::PROGRAM_STEPS;
