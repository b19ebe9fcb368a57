//! The table as it is put before the spectator: plain names, and the cards that have been shown, marked or laid out.

use elmsley_lang::program::{CardId, Op, PileId, Value};
use rustc_hash::FxHashMap;

use super::sight::CardSet;
use super::{Cue, CueKind, Performance};
use crate::view::{Eyes, Group, Layout, SeenPile, View};

/// Marks on more cards than this would only clutter a spread, unless a `show` asks for them.
pub(super) const MOST_MARKED: usize = 5;
/// Up to this many groups are the lines of a grid. More stand side by side.
const MOST_LINES: usize = 4;
/// Groups are numbered from here, clear of the real piles.
const FIRST_GROUP: PileId = 1 << 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its piles have the names that a spectator may see.
    pub view: View,
    pub marked: Vec<CardId>,
}

/// What has been done for the audience's eyes, and is no part of the run. It lasts until cards move.
#[derive(Clone, Default)]
pub(super) struct Display {
    uncovered: CardSet,
    marked: CardSet,
    groups: Vec<Vec<CardId>>,
    /// Where the cards of the groups really lie. Other cards may move without disturbing them.
    grouped_from: Vec<(PileId, CardId)>,
    /// A `show` has said what to look at, so a claim adds nothing.
    pub is_directed: bool,
    /// The latest claim, and the few cards that it was about each time that it was met.
    pub exhibits: (usize, Vec<Vec<CardId>>),
}

/// What to put before the audience.
#[derive(Default)]
pub(super) struct Showing {
    pub turned_up: CardSet,
    pub marked: CardSet,
    pub groups: Vec<Vec<CardId>>,
}

impl Performance {
    /// The table at the latest cue. `private` is the view of a cue that is for the spectator alone.
    pub fn picture(&self, private: Option<&View>) -> Picture {
        let mut view = private.cloned().unwrap_or_else(|| self.seen(Eyes::Shown(&self.display.uncovered)));
        self.names.rename(&mut view);
        lay_out(&self.display.groups, &mut view);
        let marked = view.cards().map(|card| card.id).filter(|card| self.display.marked.contains(card)).collect();
        Picture { view, marked }
    }

    pub fn marks_cards(&self) -> bool {
        !self.display.marked.is_empty()
    }

    /// What each pile is called, by its number.
    pub(super) fn pile_names(&self) -> Vec<String> {
        let mut view = self.seating.view(&self.player().tabletop(), Eyes::Audience);
        self.names.rename(&mut view);
        view.groups.into_iter().flat_map(|group| group.piles).map(|pile| pile.name).collect()
    }

    pub(super) fn clear_display(&mut self) {
        let keeps_groups = self.display.uncovered.is_empty() && self.display.grouped_from == self.places_of_groups();
        let Display { groups, grouped_from, exhibits, .. } = std::mem::take(&mut self.display);
        let (groups, grouped_from) = if keeps_groups { (groups, grouped_from) } else { Default::default() };
        self.display = Display { groups, grouped_from, exhibits, ..Display::default() };
    }

    fn places_of_groups(&self) -> Vec<(PileId, CardId)> {
        let grouped: CardSet = self.display.groups.iter().flatten().copied().collect();
        if grouped.is_empty() {
            return Vec::new();
        }
        let piles = self.player().machine().piles.iter().zip(0..);
        let places = piles.flat_map(|(cards, pile)| cards.iter().map(move |&card| (pile, card)));
        places.filter(|(_, card)| grouped.contains(card)).collect()
    }

    /// Patter that names a card which is in sight points at it.
    pub(super) fn mark_cards_named_in(&mut self, patter: &str) {
        if patter.contains(" of ") && !self.display.is_directed {
            let view = self.seen(Eyes::Shown(&self.display.uncovered));
            let faces =
                view.cards().filter_map(|card| Some((card.id, card.face.filter(|face| face.suit().is_some())?)));
            let named: CardSet = faces.filter(|(_, face)| patter.contains(&face.name())).map(|(id, _)| id).collect();
            if (1..=MOST_MARKED).contains(&named.len()) {
                self.display.marked = named;
            }
        }
    }

