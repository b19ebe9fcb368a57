//! A program once it has been checked: names are resolved, calls are written out in place, constants are worked out,
//! and every part knows its type, who does it, and its effects. Whatever needs to know a program's shape reads this.

mod effects;
mod infer;
#[cfg(test)]
mod tests;
mod types;
mod walk;

pub use effects::Effects;
use elmsley_core::caps::LanguageCaps;
use elmsley_core::moves::{DealFrom, MoveKind};
use elmsley_core::source::{Diagnostic, Source, Span};
pub use types::Type;

use crate::program::{Fold, Function, Param, Value};

#[derive(Clone, Debug)]
pub struct Tree {
    pub source: Source,
    pub title: Option<String>,
    pub params: Vec<Param>,
    pub variables: Vec<Variable>,
    /// It starts by making the deck.
    pub body: Block,
    /// The label of each `report`.
    pub reports: Vec<String>,
    pub watches: Vec<Watch>,
    /// The statements `predict`, each of which is a [`StatementKind::Say`].
    pub predictions: Vec<Span>,
    /// The statements `show`. Only a tree that was checked to be staged has any, each a `Say` of the cards alone.
    pub shows: Vec<Span>,
    pub warnings: Vec<Diagnostic>,
    /// Some card may have no suit or colour.
    pub has_numbered_cards: bool,
    pub caps: LanguageCaps,
    /// Those of the whole program.
    pub effects: Effects,
}

/// A `watch` statement. It leaves nothing in the body but what [`StatementKind::Observe`] sees of it.
#[derive(Clone, Debug)]
pub struct Watch {
    pub label: String,
    pub statement: Span,
    pub expression: Span,
}

/// The index of a variable in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(pub u32);

impl VariableId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A name, a pile, a loop's item or a call's parameter. Each call has variables of its own.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty if the text gives it none.
    pub name: Box<str>,
    /// It is declared `secret`, or by the spectator.
    pub is_secret: bool,
    /// Some [`StatementKind::Assign`] changes it.
    pub is_assigned: bool,
}

/// The piles that a block declares must be empty at its end, unless it is the whole program.
pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    pub actor: Actor,
    /// Those of everything in it too.
    pub effects: Effects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Performer,
    /// Out of the performer's sight.
    Spectator,
    /// It is said about the trick, and is no part of performing it.
    Nobody,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// One empty pile, or a row of `count`.
    Declare {
        variable: VariableId,
        count: Option<Expr>,
        name: Span,
        is_secret: bool,
    },
    /// Fills a pile with new cards, face down. `faces` is a list, or the number of cards when they are `numbered`.
    Create {
        pile: Expr,
        faces: Expr,
        numbered: bool,
    },
    /// Where the value is a constant and never changes, its uses are that constant.
    Let(Binding),
    Assign {
        variable: VariableId,
        path: Vec<Position>,
        value: Expr,
    },
    /// A user's move. A parameter whose value is a constant has no binding.
    Call {
        bindings: Vec<Binding>,
        body: Block,
    },
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    While(Expr, Block),
    Repeat(Expr, Block),
    RepeatAny(Block),
    /// The items are worked out once, so a pile among them has been read.
    For {
        item: VariableId,
        over: Box<Sequence>,
        body: Block,
    },
    /// In the body, `it` is this variable.
    With(Binding, Block),
    Spectator(Block),
    Inverse(Block),
    /// The parts of a string.
    Say(Vec<Expr>),
    Assume(Expr),
    Claim(Claim),
    /// It stands outside any block, and no claim follows it.
    Determines(Box<Determination>),
    /// The performer sees the faces of the physical cards in this value.
    Glimpse(Expr),
    Report {
        value: Expr,
        report: u32,
    },
    Move(Box<Move>),
    /// What a survey sees after the step with this span. Only a tree that was checked to be watched has these.
    Observe(Vec<(Subject, Expr)>),
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub variable: VariableId,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Claim {
    /// The parts of the text after `as`, which are worked out first.
    pub label: Vec<Expr>,
    /// All that is claimed.
    pub condition: Span,
    /// The conditions that `and` joins, each checked in turn so that a failure can name it.
    pub parts: Vec<ClaimPart>,
}

/// The claim that no two runs have the same `seen` and different `secret`s, as `==` compares them.
#[derive(Clone, Debug)]
pub struct Determination {
    /// The parts of the text after `as`, which are worked out first.
    pub label: Vec<Expr>,
    pub condition: Span,
    pub seen: Expr,
    pub secret: Expr,
}

#[derive(Clone, Debug)]
pub struct ClaimPart {
    pub condition: Expr,
    pub exhibits: Exhibits,
}

