//! The meaning of every operator and built-in function. All engines share it.

use std::fmt::Write;
use std::mem::discriminant;
use std::ops::Range;

use elmsley_core::cards::{Face, Suit, stacks};
use elmsley_core::limits;
use elmsley_core::text::grouped;
use num_integer::Integer;

use super::poker::{self, Strength};
use super::{Failure, Halt, List, PileId, Value, english, weights};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Negate,
    Abs,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// `x in first..last`, without the list.
    Between,
    Not,
    /// These three work out every operand. The compiler uses them only where that cannot be noticed.
    And,
    Or,
    Select,
    ValueOf,
    SuitOf,
    ColourOf,
    RankOf,
    NameOf,
    MateOf,
    Letters,
    /// The list of the letters that [`Function::Letters`] counts.
    Spelt,
    /// Joins the parts of a string.
    Join,
    ListOf,
    Range,
    Size,
    Item {
        from_bottom: bool,
    },
    Slice {
        from_bottom: [bool; 2],
    },
    Reversed,
    Contains,
    Position,
    /// Of one list, or of several numbers.
    Smallest,
    Largest,
    Sorted,
    Distinct,
    Numbered,
    /// The list with each number in it as a numbered card.
    NumberedAs,
    SiStebbins,
    Poker,
    /// A number that is greater for the better poker hand.
    PokerStrength,
    /// Of a number of items and their weights: each item's position, repeated in proportion to its weight.
    Tickets,
}

/// A result that needs no memory of its own.
pub enum Plain {
    Int(i64),
    Bool(bool),
}

/// A total over items whose order does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Count,
    Sum,
    Any,
    All,
}

impl Fold {
    pub fn start(self) -> Value {
        match self {
            Fold::Count | Fold::Sum => Value::Int(0),
            Fold::Any | Fold::All => Value::Bool(self == Fold::All),
        }
    }

    /// The item that changes no total.
    pub fn neutral(self) -> Value {
        if self == Fold::Count { Value::Bool(false) } else { self.start() }
    }

    #[inline]
    pub fn add(self, total: &Value, item: &Value) -> Result<Value, Halt> {
        Ok(match self {
            Fold::Count => Value::Int(total.as_int()? + i64::from(item.as_bool()?)),
            Fold::Sum => Value::Int(total.as_int()?.checked_add(item.as_int()?).ok_or_else(overflow)?),
            Fold::Any => Value::Bool(total.as_bool()? | item.as_bool()?),
            Fold::All => Value::Bool(total.as_bool()? & item.as_bool()?),
        })
    }
}

#[cold]
fn overflow() -> Halt {
    Halt::error_with_hint("this overflows", "numbers have 64 bits, so they reach about 9.2 × 10^18")
}

impl Function {
    /// Whether it only carries list items about, so that physical cards pass through it unseen.
    pub fn keeps_cards(self) -> bool {
        use Function::*;
        matches!(self, Add | Select | ListOf | Size | Item { .. } | Slice { .. } | Reversed)
    }

    /// Whether the result depends on faces that `arguments` do not show.
    #[inline]
    pub fn looks_at(self, arguments: &[&Value]) -> bool {
        match self {
            Function::ListOf => false,
            Function::Select => arguments[0].is_deferred(),
            _ if self.keeps_cards() => arguments.iter().any(|argument| argument.is_deferred()),
            _ => arguments.iter().any(|argument| argument.has_cards()),
        }
    }

    /// The result for two numbers. `None` leaves errors and all other functions to [`Function::apply`].
    #[inline(always)]
    pub fn on_numbers(self, left: i64, right: i64) -> Option<Plain> {
        // Remainders of counts by small powers of two are common, and a division is slow.
        let is_power_of_two = right > 0 && right & (right - 1) == 0;
        Some(match self {
            Function::Add => Plain::Int(left.checked_add(right)?),
            Function::Subtract => Plain::Int(left.checked_sub(right)?),
            Function::Multiply => Plain::Int(left.checked_mul(right)?),
            Function::Divide => Plain::Int(left.checked_div(right).map(|_| Integer::div_floor(&left, &right))?),
            Function::Remainder if is_power_of_two => Plain::Int(left & (right - 1)),
            // So are those of numbers that have gone round at most once.
            Function::Remainder if 0 <= left && left < right => Plain::Int(left),
            Function::Remainder if left < 0 && right > 0 && left + right >= 0 => Plain::Int(left + right),
            Function::Remainder if right == -1 => Plain::Int(0),
            Function::Remainder if right != 0 => Plain::Int(left.mod_floor(&right)),
            Function::Equal => Plain::Bool(left == right),
            Function::NotEqual => Plain::Bool(left != right),
            Function::Less => Plain::Bool(left < right),
            Function::AtMost => Plain::Bool(left <= right),
            Function::Greater => Plain::Bool(left > right),
            Function::AtLeast => Plain::Bool(left >= right),
            _ => return None,
        })
    }

