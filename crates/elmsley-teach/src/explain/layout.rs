//! A picture of the table. Faces show whichever way they lie, and a card that is face down is shaded.

use elmsley_core::cards::{Colour, Face};
use elmsley_core::svg::{Anchor, INK, MUTED, PAPER, RED, SERIES, Svg};
use elmsley_lang::program::{CardId, PileId};

use super::run::Reading;
use super::run::scenes::Scene;
use crate::view::{Group, Layout, SeenCard, SeenPile, short_name};

const SHADE: &str = "#c9d6ea";
pub(super) const RING: &str = "#e0a100";
const WATCH_COLOURS: usize = 4;
const CARD: (f64, f64) = (26.0, 32.0);
const ACROSS: f64 = 28.0;
const DOWN: f64 = 35.0;
/// How much of a card in a column is left showing by the next.
const OVERLAP: f64 = 20.0;
const MOST_ACROSS: usize = 13;
const HEADING: f64 = 15.0;
const MARGIN: f64 = 4.0;
/// The room for one number beside a pile, across and down.
const FIGURE: (f64, f64) = (24.0, 13.0);

pub(super) fn ink(face: Face) -> &'static str {
    if face.colour() == Some(Colour::Red) { RED } else { INK }
}

/// The colour that marks a followed card, in every picture alike.
pub(super) fn marking(followed: &[(CardId, String)], card: CardId) -> Option<&'static str> {
    let index = followed.iter().position(|&(other, _)| other == card)?;
    Some(SERIES[(index + 1) % SERIES.len()])
}

/// None is yellow, as the rings are.
pub(super) fn colour_of(reading: &Reading) -> &'static str {
    SERIES[reading.watch % WATCH_COLOURS]
}

struct Plan<'v> {
    readings: &'v [Reading],
    cards: Vec<((f64, f64), &'v SeenCard)>,
    names: Vec<((f64, f64), String)>,
    figures: Vec<((f64, f64), &'v str, &'static str)>,
    bottom: f64,
}

impl<'v> Plan<'v> {
    /// The lists that stand beside the group that starts with this pile, each with its colour.
    fn lists(&self, pile: PileId, is_by_column: bool) -> Vec<(&'v [String], &'static str)> {
        let list = |reading: &'v Reading| {
            let beside = reading.beside.as_ref().filter(|it| (it.pile, it.is_by_column) == (pile, is_by_column))?;
            Some((&beside.items[..], colour_of(reading)))
        };
        self.readings.iter().filter_map(list).collect()
    }

    fn heading(&mut self, name: String) {
        self.names.push(((MARGIN, self.bottom + HEADING - 4.0), name));
        self.bottom += HEADING;
    }

    fn line(&mut self, cards: &'v [SeenCard]) {
        let top = self.bottom;
        self.cards.extend(cards.iter().enumerate().map(|(index, card)| ((MARGIN + index as f64 * ACROSS, top), card)));
        self.bottom += DOWN;
    }

    /// A line of figures for each list, from the item with this index on.
    fn figures_under(&mut self, lists: &[(&'v [String], &'static str)], first: usize, count: usize, pitch: f64) {
        for &(items, colour) in lists {
            for (index, item) in items.iter().skip(first).take(count).enumerate() {
                self.figures.push(((MARGIN + index as f64 * pitch + CARD.0 / 2.0, self.bottom + 9.0), item, colour));
            }
            self.bottom += FIGURE.1;
        }
    }

    fn grid(&mut self, group: &'v Group, name: String, longest: usize) {
        self.heading(name);
        let (by_pile, by_column) = (self.lists(group.piles[0].id, false), self.lists(group.piles[0].id, true));
        let across = by_column.iter().map(|(items, _)| items.len()).fold(longest, usize::max);
        for (index, pile) in group.piles.iter().enumerate().filter(|(_, pile)| !pile.cards.is_empty()) {
            for (place, (items, colour)) in by_pile.iter().enumerate() {
                let x = MARGIN + across as f64 * ACROSS + (place as f64 + 0.5) * FIGURE.0;
                self.figures.push(((x, self.bottom + 20.0), &items[index], colour));
            }
            self.line(&pile.cards);
        }
        self.figures_under(&by_column, 0, MOST_ACROSS, ACROSS);
    }

    fn spread(&mut self, pile: &'v SeenPile, name: String, by_card: &[(&'v [String], &'static str)]) {
        self.heading(name);
        for (line, cards) in pile.cards.chunks(MOST_ACROSS).enumerate() {
            self.line(cards);
            self.figures_under(by_card, line * MOST_ACROSS, MOST_ACROSS, ACROSS);
        }
    }

    /// As they are dealt: the top card is nearest, and covers the rest.
    fn columns(&mut self, group: &'v Group) {
        let longest_name = group.piles.iter().map(|pile| pile.name.chars().count()).max().unwrap_or(0);
        let pitch = (longest_name as f64 * 6.0 + 8.0).max(ACROSS + 8.0);
        let across = ((MOST_ACROSS as f64 * ACROSS / pitch) as usize).max(1);
        for (line, piles) in group.piles.chunks(across).enumerate() {
            let top = self.bottom + HEADING;
            for (index, pile) in piles.iter().enumerate() {
                let left = MARGIN + index as f64 * pitch;
                self.names.push(((left, top - 4.0), pile.name.clone()));
                let dealt = pile.cards.iter().rev().enumerate();
                self.cards.extend(dealt.map(|(place, card)| ((left, top + place as f64 * OVERLAP), card)));
                self.bottom = self.bottom.max(top + pile.cards.len().saturating_sub(1) as f64 * OVERLAP + DOWN);
            }
            self.figures_under(&self.lists(group.piles[0].id, false), line * across, across, pitch);
        }
    }

    fn add(&mut self, group: &'v Group) {
        let name = |name: &str| if group.is_secret { format!("{name} (secret)") } else { name.into() };
        let longest = group.piles.iter().map(|pile| pile.cards.len()).max().unwrap_or(0);
        match group.layout {
            _ if longest == 0 => {}
            Layout::Row => self.columns(group),
            Layout::Grid if longest <= MOST_ACROSS => self.grid(group, name(&group.name), longest),
            _ => {
                let by_card = self.lists(group.piles[0].id, true);
                let by_card = if group.layout == Layout::Single { &by_card[..] } else { &[] };
                let filled = group.piles.iter().filter(|pile| !pile.cards.is_empty());
                filled.for_each(|pile| self.spread(pile, name(&pile.name), by_card));
            }
        }
    }
}

