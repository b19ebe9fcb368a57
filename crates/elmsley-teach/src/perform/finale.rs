//! Predictions, claims and the end of a performance.

use elmsley_lang::play::{Ending, Happening};
use elmsley_lang::program::{Act, Failure};

use super::picture::{MOST_MARKED, Showing};
use super::sight::{CardSet, Subject};
use super::{CueKind, Outcome, Performance};

impl Performance {
    /// Predictions are opened just before the trick is judged.
    pub(super) fn open_envelope(&mut self) -> bool {
        let is_due = match self.possibilities.first().latest {
            Some(Happening::Claimed(_)) => true,
            Some(Happening::Ended(ending)) => matches!(ending, Ending::Works | Ending::Fails(Failure::Claim(_))),
            _ => false,
        };
        let Some(text) = is_due.then(|| self.envelopes.pop_front()).flatten() else { return false };
        self.tell(CueKind::Open { text });
        true
    }

    /// Shows the cards that the claim at this step is about.
    fn reveal(&mut self) {
        if self.display.is_directed {
            return;
        }
        let Subject { cards, named, reads_sides } = self.subject();
        let are_few = cards.len() <= MOST_MARKED && (!reads_sides || cards.len() == 1);
        let marked = if are_few { cards.clone() } else { named };
        self.note_exhibit(&cards);
        let turned_up = if reads_sides { CardSet::default() } else { cards };
        self.put_on_show(Showing { turned_up, marked, ..Showing::default() });
    }

    /// A claim that is met again and again, each time for a few other cards, ends with them laid out in those groups.
    fn note_exhibit(&mut self, cards: &CardSet) {
        let step = self.player().step();
        let lying = self.player().machine().piles.iter().flatten().copied().filter(|card| cards.contains(card));
        let group = if (2..=MOST_MARKED).contains(&cards.len()) { lying.collect() } else { Vec::new() };
        let (claim, groups) = &mut self.display.exhibits;
        if std::mem::replace(claim, step) != step || groups.iter().flatten().any(|card| cards.contains(card)) {
            groups.clear();
        }
        groups.extend((!group.is_empty()).then_some(group));
    }

    /// Asks the spectator about a claim that is true in some possibilities and false in others.
    pub(super) fn check_claim(&mut self) -> bool {
        let falsehoods = self.possibilities.all().iter().filter(|one| one.has_false_claim()).count();
        let is_in_doubt = falsehoods > 0 && falsehoods < self.possibilities.all().len();
        if is_in_doubt {
            self.reveal();
            self.ask_for_verdict();
        }
        is_in_doubt
    }

    /// The claim at this step in its own words, if they are the same in every possibility.
    pub(super) fn claim_label(&self) -> Option<String> {
        let Act::Claim(claim) = self.program.act(self.player().step()) else { return None };
        let parts = &claim.label;
        let label = self.player().words(parts);
        (!parts.is_empty() && self.possibilities.players().all(|player| player.words(parts) == label)).then_some(label)
    }

    /// A claim joined by `and` is told once, after its last part.
    pub(super) fn tell_claim(&mut self, claim: usize) {
        let claim = &self.program.claims[claim];
        if !claim.is_last_part {
            return;
        }
        let label = self.claim_label();
        let text = label.clone().unwrap_or_else(|| self.program.source.quote(claim.whole_condition));
        self.reveal();
        self.tell(CueKind::Claim { text, told: label.unwrap_or_else(|| "just as it should be".into()) });
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        let line = self.program.line(self.player().step());
        let (outcome, text, reason) = match ending {
            Ending::Works => {
                self.show_the_result();
                let text = if self.program.claims.is_empty() { "That is all." } else { "The trick worked." };
                (Outcome::Works, text.into(), None)
            }
            Ending::Fails(failure) => {
                let text = match (failure, self.claim_label()) {
                    (Failure::Claim(_), Some(label)) => format!("I have missed. I had hoped to say: “{label}”."),
                    (Failure::Claim(_) | Failure::NoClaimMet, _) => {
                        "I have missed: it has not worked this time.".into()
                    }
                    _ => "I have gone wrong, and the next step cannot be done.".into(),
                };
                if self.possibilities.first().has_false_claim() {
                    self.reveal();
                }
                (Outcome::Fails, text, Some(format!("The trick failed on line {line}: {}.", self.reason_for(failure))))
            }
            Ending::Dropped => (
                Outcome::Dropped,
                "The trick is not meant for this case, so this time does not count.".into(),
                Some(format!("The `assume` on line {line} is false.")),
            ),
            Ending::Endless => (
                Outcome::Endless,
                "This would never end, so I stop here.".into(),
                Some(format!("It goes round and round at line {line}.")),
            ),
        };
        self.ending = Some(self.cue(CueKind::End { outcome, text, reason }));
    }

    fn show_the_result(&mut self) {
        let groups = std::mem::take(&mut self.display.exhibits.1);
        if self.display.is_directed {
            return;
        }
        if groups.len() > 1 {
            self.put_on_show(Showing {
                turned_up: groups.iter().flatten().copied().collect(),
                groups,
                ..Showing::default()
            });
        } else if self.program.claims.is_empty() {
            // With no claim to point at some cards, the effect is how they all lie.
            let turned_up = self.safe_to_turn(&self.view().cards().map(|card| card.id).collect());
            self.put_on_show(Showing { turned_up, ..Showing::default() });
        }
    }

    /// Without the details that depend on a thought.
    fn reason_for(&self, failure: Failure) -> String {
        let (failed, step) = (self.player().failed_step(failure), self.program.source.quote(self.span()));
        match self.claim_label() {
            _ if self.possibilities.players().all(|player| player.failed_step(failure) == failed) => failed.sentence(),
            Some(label) => format!("the claim \"{label}\" is false"),
            None if self.possibilities.first().has_false_claim() => format!("the claim `{step}` is false"),
            None => format!("`{step}` cannot be done"),
        }
    }
}
