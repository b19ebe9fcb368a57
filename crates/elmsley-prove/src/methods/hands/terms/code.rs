//! Values as single numbers, so that a column of them is quick to work on. Equal values have equal codes.

use std::cmp::Ordering;

use elmsley_core::cards::{Colour, Face, Suit};
use elmsley_lang::program::{Function, Value};
use rustc_hash::FxHashMap;

use crate::methods::hands::effort::{Cannot, Tried, require};

pub(crate) type Code = i64;

/// A number is its own code. No term's number is further from 0 than this, so no sum of terms overflows.
pub(crate) const LARGEST_NUMBER: i64 = 1 << 50;
const BAND: i64 = 1 << 52;
pub(crate) const FALSE: Code = BAND;
pub(crate) const TRUE: Code = FALSE + 1;
const SUITS: Code = 2 * BAND;
const COLOURS: Code = 3 * BAND;
const FACES: Code = 4 * BAND;
/// Strings and lists are numbered as they are met. Below here, codes are in the order of their values.
const STORED: Code = 5 * BAND;
/// In place of an item that a filter has left out. It sorts last.
pub(crate) const ABSENT: Code = i64::MAX;

pub(crate) fn truth(is_true: bool) -> Code {
    FALSE + i64::from(is_true)
}

pub(super) fn of_face(face: Face) -> Code {
    FACES + face.index() as i64
}

pub(super) fn face_of(code: Code) -> Face {
    Face::from_index((code % BAND) as usize)
}

pub(super) fn sorts_as_number(code: Code) -> bool {
    code < STORED || code == ABSENT
}

pub(crate) struct Codes {
    stored: Vec<Value>,
    codes: FxHashMap<Value, Code>,
    /// The values and bytes that may still be stored.
    room: usize,
    results: FxHashMap<Function, FxHashMap<Box<[Code]>, Code>>,
    most_results: usize,
    /// The latest columns to be sorted, before and after. Each rank of one list asks for the same.
    pub(super) latest_sort: [Vec<Code>; 2],
}

impl Codes {
    pub(super) fn new(most_states: usize) -> Self {
        let (stored, codes, results, latest_sort) = Default::default();
        Codes { stored, codes, room: most_states.saturating_mul(8), results, most_results: most_states, latest_sort }
    }

    pub fn encode(&mut self, value: &Value) -> Tried<Code> {
        Ok(match *value {
            Value::Int(number) if (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&number) => number,
            Value::Bool(is_true) => truth(is_true),
            Value::Suit(suit) => SUITS + suit.map_or(0, |suit| suit as i64 + 1),
            Value::Colour(colour) => COLOURS + colour.map_or(0, |colour| colour as i64 + 1),
            Value::Face(face) => of_face(face),
            Value::Text(_) | Value::List(_) => match self.codes.get(value) {
                Some(&code) => code,
                None => {
                    self.room = self.room.checked_sub(value.weight() + 4).ok_or(Cannot)?;
                    let code = STORED + self.stored.len() as i64;
                    self.stored.push(value.clone());
                    self.codes.insert(value.clone(), code);
                    code
                }
            },
            _ => return Err(Cannot),
        })
    }

    /// For any code but [`ABSENT`].
    pub fn decode(&self, code: Code) -> Value {
        let index = (code % BAND) as usize;
        match code {
            STORED.. => self.stored[index].clone(),
            FACES.. => Value::Face(face_of(code)),
            COLOURS.. => Value::Colour(index.checked_sub(1).map(|index| [Colour::Red, Colour::Black][index])),
            SUITS.. => Value::Suit(index.checked_sub(1).map(|index| Suit::ALL[index])),
            FALSE.. => Value::Bool(code == TRUE),
            _ => Value::Int(code),
        }
    }

    pub(super) fn compare(&self, left: Code, right: Code) -> Ordering {
        match (left, right) {
            (ABSENT, _) | (_, ABSENT) => left.cmp(&right),
            _ => self.decode(left).cmp(&self.decode(right)),
        }
    }

    pub(super) fn item(&mut self, list: Code, index: usize) -> Tried<Option<Code>> {
        let list = self.decode(list);
        list.as_list().map_err(|_| Cannot)?.get(index).map(|item| self.encode(item)).transpose()
    }

    /// The language's own function, of the arguments that are not absent. It is not meant to halt.
    pub(super) fn apply(&mut self, function: Function, inputs: &[&[Code]], output: &mut [Code]) -> Tried<()> {
        let (mut results, mut row) = (self.results.remove(&function).unwrap_or_default(), Vec::new());
        if results.len() > self.most_results {
            results.clear();
        }
        for (lane, result) in output.iter_mut().enumerate() {
            row.clear();
            row.extend(inputs.iter().map(|input| input[lane]).filter(|&code| code != ABSENT));
            if let Some(&known) = results.get(&row[..]) {
                *result = known;
                continue;
            }
            let arguments: Vec<Value> = row.iter().map(|&code| self.decode(code)).collect();
            let value = function.apply(&arguments.iter().collect::<Vec<_>>()).map_err(|_| Cannot)?;
            require(function == Function::ListOf || !matches!(value, Value::List(_)))?;
            *result = self.encode(&value)?;
            results.insert(row[..].into(), *result);
        }
        self.results.insert(function, results);
        Ok(())
    }
}
