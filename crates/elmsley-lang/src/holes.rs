//! A program with holes, checked. Each hole is written out as a marked choice, which only `invent` answers.

use elmsley_core::cards::Face;
use elmsley_core::source::{Source, Span};

use crate::checked::Tree;
use crate::program::{Op, Options, Program, Value};

/// The choice with mark `m` is among the numbers from `m` times this.
pub(crate) const MARK_SPACING: i64 = 1 << 20;

/// Tells one of the designer's decisions from the rest. They are numbered from 0.
pub type Mark = usize;

pub struct Outline {
    /// A `?? orders` stands in it as its cards, in the order in which they are given.
    pub tree: Tree,
    /// Those outside any alternative, in the order of the text.
    pub holes: Vec<Hole>,
    /// Where the value of each `param` is written.
    pub params: Vec<(String, Span)>,
    /// False if a choice cannot stand for some hole: a position that may count from either end.
    pub is_faithful: bool,
}

pub struct Hole {
    pub span: Span,
    pub kind: HoleKind,
}

pub enum HoleKind {
    /// Each option is given as it would be written.
    Value {
        mark: Mark,
        options: Vec<String>,
    },
    Order(Vec<Face>),
    /// The alternatives with the fewest statements come first.
    Moves {
        alternatives: Vec<Alternative>,
        steps: Vec<Step>,
    },
}

pub struct Alternative {
    pub span: Span,
    /// It declares something that must not be seen once its braces are gone.
    pub needs_block: bool,
}

pub struct Step {
    pub mark: Mark,
    /// Its first option is then to take neither it nor any later step, and the alternatives follow.
    pub is_optional: bool,
    /// For each alternative, this step's own copy of the holes in it.
    pub holes: Vec<Vec<Hole>>,
}

/// The decision that the step at `pc` reads, if it stands for a hole.
pub fn mark_at(program: &Program, pc: usize) -> Option<Mark> {
    let Op::Choose { options: Options::Between(first, _), .. } = program.ops[pc] else { return None };
    let first = program.registers[first.index()].as_int().ok()?;
    is_hole(&program.source, program.spans[pc]).then_some((first / MARK_SPACING) as Mark)
}

/// Whether a choice with this span stands for a hole.
pub fn is_hole(source: &Source, choice: Span) -> bool {
    source.slice(choice).starts_with("??")
}

/// Text that reads as this constant.
pub fn literal(value: &Value) -> String {
    match value {
        Value::Int(i64::MIN) => format!("({} - 1)", i64::MIN + 1),
        Value::Suit(None) => "JOKER.suit".into(),
        Value::Colour(None) => "JOKER.colour".into(),
        Value::Face(face) if face.is_numbered() => format!("numbered({face})[-1]"),
        Value::Text(text) => {
            let escape = |text: String, special| text.replace(special, &format!("\\{special}"));
            format!("\"{}\"", ['\\', '"', '{', '}'].into_iter().fold(text.to_string(), escape).replace('\n', "\\n"))
        }
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(literal)).join(", ")),
        _ => value.to_string(),
    }
}
