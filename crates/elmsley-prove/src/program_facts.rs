//! What a program asks to have proved.

use elmsley_core::source::Diagnostic;
use elmsley_lang::checked::Effects;
use elmsley_lang::program::Program;

/// A `repeat any` gives no odds to its counts, so such a program has none.
pub(crate) fn repeats_freely(program: &Program) -> bool {
    program.may(Effects::REPEATS_FREELY)
}

pub(crate) fn assumes(program: &Program) -> bool {
    program.may(Effects::ASSUMES)
}

pub fn require_something_to_prove(program: &Program) -> Result<(), Diagnostic> {
    if program.claims.is_empty() && program.reports.is_empty() {
        return Err(Diagnostic::unplaced("there is nothing to prove: the program has no claim and no report")
            .hint("say what the trick promises, as in `claim deck[1] == AS`"));
    }
    Ok(())
}

pub(crate) fn all_runs_dropped(program: &Program) -> Diagnostic {
    let assumption = program.tree.first_with(Effects::ASSUMES).map(|statement| statement.span).unwrap_or_default();
    Diagnostic::at(assumption, "there is nothing to prove: `assume` drops every run")
        .hint("no shuffle and no choice makes all the assumptions true")
}
