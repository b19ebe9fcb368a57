//! The state of a traced run.

use elmsley_core::cards::Face;
use elmsley_lang::machine::{Cards, Pile};
use elmsley_lang::play::Answer;
use elmsley_lang::program::{CardId, Halt, Value};
use num_rational::BigRational;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::ledger::Ledger;
use super::symbol::Symbol;
use crate::methods::hands::Breakage;
use crate::methods::hands::count::Ends;
use crate::methods::hands::terms::PoolId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    Known(Face),
    /// With the index of its place, once something has been asked about it.
    Unseen(PoolId, Option<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Card {
    pub identity: Identity,
    /// `None` once it has been shuffled with cards that lay the other way.
    pub is_up: Option<bool>,
    /// Some value may hold it.
    pub is_held: bool,
}

/// A shuffle makes new cards. The old ones keep their faces for the values that hold them, and lie nowhere.
#[derive(Clone, Default)]
pub(crate) struct AllCards(pub Vec<Card>);

/// A move that names a card by its face can find it only while every card is known.
impl Cards for AllCards {
    fn look(&mut self, value: &Value) -> Result<Value, Halt> {
        match *value {
            Value::Card(card) if let Identity::Known(face) = self.0[card as usize].identity => Ok(Value::Face(face)),
            _ => Err(Halt::Look),
        }
    }

    fn is_up(&mut self, card: CardId) -> Result<bool, Halt> {
        self.0[card as usize].is_up.ok_or(Halt::Look)
    }

    fn flip(&mut self, card: CardId) {
        let is_up = &mut self.0[card as usize].is_up;
        *is_up = is_up.map(|is_up| !is_up);
    }

    fn lay(&mut self, card: CardId, face_up: bool) {
        self.0[card as usize].is_up = Some(face_up);
    }
}

#[derive(Clone)]
pub(crate) enum Decided {
    /// One that is the same for every deal.
    Answer(Answer),
    Shuffle {
        before: Vec<CardId>,
        after: Vec<CardId>,
    },
}

#[derive(Clone)]
pub(crate) struct World {
    /// The chance that the choices lead here.
    pub share: BigRational,
    pub cards: AllCards,
    /// One way of getting here.
    pub decisions: Vec<Decided>,
    pub(super) piles: Vec<Pile>,
    pub(super) variables: Vec<Option<Symbol>>,
    /// Each pool that the run has made, and how many of its places have been asked about.
    pub(super) pools: Vec<(PoolId, usize)>,
    pub(super) has_read_a_face: bool,
    pub(super) ledger: Ledger,
}

/// All that the rest of a run depends on. Unseen cards of one pool are alike in it, unless held or asked about.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Situation {
    variables: Vec<Option<Symbol>>,
    held: Vec<Card>,
    piles: Vec<Vec<(Card, Option<CardId>)>>,
    pools: Vec<(PoolId, usize)>,
    has_read_a_face: bool,
    ledger: Ledger,
}

impl World {
    pub(super) fn new(variables: usize, reports: usize) -> World {
        World {
            share: BigRational::one(),
            cards: AllCards::default(),
            decisions: Vec::new(),
            piles: vec![Pile::new(), Pile::new()],
            variables: vec![None; variables],
            pools: Vec::new(),
            has_read_a_face: false,
            ledger: Ledger::new(reports),
        }
    }

    /// Complete once the run has been traced to its end.
    pub fn ends(&self) -> &Ends {
        &self.ledger.ends
    }

    /// About how many steps it is to copy it.
    pub(super) fn bulk(&self) -> usize {
        8 + (self.cards.0.len() + self.variables.len()) / 8 + self.decisions.len()
    }

    /// Only outside any block, where the variables are the only values.
    pub(super) fn situation(&mut self) -> Situation {
        let (mut numbers, mut held) = (FxHashMap::default(), Vec::new());
        self.cards.0.iter_mut().for_each(|card| card.is_held = false);
        let mut number = |id: CardId| {
            *numbers.entry(id).or_insert_with(|| {
                self.cards.0[id as usize].is_held = true;
                held.push(self.cards.0[id as usize]);
                held.len() as CardId
            })
        };
        let variables = self.variables.iter().map(|value| Some(value.as_ref()?.with_cards(&mut number))).collect();
        let mut piles: Vec<Vec<_>> = Vec::new();
        for pile in &self.piles {
            piles.push(pile.iter().map(|id| (self.cards.0[*id as usize], numbers.get(id).copied())).collect());
        }
        if Breakage::ForgetsWhereCardsLie.is_on() {
            piles.clear();
        }
        let (pools, ledger) = (self.pools.clone(), self.ledger.clone());
        Situation { variables, held, piles, pools, has_read_a_face: self.has_read_a_face, ledger }
    }
}
