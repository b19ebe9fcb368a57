//! Putting a failed run into words.

use elmsley_core::moves::Impossible;
use elmsley_core::source::Span;
use elmsley_core::text::counted;

use super::Player;
use crate::machine::Machine;
use crate::program::{Failure, PileId, Program};

/// Longer values are cut short when a failure is told.
const LONGEST_EXHIBIT: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailedStep {
    pub span: Span,
    pub line: usize,
    /// A sentence without its capital and full stop.
    pub message: String,
    /// For a false claim: each expression in it, and what it turned out to be.
    pub found: Vec<(String, String)>,
}

impl FailedStep {
    /// The message with what was found.
    pub fn sentence(&self) -> String {
        let found: Vec<String> = self.found.iter().map(|(what, value)| format!("`{what}` is {value}")).collect();
        if found.is_empty() { self.message.clone() } else { format!("{}: {}", self.message, found.join(", and ")) }
    }
}

impl Player {
    /// For the failure with which this run has just ended.
    pub fn failed_step(&self, failure: Failure) -> FailedStep {
        let (source, span) = (&self.program.source, self.program.spans[self.step]);
        let mut message = describe_failure(failure, &self.program, &self.machine);
        let mut found = Vec::new();
        if let Failure::Claim(index) = failure {
            let claim = &self.program.claims[index as usize];
            if !claim.label.is_empty() {
                message = format!("the claim \"{}\" is false", self.words(&claim.label));
            }
            for &(span, register) in &claim.exhibits {
                let mut value = self.shown(self.machine.get(register)).to_string();
                if value.len() > LONGEST_EXHIBIT {
                    value = format!("{}…", &value[..value.floor_char_boundary(LONGEST_EXHIBIT)]);
                }
                let exhibit = (source.quote(span), value);
                if exhibit.0 != exhibit.1 && !found.contains(&exhibit) {
                    found.push(exhibit);
                }
            }
        }
        FailedStep { span, line: source.line(span), message, found }
    }
}

/// `machine` stands at the step that failed.
pub fn describe_failure(failure: Failure, program: &Program, machine: &Machine) -> String {
    describe_failure_with(failure, program, machine, |pile| machine.piles[pile as usize].len() as u64)
}

/// For an engine whose piles are only sizes.
pub fn describe_failure_with(
    failure: Failure,
    program: &Program,
    machine: &Machine,
    size_of: impl Fn(PileId) -> u64,
) -> String {
    let step = program.source.quote(program.spans[machine.pc]);
    let holding = |pile: PileId| {
        let name = machine.pile_names(program).get(pile as usize).map_or("the pile".into(), |name| format!("`{name}`"));
        match size_of(pile) {
            0 => format!("{name} is empty"),
            size => format!("{name} holds {}", counted(size, "card")),
        }
    };
    let from_bottom = program.ops[machine.pc].counts_from_bottom();
    let reason = match failure {
        Failure::Claim(_) => return format!("the claim `{step}` is false"),
        Failure::NoClaimMet => return "the run ends without reaching any claim".into(),
        Failure::LeftOver(pile) => return format!("{} when its block ends, and it must be empty", holding(pile)),
        Failure::NoSuchItem { position, .. } | Failure::NoSuchCard { position, .. }
            if position < 0 && !from_bottom.contains(&true) =>
        {
            format!(
                "the position works out as {position}, and only one written with a leading minus counts from the bottom"
            )
        }
        Failure::NoSuchItem { position, .. } | Failure::NoSuchCard { position, .. }
            if position >= 0 && !from_bottom.contains(&false) =>
        {
            format!("a position written with a leading minus must work out negative, and this one is {position}")
        }
        Failure::Overhang { position, cards } => format!(
            "a block of {} cannot start at position {position}, as it would hang past the bottom",
            counted(cards, "card")
        ),
        Failure::NoSuchItem { position, size } => {
            format!("there is no position {position} in a list of {}", counted(size, "item"))
        }
        Failure::NoSuchCard { position, pile } => format!("position {position} is out of reach when {}", holding(pile)),
        Failure::Impossible { reason, pile } => match reason {
            Impossible::Negative(count) => format!("{count} is not a number of cards"),
            Impossible::Needs(count) => format!("it needs {}, and {}", counted(count, "card"), holding(pile)),
            Impossible::NotCoprime(step) => format!("{}, and {step} shares a factor with that", holding(pile)),
            Impossible::NoSuchOffset(at) => format!("the lower packet has no position {at}"),
        },
        Failure::NoSuchFace(face) => format!("no pile holds {face}"),
        Failure::NoPlace => "an empty block has no place in its pile".into(),
        Failure::NoTargets => "there is no pile to deal to".into(),
        Failure::NothingToChoose => "there is nothing to choose from".into(),
        Failure::Absent => "what it looks for is not there".into(),
        Failure::NoExtreme => "the list is empty".into(),
        Failure::ChangedSize(pile) => format!("the block must leave each pile the size it was, but {}", holding(pile)),
    };
    format!("`{step}` cannot be done: {reason}")
}
