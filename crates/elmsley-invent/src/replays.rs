//! Runs that made earlier fillings fail. Playing them on the next is far cheaper than proving it.

use elmsley_core::budget::Stop;
use elmsley_core::random::Random;
use elmsley_lang::play::{Answer, Ending, Happening, Player, Trouble};

use crate::marked::Marked;
use crate::problem::Problem;
use crate::runs::fitted;
use crate::space::Filling;

/// Runs at random that are tried after the others.
const FRESH_RUNS: usize = 4;
/// A run that is longer than this, in decisions and polls, is left to the prover.
const LONGEST_RUN: usize = 2000;

pub(crate) struct Replays<'p> {
    problem: &'p Problem<'p>,
    marked: &'p Marked,
    player: Player,
    /// The latest to be of use is first.
    runs: Vec<Vec<Answer>>,
}

impl<'p> Replays<'p> {
    pub fn new(problem: &'p Problem<'p>) -> Option<Self> {
        let marked = problem.marked.as_ref().filter(|_| !problem.wanted.best && !problem.has_orders())?;
        Some(Replays { problem, marked, player: Player::new(&marked.program), runs: Vec::new() })
    }

    pub fn keep(&mut self, runs: Vec<Vec<Answer>>) {
        self.runs.splice(0..0, runs);
        self.runs.truncate(self.problem.budget.caps().invent.kept_failures);
    }

    pub fn refute(&mut self, filling: &Filling) -> Result<bool, Stop> {
        for index in 0..self.runs.len() + FRESH_RUNS {
            if self.fails(index, filling)? {
                self.runs.get_mut(..=index).into_iter().for_each(|tried| tried.rotate_right(1));
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fails(&mut self, index: usize, filling: &Filling) -> Result<bool, Stop> {
        self.player.restart();
        let mut earlier = self.runs.get(index).into_iter().flatten();
        for step in 0..LONGEST_RUN as u64 {
            let question = match self.player.advance(self.problem.budget) {
                Ok(Some(Happening::Question(question))) => question,
                Ok(Some(Happening::Ended(ending))) => return Ok(matches!(ending, Ending::Fails(_) | Ending::Endless)),
                Ok(_) => continue,
                Err(Trouble::Stopped(stop)) => return Err(stop),
                Err(Trouble::Error(_)) => break,
            };
            let answer = match self.marked.marks[self.player.step()] {
                Some(mark) => Answer::Choose(filling[self.problem.space.slot_of(mark)].into()),
                None => fitted(earlier.next(), question, || Random::with_stream(index as u64, step)),
            };
            if !self.player.decide(&answer) {
                break;
            }
        }
        Ok(false)
    }
}
