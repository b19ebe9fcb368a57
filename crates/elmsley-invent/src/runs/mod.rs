//! Runs of the marked program that can be put aside and taken up again, on cards whose faces are only partly known.

mod forks;
mod questions;
mod veiled;

use std::sync::Arc;

use elmsley_core::budget::{Budget, Stop};
use elmsley_core::source::Diagnostic;
use elmsley_lang::holes::Mark;
use elmsley_lang::machine::{Event, LoopWatch, Machine, NewCards};
use elmsley_lang::program::{CardId, Halt, PileId, Value};
pub(crate) use forks::fitted;
pub(crate) use questions::{FACE, Question, Questions};
pub(crate) use veiled::{Card, Knowledge, Look, Veiled};

use crate::marked::Marked;

/// All that the rest of a run depends on. Cards are numbered by where they lie, so two runs that differ only in which
/// of two cards of one kind lies where have the same state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub pc: usize,
    met_claim: bool,
    sizes: Box<[u32]>,
    /// Pile after pile, and then any that only a name holds.
    cards: Box<[Card]>,
    /// Those of the live registers.
    values: Box<[Value]>,
}

impl State {
    pub fn bytes(&self) -> usize {
        let values: usize = self.values.iter().map(|value| 1 + value.bulk()).sum();
        4 * size_of::<State>() + 4 * (self.sizes.len() + self.cards.len()) + values * size_of::<Value>()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Works,
    Fails,
    Dropped,
    Endless,
    Mistake(Diagnostic),
    /// It was taking too long, so nothing is known of it.
    GivenUp,
}

/// Why a run has stopped.
pub(crate) enum Pause {
    Ended(Ending),
    Hole(Mark),
    /// A choice, a shuffle, a riffle or the head of a `repeat any`.
    Fork,
    /// `[SEEN, SECRET]` of `claim determines(…)`.
    Compared(Value),
    Look(Look),
    NewCards(PileId, NewCards),
}

pub(crate) struct Runner<'m> {
    marked: &'m Marked,
    budget: &'m Budget,
    machine: Machine,
    pub cards: Vec<Card>,
    /// What the run is waiting at, unless that is a look.
    event: Event,
    riffles: forks::Riffles,
    numbers: Vec<CardId>,
}

impl<'m> Runner<'m> {
    pub fn new(marked: &'m Marked, budget: &'m Budget) -> Self {
        let (cards, riffles, numbers) = Default::default();
        Runner { marked, budget, machine: Machine::new(&marked.program), cards, event: Event::End, riffles, numbers }
    }

    pub fn pc(&self) -> usize {
        self.machine.pc
    }

    pub fn restart(&mut self) {
        self.machine.restart();
        self.cards.clear();
    }

    pub fn run(&mut self, knowledge: &mut Knowledge) -> Result<Pause, Stop> {
        let (program, mut loops) = (&self.marked.program, LoopWatch::default());
        for _ in 0..=self.budget.caps().invent.most_polls {
            let mut veiled = Veiled::new(knowledge, &mut self.cards);
            let (event, pc) = (self.machine.run(program, &mut veiled), self.machine.pc);
            self.event = match event {
                Ok(event) => event,
                Err(Halt::Fails(_)) => return Ok(Pause::Ended(Ending::Fails)),
                Err(Halt::Dropped) => return Ok(Pause::Ended(Ending::Dropped)),
                Err(Halt::Error(mistake)) => return Ok(Pause::Ended(Ending::Mistake(mistake.at(program.spans[pc])))),
                Err(Halt::Look) => return Ok(veiled.look.map_or(Pause::Ended(Ending::GivenUp), Pause::Look)),
            };
            return Ok(match self.event {
                Event::End => Pause::Ended(Ending::Works),
                Event::Poll if loops.has_seen(&self.machine, &self.cards) => Pause::Ended(Ending::Endless),
                Event::Poll => {
                    self.budget.check()?;
                    continue;
                }
                Event::Create { pile, ref cards } => Pause::NewCards(pile, cards.clone()),
                Event::Choose(choices) if Some(pc) == self.marked.determination => {
                    Pause::Compared(self.machine.option(choices, 0))
                }
                Event::Choose(_) => self.marked.marks[pc].map_or(Pause::Fork, Pause::Hole),
                Event::Shuffle(_) | Event::Riffle { .. } | Event::Again { .. } => Pause::Fork,
                _ => Pause::Ended(Ending::GivenUp),
            });
        }
        Ok(Pause::Ended(Ending::GivenUp))
    }

    pub fn create(&mut self, pile: PileId, kinds: impl Iterator<Item = u32>) {
        let first = self.cards.len() as CardId;
        self.cards.extend(kinds.map(Card::face_down));
        self.machine.fill(pile, first..self.cards.len() as CardId);
    }

    pub fn save(&mut self) -> Arc<State> {
        const UNNUMBERED: CardId = CardId::MAX;
        let (numbers, all) = (&mut self.numbers, &self.cards);
        numbers.clear();
        numbers.resize(all.len(), UNNUMBERED);
        let mut cards = Vec::with_capacity(all.len());
        let mut number = |card: CardId| {
            if numbers[card as usize] == UNNUMBERED {
                numbers[card as usize] = cards.len() as CardId;
                cards.push(all[card as usize]);
            }
            numbers[card as usize]
        };
        self.machine.piles.iter().flatten().for_each(|&card| _ = number(card));
        let live = self.marked.flow.live(self.machine.pc).iter();
        let values = live.map(|&register| renumbered(self.machine.get(register), &mut number)).collect();
        let sizes = self.machine.piles.iter().map(|pile| pile.len() as u32).collect();
        Arc::new(State { pc: self.machine.pc, met_claim: self.machine.met_claim, sizes, cards: cards.into(), values })
    }

    /// Then [`Runner::run`] comes to the same pause again, unless more is known by now.
    pub fn load(&mut self, state: &State) {
        self.machine.jump(state.pc);
        self.machine.met_claim = state.met_claim;
        self.machine.piles.resize_with(state.sizes.len(), Default::default);
        let mut first = 0;
        for (pile, &size) in self.machine.piles.iter_mut().zip(&state.sizes) {
            pile.clear();
            pile.extend(first..first + size);
            first += size;
        }
        self.cards.clear();
        self.cards.extend_from_slice(&state.cards);
        for (register, value) in self.marked.flow.live(state.pc).iter().zip(&state.values) {
            self.machine.registers[register.index()] = value.clone();
        }
    }
}

pub(crate) fn renumbered(value: &Value, number: &mut dyn FnMut(CardId) -> CardId) -> Value {
    let changed = value.map_cards(&mut |card| {
        Ok(match *card {
            Value::Deferred(card, question) => Value::Deferred(number(card), question),
            Value::Card(card) => Value::Card(number(card)),
            _ => card.clone(),
        })
    });
    changed.expect("a list is no longer for its cards being renumbered")
}