/// The values that tell what was found in place of what was promised.
#[derive(Clone, Debug)]
pub enum Exhibits {
    /// The condition is an [`ExprKind::Apply`], and these are where its arguments are written.
    Arguments(Vec<Span>),
    /// Each is a variable or a constant.
    Names(Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Only that a run gets here.
    Arrival,
    /// Where the card that this name holds lies.
    PlaceOf(String),
    /// The value of the watched expression with this index: first those given from outside, then [`Tree::watches`].
    Watch(usize),
}

/// Operands are worked out in the order of the fields. Each `pile` is a pile, `it` included.
#[derive(Clone, Debug)]
pub enum Move {
    /// A `count` of `None` deals them all. Each target is a pile or a row.
    Deal {
        count: Option<Expr>,
        source: Expr,
        targets: Vec<Expr>,
        from: DealFrom,
        face_up: Option<bool>,
    },
    Put {
        cards: Box<Selection>,
        target: Expr,
        at: Option<Position>,
        under: bool,
    },
    Gather {
        sources: Vec<Expr>,
        target: Expr,
    },
    /// `turn` changes both `order` and `faces`, `flip` only the faces, and `reverse` only the order.
    Turn {
        cards: Box<Selection>,
        order: bool,
        faces: bool,
    },
    Rearrange {
        kind: MoveKind,
        operands: [Option<Expr>; 2],
        pile: Expr,
    },
    Swap(Box<[Selection; 2]>),
    Shuffle(Box<Selection>),
    Riffle {
        other: Option<Expr>,
        pile: Expr,
    },
}

/// The cards that a move acts on.
#[derive(Clone, Debug)]
pub enum Selection {
    Pile(Expr),
    One(Expr, Position),
    Block(Expr, Position, Position),
    /// A physical card, or the one card with a face, wherever it lies.
    Card(Expr),
}

#[derive(Clone, Debug)]
pub struct Position {
    pub number: Expr,
    /// It was written with a leading minus.
    pub from_bottom: bool,
}

/// What a loop goes through, or a choice is among.
#[derive(Clone, Debug)]
pub enum Sequence {
    /// Both ends included. The list is never built.
    Numbers { first: Expr, last: Expr, span: Span },
    /// A list, or a pile for its cards.
    Items(Expr),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Every value that it can have is of this type.
    pub ty: Type,
    pub span: Span,
    /// Those of everything in it too.
    pub effects: Effects,
}

/// No expression moves a card or changes a variable.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `deck` and `table` are constants.
    Constant(Value),
    Variable(VariableId),
    Apply(Function, Vec<Expr>),
    /// The value with each pile in it replaced by the list of its cards.
    Read(Box<Expr>),
    PileSize(Box<Expr>),
    CardAt(Box<(Expr, Position)>),
    CardsAt(Box<(Expr, Position, Position)>),
    IsUp(Box<Expr>),
    /// These three work out only what they need.
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// A user's function.
    Call(Box<(Vec<Binding>, Expr)>),
    Collect(Box<Comprehension>),
    /// Every item is worked out, even once the total is plain.
    Fold(Fold, Box<Comprehension>),
    /// `is_secret`: the performer does not learn what was chosen.
    Choose {
        among: Box<Sequence>,
        is_secret: bool,
    },
    /// The question, and where it is written.
    Ask(Box<Expr>, Span),
}

#[derive(Clone, Debug)]
pub struct Comprehension {
    /// Outermost first. There is at least one.
    pub clauses: Vec<Clause>,
    pub item: Expr,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub variable: VariableId,
    pub over: Sequence,
    pub filter: Option<Expr>,
}

impl Tree {
    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.index()]
    }

    pub fn determination(&self) -> Option<&Determination> {
        self.body.iter().find_map(|statement| match &statement.kind {
            StatementKind::Determines(determination) => Some(&**determination),
            _ => None,
        })
    }

    /// The first statement, however deep, that has all these effects while none inside it does.
    pub fn first_with(&self, effects: Effects) -> Option<&Statement> {
        let has = |statement: &&Statement| statement.effects.contains(effects);
        let mut found = self.body.iter().find(has)?;
        while let Some(inner) = found.blocks().into_iter().flatten().find(has) {
            found = inner;
        }
        Some(found)
    }
}

impl Statement {
    /// Until [`Tree::infer`] has seen it, it may do anything.
    pub fn new(kind: StatementKind, span: Span, actor: Actor) -> Self {
        Statement { kind, span, actor, effects: Effects::all() }
    }
}

impl Expr {
    /// Until [`Tree::infer`] has seen it, it may do anything.
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        Expr { kind, ty, span, effects: Effects::all() }
    }

    pub fn constant(value: Value, span: Span) -> Self {
        Expr { ty: Type::of(&value), kind: ExprKind::Constant(value), span, effects: Effects::empty() }
    }

    pub fn as_constant(&self) -> Option<&Value> {
        if let ExprKind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    pub fn as_variable(&self) -> Option<VariableId> {
        if let ExprKind::Variable(id) = self.kind { Some(id) } else { None }
    }
}
