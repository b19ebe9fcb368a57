//! Which cards the spectator must be shown, to remember a secret, answer a question or check a claim.

use std::ops::Range;

use elmsley_lang::play::Player;
use elmsley_lang::program::{Act, CardId, Op, Value};
use rustc_hash::FxHashSet;

pub(super) type CardSet = FxHashSet<CardId>;

/// The cards that the `ask` or the claim at some step is about, in any of the runs.
#[derive(Default)]
pub(super) struct Subject {
    pub cards: CardSet,
    /// Those among them that a name holds by itself, as `card` does.
    pub named: CardSet,
    /// It is about which way up cards lie.
    pub reads_sides: bool,
}

pub(super) fn subject_of<'p>(step: usize, runs: impl Iterator<Item = &'p Player> + Clone) -> Subject {
    let Some(first) = runs.clone().next() else { return Subject::default() };
    let program = first.program();
    let (steps, is_claim) = match program.act(step) {
        Act::Claim(claim) => (claim.first_step_of_statement..claim.steps.end, true),
        Act::Ask(ask) => (ask.steps.clone(), false),
        _ => return Subject::default(),
    };
    let thoughts = program.landmarks.choices.iter().filter(|choice| choice.is_secret && !is_claim);
    let ops = &program.ops[steps.clone()];
    let others: FxHashSet<_> = thoughts.map(|choice| choice.result).chain(ops.iter().filter_map(Op::result)).collect();
    let reads_sides = ops.iter().any(|op| matches!(op, Op::IsUp { .. }));
    let mut subject = Subject { cards: cards_read(steps.clone(), runs.clone()), reads_sides, ..Subject::default() };
    for name in first.registers_used(steps).filter(|name| !others.contains(name)) {
        // A name that differs between the runs follows from a thought, which only the spectator can know.
        let value = first.machine().get(name);
        if runs.clone().all(|run| run.machine().get(name) == value) {
            value.for_each_card(&mut |card| subject.cards.extend([card]));
            if let Value::Card(card) = *value {
                subject.named.insert(card);
            }
        }
    }
    subject
}

/// The cards that these steps took from piles when they were last done, in any of these runs.
pub(super) fn cards_read<'p>(steps: Range<usize>, runs: impl Iterator<Item = &'p Player>) -> CardSet {
    let mut cards = CardSet::default();
    runs.for_each(|run| run.for_each_card_read(steps.clone(), &mut |card| cards.extend([card])));
    cards
}
