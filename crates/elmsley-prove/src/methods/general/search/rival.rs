//! Changing to the symbolic search where that promises to pay.
//!
//! Its steps cost more, so it gets a brief trial, and only once the plain search has gone on for a while and has had
//! to look at some card in full.

use elmsley_core::source::Diagnostic;

use super::Search;

impl Search<'_> {
    pub(super) fn try_symbolic(&mut self) -> Result<(), Diagnostic> {
        if !self.is_time_for_a_rival() {
            return Ok(());
        }
        let mut rival = Search::of_manner(self.program, self.flow, self.budget, true).sharing(self.first_share);
        let trial = self.caps.symbolic_trial as u64;
        let has_won = match rival.run_until(&|_, work| work >= trial)? {
            Some(ending) => ending.is_ok(),
            None => rival.promises_more_than(self),
        };
        let failure = self.findings.failure.take().or(rival.findings.failure.take());
        if has_won {
            *self = rival;
        }
        self.findings.failure = failure;
        Ok(())
    }

    /// True at most once. Until then it sets when to ask again.
    pub(super) fn is_time_for_a_rival(&mut self) -> bool {
        let may_pay = self.knowledge.has_seen_much || self.flow.chooses_labels();
        self.try_symbolic_at = if may_pay { u64::MAX } else { 2 * self.work.max(1) };
        may_pay && self.knowledge.tables.face_count() <= self.caps.most_symbolic_faces
    }

    /// For a symbolic search at the end of its trial.
    pub(super) fn promises_more_than(&mut self, plain: &mut Search) -> bool {
        self.knowledge.classes().count() < plain.knowledge.classes().count() || self.has_wide_symmetry()
    }

    /// Renamed faces come to lie in the same places only by a shuffle.
    fn has_wide_symmetry(&mut self) -> bool {
        let busiest = self.findings.busiest_step().unwrap_or(0);
        let group = self.knowledge.tables.group_at(self.flow.stage(busiest), false);
        self.flow.shuffles && group.is_some_and(|group| group.breadth() >= self.caps.wide_symmetry)
    }
}
