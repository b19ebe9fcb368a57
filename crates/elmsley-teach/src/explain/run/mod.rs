//! Following one run: where the performer knows that each named card can be, and what its watches show.

mod decider;
mod knowledge;
mod readings;
pub mod scenes;
#[cfg(test)]
mod tests;
mod typical;

use std::sync::Arc;

pub(super) use decider::Decider;
use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::Span;
use elmsley_lang::checked::Tree;
use elmsley_lang::lower::{Lowering, Probes, lower};
use elmsley_lang::play::{Answer, Player};
use elmsley_lang::program::{CardId, Probe, Program, Subject};
use knowledge::Knowledge;
pub use knowledge::Ring;
use readings::Reader;
pub use readings::{Beside, Reading};
pub use typical::typical_seed;

/// What there is to see at one moment besides the cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    /// Secret names come first. There are none if the possibilities are too many to follow.
    pub rings: Vec<Ring>,
    pub readings: Vec<Reading>,
}

impl Sight {
    /// The one that a picture shows.
    pub fn ring(&self) -> Option<&Ring> {
        self.rings.first().filter(|ring| ring.is_secret)
    }

    pub fn ringed(&self) -> &[CardId] {
        self.ring().map_or(&[], |ring| &ring.cards)
    }
}

/// Names a statement in one pass of the loops around it, alike in a survey and in one run.
pub fn key(statement: Span, passes: impl Iterator<Item = u64>) -> String {
    passes.fold(statement.range().start.to_string(), |key, pass| format!("{key} {pass}"))
}

/// The loops around the pause at which the player stands, each with its pass.
pub fn passes(pause: &Probe, player: &Player) -> Vec<(Span, Option<u64>)> {
    let count = |pass| player.machine().get(pass).as_int().map_or(0, i64::unsigned_abs);
    pause.loops.iter().map(|around| (around.statement, around.pass.map(count))).collect()
}

/// Whether the next pause is that of the statement in which this step happened.
pub fn is_before_its_pause(program: &Program, step: usize) -> bool {
    let start = program.spans[step].range().start;
    probes_from(program, step + 1).first().is_some_and(|pause| pause.statement.range().contains(&start))
}

/// A program that says nothing aloud wherever a survey would look, so that a player stops there.
pub fn with_pauses(tree: &Arc<Tree>) -> Arc<Program> {
    lower(tree, Lowering { probes: Probes::PausesWithWatches, ..Lowering::default() }).into()
}

/// The probes of the pause at this step, or else of the next one in the program.
fn probes_from(program: &Program, step: usize) -> &[Probe] {
    let later = &program.probes[program.probes.partition_point(|probe| probe.step < step)..];
    later.chunk_by(|first, second| first.step == second.step).next().unwrap_or_default()
}

/// The pause at which the player stands, if it does.
pub fn pause_of(player: &Player) -> Option<&Probe> {
    probes_from(player.program(), player.step()).first().filter(|probe| probe.step == player.step())
}

/// Whether a pause is that of a `watch` line, which is no step of the trick.
pub fn is_watch_line(pause: &Probe, tree: &Tree) -> bool {
    tree.watches.iter().any(|watch| watch.statement == pause.statement)
}

pub struct Follower {
    knowledge: Knowledge,
    reader: Reader,
    /// The step of the latest one.
    pause: Option<usize>,
}

impl Follower {
    /// `program` comes from [`with_pauses`], and its first `given` watches are from outside it.
    pub fn new(program: &Arc<Program>, given: &[String], budget: &Budget) -> Self {
        Follower { knowledge: Knowledge::new(program, budget), reader: Reader::new(&program.tree, given), pause: None }
    }

    /// Call it after each happening of a narrating player, and with the answer if that was a question.
    pub fn hear(&mut self, player: &Player, answer: Option<&Answer>, budget: &Budget) -> Result<(), Stop> {
        if pause_of(player).is_some() {
            self.pause = Some(player.step());
            self.knowledge.name(probes_from(player.program(), player.step()));
        }
        self.knowledge.hear(player, answer, budget)
    }

    pub fn sight(&mut self, player: &Player, budget: &Budget) -> Result<Sight, Stop> {
        let watches = |step: usize| {
            let subjects = probes_from(player.program(), step).iter().map(|probe| &probe.subject);
            subjects.filter(|subject| matches!(subject, Subject::Watch(_)))
        };
        // A block may have ended since the pause, and with it a pile that is watched.
        let still_stands = |&pause: &usize| {
            let (piles, now) = (&player.program().piles, player.step());
            piles.iter().all(|pile| !pile.lifetime.contains(&pause) || pile.lifetime.contains(&now))
        };
        let readings = match self.pause.filter(|&pause| watches(pause).next().is_some()).filter(still_stands) {
            Some(pause) => self.reader.read(player, player.clone().watched_at(pause, budget)?),
            None => Vec::new(),
        };
        Ok(Sight { rings: self.knowledge.rings(player), readings })
    }
}
