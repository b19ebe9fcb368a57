//! The steps that a program is made of.

use elmsley_core::moves::{DealFrom, MoveKind};

use super::{Fold, Function};

/// The index of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(pub u32);

impl Reg {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub number: Reg,
    /// It was written with a leading minus.
    pub from_bottom: bool,
}

/// The cards that a move acts on.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    Pile(Reg),
    One(Reg, Position),
    Block(Reg, Position, Position),
    /// A physical card, or the one card with a face, wherever it lies.
    Card(Reg),
}

#[derive(Clone, Copy, Debug)]
pub enum Options {
    Items(Reg),
    /// The cards of a pile.
    Cards(Reg),
    Between(Reg, Reg),
}

#[derive(Clone, Debug)]
pub struct Deal {
    /// `None` deals them all.
    pub count: Option<Reg>,
    pub from: DealFrom,
    pub face_up: Option<bool>,
    pub source: Reg,
    /// Each is a pile or a row.
    pub targets: Vec<Reg>,
}

/// A step writes nothing until it has all that it needs, so an engine can try it again after a look.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Op {
    Copy {
        to: Reg,
        from: Reg,
    },
    Binary {
        function: Function,
        to: Reg,
        left: Reg,
        right: Reg,
    },
    Apply {
        function: Function,
        to: Reg,
        arguments: Box<[Reg]>,
    },
    Append {
        list: Reg,
        item: Reg,
    },
    Store {
        list: Reg,
        value: Reg,
        path: Box<[Position]>,
    },
    /// Adds an item to a running total, which only [`Op::Total`] reads.
    Tally {
        fold: Fold,
        tally: Reg,
        item: Reg,
    },
    Total {
        fold: Fold,
        to: Reg,
        tally: Reg,
    },

    /// Takes a snapshot of every pile in a value.
    Read {
        to: Reg,
        from: Reg,
    },
    PileSize {
        to: Reg,
        pile: Reg,
    },
    CardAt {
        to: Reg,
        pile: Reg,
        position: Position,
    },
    CardsAt {
        to: Reg,
        pile: Reg,
        first: Position,
        last: Position,
    },
    IsUp {
        to: Reg,
        card: Reg,
    },

    Jump {
        target: u32,
    },
    JumpIf {
        condition: Reg,
        is: bool,
        target: u32,
    },
    /// If `next` has not passed `last`: copies it, adds one to it and jumps to `body`.
    NextNumber {
        to: Reg,
        next: Reg,
        last: Reg,
        body: u32,
    },
    /// If `done` is less than the size of the list or pile: copies the next item, adds one to `done` and jumps to `body`.
    NextItem {
        to: Reg,
        list: Reg,
        done: Reg,
        body: u32,
    },
    /// The head of `repeat any`.
    Again {
        exit: u32,
    },

    /// Makes one pile, or a row of `count`. Piles are released in the reverse order.
    Declare {
        to: Reg,
        count: Option<Reg>,
    },
    Release {
        piles: Reg,
    },
    /// Fills a pile with new cards. `faces` holds a list, or the number of cards when they are `numbered`.
    Create {
        pile: Reg,
        faces: Reg,
        numbered: bool,
    },

    Deal(Box<Deal>),
    Put {
        cards: Box<Selection>,
        target: Reg,
        at: Option<Position>,
        under: bool,
    },
    Swap(Box<[Selection; 2]>),
    Gather {
        target: Reg,
        sources: Box<[Reg]>,
    },
    Turn {
        cards: Box<Selection>,
        order: bool,
        faces: bool,
    },
    Rearrange {
        kind: MoveKind,
        pile: Reg,
        operands: [Option<Reg>; 2],
    },
    /// `uses` are the registers from outside that the block reads.
    BeginInverse {
        uses: Box<[Reg]>,
    },
    EndInverse,
    Shuffle {
        cards: Box<Selection>,
    },
    Riffle {
        pile: Reg,
        other: Option<Reg>,
    },

    /// `is_secret`: the performer does not learn what was chosen.
    Choose {
        to: Reg,
        options: Options,
        is_secret: bool,
    },
    Ask {
        answer: Reg,
    },
    Glimpse {
        cards: Reg,
    },
    Say {
        parts: Box<[Reg]>,
    },
    Assume {
        condition: Reg,
    },
    Claim {
        condition: Reg,
        claim: u32,
    },
    Report {
        value: Reg,
        report: u32,
    },
    /// A survey follows the next steps as a side branch, as far as their [`Op::Observe`]. Every run goes to `resume`.
    Probe {
        resume: u32,
    },
    Observe {
        probe: u32,
        value: Reg,
        passes: Box<[Reg]>,
    },
    End,
}

impl Selection {
    fn positions(&self) -> Vec<Position> {
        match *self {
            Selection::Pile(_) | Selection::Card(_) => Vec::new(),
            Selection::One(_, position) => vec![position],
            Selection::Block(_, first, last) => vec![first, last],
        }
    }

