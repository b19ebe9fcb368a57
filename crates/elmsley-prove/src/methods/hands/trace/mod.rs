//! Running a program on unseen cards, to get its ends as terms.
//!
//! A look does not fork. Where it decides only what is assigned or claimed, both branches are taken and their values
//! are joined. The trace forks for a choice, and for a look that steers a move or a loop.

mod cards;
mod casting_out;
mod expressions;
mod functions;
mod ledger;
mod lists;
mod piles;
mod poker;
mod statements;
mod symbol;
mod world;

use std::hash::Hash;

use elmsley_core::source::Span;
use elmsley_lang::checked::{Statement, StatementKind, Tree};
use elmsley_lang::play::Answer;
use elmsley_lang::program::{Halt, Program};
use ledger::Mishap;
use num_bigint::BigInt;
use piles::Mover;
use rustc_hash::FxHashMap;
pub(super) use world::{Decided, Identity, World};

use super::count::Ends;
use super::effort::{Cannot, Tried, require};
use super::terms::{TermId, Terms};

/// Every run is in just one of the worlds: one whose choices it makes, and whose ends apply to its deal.
pub(super) struct Trace {
    pub worlds: Vec<World>,
    /// For each shuffle and choice, the fewest and the most cards or options that it had.
    pub extents: FxHashMap<Span, (u64, u64)>,
}

enum Interruption {
    Cannot,
    /// Every deal that gets here ends here, and the ledger has been told how.
    Ended,
}

impl From<Cannot> for Interruption {
    fn from(_: Cannot) -> Self {
        Interruption::Cannot
    }
}

type Traced<T> = Result<T, Interruption>;

/// A statement is traced again for each way through its forks, which go round like the wheels of an odometer.
struct Fork {
    taken: u64,
    ways: u64,
    is_choice: bool,
}

struct Tracer<'t, 'b> {
    tree: &'t Tree,
    terms: &'t mut Terms<'b>,
    mover: Mover,
    world: World,
    /// The conditions of the branches that are being taken together.
    conditions: Vec<TermId>,
    /// Positions that have these values wherever the conditions hold.
    positions: Vec<(TermId, i64)>,
    forks: Vec<Fork>,
    forks_passed: usize,
    steering_left: usize,
    extents: FxHashMap<Span, (u64, u64)>,
}

/// Worlds that have the same future are one. They stay in the order in which they came.
struct Merged<K> {
    indexes: FxHashMap<K, usize>,
    worlds: Vec<World>,
}

impl<K: Hash + Eq> Merged<K> {
    fn new() -> Self {
        Merged { indexes: FxHashMap::default(), worlds: Vec::new() }
    }

    fn add(&mut self, key: K, world: World) {
        let index = *self.indexes.entry(key).or_insert(self.worlds.len());
        match self.worlds.get_mut(index) {
            Some(earlier) => earlier.share += world.share,
            None => self.worlds.push(world),
        }
    }
}

pub(super) fn trace(program: &Program, terms: &mut Terms) -> Tried<Trace> {
    let (tree, caps) = (&*program.tree, terms.effort.budget.caps().hands);
    let world = World::new(tree.variables.len(), tree.reports.len());
    let (mut worlds, mut ended) = (vec![world.clone()], Merged::new());
    let (conditions, positions, forks, extents) = Default::default();
    let (mover, steering_left) = (Mover::new(program), caps.most_steering_looks);
    let mut tracer =
        Tracer { tree, terms, mover, world, conditions, positions, forks, forks_passed: 0, steering_left, extents };
    let last_uses = last_uses(tree);
    for (index, statement) in tree.body.iter().enumerate() {
        let mut next = Merged::new();
        for (done, start) in worlds.iter().enumerate() {
            tracer.every_way(statement, start, worlds.len() - done, |mut world, has_ended, terms| {
                if has_ended {
                    return finish(world, terms, &mut ended);
                }
                let dead = world.variables.iter_mut().zip(&last_uses).filter(|(_, last)| **last <= index);
                dead.for_each(|(value, _)| *value = None);
                next.add(world.situation(), world);
                require(next.worlds.len() <= caps.most_worlds)
            })?;
        }
        worlds = next.worlds;
    }
    for mut world in worlds {
        if !program.claims.is_empty() {
            let met_none = tracer.terms.not(world.ledger.met_claim)?;
            world.ledger.note(tracer.terms, Mishap::Fails, met_none)?;
        }
        finish(world, tracer.terms, &mut ended)?;
    }
    Ok(Trace { worlds: ended.worlds, extents: tracer.extents })
}

fn finish(mut world: World, terms: &mut Terms, ended: &mut Merged<Ends>) -> Tried<()> {
    world.ledger.settle(terms)?;
    ended.add(world.ledger.ends.clone(), world);
    require(ended.worlds.len() <= terms.effort.budget.caps().hands.most_worlds)
}

/// For each variable, the last statement outside any block that mentions it.
fn last_uses(tree: &Tree) -> Vec<usize> {
    let mut last_uses = vec![0; tree.variables.len()];
    for (index, outermost) in tree.body.iter().enumerate() {
        outermost.walk(&mut |statement| {
            if let StatementKind::Assign { variable, .. } = statement.kind {
                last_uses[variable.index()] = index;
            }
            statement.for_each_operand(&mut |operand| {
                operand.walk(&mut |part| part.as_variable().into_iter().for_each(|it| last_uses[it.index()] = index));
            });
        });
    }
    last_uses
}

