//! All that is known before the search starts, and that its workers share.

use elmsley_core::budget::Budget;
use elmsley_core::cards::Face;
use elmsley_core::source::{Diagnostic, Source, Span};
use elmsley_lang::checked::{Effects, Statement, StatementKind};
use elmsley_lang::compile::{Parsed, Settings};
use elmsley_lang::holes::{Hole, HoleKind, Outline};
use num_bigint::BigUint;

use crate::invention::Wanted;
use crate::marked::Marked;
use crate::sabotage::Switches;
use crate::space::Space;
use crate::stacks;

pub(crate) struct Problem<'p> {
    pub source: &'p Source,
    pub settings: &'p Settings,
    pub wanted: Wanted,
    pub budget: &'p Budget,
    pub outline: Outline,
    /// `None` where no run of it can be trusted to be one of the filled text.
    pub marked: Option<Marked>,
    pub space: Space,
    /// How many ways there are to fill the holes for orders, which the space leaves out.
    pub orders: BigUint,
    pub switches: Switches,
}

impl<'p> Problem<'p> {
    pub fn new(
        source: &'p Source,
        settings: &'p Settings,
        mut wanted: Wanted,
        budget: &'p Budget,
    ) -> Result<Self, Diagnostic> {
        let outline = Parsed::new(source)?.with_caps(budget.caps()).outline(settings)?;
        if outline.holes.is_empty() {
            return Err(Diagnostic::unplaced("there is nothing to invent: the program has no hole")
                .hint("put `??` where a choice is yours, as in `cut ?? 1..9` or `?? 3 { faro in | faro out }`"));
        }
        if !outline.tree.effects.contains(Effects::CLAIMS) {
            return Err(Diagnostic::unplaced("there is nothing to invent: the program has no claim")
                .hint("say what the trick must do, as in `claim deck[1] == AS`"));
        }
        wanted.best &= !always_repeats_freely(&outline.tree.body, source);
        let switches = Switches::of_this_thread();
        let marked = Marked::new(&outline, wanted.fair, switches, budget);
        let space = Space::new(&outline.holes, marked.as_ref());
        let orders = orders_in(&outline.holes).map(|(_, cards)| stacks::orders_of(cards)).product();
        Ok(Problem { source, settings, wanted, budget, outline, marked, space, orders, switches })
    }

    pub fn fillings(&self) -> BigUint {
        self.space.total() * &self.orders
    }

    pub fn has_orders(&self) -> bool {
        orders_in(&self.outline.holes).next().is_some()
    }

    /// If just one hole has a range of steps: its line, and how many steps it has with so many optional ones.
    pub fn steps_in_only_range(&self, optional: usize) -> Option<(usize, usize)> {
        self.outline.holes.iter().filter(|_| optional > 0).find_map(|hole| {
            let HoleKind::Moves { steps, .. } = &hole.kind else { return None };
            let least = steps.iter().filter(|step| !step.is_optional).count();
            (steps.len() - least == self.space.most_optional()).then(|| (self.source.line(hole.span), least + optional))
        })
    }
}

pub(crate) fn orders_in(holes: &[Hole]) -> impl Iterator<Item = (Span, &[Face])> {
    holes.iter().filter_map(|hole| match &hole.kind {
        HoleKind::Order(cards) => Some((hole.span, &cards[..])),
        _ => None,
    })
}

/// Whether there is a `repeat any` that no filling leaves out.
fn always_repeats_freely(block: &[Statement], source: &Source) -> bool {
    block.iter().filter(|statement| !elmsley_lang::holes::is_hole(source, statement.span)).any(|statement| {
        matches!(statement.kind, StatementKind::RepeatAny(_))
            || statement.blocks().into_iter().any(|inner| always_repeats_freely(inner, source))
    })
}
