//! Spelling things out in English.

use super::value::Value;
use super::{Step, mistake};

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const THOUSANDS: &str = "thousand million billion trillion quadrillion quintillion";

pub(super) fn letters(word: &Value) -> Step<i64> {
    Ok(spelt(word)?.len() as i64)
}

pub(super) fn spelt(word: &Value) -> Step<Vec<char>> {
    let written = match word {
        Value::Face(face) => face.name(),
        Value::Number(_) => word.to_string().replace('-', "minus "),
        Value::Text(_) | Value::Suit(_) | Value::Colour(_) => word.to_string(),
        _ => return Err(mistake(format!("{word} cannot be spelt"))),
    };
    let characters: Vec<char> = written.chars().collect();
    let mut said = String::new();
    for piece in characters.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit()).map(String::from_iter)
    {
        let one_by_one = || piece.bytes().map(|digit| in_words((digit - b'0').into())).collect();
        let is_number = piece.starts_with(|first: char| first.is_ascii_digit());
        said += &if is_number { piece.parse().map_or_else(|_| one_by_one(), in_words) } else { piece.clone() };
    }
    Ok(said.chars().filter(|letter| letter.is_alphabetic()).collect())
}

fn in_words(number: u64) -> String {
    let word = |list: &'static str, index: u64| list.split(' ').nth(index as usize).unwrap_or_default();
    let (head, rest) = match number {
        0..20 => (word(SMALL, number).into(), 0),
        20..100 => (word(TENS, number / 10 - 2).into(), number % 10),
        100..1000 => (in_words(number / 100) + " hundred", number % 100),
        _ => {
            let commas = number.ilog(1000);
            let unit = 1000_u64.pow(commas);
            (format!("{} {}", in_words(number / unit), word(THOUSANDS, u64::from(commas) - 1)), number % unit)
        }
    };
    if rest == 0 { head } else { format!("{head} {}", in_words(rest)) }
}
