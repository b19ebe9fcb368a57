//! The computer as the magician. A performance is driven a cue at a time, and never needs to be told a card that
//! is only thought of: it follows every possibility that fits the spectator's answers.

mod chance;
mod cue;
mod english;
mod finale;
mod names;
mod offer;
mod options;
mod pace;
mod picture;
mod possibilities;
mod questions;
mod requests;
mod sight;
mod telling;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

pub use cue::{Cue, CueKind, Need, Outcome, Request};
use elmsley_core::budget::Budget;
use elmsley_core::random::Random;
use elmsley_core::source::{Diagnostic, Source, Span};
use elmsley_lang::checked::Effects;
use elmsley_lang::compile::{Parsed, Settings};
use elmsley_lang::play::{Answer, Happening, Player, Question, Tabletop, Trouble};
use elmsley_lang::program::{Act, CardId, ChoiceSite, Program, SecretSite, Value};
use names::Names;
pub use options::{Choice, Options};
use pace::Pace;
use picture::Display;
pub use picture::Picture;
use possibilities::{Possibilities, Possibility};
use requests::{Pending, Thought};
use rustc_hash::FxHashMap;
use sight::{CardSet, Subject};
pub use telling::{Manner, Spelling};

use super::view::{Eyes, Seating, View};

#[derive(Clone)]
pub struct Performance {
    program: Arc<Program>,
    seating: Arc<Seating>,
    names: Arc<Names>,
    random: Random,
    possibilities: Possibilities,
    thoughts: Vec<Thought>,
    cues: VecDeque<Cue>,
    pending: Option<Pending>,
    ending: Option<Cue>,
    patter: Option<String>,
    /// The latest patter of each step that has made a request.
    prompts: FxHashMap<usize, String>,
    /// The steps of the `repeat any` loops that are under way.
    repeating: Vec<usize>,
    /// The steps of a loop whose choices have been left to chance.
    left_to_chance: Option<Range<usize>>,
    pace: Pace,
    display: Display,
    /// The predictions that are still sealed, oldest first.
    envelopes: VecDeque<String>,
    /// The table before the possibilities ran on. It is kept only where they can differ, or a card be peeked at.
    earlier: Option<Tabletop>,
    /// For each statement that reads cards into a secret, the cards that it last showed.
    peeked: Vec<CardSet>,
    is_looking_ahead: bool,
}

