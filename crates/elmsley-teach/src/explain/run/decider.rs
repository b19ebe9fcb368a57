//! Where the shuffles and choices of a run that is shown come from.

use elmsley_core::random::Random;
use elmsley_lang::play::{Answer, Question};

#[derive(Clone)]
pub struct Decider<'a> {
    given: std::slice::Iter<'a, Answer>,
    random: Random,
}

impl<'a> Decider<'a> {
    /// The seed decides whatever is not `given`.
    pub fn new(seed: u64, given: &'a [Answer]) -> Self {
        Decider { given: given.iter(), random: Random::new(seed) }
    }

    /// An answer that fits the question.
    pub fn answer(&mut self, question: Question) -> Answer {
        let given = self.given.next().filter(|answer| question.accepts(answer));
        given.cloned().unwrap_or_else(|| question.at_random(&mut self.random))
    }
}