    /// The statement `show`.
    pub(super) fn show(&mut self) {
        let machine = self.player().machine();
        let Op::Say { parts } = &self.program.ops[self.player().step()] else { return };
        let value = machine.get(parts[0]);
        let cards_in = |value: &Value| {
            let mut cards = Vec::new();
            value.for_each_card(&mut |card| cards.push(card));
            cards
        };
        let cards: CardSet = cards_in(value).into_iter().collect();
        let showing = match value.as_list() {
            Ok(items @ [Value::List(_), ..]) => {
                Showing { turned_up: cards, groups: items.iter().map(cards_in).collect(), ..Showing::default() }
            }
            _ => {
                let is_whole = machine
                    .piles
                    .iter()
                    .any(|pile| pile.len() == cards.len() && pile.iter().all(|card| cards.contains(card)));
                let marked = if is_whole && cards.len() > MOST_MARKED { CardSet::default() } else { cards.clone() };
                Showing { turned_up: self.safe_to_turn(&cards), marked, ..Showing::default() }
            }
        };
        if self.put_on_show(showing) {
            self.pace.let_look();
        }
        self.display.is_directed = true;
    }

    /// Where cards lie both ways up, that is the effect, and turning one would spoil it.
    pub(super) fn safe_to_turn(&self, cards: &CardSet) -> CardSet {
        let view = self.seen(Eyes::All);
        let alike = view.groups.iter().filter(|group| group.is_secret || group.cards().all(|card| !card.is_up));
        alike.flat_map(Group::cards).map(|card| card.id).filter(|card| cards.contains(card)).collect()
    }

    /// It gives whether any face has come into sight.
    pub(super) fn put_on_show(&mut self, Showing { mut turned_up, marked, groups }: Showing) -> bool {
        let before = self.picture(None);
        turned_up.retain(|card| !self.display.uncovered.contains(card));
        let cards = self.uncover(&turned_up).map_or(Vec::new(), |(cards, _)| cards);
        self.display.uncovered.extend(&cards);
        if !marked.is_empty() {
            self.display.marked = marked;
        }
        if !groups.is_empty() {
            (self.display.groups, self.display.marked) = (groups, CardSet::default());
            self.display.grouped_from = self.places_of_groups();
        }
        let (after, has_turned) = (self.picture(None), !cards.is_empty());
        if after != before {
            let view = self.seen(Eyes::Shown(&self.display.uncovered));
            let kind = CueKind::Reveal { cards, told: self.name_marked_backs(&after), view };
            let waits = self.pace.waits_before(&kind, after.view != before.view);
            self.cues.push_back(Cue { waits, ..self.cue(kind) });
        }
        has_turned
    }

    fn name_marked_backs(&self, Picture { view, marked }: &Picture) -> Option<String> {
        let &[only] = &marked[..] else { return None };
        let is_hidden = view.cards().any(|card| card.id == only && card.face.is_none());
        is_hidden.then(|| format!("The marked card is the {}.", self.player().laid_card(only).face.name()))
    }
}

/// Takes the cards of the groups out of their piles. A card that is in two groups lies in the first.
fn lay_out(groups: &[Vec<CardId>], view: &mut View) {
    if groups.is_empty() {
        return;
    }
    let mut left: FxHashMap<_, _> = view.cards().map(|&card| (card.id, card)).collect();
    let layout = if groups.len() <= MOST_LINES { Layout::Grid } else { Layout::Row };
    let pile = |(cards, id): (&Vec<CardId>, PileId)| SeenPile {
        id,
        name: format!("group {}", id - FIRST_GROUP + 1),
        cards: cards.iter().filter_map(|card| left.remove(card)).collect(),
    };
    let piles = groups.iter().zip(FIRST_GROUP..).map(pile).collect();
    for pile in view.groups.iter_mut().flat_map(|group| &mut group.piles) {
        pile.cards.retain(|card| left.contains_key(&card.id));
    }
    view.groups.push(Group { name: String::new(), layout, is_secret: false, piles });
}
