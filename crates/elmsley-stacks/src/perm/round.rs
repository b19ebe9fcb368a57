//! Plays one round on real cards, without a look at any of them, to get its permutation.

use std::borrow::Cow;

use elmsley_core::budget::Budget;
use elmsley_core::cards::Face;
use elmsley_core::source::Diagnostic;
use elmsley_core::text::counted;
use elmsley_lang::checked::Effects;
use elmsley_lang::lower::{Claims, Lowering, lower};
use elmsley_lang::machine::{Cards, Event, LoopWatch, Machine, NewCards};
use elmsley_lang::play::LaidCard;
use elmsley_lang::program::{CardId, DECK, Halt, Program, TABLE, Value};

use super::{Permutation, RoundError};

/// An `inverse` block keeps the piles as they were, and a table of where each card went.
const BYTES_PER_CARD_TO_INVERT: u64 = 28;

/// A set of cards that takes no memory until one is in it.
#[derive(Clone, Debug, Default, PartialEq)]
struct CardSet(Vec<u64>);

impl CardSet {
    fn has(&self, card: CardId) -> bool {
        self.0.get(card as usize / 64).is_some_and(|word| word >> (card % 64) & 1 == 1)
    }

    fn set(&mut self, card: CardId, is_in: bool) {
        let index = card as usize / 64;
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        self.0[index] = self.0[index] & !(1 << (card % 64)) | u64::from(is_in) << (card % 64);
    }
}

/// Cards that may be moved and turned, but never looked at.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Unseen {
    turned: CardSet,
    /// Dealt `face up` or `face down`, whichever way they lay.
    laid: CardSet,
}

impl Cards for Unseen {
    fn look(&mut self, _: &Value) -> Result<Value, Halt> {
        Err(Halt::Look)
    }

    fn is_up(&mut self, _: CardId) -> Result<bool, Halt> {
        Err(Halt::Look)
    }

    fn flip(&mut self, card: CardId) {
        self.turned.set(card, !self.turned.has(card));
    }

    fn lay(&mut self, card: CardId, face_up: bool) {
        self.turned.set(card, face_up);
        self.laid.set(card, true);
    }
}

/// What a program does to a face-down deck.
#[derive(Clone, Debug)]
pub struct Round {
    pub permutation: Permutation,
    /// The deck that it starts from.
    pub cards: NewCards,
    /// The number of the deck's top card.
    first: CardId,
    laid: CardSet,
}

impl Round {
    /// A card's place in the deck, in another pile, and in the copy that a move makes.
    pub const BYTES_PER_CARD: u64 = 12;

    pub fn of(program: &Program, budget: &Budget) -> Result<Round, RoundError> {
        Round::of_at_most(Permutation::MAX_CARDS, program, budget)
    }

    pub(super) fn of_at_most(most_cards: u64, program: &Program, budget: &Budget) -> Result<Round, RoundError> {
        let program = &*moves_of(program);
        let (mut machine, mut unseen, mut loops) = (Machine::new(program), Unseen::default(), LoopWatch::default());
        let (mut made, mut first, mut deck) = (0, 0, NewCards::Numbered(0));
        loop {
            match machine.run(program, &mut unseen).map_err(|halt| RoundError::halted(program, &machine, halt))? {
                Event::End => break,
                Event::Poll if loops.has_seen(&machine, &unseen) => {
                    return Err(RoundError::endless(program, machine.pc));
                }
                Event::Poll => {
                    budget.progress(|| format!("playing line {}", program.line(machine.pc)));
                    budget.check()?;
                }
                Event::Create { pile, cards } => {
                    let total = make_room(program, cards.count().saturating_add(made.into()), most_cards, budget)?;
                    machine.fill(pile, made..total);
                    if pile == DECK {
                        // Pages that are never dealt to cost nothing, and a pile that grows must be copied.
                        machine.piles[TABLE as usize].reserve_exact(cards.count() as usize);
                        (first, deck) = (made, cards);
                    }
                    made = total;
                }
                Event::Probe { resume } => machine.jump(resume),
                _ => return Err(RoundError::unfixed(program, machine.pc)),
            }
        }
        require_gathered(program, &machine, first..first + deck.count() as CardId)?;
        let mut sources = Vec::from(machine.piles.swap_remove(DECK as usize));
        if first > 0 {
            sources.iter_mut().for_each(|card| *card -= first);
        }
        let mut permutation = Permutation::from_sources(sources);
        if !unseen.turned.0.is_empty() {
            permutation = permutation.turning(|source| unseen.turned.has(first + source as CardId));
        }
        Ok(Round { permutation, cards: deck, first, laid: unseen.laid })
    }

