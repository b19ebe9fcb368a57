//! Cards on a terminal.

use anstyle::{AnsiColor, Style};
use elmsley_core::text::{counted, grouped, visible_width};
use elmsley_lang::program::CardId;
use elmsley_teach::perform::Picture;
use elmsley_teach::view::{Group, Layout, SeenCard, SeenPile, short_name};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cli::output::{FAINT, PAGE_WIDTH, STRONG, UNSURE};
use crate::cli::piles::coloured;

const BACK: Style = AnsiColor::Blue.on_default();
/// A longer pile of backs is drawn squared up, unless one of them is to be picked.
const LONGEST_SPREAD_OF_BACKS: usize = 13;
pub(super) const MOST_DRAWN: usize = 520;
const TALLEST_COLUMN: usize = 30;
const SUIT: usize = 13;

/// What to type for each face-down card that may be picked.
pub(super) type Keys = FxHashMap<CardId, String>;

/// The lines that show every group with a card in it.
pub(super) fn table(Picture { view, marked }: &Picture, keys: &Keys) -> Vec<String> {
    view.groups.iter().flat_map(|group| self::group(group, keys, marked)).collect()
}

pub(super) fn group(group: &Group, keys: &Keys, marked: &[CardId]) -> Vec<String> {
    let marked: FxHashSet<CardId> = marked.iter().copied().collect();
    let width = |card: &SeenCard| Some(short_name(card.face?).chars().count() + usize::from(marked.contains(&card.id)));
    let shown = group.cards().filter_map(width);
    let typed = group.cards().filter_map(|card| keys.get(&card.id)).map(String::len);
    let pen = Pen { keys, marked: &marked, width: shown.chain(typed).fold(3, usize::max) };
    let longest = group.piles.iter().map(|pile| pile.cards.len()).max().unwrap_or(0);
    match group.layout {
        _ if longest == 0 => Vec::new(),
        Layout::Row if longest <= TALLEST_COLUMN && group.piles.len() <= MOST_DRAWN => pen.columns(group),
        Layout::Grid if longest <= pen.most_across() && group.piles.len() <= MOST_DRAWN => pen.grid(group, longest),
        _ => {
            let filled = || group.piles.iter().filter(|pile| !pile.cards.is_empty());
            let more = filled().count().checked_sub(MOST_DRAWN + 1).map(|more| format!("… and {} more", more + 1));
            filled().take(MOST_DRAWN).flat_map(|pile| pen.spread(pile)).chain(more).collect()
        }
    }
}

struct Pen<'k> {
    keys: &'k Keys,
    /// Each of these gets a star.
    marked: &'k FxHashSet<CardId>,
    /// Of a card, inside its border.
    width: usize,
}

/// The margin in which lines are numbered.
const MARGIN: usize = 4;