pub(super) fn svg(scene: &Scene, followed: &[(CardId, String)], title: &str) -> String {
    let (view, readings, ringed) = (&scene.view, &scene.sight.readings[..], scene.sight.ringed());
    let marks = |card: CardId| readings.iter().filter(move |reading| reading.cards.contains(&card)).map(colour_of);
    let mut plan = Plan { readings, cards: Vec::new(), names: Vec::new(), figures: Vec::new(), bottom: 0.0 };
    for group in &view.groups {
        // The rest of the deck would crowd out the layout that the picture is for.
        if scene.is_idle(group) && group.cards().all(|card| marking(followed, card.id).is_none()) {
            plan.heading(format!("{}: {} cards, face down", group.name, group.cards().count()));
        } else {
            plan.add(group);
        }
    }
    let width = plan
        .figures
        .iter()
        .map(|((x, _), ..)| x + FIGURE.0 / 2.0)
        .fold(MOST_ACROSS as f64 * ACROSS + 2.0 * MARGIN, f64::max);
    let mut svg = Svg::new(width, plan.bottom + MARGIN, title);
    for (at, name) in &plan.names {
        svg.text(*at, 10.5, Anchor::Start, MUTED, name);
    }
    for (at, figure, colour) in &plan.figures {
        svg.text(*at, (40.0 / figure.chars().count() as f64).min(12.0), Anchor::Middle, colour, figure);
    }
    for &((x, y), card) in &plan.cards {
        let border = marking(followed, card.id).or(ringed.contains(&card.id).then_some(RING));
        let (stroke, weight) = border.map_or((MUTED, 0.7), |colour| (colour, 2.4));
        let fill = if card.is_up { PAPER } else { SHADE };
        svg.shape(
            "rect",
            &[
                ("x", &x),
                ("y", &y),
                ("width", &CARD.0),
                ("height", &CARD.1),
                ("rx", &3),
                ("fill", &fill),
                ("stroke", &stroke),
                ("stroke-width", &weight),
            ],
        );
        let width = (CARD.0 - 5.0) / marks(card.id).count().max(1) as f64;
        for (index, colour) in marks(card.id).enumerate() {
            let x = x + 2.5 + index as f64 * width;
            svg.shape(
                "rect",
                &[("x", &x), ("y", &(y + 14.0)), ("width", &width), ("height", &15.5), ("fill", &colour)],
            );
        }
        for reading in readings.iter().filter(|reading| reading.trail.contains(&card.id)) {
            let x = x + [8.5, 17.5][reading.watch % 2];
            svg.shape("circle", &[("cx", &x), ("cy", &(y + 23.0)), ("r", &3.6), ("fill", &colour_of(reading))]);
        }
        if let Some(face) = card.face {
            let name = short_name(face);
            let size = (31.0 / name.chars().count() as f64).min(11.5);
            svg.text((x + CARD.0 / 2.0, y + 12.0), size, Anchor::Middle, ink(face), &name);
        }
    }
    svg.finish()
}
