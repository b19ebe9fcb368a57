//! Runs a program's steps. The player, the prover and the permutation engine all run on this one machine,
//! and differ only in what they take a card to be and in how they answer its events.

mod dispatch;
mod faces;
mod fast_path;
mod inverse;
mod lists;
mod loops;
mod operands;
mod piles;

use std::collections::VecDeque;
use std::ops::Range;

use elmsley_core::caps::LanguageCaps;
use elmsley_core::cards::Face;
pub use loops::LoopWatch;
use rustc_hash::FxHashSet;

use crate::program::{CardId, Fold, Function, Halt, PileId, Program, Reg, Value};

/// The front is the top.
pub type Pile = VecDeque<CardId>;

/// What an engine knows about the cards. Any look may answer [`Halt::Look`].
pub trait Cards {
    /// The face of a [`Value::Card`], or the answer of a [`Value::Deferred`].
    fn look(&mut self, value: &Value) -> Result<Value, Halt>;

    fn is_up(&mut self, card: CardId) -> Result<bool, Halt>;

    /// [`Cards::is_up`] where that is quick and needs no look.
    #[inline(always)]
    fn is_plainly_up(&mut self, card: CardId) -> Option<bool> {
        self.is_up(card).ok()
    }

    /// The card's face, from an engine that always knows it and need not record the look.
    #[inline(always)]
    fn plain_face(&self, _card: CardId) -> Option<Face> {
        None
    }

    /// Whether [`Cards::plain_face`] knows every card, and no two have the same face.
    #[inline(always)]
    fn are_plainly_distinct(&self) -> bool {
        false
    }

    fn flip(&mut self, card: CardId);

    fn lay(&mut self, card: CardId, face_up: bool);

    /// The number under which a card that a name holds now lies in a pile.
    fn surface(&mut self, card: CardId) -> Result<CardId, Halt> {
        Ok(card)
    }

    /// A function whose result depends on faces.
    fn apply(&mut self, function: Function, arguments: &[&Value]) -> Result<Value, Halt> {
        match *arguments {
            [only] => function.apply(&[&self.reveal(only)?]),
            [left, right] => function.apply(&[&self.reveal(left)?, &self.reveal(right)?]),
            _ => {
                let faces = arguments.iter().map(|argument| self.reveal(argument)).collect::<Result<Vec<_>, _>>()?;
                function.apply(&faces.iter().collect::<Vec<_>>())
            }
        }
    }

    /// Adds `item` to a tally when either is put off. With no item, it makes the tally a plain total.
    fn tally(&mut self, fold: Fold, tally: &mut Value, item: Option<&Value>) -> Result<(), Halt> {
        if let Some(item) = item {
            *tally = fold.add(tally, &self.reveal(item)?)?;
        }
        Ok(())
    }

    /// The value with every card in it looked at.
    fn reveal(&mut self, value: &Value) -> Result<Value, Halt> {
        value.map_cards(&mut |card| self.look(card))
    }
}

/// Why [`Machine::run`] returned. From `Create` on, the machine stays at the step until the engine deals with it.
#[derive(Clone, Debug)]
pub enum Event {
    End,
    /// Some work has been done: a moment to check the budget.
    Poll,
    /// The move, `glimpse`, `say`, `ask` or `claim` at this step has been done. Only a narrating machine tells of these.
    Did(usize),
    /// Answer with [`Machine::fill`].
    Create {
        pile: PileId,
        cards: NewCards,
    },
    /// Reorder the block, then [`Machine::advance`].
    Shuffle(Block),
    /// [`Machine::stack`] `other` on the pile if there is one, reorder the pile, then [`Machine::advance`].
    Riffle {
        pile: PileId,
        other: Option<PileId>,
    },
    /// Answer with [`Machine::choose`].
    Choose(Choices),
    /// [`Machine::advance`] to go round a `repeat any`, or [`Machine::jump`] to leave it.
    Again {
        exit: usize,
    },
    /// The value has been looked at. Then [`Machine::advance`].
    Report {
        report: u32,
        value: Value,
    },
    /// [`Machine::advance`] into the side branch, or [`Machine::jump`] past it.
    Probe {
        resume: usize,
    },
    Observe,
}

#[derive(Clone, Debug)]
pub enum NewCards {
    Numbered(u64),
    Listed(Vec<Face>),
}

impl NewCards {
    pub fn count(&self) -> u64 {
        match self {
            NewCards::Numbered(count) => *count,
            NewCards::Listed(faces) => faces.len() as u64,
        }
    }

