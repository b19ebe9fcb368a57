//! The one place that decides which method gets a program, and that makes a proof of what the methods find.

use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::parallel;
use elmsley_core::source::Diagnostic;
use elmsley_lang::checked::Effects;
use elmsley_lang::play::Trouble;
use elmsley_lang::program::Program;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::invariant::Invariant;
use crate::methods::general::{Flow, Search};
use crate::methods::{Method, claims, general, hands, invariants, loops, riffles, sampling, shares};
use crate::outcome::{Covered, Odds, Outcome};
use crate::program_facts::{all_runs_dropped, assumes, repeats_freely, require_something_to_prove};
use crate::proof::{Proof, Report, Unfinished, Verdict, fraction};
use crate::remembered;
use crate::witness::{FailingRun, unconfirmed};

/// Tried in turn once the general search has run out of patience. Each must be quick to say that it cannot.
/// If none settles the program, the search goes on.
const SPECIAL_METHODS: [Method; 5] =
    [loops::attempt, riffles::attempt, invariants::attempt, invariants::interleavings::attempt, hands::attempt];

pub fn prove(program: &Arc<Program>, budget: &Budget) -> Result<Proof, Diagnostic> {
    require_something_to_prove(program)?;
    if let Some(claim) = program.tree.determination() {
        return crate::determines::judge(program, claim, budget);
    }
    let for_proving = sampling::alongside(program, budget);
    let mut planner = Planner::new(program, &for_proving);
    match planner.plan() {
        Ok(()) => {}
        Err(Trouble::Stopped(stop)) => planner.unfinished = Some(Unfinished::Stopped { stop, line: None }),
        Err(Trouble::Error(error)) => return Err(error),
    }
    Planner { budget, ..planner }.into_proof()
}

/// All that the methods have found so far.
struct Planner<'p> {
    program: &'p Arc<Program>,
    budget: &'p Budget,
    failure: Option<FailingRun>,
    /// Other than the general search.
    is_refuted_by_a_method: bool,
    covered: Option<Covered>,
    /// Why the last method to try did not finish.
    unfinished: Option<Unfinished>,
    remembered: Vec<String>,
    /// The weight of the runs that never end, where there are any.
    endless: Option<BigUint>,
    invariants: Vec<Invariant>,
}

impl<'p> Planner<'p> {
    fn new(program: &'p Arc<Program>, budget: &'p Budget) -> Self {
        let (failure, covered, unfinished, remembered, endless, invariants) = Default::default();
        Planner {
            program,
            budget,
            failure,
            is_refuted_by_a_method: false,
            covered,
            unfinished,
            remembered,
            endless,
            invariants,
        }
    }

