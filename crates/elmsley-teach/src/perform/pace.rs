//! When to wait for the spectator. Nothing that they have to read, count or look at goes away until they say so.

use rustc_hash::FxHashSet;

use super::CueKind;
use super::possibilities::digest;

#[derive(Clone, Default)]
pub(super) struct Pace {
    /// Digests of the words heard so far. A second hearing needs no time.
    heard: FxHashSet<u64>,
    is_reading: bool,
    is_looking: bool,
}

impl Pace {
    /// Whether to wait before this cue. `changes_table` is false for one that only marks cards.
    pub fn waits_before(&mut self, cue: &CueKind, changes_table: bool) -> bool {
        match cue {
            CueKind::Say { text } => std::mem::replace(&mut self.is_reading, self.heard.insert(digest(text))),
            CueKind::Claim { text, .. } => {
                self.is_looking |= self.heard.insert(digest(text));
                false
            }
            CueKind::Move { spelling, .. } => self.take_turn() || spelling.is_some(),
            CueKind::Reveal { .. } => changes_table && self.take_turn(),
            CueKind::Open { .. } | CueKind::Think { .. } | CueKind::Peek { .. } | CueKind::Request(_) => {
                self.take_turn();
                matches!(cue, CueKind::Open { .. })
            }
            CueKind::Seal | CueKind::Report { .. } | CueKind::End { .. } => false,
        }
    }

    /// Cards have been turned up for the spectator to see.
    pub fn let_look(&mut self) {
        self.is_looking = true;
    }

    /// The spectator does something. It gives whether they were owed that.
    pub fn take_turn(&mut self) -> bool {
        std::mem::take(&mut self.is_reading) | std::mem::take(&mut self.is_looking)
    }
}
