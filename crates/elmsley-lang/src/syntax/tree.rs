//! A program as it was written.

use elmsley_core::cards::Face;
use elmsley_core::moves::{DealFrom, MoveKind};
use elmsley_core::source::Span;
use rustc_hash::FxHashSet;

pub struct Script {
    pub statements: Block,
    /// Every name that stands on the left of an assignment. The others never change.
    pub assigned: FxHashSet<String>,
    /// Each `??`, in the order of the text.
    pub holes: Vec<Span>,
}

pub type Block = Vec<Statement>;

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub enum StatementKind {
    Title(Text),
    Param(Name, Expr),
    Piles { piles: Vec<(Name, PileForm)>, is_secret: bool },
    Let { name: Name, value: Expr, is_secret: bool },
    Assign { name: Name, path: Vec<Expr>, value: Expr },
    Function(Definition<Expr>),
    DefineMove(Definition<Block>),
    CallMove(Name, Vec<Expr>),
    If { branches: Vec<(Expr, Block)>, otherwise: Block },
    While(Expr, Block),
    Repeat(Expr, Block),
    RepeatAny(Block),
    For(Name, Expr, Block),
    With(Expr, Block),
    Spectator(Block),
    Inverse(Block),
    Say(Text),
    Assume(Expr),
    Claim(Expr, Option<Text>),
    Report(Expr, Text),
    Move(Box<Move>),
    Glimpse(Expr),
    Watch(Expr, Text),
    Predict(Text),
    Show(Expr),
    Hole(StatementHole),
}

/// `?? { A | B }`, or `?? N { A | B }` for that many in a row.
pub struct StatementHole {
    pub count: Option<Expr>,
    pub alternatives: Vec<Alternative>,
}

pub struct Alternative {
    pub statements: Block,
    /// From its first statement to its last. It is empty if there is none.
    pub span: Span,
}

pub enum PileForm {
    Empty,
    Filled(Expr),
    Row(Expr),
}

pub struct Definition<Body> {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Body,
}

pub enum Move {
    Deal { amount: Amount, from: DealFrom, face_up: Option<bool>, source: Option<Expr>, targets: Vec<Expr> },
    Put { cards: Expr, target: Expr, landing: Landing },
    Gather { sources: Vec<Expr>, target: Option<Expr> },
    OnBlock(BlockMove, Option<Expr>),
    Rearrange(MoveKind, [Option<Expr>; 2]),
    Riffle(Option<Expr>),
    Swap(Expr, Expr),
}

pub enum Amount {
    One,
    All,
    Count(Expr),
    LettersOf(Expr),
}

pub enum Landing {
    Top,
    Bottom,
    At(Expr),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockMove {
    Turn,
    Flip,
    Reverse,
    Shuffle,
}

pub struct Text {
    pub parts: Vec<TextPart>,
    pub span: Span,
}

pub enum TextPart {
    Words(String),
    Value(Expr),
}

pub struct Expr {
    pub kind: Box<ExprKind>,
    pub span: Span,
}

pub enum ExprKind {
    Number(i64),
    Truth(bool),
    Card(Face),
    Text(Text),
    Name(Name),
    /// Round brackets are kept, since `deck[(-1)]` is not written with a leading minus.
    Group(Expr),
    List(Vec<Expr>),
    Comprehension(Comprehension),
    Negate(Expr),
    Not(Expr),
    Binary(Operator, Expr, Expr),
    If(Expr, Expr, Expr),
    Call(Name, Vec<Expr>),
    Index(Expr, Expr),
    Field(Expr, Name),
    Choose(Expr),
    /// The options and their weights.
    ChooseBy(Expr, Expr),
    Ask(Expr),
    /// `?? LIST`, or `?? orders(CARDS)`.
    Hole(Expr),
}

pub struct Comprehension {
    pub item: Expr,
    pub clauses: Vec<Clause>,
}

/// `for name in list if filter`.
pub struct Clause {
    pub name: Name,
    pub list: Expr,
    pub filter: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | AtMost | Greater | AtLeast | In)
    }
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Expr { kind: Box::new(kind), span }
    }

    /// The expression without its outer round brackets.
    pub fn bare(&self) -> &Expr {
        if let ExprKind::Group(inner) = &*self.kind { inner.bare() } else { self }
    }

    pub fn as_range(&self) -> Option<(&Expr, &Expr)> {
        if let ExprKind::Binary(Operator::Range, first, last) = &*self.bare().kind { Some((first, last)) } else { None }
    }

    /// The cards of `?? orders(CARDS)`. A user's own function `orders` hides that meaning.
    pub fn as_orders(&self) -> Option<&Expr> {
        let ExprKind::Hole(options) = &*self.bare().kind else { return None };
        let ExprKind::Call(name, arguments) = &*options.bare().kind else { return None };
        if let ("orders", [cards]) = (name.text.as_str(), &arguments[..]) { Some(cards) } else { None }
    }

    /// As a position, such an expression counts from the bottom.
    pub fn has_leading_minus(&self) -> bool {
        match &*self.kind {
            ExprKind::Negate(_) => true,
            ExprKind::Binary(_, left, _) => left.has_leading_minus(),
            _ => false,
        }
    }
}