impl Pen<'_> {
    fn most_across(&self) -> usize {
        (PAGE_WIDTH - MARGIN - 2) / (self.width + 1)
    }

    fn card(&self, card: &SeenCard) -> String {
        let is_marked = self.marked.contains(&card.id);
        let width = self.width - usize::from(is_marked);
        let drawn = match (card.face, self.keys.get(&card.id)) {
            (Some(face), _) => coloured(face, &format!("{:>width$}", short_name(face))),
            (None, key) => format!("{BACK}{:░>width$}{BACK:#}", key.map_or("", String::as_str)),
        };
        if is_marked { format!("{UNSURE}*{UNSURE:#}{drawn}") } else { drawn }
    }

    /// The rule between a line of `above` cards and a line of `below`.
    fn rule(&self, above: usize, below: usize) -> String {
        let across = above.max(below);
        let joint = |at: usize| {
            let joints = match (above > 0 && at <= above, below > 0 && at <= below) {
                (true, true) => ["├", "┼", "┤"],
                (true, false) => ["└", "┴", "┘"],
                _ => ["┌", "┬", "┐"],
            };
            joints[usize::from(at > 0) + usize::from(at == across)]
        };
        (0..=across).map(joint).collect::<Vec<_>>().join(&"─".repeat(self.width))
    }

    /// Lines of cards in one frame, each with a number in the margin.
    fn framed<'c>(&self, lines: impl Iterator<Item = (String, &'c [SeenCard])>) -> Vec<String> {
        let (mut drawn, mut above) = (Vec::new(), 0);
        for (number, cards) in lines.filter(|(_, cards)| !cards.is_empty()) {
            let cells: Vec<String> = cards.iter().map(|card| self.card(card)).collect();
            drawn.push(format!("{:MARGIN$}{}", "", self.rule(above, cards.len())));
            drawn.push(format!("{FAINT}{number:>3}{FAINT:#} │{}│", cells.join("│")));
            above = cards.len();
        }
        drawn.push(format!("{:MARGIN$}{}", "", self.rule(above, 0)));
        drawn
    }

    fn spread(&self, pile: &SeenPile) -> Vec<String> {
        let (name, size) = (format!("{STRONG}{}{STRONG:#}", pile.name), pile.cards.len());
        let stands_out =
            |card: &SeenCard| card.face.is_some() || self.keys.contains_key(&card.id) || self.marked.contains(&card.id);
        if size > LONGEST_SPREAD_OF_BACKS && !pile.cards.iter().any(stands_out) {
            return vec![format!("{name}  {BACK}░░░{BACK:#} {} face down", counted(size, "card"))];
        }
        let cards = &pile.cards[..size.min(MOST_DRAWN)];
        let evenly = cards.len().div_ceil(cards.len().div_ceil(self.most_across()));
        let across = if cards.len().is_multiple_of(SUIT) && SUIT <= self.most_across() { SUIT } else { evenly };
        let number = |line: usize| if size > across { (line * across + 1).to_string() } else { String::new() };
        let mut lines = vec![if size > 1 { format!("{name}{FAINT}, top card first{FAINT:#}") } else { name }];
        lines.extend(self.framed(cards.chunks(across).enumerate().map(|(line, cards)| (number(line), cards))));
        lines.extend((size > cards.len()).then(|| format!("{:MARGIN$}… and {} more", "", grouped(size - cards.len()))));
        lines
    }

    fn grid(&self, group: &Group, longest: usize) -> Vec<String> {
        let numbers: Vec<String> = (1..=longest).map(|column| format!("{column:^0$}", self.width)).collect();
        let mut lines = vec![format!("{:MARGIN$} {FAINT}{}{FAINT:#}", "", numbers.join(" ").trim_end())];
        lines.extend(self.framed(group.piles.iter().zip(1..).map(|(pile, row)| (format!("{row}"), &pile.cards[..]))));
        lines
    }

    fn column(&self, pile: &SeenPile) -> Vec<String> {
        let cards = pile.cards.iter().map(|card| format!("│{}│", self.card(card)));
        let name = format!("{STRONG}{}{STRONG:#}", pile.name);
        [name, self.rule(0, 1)].into_iter().chain(cards).chain([self.rule(1, 0)]).collect()
    }

    fn columns(&self, group: &Group) -> Vec<String> {
        let columns: Vec<Vec<String>> = group.piles.iter().map(|pile| self.column(pile)).collect();
        let pitch = columns.iter().flatten().map(|cell| visible_width(cell)).max().unwrap_or(0) + 2;
        let side_by_side = |columns: &[Vec<String>]| {
            let line = |row: usize| {
                let cells = columns.iter().map(|column| column.get(row).map_or("", String::as_str));
                let cells: String = cells.map(|cell| format!("{cell}{:1$}", "", pitch - visible_width(cell))).collect();
                format!("{:MARGIN$}{}", "", cells.trim_end())
            };
            (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>()
        };
        columns.chunks(((PAGE_WIDTH - MARGIN) / pitch).max(1)).flat_map(side_by_side).collect()
    }
}