    /// Whether it deals `face up` or `face down`, so that its turns hold only for a deck that starts face down.
    pub(crate) fn lays_cards(&self) -> bool {
        !self.laid.0.is_empty()
    }

    /// A card that is laid forgets which way up it was. On its cycle every later round leaves the faces alike,
    /// so they are either all down after each round, or never again.
    pub(super) fn require_faces_return(&self, program: &Program) -> Result<(), RoundError> {
        let is_stuck = |positions: &[u32]| {
            positions.iter().any(|&position| self.laid.has(self.first + position))
                && positions.iter().any(|&position| self.permutation.is_turned(position as usize))
        };
        if self.lays_cards() && self.permutation.cycles().any(|cycle| is_stuck(&cycle.positions)) {
            return Err(forgets_faces(
                program,
                "some cards are face up after every round and the deck is never restored",
            ));
        }
        Ok(())
    }

    /// The deck, top first, after `rounds` has been done to it.
    pub fn cards_after(&self, rounds: &Permutation) -> Vec<LaidCard> {
        let card = |position: usize| {
            let source = rounds.source(position);
            let face = match &self.cards {
                NewCards::Numbered(_) => Face::numbered(source as u32 + 1),
                NewCards::Listed(faces) => faces[source],
            };
            LaidCard { id: source as CardId, face, is_up: rounds.is_turned(position) }
        };
        (0..rounds.len()).map(card).collect()
    }
}

/// The program without its claims, patter, glimpses and reports. They move no card, so what they look at has no bearing on a round.
pub(super) fn moves_of(program: &Program) -> Cow<'_, Program> {
    if !program.may(Effects::CLAIMS | Effects::SAYS | Effects::GLIMPSES | Effects::REPORTS) {
        return Cow::Borrowed(program);
    }
    Cow::Owned(lower(&program.tree, Lowering { claims: Claims::None, is_silent: true, ..Lowering::default() }))
}

pub(super) fn forgets_faces(program: &Program, consequence: &str) -> RoundError {
    let lays = program.tree.first_with(Effects::LAYS).map(|deal| deal.span).unwrap_or_default();
    let message = format!("this deal ignores which way up a card was, so {consequence}");
    let hint = "deal the cards as they lie, and turn them over with `flip` or `turn`";
    RoundError::Unfit(Diagnostic::at(lays, message).hint(hint))
}

fn make_room(program: &Program, cards: u64, most_cards: u64, budget: &Budget) -> Result<CardId, RoundError> {
    let inverts = program.may(Effects::INVERTS);
    budget.reserve(cards.saturating_mul(Round::BYTES_PER_CARD + if inverts { BYTES_PER_CARD_TO_INVERT } else { 0 }))?;
    if cards > most_cards {
        return Err(RoundError::too_many_cards(cards, most_cards));
    }
    Ok(cards as CardId)
}

/// The deck must end with the cards that it started with, and no others.
fn require_gathered(program: &Program, machine: &Machine, deck: std::ops::Range<CardId>) -> Result<(), RoundError> {
    let strays = |pile: usize| machine.piles[pile].iter().filter(|card| deck.contains(card)).count();
    let left: Vec<usize> = (TABLE as usize..machine.piles.len()).filter(|&pile| strays(pile) > 0).collect();
    let error = if !left.is_empty() {
        let all_names = machine.pile_names(program);
        let mut names: Vec<&str> = left.iter().map(|&pile| all_names[pile].name.as_str()).collect();
        names.dedup();
        let (names, cards) = (names.join(", "), counted(left.into_iter().map(strays).sum::<usize>(), "card"));
        Diagnostic::unplaced(format!("a round leaves {cards} outside `deck`, in `{names}`, so it cannot be repeated"))
            .hint(format!("pick them up: end the program with `gather {names}`"))
    } else if let extra @ 1.. = machine.piles[DECK as usize].len() - deck.len() {
        Diagnostic::unplaced(format!("a round adds {} to `deck`, so it cannot be repeated", counted(extra, "card")))
            .hint("start with every card in `deck`")
    } else {
        return Ok(());
    };
    Err(RoundError::Unfit(error))
}
