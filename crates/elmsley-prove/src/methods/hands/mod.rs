//! Hands and totals: for programs that look at many shuffled cards, and are steered little by what they see.
//!
//! The program is traced with the cards unseen, which gives its ends as terms. Then the deals are counted, by sets or
//! by totals. `docs/prover/hands.md` says why that is sound.

mod count;
mod effort;
mod joint;
mod terms;
#[cfg(test)]
mod tests;
mod trace;
mod witness;

use std::sync::Arc;

use count::Counted;
use effort::{Effort, Tried, require};
use elmsley_core::budget::Budget;
use elmsley_lang::checked::{Effects, Expr, ExprKind};
use elmsley_lang::play::Trouble;
use elmsley_lang::program::{Act, Function, Program};
pub(crate) use joint::each_report;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use terms::Terms;
use terms::code::{ABSENT, TRUE};
use trace::{Trace, World};

use super::general::Flow;
use crate::outcome::{Coverage, Covered, Odds, Outcome};
use crate::wording;

breakages!(Breakage {
    /// Takes `a == b and c == d` to say that all four are equal.
    JoinsAllEqualities,
    TakesTouchingRangesForApart,
    /// Leaves out an inner remainder, whatever it is by.
    MixesModuli,
    /// Takes any subtraction at a threshold for a remainder.
    WrapsAnyRange,
    ReportsAfterTheEnd,
    ForgetsWhereCardsLie,
    ForgetsAnEarlierFilter,
    SkipsAShuffleOfSeenCards,
    IgnoresDuplicates,
    TakesLikeQuestionsForAHand,
    DealsACardTwice,
    ForgetsWhichValuesAreEqual,
    ForgetsWhereAValueLies,
    TakesAllValuesForAlike,
    ReducesASumThatIsRead,
    ForgetsTheRooks,
    TakesAStraightAndAFlushForOne,
});

pub(crate) fn attempt(program: &Arc<Program>, budget: &Budget) -> Result<Outcome, Trouble> {
    if !program.may(Effects::SHUFFLES) || program.may(Effects::REPEATS_FREELY | Effects::INVERTS) {
        return Ok(Outcome::Cannot);
    }
    Ok(cover(program, budget).map_or(Outcome::Cannot, Outcome::Covered))
}

/// The general search goes through such hands one by one, so it is seldom worth waiting for.
pub(crate) fn ranks_poker_hands(program: &Program) -> bool {
    let mut ranks = false;
    let mut note =
        |part: &Expr| ranks |= matches!(part.kind, ExprKind::Apply(Function::Poker | Function::PokerStrength, _));
    for outermost in &program.tree.body {
        outermost.walk(&mut |statement| statement.for_each_operand(&mut |operand| operand.walk(&mut note)));
    }
    ranks
}

fn cover(program: &Program, budget: &Budget) -> Tried<Covered> {
    let mut terms = Terms::new(Effort::of_tracing(budget));
    let trace = trace::trace(program, &mut terms)?;
    let (mut counts, mut rows) = (Vec::new(), 0);
    // The last worlds have come through the most forks, so they are the likeliest to be too hard.
    for world in trace.worlds.iter().rev() {
        budget.check()?;
        let counted = count::count(&mut terms, world.ends(), trace.worlds.len())?;
        rows += counted.ways.len();
        require(rows <= budget.caps().hands.most_states)?;
        counts.push((world, counted));
    }
    let odds = odds(&counts, &terms)?;
    require(odds.works != BigUint::ZERO || odds.fails != BigUint::ZERO)?;
    let mut failure = counts.iter().find_map(|(world, counted)| Some((*world, counted.failure.clone()?)));
    if failure.is_none()
        && &odds.fails * budget.caps().hands.rare_failure < &odds.works + &odds.fails + &odds.dropped
        && let Some((world, _)) = counts.iter().find(|(_, counted)| counted.ways.iter().any(|it| it.0.is_failure()))
    {
        failure = count::failing_deal(&mut terms, world.ends()).ok().map(|deal| (*world, deal));
    }
    Ok(Covered {
        coverage: coverage(program, &trace, budget)?,
        failure: failure.and_then(|(world, deal)| witness::failing_run(world, &terms.pools, &deal)),
        may_drop_runs: odds.dropped != BigUint::ZERO,
        odds: Some(odds),
    })
}

fn odds(counts: &[(&World, Counted)], terms: &Terms) -> Tried<Odds> {
    let share_of_one = |(world, counted): &(&World, Counted)| {
        &world.share / BigInt::from(counted.ways.iter().map(|(_, ways)| ways).sum::<BigUint>())
    };
    let shares: Vec<BigRational> = counts.iter().map(share_of_one).collect();
    let denominator = shares.iter().fold(BigInt::from(1), |so_far, share| so_far.lcm(share.denom()));
    let mut odds = Odds::default();
    for (share, (_, counted)) in shares.iter().zip(counts) {
        let scale = (share.numer() * (&denominator / share.denom())).into_parts().1;
        for (ends, ways) in counted.ways.iter().filter(|(ends, _)| ends.applies == TRUE) {
            // The general search tells of a mistake in the program.
            require(ends.errs != TRUE)?;
            let weight = ways * &scale;
            for (report, &value) in (0..).zip(&ends.reports).filter(|(_, value)| **value != ABSENT) {
                *odds.reports.entry((report, terms.codes.decode(value))).or_default() += &weight;
            }
            match (ends.fails, ends.is_dropped) {
                (TRUE, _) => odds.fails += weight,
                (_, TRUE) => odds.dropped += weight,
                _ => odds.works += weight,
            }
        }
    }
    Ok(odds)
}

fn coverage(program: &Program, trace: &Trace, budget: &Budget) -> Tried<Coverage> {
    let varying =
        (0..program.ops.len()).filter(|&step| matches!(program.act(step), Act::Shuffle | Act::Riffle | Act::Choice(_)));
    let extents = varying.filter_map(|step| Some((step, *trace.extents.get(&program.spans[step])?))).collect();
    Ok(wording::coverage(program, extents, &Flow::of(program, budget)?.in_loop))
}
