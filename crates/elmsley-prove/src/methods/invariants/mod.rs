//! Tricks that rest on an invariant of many cards. `docs/prover/invariants.md` explains the methods.
//!
//! A `runner` drives the machine on values that may be expressions. In `bits` those are sums of two-way choices. In
//! `formulas` they are functions of the cards at given places, from which `chart` finds what a program does to any
//! deck, and `demands` follows each claim back to the start. `items` hands the general search one card at a time.
//! In `interleavings` they are decision diagrams over one riffle.

pub(crate) mod bits;
mod chart;
mod demands;
mod formulas;
pub(crate) mod interleavings;
mod items;
mod runner;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use elmsley_core::budget::Budget;
use elmsley_lang::play::Trouble;
use elmsley_lang::program::{Halt, Program};

use crate::outcome::Outcome;

breakages!(Breakage {
    /// Where both ways of an `if` are taken, the cards are taken to lie alike.
    JoinsUnlikePiles,
    /// A claim inside an `if` counts as met on both ways.
    MeetsAClaimOnOneWay,
    /// Cards that are not the same card are taken to have different faces.
    ForgetsDuplicates,
    /// Any function with two results is taken for a sum of bits.
    TakesProductsForSums,
    /// Both answers about a bit are given the weight of the whole.
    ForgetsToHalve,
    /// Every coefficient is taken to be odd.
    CountsEvenTermsInAParity,
    /// A mixing is passed over although its cards lie different ways.
    MixesUnlikeSides,
    /// A card's face is taken as known after it has been mixed.
    SeesThroughAMixing,
    /// A side that depends on another card is taken to depend on its own.
    IgnoresWhoseSide,
    /// An opening shuffle is passed over although faces are told apart.
    SkipsAShuffleThatMatters,
    /// A name is taken to stay at its place when its card is mixed.
    LeavesANameBehind,
    /// A demand is not changed when its cards are turned.
    IgnoresTurning,
    /// Only the first way of starting is checked.
    ChecksOneStart,
    /// The span takes no notice of the constant term.
    SpansWithoutTheConstant,
    /// The span takes every face to be like the first.
    SpansWithoutFaces,
    /// A riffle is taken to leave the cards as they were.
    SkipsRiffles,
    /// The span of a shuffle is taken from too few orders.
    ShufflesTooLittle,
    /// An `or` of two `all`s pairs each card only with itself.
    PairsACardOnlyWithItself,
    /// A remainder is compared as a congruence although the other side may be too large.
    WrapsARemainder,
    /// A list with the right items is taken to have them in the right order.
    IgnoresTheOrderOfAList,
    /// `position` is taken never to fail.
    FindsWhatIsAbsent,
    /// What was worked out from a card is taken to change when that card is turned.
    RemembersTheCardItself,
    /// A claim is not proved for its first item.
    SkipsAnItem,
});

/// Why a method stops following a run.
#[derive(Debug)]
enum Obstacle {
    /// [`Halt::Look`] means that a value is needed which the method holds only as an expression.
    Halt(Halt),
    /// A cap or the budget has been reached, or the program is not of the method's kind.
    Beyond,
}

impl From<Halt> for Obstacle {
    fn from(halt: Halt) -> Self {
        Obstacle::Halt(halt)
    }
}

/// Work that may still be done.
struct Allowance<'b> {
    budget: &'b Budget,
    spent: u64,
    most: u64,
    next_check: u64,
}

impl<'b> Allowance<'b> {
    fn new(budget: &'b Budget, most: usize) -> Self {
        Allowance { budget, spent: 0, most: most as u64, next_check: 0 }
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Result<(), Obstacle> {
        const WORK_BETWEEN_CHECKS: u64 = 1 << 16;
        self.spent += work as u64;
        if self.spent >= self.next_check {
            self.next_check = self.spent + WORK_BETWEEN_CHECKS;
            self.budget.check().map_err(|_| Obstacle::Beyond)?;
        }
        if self.spent > self.most { Err(Obstacle::Beyond) } else { Ok(()) }
    }
}

pub(crate) fn attempt(program: &Arc<Program>, budget: &Budget) -> Result<Outcome, Trouble> {
    for method in [demands::attempt, items::attempt] {
        match method(program, budget)? {
            Outcome::Cannot => {}
            outcome => return Ok(outcome),
        }
    }
    Ok(Outcome::Cannot)
}
