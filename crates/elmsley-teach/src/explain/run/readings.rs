//! The value of a watch at one moment, and where on the table it belongs.

use std::collections::BTreeSet;

use elmsley_core::cards::Face;
use elmsley_core::text::counted;
use elmsley_lang::checked::{Expr, ExprKind, Sequence, StatementKind, Subject, Tree, Type};
use elmsley_lang::play::{LaidPile, Player};
use elmsley_lang::program::{CardId, DECK, PileId, Value};

use crate::explain::findings::shortened;

/// More cards than this are counted, and not named.
const MOST_NAMED: usize = 4;
/// A longer item has no room beside a pile.
const LONGEST_ITEM: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The same for a watch at every moment. Its marks have the colour with this number.
    pub watch: usize,
    pub label: String,
    /// With faces for its cards. `None` where it cannot be worked out.
    pub value: Option<Value>,
    pub words: String,
    /// Those to mark.
    pub cards: Vec<CardId>,
    /// The cards that it has been since any was moved, if it is one card. They show a count that hops along a pile.
    pub trail: Vec<CardId>,
    pub beside: Option<Beside>,
}

/// A list that has an item for each pile of a row, or for each column.
#[derive(Clone, Debug, PartialEq)]
pub struct Beside {
    /// The first pile of the row, or a lone pile whose cards are the columns.
    pub pile: PileId,
    pub is_by_column: bool,
    pub items: Vec<String>,
}

/// What the text of a watch tells of where a list belongs.
#[derive(Default)]
struct Hint {
    label: String,
    piles: Vec<String>,
    is_by_column: Option<bool>,
}

pub(super) struct Reader {
    hints: Vec<Hint>,
    trails: Vec<Vec<CardId>>,
    /// The table on which they lie.
    piles: Vec<LaidPile>,
}

impl Reader {
    pub fn new(tree: &Tree, given: &[String]) -> Reader {
        let labels = given.iter().chain(tree.watches.iter().map(|watch| &watch.label));
        let mut hints: Vec<Hint> = labels.map(|label| Hint { label: label.clone(), ..Hint::default() }).collect();
        let mut is_met = vec![false; hints.len()];
        for outer in &tree.body {
            outer.walk(&mut |statement| {
                let StatementKind::Observe(subjects) = &statement.kind else { return };
                for (subject, value) in subjects {
                    if let &Subject::Watch(index) = subject
                        && !std::mem::replace(&mut is_met[index], true)
                    {
                        hints[index].learn_from(value, tree);
                    }
                }
            });
        }
        Reader { trails: vec![Vec::new(); hints.len()], hints, piles: Vec::new() }
    }

    pub fn read(&mut self, player: &Player, watched: Vec<(usize, Option<Value>)>) -> Vec<Reading> {
        let piles = player.tabletop().piles;
        if piles != self.piles {
            self.trails.iter_mut().for_each(Vec::clear);
        }
        let mut readings: Vec<Reading> = Vec::new();
        for (watch, physical) in watched {
            let (hint, mut ids, mut faces) = (&self.hints[watch], BTreeSet::new(), BTreeSet::new());
            physical.iter().for_each(|value| add_cards(value, &mut ids, &mut faces));
            let laid = piles.iter().flat_map(|pile| &pile.cards);
            let cards = laid.filter(|card| ids.contains(&card.id) || faces.contains(&card.face)).map(|card| card.id);
            let trail = &mut self.trails[watch];
            match physical {
                Some(Value::Card(card)) if !trail.contains(&card) => trail.push(card),
                Some(Value::Card(_)) => {}
                _ => trail.clear(),
            }
            let trail = trail.iter().copied().filter(|card| !ids.contains(card)).collect();
            let value = physical.map(|value| player.shown(&value));
            readings.push(Reading {
                watch,
                label: hint.label.clone(),
                words: value.as_ref().map_or("no value".into(), in_words),
                cards: cards.collect(),
                trail,
                beside: value.as_ref().and_then(items).and_then(|items| hint.place(items, &piles, &readings)),
                value,
            });
        }
        self.piles = piles;
        readings
    }
}