    /// The result, given that [`Function::looks_at`] is false.
    pub fn apply(self, arguments: &[&Value]) -> Result<Value, Halt> {
        use Function::*;
        let int = |index: usize| arguments[index].as_int();
        let truth = |index: usize| arguments[index].as_bool();
        let list = |index: usize| arguments[index].as_list();
        Ok(match self {
            Negate => Value::Int(int(0)?.checked_neg().ok_or_else(overflow)?),
            Abs => Value::Int(int(0)?.checked_abs().ok_or_else(overflow)?),
            Add if matches!(arguments[0], Value::List(_)) => Value::list(list(0)?.iter().chain(list(1)?).cloned())?,
            Add | Subtract | Multiply | Divide | Remainder | Less | AtMost | Greater | AtLeast => {
                let (left, right) = (int(0)?, int(1)?);
                let error = || if right == 0 { Halt::error("this divides by zero") } else { overflow() };
                match self.on_numbers(left, right).ok_or_else(error)? {
                    Plain::Int(number) => Value::Int(number),
                    Plain::Bool(truth) => Value::Bool(truth),
                }
            }
            Equal | NotEqual => {
                Function::check_comparable(arguments[0], arguments[1])?;
                Value::Bool((arguments[0] == arguments[1]) == (self == Equal))
            }
            Between => Value::Bool((int(1)?..=int(2)?).contains(&int(0)?)),
            Not => Value::Bool(!truth(0)?),
            And => Value::Bool(truth(0)? && truth(1)?),
            Or => Value::Bool(truth(0)? || truth(1)?),
            Select => arguments[if truth(0)? { 1 } else { 2 }].clone(),
            ValueOf | SuitOf | ColourOf | RankOf | NameOf | MateOf => self.field(arguments[0].as_face()?)?,
            Letters => {
                let mut count = 0;
                english::for_each_letter(&spoken(arguments[0])?, &mut |_| count += 1);
                Value::Int(count)
            }
            Spelt => {
                let mut letters = Vec::new();
                english::for_each_letter(&spoken(arguments[0])?, &mut |letter| letters.push(letter));
                Value::list(letters.into_iter().map(Value::text))?
            }
            Join => join(arguments)?,
            ListOf => Value::list(arguments.iter().copied().cloned())?,
            Range => range(int(0)?, int(1)?, Value::Int)?,
            Size => Value::Int(list(0)?.len() as i64),
            Item { from_bottom } => list(0)?[item_index(int(1)?, from_bottom, list(0)?.len())?].clone(),
            Slice { from_bottom } => {
                let items = list(0)?;
                let missing = |position| Failure::NoSuchItem { position, size: items.len() as u32 };
                let block = Function::block([int(1)?, int(2)?], from_bottom, items.len()).map_err(missing)?;
                Value::list(items[block].iter().cloned())?
            }
            Reversed => Value::list(list(0)?.iter().rev().cloned())?,
            Contains => Value::Bool(position(arguments[0], list(1)?).is_some()),
            Position => Value::Int(position(arguments[0], list(1)?).ok_or(Failure::Absent)? as i64 + 1),
            Smallest | Largest if arguments.len() == 1 => self.extreme(list(0)?.iter())?,
            Smallest | Largest => self.extreme(arguments.iter().copied())?,
            Sorted | Distinct => {
                let mut items = list(0)?.to_vec();
                items.sort_unstable();
                if self == Distinct {
                    items.dedup();
                }
                Value::list(items)?
            }
            Numbered => range(1, Function::card_count(int(0)?)? as i64, |k| Value::Face(Face::numbered(k as u32)))?,
            NumberedAs => Value::list(list(0)?.iter().map(numbered_as).collect::<Result<Vec<_>, _>>()?)?,
            Poker => Value::text(poker::NAMES[Strength::of(list(0)?)?.kind() as usize]),
            PokerStrength => Value::Int(Strength::of(list(0)?)?.0.into()),
            Tickets => weights::tickets(int(0)?, list(1)?)?,
            SiStebbins => si_stebbins(arguments[0].as_face()?, int(1)?, list(2)?)?,
        })
    }

    /// Comparing a number with a card is a slip, and must not pass as merely false.
    pub fn check_comparable(left: &Value, right: &Value) -> Result<(), Halt> {
        if discriminant(left) == discriminant(right) || left.kind() == right.kind() {
            return Ok(());
        }
        Err(Halt::error(format!("{} cannot be compared with {}", left.kind(), right.kind())))
    }

    /// The operand of `numbered`.
    pub fn card_count(count: i64) -> Result<u64, Halt> {
        u64::try_from(count).map_err(|_| Halt::error(format!("there cannot be {count} cards")))
    }

    /// The index that a position stands for among `size` items, if there is one.
    #[inline]
    pub fn index(position: i64, from_bottom: bool, size: usize) -> Option<usize> {
        usize::try_from(offset(position, from_bottom, size)).ok().filter(|&index| index < size)
    }

    /// The indexes of `ends[0]..ends[1]`, or the end that is out of reach.
    pub fn block(ends: [i64; 2], from_bottom: [bool; 2], size: usize) -> Result<Range<usize>, i64> {
        if offset(ends[1], from_bottom[1], size) < offset(ends[0], from_bottom[0], size) {
            return Ok(0..0);
        }
        let index = |end: usize| Function::index(ends[end], from_bottom[end], size).ok_or(ends[end]);
        Ok(index(0)?..index(1)? + 1)
    }