impl Performance {
    /// The seed means what it does to `run`: a random answer is drawn for every choice, even if it is not used.
    pub fn new(source: &Source, settings: &Settings, seed: u64) -> Result<Self, Diagnostic> {
        let program = &Parsed::new(source)?.compile_staged(settings)?;
        let (player, peeks) = (Player::narrating(program), program.landmarks.secrets.len());
        Ok(Performance {
            program: program.clone(),
            seating: Seating::of(program).into(),
            names: Names::of(program).into(),
            random: Random::new(seed),
            thoughts: Vec::new(),
            cues: VecDeque::new(),
            pending: None,
            ending: None,
            patter: None,
            prompts: FxHashMap::default(),
            repeating: Vec::new(),
            left_to_chance: None,
            pace: Pace::default(),
            display: Display::default(),
            envelopes: VecDeque::new(),
            earlier: (program.may(Effects::CHOOSES_IN_SECRET) || peeks > 0).then(|| player.tabletop()),
            peeked: vec![CardSet::default(); peeks],
            possibilities: Possibilities::new(player),
            is_looking_ahead: false,
        })
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Cue, Trouble> {
        loop {
            let standing = || self.pending.as_ref().map(Pending::cue).or_else(|| self.ending.clone());
            if let Some(cue) = self.cues.pop_front().or_else(standing) {
                return Ok(cue);
            }
            self.advance(budget)?;
            self.reply_by_chance(budget);
        }
    }

    /// Keeps the decisions, for [`Performance::decisions`].
    pub fn recorded(mut self) -> Self {
        self.possibilities.keep_decisions();
        self
    }

    /// Once a whole run has been performed: what plays it again. Thoughts are filled in to fit the answers.
    pub fn decisions(&self) -> Option<Vec<Answer>> {
        let CueKind::End { outcome, .. } = self.ending.as_ref()?.kind else { return None };
        self.possibilities.decisions().filter(|_| !matches!(outcome, Outcome::NoFit | Outcome::Endless))
    }

    /// The table as the audience sees it.
    pub fn view(&self) -> View {
        self.seen(Eyes::Audience)
    }

    pub fn pile_sizes(&self) -> impl Iterator<Item = usize> {
        self.player().machine().piles.iter().map(|pile| pile.len())
    }

    fn seen(&self, eyes: Eyes) -> View {
        match &self.earlier {
            Some(tabletop) => self.seating.view(tabletop, eyes),
            None => self.seating.view(&self.player().tabletop(), eyes),
        }
    }

    /// Any of the possibilities, for what they have in common.
    fn player(&self) -> &Player {
        &self.possibilities.first().player
    }

    fn span(&self) -> Span {
        self.program.spans[self.player().step()]
    }

    /// The `choose` that is waiting.
    fn choice(&self) -> Option<&ChoiceSite> {
        if let Act::Choice(choice) = self.program.act(self.player().step()) { Some(choice) } else { None }
    }

    fn cue(&self, kind: CueKind) -> Cue {
        Cue { line: self.program.line(self.player().step()), waits: false, kind }
    }

    fn tell(&mut self, kind: CueKind) {
        let waits = self.pace.waits_before(&kind, true);
        self.cues.push_back(Cue { waits, ..self.cue(kind) });
    }

    fn advance(&mut self, budget: &Budget) -> Result<(), Trouble> {
        self.possibilities.catch_up(budget)?;
        self.note_end_of_chance();
        if self.is_kept_from_the_spectator() {
            self.possibilities.go_on();
            return Ok(());
        }
        if self.possibilities.all().len() > 1 && self.ask_for_secrets(Possibility::appearance) {
            return Ok(());
        }
        if self.show_peeks() {
            return Ok(());
        }
        self.note_table();
        if self.open_envelope() || self.check_claim() {
            return Ok(());
        }
        let Some(happening) = self.possibilities.first().latest.clone() else { return Ok(()) };
        match happening {
            Happening::Question(question) => return self.put(question, budget),
            Happening::Asked(_) => {
                self.show_what_is_asked();
                self.ask_for_answer();
                return Ok(());
            }
            Happening::Ended(ending) => self.finish(ending),
            Happening::Created | Happening::Moved => self.tell_move(),
            Happening::Said(_) => self.say(telling::patter(self.player())),
            Happening::Claimed(claim) => self.tell_claim(claim as usize),
            // A report of something only thought of is not the performer's to announce.
            Happening::Reported(report, ref value) => {
                if self.possibilities.all().iter().all(|one| one.latest.as_ref() == Some(&happening)) {
                    let label = self.program.reports[report as usize].clone();
                    self.tell(CueKind::Report { label, value: value.to_string() });
                }
            }
        }
        self.possibilities.go_on();
        Ok(())
    }

    /// A glimpse is the method, and so is what a `determines` says.
    fn is_kept_from_the_spectator(&self) -> bool {
        let is_kept = |one: &Possibility| match (&one.latest, self.program.act(one.player.step())) {
            (Some(Happening::Moved), Act::Glimpse(_)) => true,
            (Some(Happening::Claimed(_)), Act::Claim(claim)) => claim.is_determination,
            _ => false,
        };
        self.possibilities.all().iter().all(is_kept)
    }

    fn say(&mut self, text: String) {
        if self.program.tree.shows.contains(&self.span()) {
            self.show();
        } else if self.program.tree.predictions.contains(&self.span()) {
            self.envelopes.push_back(text);
            self.tell(CueKind::Seal);
        } else {
            self.patter = Some(text.clone());
            if self.left_to_chance.is_none() {
                self.mark_cards_named_in(&text);
                self.tell(CueKind::Say { text });
            }
        }
    }

    fn note_table(&mut self) {
        if self.earlier.is_some() {
            self.earlier = Some(self.player().tabletop());
        }
    }

    fn put(&mut self, question: Question, budget: &Budget) -> Result<(), Trouble> {
        let is_secret = self.choice().is_some_and(|choice| choice.is_secret);
        if is_secret && !self.possibilities.can_branch(budget) && self.ask_for_secrets(Possibility::offered) {
            return Ok(());
        }
        match question.at_random(&mut self.random) {
            Answer::Choose(_) if is_secret && self.possibilities.can_branch(budget) => self.think(budget)?,
            Answer::Choose(drawn) => self.ask_for_choice(is_secret, drawn),
            Answer::Again(drawn) => self.ask_again(drawn),
            mixed => {
                self.possibilities.decide(&mixed);
                self.note_table();
                self.tell_move();
            }
        }
        Ok(())
    }

    fn tell_move(&mut self) {
        let (mut told, manner) = telling::told(self.player());
        // A word that follows from a thought is not known.
        let is_known =
            |word: &Spelling| self.possibilities.players().all(|one| telling::spelling(one).as_ref() == Some(word));
        let spelling = telling::spelling(self.player()).filter(is_known);
        if let Some(Spelling { word, .. }) = &spelling {
            let letters = word
                .split_whitespace()
                .map(|word| Vec::from_iter(word.to_uppercase().chars().map(String::from)).join("-"));
            told = format!("{}. {told}", Vec::from_iter(letters).join(" "));
        }
        self.clear_display();
        let (step, is_shuffle) = (self.program.source.quote(self.span()), manner == Manner::Shuffle);
        self.tell(CueKind::Move { step, is_shuffle, told, manner, spelling });
    }

    /// The cards among these whose faces the audience cannot see, as they lie, and the table with them shown.
    fn uncover(&self, cards: &CardSet) -> Option<(Vec<CardId>, View)> {
        if cards.is_empty() {
            return None;
        }
        let visible: CardSet = self.view().cards().filter(|card| card.face.is_some()).map(|card| card.id).collect();
        let view = self.seen(Eyes::Shown(cards));
        let hidden = view.cards().map(|card| card.id).filter(|card| cards.contains(card) && !visible.contains(card));
        let hidden: Vec<CardId> = hidden.collect();
        (!hidden.is_empty()).then_some((hidden, view))
    }

    /// Shows what secrets have read since the last happening, on the table as it was then.
    fn show_peeks(&mut self) -> bool {
        for (index, SecretSite { statement, steps }) in self.program.clone().landmarks.secrets.iter().enumerate() {
            let cards = sight::cards_read(steps.clone(), self.possibilities.players());
            if cards.is_subset(&self.peeked[index]) {
                continue;
            }
            if let Some((cards, view)) = self.uncover(&cards) {
                let kind = CueKind::Peek { step: self.program.source.quote(*statement), cards, view };
                let waits = self.pace.waits_before(&kind, true);
                self.cues.push_back(Cue { line: self.program.source.line(*statement), waits, kind });
            }
            self.peeked[index] = cards;
        }
        !self.cues.is_empty()
    }

    fn show_what_is_asked(&mut self) {
        let mut asked_about = self.subject().cards;
        asked_about.extend(self.hand_that_holds_the_answer());
        if let Some((cards, view)) = self.uncover(&asked_about) {
            self.tell(CueKind::Peek { step: self.program.source.quote(self.span()), cards, view });
        }
    }

    /// A spectator who is asked to name a card of a secret pile may look through that pile.
    fn hand_that_holds_the_answer(&self) -> Vec<CardId> {
        let [Possibility { latest: Some(Happening::Asked(Value::Face(face))), .. }] = self.possibilities.all() else {
            return Vec::new();
        };
        let mut hands = self.player().tabletop().piles.into_iter().filter(|pile| pile.name.is_secret);
        let hand = hands.find(|hand| hand.cards.iter().any(|card| card.face == *face));
        hand.into_iter().flat_map(|hand| hand.cards).map(|card| card.id).collect()
    }

    fn subject(&self) -> Subject {
        sight::subject_of(self.player().step(), self.possibilities.players())
    }
}
