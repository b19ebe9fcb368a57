//! Branches and loops. All the runs go through a loop together, a pass at a time.

use elmsley_lang::syntax::tree::{Block, Expr, Name};
use rustc_hash::FxHashSet;

use super::expression::Evaluator;
use super::scope::Scope;
use super::statement::{forgetting, last_variable, naming_last};
use super::weight::Weight;
use super::{Ending, FAILS, Interpreter, NoAnswer, Runs, Step, merged};

impl<'t> Interpreter<'t> {
    /// The runs in which the test is true, and those in which it is false.
    fn split(&mut self, runs: Runs, test: impl Fn(&mut Evaluator) -> Step<bool>) -> Result<(Runs, Runs), NoAnswer> {
        let (mut yes, mut no) = (Vec::new(), Vec::new());
        for (world, weight, is_true) in self.work_out(runs, test)? {
            if is_true { &mut yes } else { &mut no }.push((world, weight));
        }
        Ok((yes, no))
    }

    pub(super) fn branches(
        &mut self,
        branches: &'t [(Expr, Block)],
        otherwise: &'t Block,
        scope: &Scope<'t>,
        mut runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let mut done = Vec::new();
        for (test, body) in branches {
            let (yes, no) = self.split(runs, |run| run.truth(test, scope))?;
            done.extend(self.block(body, scope, yes)?);
            runs = no;
        }
        done.extend(self.block(otherwise, scope, runs)?);
        Ok(done)
    }

    pub(super) fn repeat(
        &mut self,
        count: &'t Expr,
        body: &'t Block,
        scope: &Scope<'t>,
        runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let (mut runs, mut done) = (self.push(runs, |run| run.evaluate(count, scope))?, Vec::new());
        let mut passes = 0;
        while !runs.is_empty() {
            let (staying, leaving) = self.split(runs, |run| Ok(passes < last_variable(run.world).number()?))?;
            done.extend(leaving);
            runs = merged(self.block(body, scope, staying)?);
            passes += 1;
        }
        Ok(forgetting(1, done))
    }

    pub(super) fn for_loop(
        &mut self,
        name: &'t Name,
        list: &'t Expr,
        body: &'t Block,
        scope: &Scope<'t>,
        runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let (mut runs, mut done) = (self.push(runs, |run| run.items_or_letters(list, scope))?, Vec::new());
        let mut passes = 0;
        while !runs.is_empty() {
            let item = |run: &mut Evaluator| last_variable(run.world).items().map(|items| items.get(passes).cloned());
            let (staying, leaving) = self.split(runs, |run| Ok(item(run)?.is_some()))?;
            done.extend(leaving);
            let staying = self.push(staying, |run| item(run)?.ok_or(FAILS))?;
            let inside = naming_last(scope, name, &staying);
            runs = merged(forgetting(1, self.block(body, &inside, staying)?));
            passes += 1;
        }
        Ok(forgetting(1, done))
    }

    pub(super) fn while_loop(
        &mut self,
        test: &'t Expr,
        body: &'t Block,
        scope: &Scope<'t>,
        mut runs: Runs,
    ) -> Result<Runs, NoAnswer> {
        let (mut done, mut forking_passes) = (Vec::new(), 0);
        // States from which every way leads round the loop again, to one of these or to one of `runs`.
        let mut trapped = FxHashSet::default();
        let follows_all = self.decider.gives_every_answer();
        while !runs.is_empty() {
            if runs.iter().all(|(world, _)| trapped.contains(world)) {
                runs.into_iter().for_each(|(world, weight)| self.end(Ending::Endless, &world, weight));
                break;
            }
            self.work.spend(runs.iter().map(|(world, _)| world.bulk()).sum())?;
            trapped.extend(runs.iter().map(|(world, _)| world.clone()));
            let (departures, forks) = (self.record.departures, self.decider.forks);
            let (staying, leaving) = self.split(runs, |run| run.truth(test, scope))?;
            if follows_all && forking_passes >= self.oracle.depth {
                self.record.departures += 1;
                staying.into_iter().for_each(|(_, weight)| self.record.cut_off.add(weight));
                done.extend(leaving);
                break;
            }
            runs = merged(self.block(body, scope, staying)?);
            let has_forked = self.decider.forks != forks;
            if !leaving.is_empty() || self.record.departures != departures || has_forked && !follows_all {
                trapped.clear();
            }
            forking_passes += u32::from(has_forked);
            done.extend(leaving);
        }
        Ok(merged(done))
    }

    /// Every state that some number of passes leads to. There are no odds, so each has the same weight.
    pub(super) fn repeat_any(&mut self, body: &'t Block, scope: &Scope<'t>, mut runs: Runs) -> Result<Runs, NoAnswer> {
        if !self.decider.gives_every_answer() {
            while !runs.is_empty() && self.decider.goes_again(&self.work)? {
                runs = self.block(body, scope, runs)?;
            }
            return Ok(runs);
        }
        self.decider.forks += 1;
        let mut reached = FxHashSet::default();
        while !runs.is_empty() {
            let new = runs.into_iter().filter(|(world, _)| reached.insert(world.clone()));
            runs = self.block(body, scope, new.map(|(world, _)| (world, Weight::one())).collect())?;
        }
        Ok(reached.into_iter().map(|world| (world, Weight::one())).collect())
    }
}
