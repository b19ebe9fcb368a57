//! The table as someone sitting at it sees it.

use elmsley_core::cards::Face;
use elmsley_lang::checked::{Binding, Expr, Move, StatementKind, Type, VariableId};
use elmsley_lang::play::{LaidCard, LaidPile, Tabletop};
use elmsley_lang::program::{CardId, PileId, Program};
use rustc_hash::FxHashSet;
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct View {
    pub groups: Vec<Group>,
}

/// One pile, or the piles of one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Group {
    pub name: String,
    pub layout: Layout,
    pub is_secret: bool,
    pub piles: Vec<SeenPile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Single,
    /// The piles stand side by side.
    Row,
    /// Each pile is one line of a grid, with its top card on the left.
    Grid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SeenPile {
    pub id: PileId,
    pub name: String,
    /// Top first.
    pub cards: Vec<SeenCard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct SeenCard {
    pub id: CardId,
    /// `None` is a back.
    pub face: Option<Face>,
    pub is_up: bool,
}

/// Which faces an onlooker gets to see.
#[derive(Clone, Copy)]
pub enum Eyes<'a> {
    /// Those that lie face up outside the secret piles.
    Audience,
    /// The spectator's: the secret piles as they lie too, and these faces wherever they are.
    Shown(&'a FxHashSet<CardId>),
    All,
}

/// How one program's piles are laid out.
#[derive(Clone, Debug, Default)]
pub struct Seating {
    dealt_rows: FxHashSet<String>,
}

impl Seating {
    /// Piles that are dealt to stand side by side. A row that is only ever `put` into is being laid out as a grid.
    pub fn of(program: &Program) -> Self {
        let mut statements = Vec::new();
        program.tree.body.iter().for_each(|outer| outer.walk(&mut |statement| statements.push(&statement.kind)));
        let (mut targets, mut dealt_rows) = (FxHashSet::default(), FxHashSet::default());
        // Backwards, so that `for p in row { deal to p }` leads from the deal through the loop to the row.
        for statement in statements.into_iter().rev() {
            match statement {
                StatementKind::Move(a_move) => {
                    if let Move::Deal { targets: piles, .. } = &**a_move {
                        piles.iter().for_each(|pile| add_piles(pile, &mut targets));
                    }
                }
                StatementKind::For { item, over, .. } if targets.contains(item) => {
                    over.for_each_operand(&mut |row| add_piles(row, &mut targets));
                }
                StatementKind::Call { bindings, .. } => {
                    bindings.iter().for_each(|binding| follow(binding, &mut targets))
                }
                StatementKind::With(binding, _) => follow(binding, &mut targets),
                StatementKind::Declare { variable, .. } if targets.contains(variable) => {
                    dealt_rows.insert(program.tree.variable(*variable).name.to_string());
                }
                _ => {}
            }
        }
        Seating { dealt_rows }
    }

    pub fn view(&self, tabletop: &Tabletop, eyes: Eyes) -> View {
        let mut groups: Vec<Group> = Vec::new();
        for (id, pile) in tabletop.piles.iter().enumerate() {
            let seen = SeenPile { id: id as PileId, name: pile.name.to_string(), cards: seen_cards(pile, eyes) };
            let layout = match pile.name.index {
                None => Layout::Single,
                Some(_) if self.dealt_rows.contains(&pile.name.name) => Layout::Row,
                Some(_) => Layout::Grid,
            };
            match groups.last_mut() {
                Some(row) if pile.name.index > Some(1) => row.piles.push(seen),
                _ => {
                    let (name, is_secret) = (pile.name.name.clone(), pile.name.is_secret);
                    groups.push(Group { name, layout, is_secret, piles: vec![seen] });
                }
            }
        }
        View { groups }
    }
}

/// Adds the names of the piles and rows that `piles` is taken from.
fn add_piles(piles: &Expr, names: &mut FxHashSet<VariableId>) {
    if *piles.ty.innermost() == Type::Pile {
        names.extend(piles.as_variable());
        piles.for_each_operand(&mut |operand| add_piles(operand, names));
    }
}

fn follow(binding: &Binding, names: &mut FxHashSet<VariableId>) {
    if names.contains(&binding.variable) {
        add_piles(&binding.value, names);
    }
}

fn seen_cards(pile: &LaidPile, eyes: Eyes) -> Vec<SeenCard> {
    if pile.name.is_secret && matches!(eyes, Eyes::Audience) {
        return Vec::new();
    }
    let is_shown = |card: &LaidCard| match eyes {
        Eyes::Audience => false,
        Eyes::Shown(cards) => cards.contains(&card.id),
        Eyes::All => true,
    };
    let seen = |card: &LaidCard| SeenCard {
        id: card.id,
        face: (card.is_up || is_shown(card)).then_some(card.face),
        is_up: card.is_up,
    };
    pile.cards.iter().map(seen).collect()
}

/// A face as it is drawn: `10♥`, `7`, `JKR`.
pub fn short_name(face: Face) -> String {
    match (face.rank(), face.suit()) {
        (Some(rank), Some(suit)) => format!("{rank}{}", suit.symbol()),
        _ if face == Face::JOKER => "JKR".into(),
        _ => face.to_string(),
    }
}

impl View {
    pub fn cards(&self) -> impl Iterator<Item = &SeenCard> {
        self.groups.iter().flat_map(Group::cards)
    }
}

impl Group {
    pub fn cards(&self) -> impl Iterator<Item = &SeenCard> {
        self.piles.iter().flat_map(|pile| &pile.cards)
    }
}