impl<'b> Tracer<'_, 'b> {
    /// Hands `arrive` each world that the statement leads to, and whether its runs have ended.
    fn every_way(
        &mut self,
        statement: &Statement,
        start: &World,
        worlds_to_go: usize,
        mut arrive: impl FnMut(World, bool, &mut Terms<'b>) -> Tried<()>,
    ) -> Tried<()> {
        for way in 0_u64.. {
            let left = self.terms.effort.left();
            self.terms.effort.spend(2 * start.bulk())?;
            (self.world, self.forks_passed) = (start.clone(), 0);
            let has_ended = match self.statement(statement) {
                Ok(()) => false,
                Err(Interruption::Ended) => true,
                Err(Interruption::Cannot) => return Err(Cannot),
            };
            let choices = self.forks.iter().filter(|fork| fork.is_choice);
            let ways = choices.map(|fork| fork.ways).try_fold(1, u64::checked_mul).ok_or(Cannot)?;
            // If the other ways are like the first, it is plain already whether they are too many.
            let outlook = (left - self.terms.effort.left()).saturating_mul(ways).saturating_mul(worlds_to_go as u64);
            require(way > 0 || outlook / 2 <= left)?;
            let mut world = std::mem::replace(&mut self.world, World::new(0, 0));
            if ways > 1 {
                world.share /= BigInt::from(ways);
            }
            arrive(world, has_ended, self.terms)?;
            while self.forks.pop_if(|fork| fork.taken + 1 == fork.ways).is_some() {}
            let Some(fork) = self.forks.last_mut() else { break };
            fork.taken += 1;
        }
        Ok(())
    }

    fn fork(&mut self, ways: u64, is_choice: bool) -> Tried<u64> {
        if self.forks_passed == self.forks.len() {
            self.steering_left = self.steering_left.checked_sub(usize::from(!is_choice)).ok_or(Cannot)?;
            self.forks.push(Fork { taken: 0, ways, is_choice });
        }
        self.forks_passed += 1;
        Ok(self.forks[self.forks_passed - 1].taken)
    }

    /// The index of one of the options.
    fn choose(&mut self, options: u64, span: Span) -> Traced<u64> {
        require(self.conditions.is_empty())?;
        if options == 0 {
            return Err(self.end(Mishap::Fails));
        }
        self.note_extent(span, options);
        let index = self.fork(options, true)?;
        self.world.decisions.push(Decided::Answer(Answer::Choose(index)));
        Ok(index)
    }

    /// Goes on only with the deals in which the test has one answer. The others get a world of their own.
    fn steer(&mut self, test: TermId) -> Tried<bool> {
        if let TermId::TRUE | TermId::FALSE = test {
            return Ok(test == TermId::TRUE);
        }
        let (applies, denial) = (self.world.ledger.ends.applies, self.terms.not(test)?);
        let sides = [self.terms.all(&[applies, denial])?, self.terms.all(&[applies, test])?];
        if sides.contains(&TermId::FALSE) {
            return Ok(sides[0] == TermId::FALSE);
        }
        let side = self.fork(2, false)? as usize;
        self.world.ledger.ends.applies = sides[side];
        Ok(side == 1)
    }

    fn note_extent(&mut self, span: Span, size: u64) {
        let (fewest, most) = self.extents.entry(span).or_insert((size, size));
        (*fewest, *most) = (size.min(*fewest), size.max(*most));
    }

    /// Traces something that only the deals which pass the test get to. `None` if none of them gets through it.
    fn given<T>(&mut self, test: TermId, inside: impl FnOnce(&mut Self) -> Traced<T>) -> Traced<Option<T>> {
        match test {
            TermId::FALSE => return Ok(None),
            TermId::TRUE => return inside(self).map(Some),
            _ => self.conditions.push(test),
        }
        let result = inside(self);
        self.conditions.pop();
        match result {
            Err(Interruption::Ended) => Ok(None),
            result => result.map(Some),
        }
    }

    fn here_and(&mut self, test: TermId) -> Tried<TermId> {
        self.terms.all(&[&self.conditions[..], &[test]].concat())
    }

    /// Notes that of the deals that get here, those end in which the test is false.
    fn unless(&mut self, test: TermId, mishap: Mishap) -> Traced<()> {
        if test == TermId::TRUE {
            return Ok(());
        }
        let denial = self.terms.not(test)?;
        let when = self.here_and(denial)?;
        self.world.ledger.note(self.terms, mishap, when)?;
        if test == TermId::FALSE { Err(Interruption::Ended) } else { Ok(()) }
    }

    fn end(&mut self, mishap: Mishap) -> Interruption {
        self.unless(TermId::FALSE, mishap).err().unwrap_or(Interruption::Cannot)
    }

    fn halt(&mut self, halt: Halt) -> Interruption {
        match halt {
            Halt::Fails(_) => self.end(Mishap::Fails),
            Halt::Error(_) => self.end(Mishap::Error),
            Halt::Dropped | Halt::Look => Interruption::Cannot,
        }
    }
}
