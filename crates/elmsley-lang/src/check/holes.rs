//! Holes. A program that has any is only for `elmsley invent`.

use elmsley_core::source::{Diagnostic, Span};

pub(super) fn unfilled(hole: Span) -> Diagnostic {
    Diagnostic::at(hole, "this `??` is a hole, and the program cannot be used until it is filled")
        .hint("`elmsley invent` fills the holes so that the trick holds")
}
