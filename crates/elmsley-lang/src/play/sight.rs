//! What can be seen at a moment of a run: a glimpse, the watched values, and the two sides of `determines`.

use elmsley_core::budget::{Budget, Stop};

use super::Player;
use crate::machine::Event;
use crate::program::{Act, Op, Subject, Value};

impl Player {
    /// The physical cards, if the latest thing to happen was a glimpse.
    pub fn glimpsed(&self) -> Option<Value> {
        let Act::Glimpse(cards) = self.program.act(self.step) else { return None };
        Some(self.machine.get(cards).clone())
    }

    /// What this run has for each side, if the claim that it has just met is a `determines`.
    pub fn determination_in_words(&self, claim: u32) -> Option<String> {
        let claim = &self.program.claims[claim as usize];
        let (true, &[(_, seen), (_, secret)]) = (claim.is_determination, &claim.exhibits[..]) else { return None };
        let [seen, secret] = [seen, secret].map(|side| self.shown(self.machine.get(side)));
        Some(format!("What is seen is {seen}, and the secret is {secret}. One run cannot show that it always tells."))
    }

    /// At a pause of [`Probes::PausesWithWatches`](crate::lower::Probes::PausesWithWatches): each watch's index, and
    /// its value if it can be worked out. The cards in it are physical ones.
    pub fn watched(&self, budget: &Budget) -> Result<Vec<(usize, Option<Value>)>, Stop> {
        self.clone().watched_at(self.step, budget)
    }

    /// Spares a run that is at a pause the work of stepping past each watch.
    pub fn pass_watches(&mut self) {
        while let Op::Probe { resume } = self.program.ops[self.machine.pc] {
            self.machine.jump(resume as usize);
        }
    }

    /// As [`Player::watched`], for the watches of the pause at this step, as the cards lie now.
    /// The run goes on from that pause.
    pub fn watched_at(&mut self, pause: usize, budget: &Budget) -> Result<Vec<(usize, Option<Value>)>, Stop> {
        let (program, machine, cards) = (&*self.program, &mut self.machine, &mut self.cards);
        let (mut watched, mut start) = (Vec::new(), pause + 1);
        while let Op::Probe { resume } = program.ops[start] {
            machine.jump(start + 1);
            let is_defined = loop {
                match machine.run(program, cards) {
                    Ok(Event::Poll) => budget.check()?,
                    ended => break ended.is_ok(),
                }
            };
            start = resume as usize;
            if let Op::Observe { probe, value, .. } = program.ops[start - 1]
                && let Subject::Watch(index) = program.probes[probe as usize].subject
            {
                watched.push((index, is_defined.then(|| machine.get(value).clone())));
            }
        }
        machine.jump(start);
        Ok(watched)
    }
}