fn add_cards(value: &Value, ids: &mut BTreeSet<CardId>, faces: &mut BTreeSet<Face>) {
    match value {
        Value::Card(card) => _ = ids.insert(*card),
        Value::Face(face) => _ = faces.insert(*face),
        Value::List(items) => items.iter().for_each(|item| add_cards(item, ids, faces)),
        _ => {}
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::List(items) if items.is_empty() => "none".into(),
        Value::List(items) if let Some(faces) = faces_in(items) => {
            let names = Vec::from_iter(faces.iter().take(MOST_NAMED).map(Face::to_string)).join(" ");
            let count = counted(faces.len(), "card");
            if faces.len() > MOST_NAMED { count } else { format!("{count} ({names})") }
        }
        Value::List(items) => {
            let item = |item: &Value| if item.as_list().is_ok() { item.to_string() } else { in_words(item) };
            shortened(vec![Vec::from_iter(items.iter().map(item)).join(", ")], 1)
        }
        _ => shortened(vec![value.to_string()], 1),
    }
}

/// If the items are all cards, or lists of them.
fn faces_in(items: &[Value]) -> Option<Vec<Face>> {
    let faces = |item: &Value| item.as_face().map_or_else(|_| faces_in(item.as_list().ok()?), |face| Some(vec![face]));
    Some(items.iter().map(faces).collect::<Option<Vec<_>>>()?.concat()).filter(|faces| !faces.is_empty())
}

/// Those of a list of short things that are not cards.
fn items(value: &Value) -> Option<Vec<String>> {
    let item = |item: &Value| match item {
        Value::Face(_) | Value::List(_) => None,
        _ => Some(in_words(item)).filter(|words| words.chars().count() <= LONGEST_ITEM),
    };
    value.as_list().ok().filter(|items| !items.is_empty())?.iter().map(item).collect()
}

impl Hint {
    fn learn_from(&mut self, value: &Expr, tree: &Tree) {
        value.walk(&mut |part| match part.kind {
            ExprKind::Constant(Value::Pile(pile)) => {
                self.piles.push(if pile == DECK { "deck" } else { "table" }.into())
            }
            ExprKind::Variable(name) if *part.ty.innermost() == Type::Pile => {
                self.piles.push(tree.variable(name).name.to_string());
            }
            _ => {}
        });
        self.is_by_column = self.label.to_lowercase().contains("column").then_some(true);
        let ExprKind::Collect(list) = &value.kind else { return };
        let outermost = &list.clauses[0];
        let is_the_item = |part: &Expr| part.as_variable() == Some(outermost.variable);
        if let Sequence::Items(items) = &outermost.over {
            let items = if let ExprKind::Read(piles) = &items.kind { piles } else { items };
            self.is_by_column =
                (*items.ty.innermost() == Type::Pile).then_some(items.ty == Type::Pile).or(self.is_by_column);
        }
        list.item.walk(&mut |part| match &part.kind {
            ExprKind::CardAt(parts) if is_the_item(&parts.1.number) => self.is_by_column = Some(true),
            ExprKind::Apply(_, parts) if part.ty == Type::Pile && parts.iter().any(is_the_item) => {
                self.is_by_column = Some(false);
            }
            _ => {}
        });
    }

    /// The row or pile that it names has the first call on a list, and then a side that no `earlier` list has taken.
    fn place(&self, items: Vec<String>, piles: &[LaidPile], earlier: &[Reading]) -> Option<Beside> {
        let (mut places, mut first) = (Vec::new(), 0);
        for group in piles.chunk_by(|_, next| next.name.index > Some(1)) {
            let (is_named, is_row) = (self.piles.contains(&group[0].name.name), group[0].name.index.is_some());
            let longest = group.iter().map(|pile| pile.cards.len()).max().unwrap_or(0);
            let is_being_laid = is_named && is_row && self.is_by_column == Some(true) && longest < items.len();
            // One that is about other piles only happens to be as long.
            let is_row = is_row && (is_named || self.piles.is_empty());
            let fits =
                [is_row && group.len() == items.len(), longest == items.len() && (is_row || is_named) || is_being_laid];
            for (is_by_column, _) in [false, true].into_iter().zip(fits).filter(|&(_, fits)| fits) {
                let mut others = earlier.iter().filter_map(|reading| reading.beside.as_ref());
                let is_taken = others.any(|other| (other.pile, other.is_by_column) == (first, is_by_column));
                let is_unmeant = self.is_by_column == Some(!is_by_column);
                places.push(((!is_named, is_unmeant, is_taken), first, is_by_column));
            }
            first += group.len() as PileId;
        }
        places.into_iter().min().map(|(_, pile, is_by_column)| Beside { pile, is_by_column, items })
    }
}
