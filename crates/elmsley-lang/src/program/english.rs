//! The letters that are said when something is spelt aloud.

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(u64, &str); 7] = [
    (1_000_000_000_000_000_000, "quintillion"),
    (1_000_000_000_000_000, "quadrillion"),
    (1_000_000_000_000, "trillion"),
    (1_000_000_000, "billion"),
    (1_000_000, "million"),
    (1000, "thousand"),
    (100, "hundred"),
];

/// Spaces and punctuation are not said, and digits are said as the words for their number.
pub(super) fn for_each_letter(text: &str, say: &mut impl FnMut(char)) {
    let mut rest = text;
    while !rest.is_empty() {
        let (words, after) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let (digits, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        words.chars().filter(|c| c.is_alphabetic()).for_each(&mut *say);
        match digits.parse() {
            Ok(number) => spell(number, say),
            Err(_) => digits.bytes().for_each(|digit| spell((digit - b'0').into(), say)),
        }
        rest = after;
    }
}

/// Without "and": 101 is "one hundred one".
fn spell(number: u64, say: &mut impl FnMut(char)) {
    let (word, rest) = match SCALES.iter().find(|&&(scale, _)| number >= scale) {
        Some(&(scale, word)) => {
            spell(number / scale, say);
            (word, number % scale)
        }
        None if number >= 20 => (TENS[number as usize / 10 - 2], number % 10),
        None => (SMALL[number as usize], 0),
    };
    word.chars().for_each(&mut *say);
    if rest > 0 {
        spell(rest, say);
    }
}