    /// Only for a number of cards that fits in memory.
    pub fn faces(&self) -> impl Iterator<Item = Face> {
        (0..self.count() as usize).map(move |index| match self {
            NewCards::Numbered(_) => Face::numbered(index as u32 + 1),
            NewCards::Listed(faces) => faces[index],
        })
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub pile: PileId,
    pub range: Range<usize>,
}

/// What a `choose` offers. There is at least one option.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub count: u64,
    to: Reg,
    among: Among,
}

#[derive(Clone, Copy, Debug)]
enum Among {
    NumbersFrom(i64),
    List(Reg),
    Pile(PileId),
}

#[derive(Clone, Debug)]
pub struct Machine {
    /// The step to do next. After a halt, the step that halted.
    pub pc: usize,
    pub registers: Vec<Value>,
    pub piles: Vec<Pile>,
    pub met_claim: bool,
    narrates: bool,
    /// Work left until the next [`Event::Poll`].
    fuel: isize,
    caps: LanguageCaps,
    inverses: Vec<inverse::Pending>,
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        Machine {
            pc: 0,
            registers: program.registers.clone(),
            piles: vec![Pile::new(), Pile::new()],
            met_claim: false,
            narrates: false,
            fuel: program.tree.caps.work_between_polls as isize,
            caps: program.tree.caps,
            inverses: Vec::new(),
        }
    }

    pub fn narrating(self) -> Self {
        Machine { narrates: true, ..self }
    }

    /// Goes back to the start. Registers need no clearing, since each is written before it is read.
    pub fn restart(&mut self) {
        self.jump(0);
        self.met_claim = false;
        self.piles.truncate(2);
        self.piles.iter_mut().for_each(Pile::clear);
    }

    pub fn get(&self, register: Reg) -> &Value {
        &self.registers[register.index()]
    }

    pub fn advance(&mut self) {
        self.pc += 1;
    }

    /// Goes to a step outside any `inverse` block.
    pub fn jump(&mut self, pc: usize) {
        self.inverses.clear();
        self.pc = pc;
    }

    /// Counts work that an engine has done towards the next [`Event::Poll`].
    pub fn charge(&mut self, work: usize) {
        self.fuel = self.fuel.saturating_sub_unsigned(work);
    }

    pub fn fill(&mut self, pile: PileId, cards: impl Iterator<Item = CardId>) {
        self.piles[pile as usize].clear();
        self.piles[pile as usize].extend(cards);
        self.charge(self.piles[pile as usize].len());
        self.advance();
    }

    /// The option with this index, counted from 0.
    pub fn option(&self, choices: Choices, index: u64) -> Value {
        match choices.among {
            Among::NumbersFrom(first) => Value::Int(first.wrapping_add_unsigned(index)),
            Among::List(list) => self.get(list).as_list().unwrap_or_default()[index as usize].clone(),
            Among::Pile(pile) => Value::Card(self.piles[pile as usize][index as usize]),
        }
    }

    pub fn choose(&mut self, choices: Choices, index: u64) {
        self.registers[choices.to.index()] = self.option(choices, index);
        self.advance();
    }

    /// The pile and the index in it of a card that lies in one.
    pub fn find(&self, card: CardId) -> Option<(PileId, usize)> {
        let in_pile = |(pile, cards): (usize, &Pile)| Some((pile as PileId, cards.iter().position(|&c| c == card)?));
        self.piles.iter().enumerate().find_map(in_pile)
    }

    /// What each pile is called just now, by its number.
    pub fn pile_names(&self, program: &Program) -> Vec<PileName> {
        let plain = |name: &str, is_secret| PileName { name: name.into(), index: None, is_secret };
        let mut names = vec![plain("deck", false), plain("table", false)];
        let mut taken: FxHashSet<String> = names.iter().map(|name| name.name.clone()).collect();
        for declared in program.piles.iter().filter(|declared| declared.lifetime.contains(&self.pc)) {
            let mut name = plain(&declared.name, declared.is_secret);
            // A name can be declared again, and results are keyed by name.
            while !taken.insert(name.name.clone()) {
                name.name.push('\'');
            }
            match self.get(declared.register) {
                Value::List(row) => names.extend((1..=row.len()).map(|k| PileName { index: Some(k), ..name.clone() })),
                _ => names.push(name),
            }
        }
        names
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PileName {
    pub name: String,
    /// Its place in a row, from 1.
    pub index: Option<usize>,
    pub is_secret: bool,
}

impl std::fmt::Display for PileName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.index {
            Some(index) => f.pad(&format!("{}[{index}]", self.name)),
            None => f.pad(&self.name),
        }
    }
}