    fn reads(&self) -> Vec<Reg> {
        let (Selection::Pile(whole) | Selection::Card(whole) | Selection::One(whole, _) | Selection::Block(whole, ..)) =
            *self;
        self.positions().iter().map(|position| position.number).chain([whole]).collect()
    }
}

impl Op {
    /// The registers whose values can change what a run does from here.
    pub fn reads(&self) -> Vec<Reg> {
        match *self {
            Op::Copy { from: only, .. }
            | Op::Read { from: only, .. }
            | Op::Total { tally: only, .. }
            | Op::PileSize { pile: only, .. }
            | Op::IsUp { card: only, .. }
            | Op::JumpIf { condition: only, .. }
            | Op::Release { piles: only }
            | Op::Choose { options: Options::Items(only) | Options::Cards(only), .. }
            | Op::Assume { condition: only }
            | Op::Claim { condition: only, .. }
            | Op::Report { value: only, .. } => vec![only],
            Op::Binary { left: first, right: second, .. }
            | Op::Append { list: first, item: second }
            | Op::Tally { tally: first, item: second, .. }
            | Op::CardAt { pile: first, position: Position { number: second, .. }, .. }
            | Op::NextNumber { next: first, last: second, .. }
            | Op::NextItem { list: first, done: second, .. }
            | Op::Create { pile: first, faces: second, .. }
            | Op::Choose { options: Options::Between(first, second), .. } => vec![first, second],
            Op::Apply { arguments: ref all, .. } | Op::BeginInverse { uses: ref all } => all.to_vec(),
            Op::Store { list, value, ref path } => path.iter().map(|step| step.number).chain([list, value]).collect(),
            Op::CardsAt { pile, first, last, .. } => vec![pile, first.number, last.number],
            Op::Declare { count, .. } => count.into_iter().collect(),
            Op::Deal(ref deal) => deal.targets.iter().copied().chain(deal.count).chain([deal.source]).collect(),
            Op::Put { ref cards, target, at, .. } => {
                cards.reads().into_iter().chain(at.map(|at| at.number)).chain([target]).collect()
            }
            Op::Gather { target: one, sources: ref more } | Op::Observe { value: one, passes: ref more, .. } => {
                more.iter().copied().chain([one]).collect()
            }
            Op::Turn { ref cards, .. } | Op::Shuffle { ref cards } => cards.reads(),
            Op::Swap(ref sides) => sides.iter().flat_map(Selection::reads).collect(),
            Op::Rearrange { pile, operands, .. } => operands.into_iter().flatten().chain([pile]).collect(),
            Op::Riffle { pile, other } => other.into_iter().chain([pile]).collect(),
            // Patter, answers and glimpses change nothing.
            Op::Say { .. } | Op::Ask { .. } | Op::Glimpse { .. } => Vec::new(),
            Op::Jump { .. } | Op::Again { .. } | Op::EndInverse | Op::Probe { .. } | Op::End => Vec::new(),
        }
    }

    /// For each position that the step uses, whether it was written with a leading minus.
    pub fn counts_from_bottom(&self) -> Vec<bool> {
        let positions = match *self {
            Op::Binary { function: Function::Item { from_bottom }, .. } => return vec![from_bottom],
            Op::Apply { function: Function::Slice { from_bottom }, .. } => return from_bottom.into(),
            Op::CardAt { position, .. } => vec![position],
            Op::CardsAt { first, last, .. } => vec![first, last],
            Op::Store { ref path, .. } => path.to_vec(),
            Op::Put { ref cards, at, .. } => cards.positions().into_iter().chain(at).collect(),
            Op::Turn { ref cards, .. } | Op::Shuffle { ref cards } => cards.positions(),
            Op::Swap(ref sides) => sides.iter().flat_map(Selection::positions).collect(),
            _ => Vec::new(),
        };
        positions.iter().map(|position| position.from_bottom).collect()
    }

    /// The register that gets a value which owes nothing to its old one.
    pub fn result(&self) -> Option<Reg> {
        match *self {
            Op::Copy { to, .. }
            | Op::Binary { to, .. }
            | Op::Apply { to, .. }
            | Op::Total { to, .. }
            | Op::Read { to, .. }
            | Op::PileSize { to, .. }
            | Op::CardAt { to, .. }
            | Op::CardsAt { to, .. }
            | Op::IsUp { to, .. }
            | Op::NextNumber { to, .. }
            | Op::NextItem { to, .. }
            | Op::Declare { to, .. }
            | Op::Choose { to, .. } => Some(to),
            _ => None,
        }
    }

    /// Where the step may jump to.
    pub fn target(&self) -> Option<usize> {
        match *self {
            Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::NextNumber { body: target, .. }
            | Op::NextItem { body: target, .. }
            | Op::Again { exit: target }
            | Op::Probe { resume: target } => Some(target as usize),
            _ => None,
        }
    }

    pub fn may_continue(&self) -> bool {
        !matches!(self, Op::Jump { .. } | Op::Observe { .. } | Op::End)
    }
}