    fn plan(&mut self) -> Result<(), Trouble> {
        let (program, budget) = (self.program, self.budget);
        budget.check()?;
        if self.try_in_turn(&[loops::attempt_first])? {
            return Ok(());
        }
        let flow = Flow::of(program, budget)?;
        let has_searched = self.search(&flow)?;
        match self.unfinished {
            Some(Unfinished::Stopped { line: Some(line), .. }) => {
                self.remembered = remembered::on_line(line, program, &flow);
            }
            Some(Unfinished::Endless { .. } | Unfinished::GivenUp { .. }) if has_searched => {
                let unfinished = self.unfinished.take();
                if !self.try_in_turn(&[loops::attempt_in_full])? {
                    self.unfinished = unfinished;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// False if another method has had the last word.
    fn search(&mut self, flow: &Flow) -> Result<bool, Trouble> {
        let (program, budget) = (self.program, self.budget);
        let mut search = Search::new(program, flow, budget);
        let patience = self.patience();
        let dive = budget.caps().loops.dive as u64;
        if program.may(Effects::LOOPS_WHILE)
            && search.run_until(&|_, work| work >= dive)?.is_none()
            && search.is_deep()
            && self.try_in_turn(&[loops::attempt_when_deep])?
        {
            return Ok(false);
        }
        let is_quick = search.run_until(&|_, work| work >= patience / 4)?.is_some();
        // Where sides are set by choices and then read, sums of bits are far quicker than the search.
        let reads_turned_cards = program.tree.effects.contains(Effects::TURNS | Effects::READS_SIDE);
        if !is_quick && reads_turned_cards && self.try_in_turn(&[invariants::bits::attempt])? {
            return Ok(false);
        }
        if !is_quick && search.run_until(&|_, work| work >= patience)?.is_none() {
            self.keep_failure(search.findings().failure.clone());
            // With no odds to find, one failing run is the whole answer.
            if repeats_freely(program) {
                self.hunt();
                if self.failure.is_some() {
                    return Ok(false);
                }
            }
            if self.has_verdict_and_reports()
                || !reads_turned_cards && self.try_in_turn(&[invariants::bits::attempt])?
                || self.try_in_turn(&SPECIAL_METHODS)?
                || self.has_verdict_and_reports()
                || self.should_split_claims(&search) && self.try_in_turn(&[claims::one_at_a_time])?
            {
                return Ok(false);
            }
            if let Some(pc) = search.findings().busiest_step().filter(|_| self.are_odds_out_of_reach(&search)) {
                self.unfinished = Some(Unfinished::OutOfReach { line: program.line(pc) });
                return Ok(false);
            }
            if let Some(count) = self.shares_for(&search) {
                drop(search);
                self.take(shares::search_in_shares(program, flow, budget, count)?);
                return Ok(true);
            }
        }
        self.take(search.conclude()?.into_outcome(program, flow)?);
        Ok(true)
    }

    /// The methods for riffles are costly, and the search often needs little more. Splitting claims should not wait,
    /// and nor should counting poker hands, which the search never finishes on a full deck.
    fn patience(&self) -> u64 {
        let share = if hands::ranks_poker_hands(self.program) { 10 } else { 1 };
        let patience = self.budget.caps().prover.patience as u64 / share;
        match self.program.claims.len() {
            _ if !self.program.may(Effects::RIFFLES) => patience,
            0 | 1 => 3 * patience,
            _ => patience.div_ceil(2),
        }
    }

    /// True once there is nothing more to learn.
    fn try_in_turn(&mut self, methods: &[Method]) -> Result<bool, Diagnostic> {
        for method in methods {
            let outcome = match method(self.program, self.budget) {
                Ok(outcome) => outcome,
                // Its memory is free again, and if the time is up the next method will say so.
                Err(Trouble::Stopped(_)) => Outcome::Cannot,
                Err(Trouble::Error(error)) => return Err(error),
            };
            let is_refuted = matches!(outcome, Outcome::Fails(_));
            let is_endless = matches!(outcome, Outcome::Unfinished { why: Unfinished::Endless { .. }, .. });
            self.is_refuted_by_a_method |= is_refuted;
            self.take(outcome);
            if is_endless {
                return Ok(true);
            }
            self.unfinished = None;
            if self.is_complete() || is_refuted && repeats_freely(self.program) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_complete(&self) -> bool {
        let needs_odds = self.failure.is_some() || !self.program.reports.is_empty() || assumes(self.program);
        self.covered.as_ref().is_some_and(|all| all.odds.is_some() || !needs_odds || repeats_freely(self.program))
    }

    /// Only the share that `assume` drops is missing, and that is not worth a long wait.
    fn has_verdict_and_reports(&self) -> bool {
        self.covered.is_some() && self.failure.is_none() && self.program.reports.is_empty()
    }

    fn take(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Cannot => {}
            Outcome::Fails(run) => self.keep_failure(Some(run)),
            Outcome::Covered(mut covered) => {
                self.keep_failure(covered.failure.take());
                (self.covered, self.endless) = (Some(covered), None);
            }
            Outcome::CoveredBy(covered, invariants) => {
                self.take(Outcome::Covered(covered));
                self.invariants = invariants;
            }
            Outcome::EndsByChance { covered, endless } => {
                self.take(Outcome::Covered(covered));
                self.endless = Some(endless);
            }
            Outcome::Unfinished { why, failure } => {
                self.keep_failure(failure);
                self.unfinished = Some(why);
            }
        }
    }

    /// A depth-first search that was cut short may have missed a short failure, or found only a long one.
    fn hunt(&mut self) {
        let hunted = sampling::hunt(self.program, self.budget);
        self.failure = [self.failure.take(), hunted].into_iter().flatten().min_by_key(Vec::len);
    }

    fn keep_failure(&mut self, run: Option<FailingRun>) {
        self.failure = self.failure.take().or(run);
    }

    /// Leaving a claim out spares its looks. Choices are made again for each claim, so they must not be the bulk.
    fn should_split_claims(&self, search: &Search) -> bool {
        let branches: u64 = search.findings().branches.iter().sum();
        self.failure.is_none() && self.covered.is_none() && search.branches_at_choices() <= branches / 2 + 1
    }

    /// A counterexample should not wait for odds that cannot come. Merging can make a projection far too high, so it
    /// is trusted only for the kinds of trick that another method has refuted.
    fn are_odds_out_of_reach(&self, search: &Search) -> bool {
        let within_reach = self.budget.seconds() * self.budget.caps().prover.most_branches_a_second as f64;
        self.is_refuted_by_a_method
            && !self.program.may(Effects::REPORTS | Effects::LOOPS_WHILE)
            && search.projected_work() > within_reach
    }

    /// Shares cannot merge with each other, so they suit a search in which little merges anyway.
    fn shares_for(&self, search: &Search) -> Option<u64> {
        let caps = &self.budget.caps().prover;
        if repeats_freely(self.program) {
            return None;
        }
        if caps.shares > 0 {
            return Some(caps.shares as u64);
        }
        let merges_little = search.findings().merges < self.patience() / caps.branches_per_merge as u64;
        let cores = merges_little.then(|| parallel::cores() as u64)?;
        (cores > 1 && search.opening_paths() >= cores * caps.paths_per_share as u64).then_some(cores)
    }

    fn into_proof(mut self) -> Result<Proof, Diagnostic> {
        let program = self.program;
        let mut estimate = None;
        if self.has_verdict_and_reports() {
            (self.unfinished, self.remembered) = Default::default();
        }
        if self.unfinished.is_some() && self.covered.is_none() {
            self.hunt();
        }
        if matches!(&self.unfinished, Some(Unfinished::Stopped { stop, .. }) if *stop != Stop::Cancelled)
            && (self.covered.is_none() || self.failure.is_some() || !program.reports.is_empty())
        {
            let failure;
            (estimate, failure) = sampling::at_limit(program, self.budget)?;
            self.keep_failure(failure);
        }
        let odds = self.covered.as_ref().and_then(|covered| covered.odds.as_ref());
        let fails_at_odds = odds.is_some_and(|odds| !odds.fails.is_zero());
        if fails_at_odds && self.failure.is_none() {
            self.find_failure()?;
        }
        let mut proof =
            Proof { unfinished: self.unfinished, remembered: self.remembered, estimate, ..Proof::default() };
        (proof.invariants, proof.ends_by_chance) = (self.invariants, self.endless.is_some());
        // Without its odds, a program that only reports has been told nothing.
        let says_something = |covered: &Covered| covered.odds.is_some() || !program.claims.is_empty();
        match self.covered.filter(says_something).filter(|_| self.failure.is_some() || !fails_at_odds) {
            Some(covered) => {
                proof.add_covered(program, covered, self.endless.unwrap_or_default(), self.failure.is_some())?;
            }
            None => {
                proof.is_partial = true;
                proof.dropped = (proof.unfinished.is_none() && !assumes(program)).then(BigRational::zero);
            }
        }
        if let Some(run) = self.failure {
            proof.refute(program, &run, self.budget)?;
        }
        Ok(proof)
    }

    /// For odds that show a failure and came without one.
    fn find_failure(&mut self) -> Result<(), Diagnostic> {
        let hunted = sampling::hunt(self.program, self.budget);
        match hunted.map_or_else(|| general::first_failure(self.program, self.budget), |run| Ok(Some(run))) {
            Ok(run) => self.failure = Some(run.ok_or_else(unconfirmed)?),
            Err(Trouble::Stopped(stop)) => self.unfinished = Some(Unfinished::Stopped { stop, line: None }),
            Err(Trouble::Error(error)) => return Err(error),
        }
        Ok(())
    }
}

impl Proof {
    fn add_covered(
        &mut self,
        program: &Program,
        covered: Covered,
        endless: BigUint,
        fails: bool,
    ) -> Result<(), Diagnostic> {
        self.coverage = covered.coverage;
        self.dropped = (!covered.may_drop_runs || !assumes(program)).then(BigRational::zero);
        self.has_no_claim = program.claims.is_empty();
        self.endless = endless.is_zero().then(BigRational::zero);
        if !fails && endless.is_zero() {
            (self.verdict, self.probability) = (Verdict::Holds, Some(BigRational::one()));
        }
        let Some(Odds { works, fails, dropped, reports }) = covered.odds else { return Ok(()) };
        let counted = &works + &fails;
        let all = &counted + &dropped + &endless;
        if !endless.is_zero() {
            self.endless = Some(fraction(&endless, &all));
            self.ended = Some([fraction(&works, &all), fraction(&fails, &all)]);
        } else if counted.is_zero() {
            return Err(all_runs_dropped(program));
        } else {
            self.probability = Some(fraction(&works, &counted));
        }
        self.dropped = Some(fraction(&dropped, &all));
        self.reports = Report::tabulate(program, reports.into_iter());
        Ok(())
    }
}