    /// The index at which a block of `cards` starts once it is put among the `others` of a pile.
    pub fn landing(
        position: i64,
        from_bottom: bool,
        cards: usize,
        others: usize,
        pile: PileId,
    ) -> Result<usize, Failure> {
        let index = Function::index(position, from_bottom, others + cards.max(1));
        let index = index.ok_or(Failure::NoSuchCard { position, pile })?;
        if index > others { Err(Failure::Overhang { position, cards: cards as u64 }) } else { Ok(index) }
    }

    fn field(self, face: Face) -> Result<Value, Halt> {
        Ok(match self {
            Function::ValueOf => Value::Int(face.value().into()),
            Function::RankOf => Value::text(face.rank_word().map_or_else(|| face.name(), Into::into)),
            Function::NameOf => Value::text(face.name()),
            _ if face.is_numbered() => {
                return Err(Halt::error_with_hint("a numbered card has no suit or colour", "it has only a `.value`"));
            }
            Function::MateOf => Value::Face(face.mate()),
            Function::SuitOf => Value::Suit(face.suit()),
            _ => Value::Colour(face.colour()),
        })
    }

    fn extreme<'v>(self, items: impl Iterator<Item = &'v Value>) -> Result<Value, Halt> {
        let mut extreme: Option<i64> = None;
        for item in items {
            let (number, so_far) = (item.as_int()?, extreme.unwrap_or(item.as_int()?));
            extreme = Some(if self == Function::Smallest { so_far.min(number) } else { so_far.max(number) });
        }
        Ok(Value::Int(extreme.ok_or(Failure::NoExtreme)?))
    }
}

#[inline]
fn offset(position: i64, from_bottom: bool, size: usize) -> i64 {
    position.saturating_add(if from_bottom { size as i64 } else { -1 })
}

#[inline]
pub fn item_index(position: i64, from_bottom: bool, size: usize) -> Result<usize, Failure> {
    Function::index(position, from_bottom, size).ok_or(Failure::NoSuchItem { position, size: size as u32 })
}

fn range(first: i64, last: i64, item: impl Fn(i64) -> Value) -> Result<Value, Halt> {
    let count = (i128::from(last) - i128::from(first) + 1).max(0);
    List::check_size(usize::try_from(count).unwrap_or(usize::MAX))?;
    Value::list((first..=last).map(item))
}

/// A card is also found inside an inner list, which is how a row tells which of its piles holds one.
fn position(wanted: &Value, items: &[Value]) -> Option<usize> {
    items.iter().position(|item| match (wanted, item) {
        (Value::Int(wanted), Value::Int(item)) => wanted == item,
        (Value::Face(wanted), Value::Face(item)) => wanted == item,
        (Value::Face(_), Value::List(inner)) => position(wanted, inner).is_some(),
        _ => item == wanted,
    })
}

/// As it is said aloud.
fn spoken(word: &Value) -> Result<String, Halt> {
    Ok(match word {
        Value::Face(face) => face.name(),
        Value::Int(number) if *number < 0 => format!("minus {number}"),
        Value::Int(_) | Value::Text(_) | Value::Suit(_) | Value::Colour(_) => word.to_string(),
        _ => return Err(word.is_not("a string, a card, a suit, a colour or a number")),
    })
}

fn numbered_as(item: &Value) -> Result<Value, Halt> {
    if let Value::Face(_) = item {
        return Ok(item.clone());
    }
    match u32::try_from(item.as_int()?) {
        Ok(number @ ..=Face::MAX_NUMBER) => Ok(Value::Face(Face::numbered(number))),
        _ => Err(Halt::error(format!("a card's number is from 0 to {}, not {item}", grouped(Face::MAX_NUMBER)))),
    }
}

fn join(parts: &[&Value]) -> Result<Value, Halt> {
    struct Bounded(String);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0.push_str(text);
            if self.0.len() > limits::TEXT_BYTES { Err(std::fmt::Error) } else { Ok(()) }
        }
    }
    let mut text = Bounded(String::new());
    let too_long = |_| Halt::error(format!("this string is longer than the limit of {} MiB", limits::TEXT_BYTES >> 20));
    parts.iter().try_for_each(|part| write!(text, "{part}")).map_err(too_long)?;
    Ok(Value::text(text.0))
}

fn si_stebbins(start: Face, step: i64, suits: &[Value]) -> Result<Value, Halt> {
    let suit = |item: &Value| if let Value::Suit(suit) = item { *suit } else { None };
    let suits: Option<Vec<Suit>> = suits.iter().map(suit).collect();
    let suits = suits.and_then(|suits| suits.try_into().ok());
    let suits = suits.ok_or_else(|| Halt::error("the suit order must be a list of the four suits"))?;
    Value::list(stacks::si_stebbins(start, step, suits).map_err(Halt::error)?.into_iter().map(Value::Face))
}
