//! Leaving a run of choices to chance.

use std::ops::Range;

use elmsley_core::budget::Budget;
use elmsley_lang::program::Act;

use super::Performance;

impl Performance {
    /// The seed makes the waiting choice, and all that follow it in its loop. Their patter is passed over.
    pub fn leave_loop_to_chance(&mut self, budget: &Budget) {
        self.left_to_chance = self.loop_of_choices();
        self.reply_by_chance(budget);
    }

    /// The steps of the outermost loop around this step that needs nothing of the spectator but free choices.
    pub(super) fn loop_of_choices(&self) -> Option<Range<usize>> {
        let with_head = |body: &Range<usize>| {
            body.start - usize::from(matches!(self.program.act(body.start - 1), Act::Again))..body.end
        };
        let is_free = |step| match self.program.act(step) {
            Act::Choice(choice) => !choice.is_secret,
            act => !matches!(act, Act::Ask(_) | Act::Claim(_)),
        };
        let around = self.program.landmarks.loops.iter().map(with_head);
        let around = around.filter(|steps| steps.contains(&self.player().step()));
        around.filter(|steps| steps.clone().all(is_free)).max_by_key(Range::len)
    }

    /// A drawn choice that an `assume` rules out hands that choice back to the spectator.
    pub(super) fn reply_by_chance(&mut self, budget: &Budget) {
        if self.left_to_chance.is_some()
            && let Some(drawn) = self.any_reply()
            && self.reply(&drawn, budget).is_err()
        {
            self.left_to_chance = None;
            self.pending.iter_mut().for_each(|pending| pending.request.is_one_of_many = false);
        }
    }

    pub(super) fn note_end_of_chance(&mut self) {
        let step = self.player().step();
        self.left_to_chance.take_if(|steps| !steps.contains(&step));
    }
}
