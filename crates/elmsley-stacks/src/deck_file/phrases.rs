//! One line of text, as cards, numbers, labels and runs.

use std::ops::Range;

use elmsley_core::cards::Face;

use super::error::{ReadError, quoted};
use super::notation::{Letters, is_joker, is_one_of, rank_number, suit_symbol, suit_word};
use super::{MAX_CARDS, Slot};

const SEPARATORS: &str = ",;|/[]({}\"'`*_>•·→、。‘’“”";
const MARKS: &str = ".):=-";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Card(Slot),
    /// A numbered card or a position: only the rest of the list can tell.
    Number(u64),
    /// `7.`, `7)` or `7:`, before a card.
    Label(u64),
    /// `-`, `..` or `to`, until runs are filled in.
    Through,
    Unknown(Range<usize>),
}

/// The words and marks of a line, as byte ranges.
fn tokens(line: &str) -> Vec<Range<usize>> {
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(c);
    let ends_word = |c: char| is_gap(c) || MARKS.contains(c) || c == '#';
    let word_end = |from: usize| line[from..].find(ends_word).map_or(line.len(), |length| from + length);
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(start) = line[at..].find(|c| !is_gap(c)).map(|gap| at + gap) {
        at = match line.as_bytes()[start] {
            b'#' => break,
            b'.' => line.len() - line[start..].trim_start_matches('.').len(),
            mark if MARKS.contains(mark as char) => start + 1,
            _ => word_end(start),
        };
        // `1.5` is one word, and `1.5H` is a label and a card.
        if line[at..].starts_with('.') && is_digits(&line[start..at]) && is_digits(&line[at + 1..word_end(at + 1)]) {
            at = word_end(at + 1);
        }
        tokens.push(start..at);
    }
    tokens
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits, or a whole number as a spreadsheet may write it: `12.0`, `1.2E+01`.
pub(super) fn whole_number(word: &str) -> Option<u64> {
    if is_digits(word) {
        return word.parse().ok();
    }
    let is_decimal = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['.', '+']);
    let value: f64 = word.parse().ok().filter(|_| is_decimal)?;
    (value.fract() == 0.0 && value < 1e15).then_some(value as u64)
}

/// The items of a line. Runs are not filled in, and nothing is an error yet.
pub(super) fn scan(line: &str, letters: Letters) -> Vec<Item> {
    let tokens = tokens(line);
    let (mut items, mut at) = (Vec::new(), 0);
    while at < tokens.len() && items.len() <= 3 * MAX_CARDS {
        let words = std::array::from_fn(|ahead| tokens.get(at + ahead).map_or("", |token| &line[token.clone()]));
        if let Some((face, length)) = phrase(words, letters) {
            items.push(Item::Card(Some(face)));
            at += length;
            continue;
        }
        let [word, next, after, ..] = words;
        let is_minus = || line[tokens[at].end..].starts_with(|c: char| c.is_ascii_digit()) && is_digits(next);
        let mut length = 1;
        match word {
            "?" => items.push(Item::Card(None)),
            "-" if is_minus() && (at == 0 || tokens[at - 1].end < tokens[at].start) => {
                items.push(Item::Unknown(tokens[at].start..tokens[at + 1].end));
                length = 2;
            }
            // A bullet, or the dash in `1. - 4C`.
            "-" if matches!(items.last(), None | Some(Item::Label(_))) => {}
            "." | ")" | ":" | "=" => {}
            _ if word == "-" || word.starts_with("..") || is_one_of(word, &["to", "through", "thru"]) => {
                items.push(Item::Through);
            }
            _ if is_one_of(word, &["and", "the", "&"]) => {}
            _ => match (whole_number(word), letters.cards_in_word(word)) {
                (Some(number), _) if matches!(next, "." | ")" | ":") && !after.is_empty() => {
                    items.push(Item::Label(number));
                }
                _ if is_of(next) && !after.is_empty() => {
                    items.push(Item::Unknown(tokens[at].start..tokens[at + 2].end));
                    length = 3;
                }
                (Some(number), _) => items.push(Item::Number(number)),
                (_, Some(faces)) => items.extend(faces.into_iter().map(|face| Item::Card(Some(face)))),
                _ => items.push(Item::Unknown(tokens[at].clone())),
            },
        }
        at += length;
    }
    items
}

fn is_of(word: &str) -> bool {
    is_one_of(word, &["of", "de"])
}

/// A card that takes several words, and how many it takes.
fn phrase(words: [&str; 5], letters: Letters) -> Option<(Face, usize)> {
    let [first, second, third, fourth, fifth] = words;
    if is_joker(second) && is_one_of(first, &["red", "black", "big", "little", "small"]) {
        return Some((Face::JOKER, 2));
    }
    let is_joined = matches!(second, ":" | "-");
    let (last, length) = if is_joined || is_of(second) { (third, 3) } else { (second, 2) };
    let (last, length) = if is_joined && is_of(third) && fourth == second { (fifth, 5) } else { (last, length) };
    let card = |rank: &str, suit: &str| {
        let face_suit = letters.suit(suit)?;
        // `11 H` is more likely a slip than a jack, but `11 of hearts` is not.
        let numbered = || rank_number(rank.parse().ok()?).filter(|_| length > 2 && suit_word(suit).is_some());
        // In `AS ♥ 10` the first word is a whole card, and not the Spanish for ace.
        let is_whole_card = rank.eq_ignore_ascii_case("as") && !is_of(second);
        Some((Face::playing(letters.rank(rank).filter(|_| !is_whole_card).or_else(numbered)?, face_suit), length))
    };
    card(first, last).or_else(|| card(last, first))
}

/// The items of a line with its runs filled in: only cards, numbers and labels are left.
pub(super) fn items(line: &str, letters: Letters) -> Result<Vec<Item>, ReadError> {
    let scanned = scan(line, letters);
    let mut items = Vec::with_capacity(scanned.len());
    for (index, item) in scanned.iter().enumerate() {
        match item {
            Item::Unknown(span) => return Err(letters.not_a_card(&line[span.clone()])),
            Item::Through => {
                // Dashes in a chain, as in `4C-2H-7D`, only separate.
                let neighbours = [index.checked_sub(2), Some(index + 2)];
                let is_chain = neighbours.iter().flatten().any(|&other| scanned.get(other) == Some(&Item::Through));
                if !is_chain || line.contains("..") && !line.contains('-') {
                    let between = run_between(items.last(), scanned.get(index + 1), items.len())?;
                    // `4C - four of clubs` is one card.
                    if items.last() == scanned.get(index + 1) {
                        items.pop();
                    }
                    items.extend(between);
                }
            }
            _ => items.push(item.clone()),
        }
    }
    if items.len() > 2 * MAX_CARDS { Err(ReadError::too_many_cards()) } else { Ok(items) }
}

/// What lies strictly between the two ends of a run.
fn run_between(first: Option<&Item>, last: Option<&Item>, so_far: usize) -> Result<Vec<Item>, ReadError> {
    let between = |first: u64, last: u64| {
        (1..first.abs_diff(last)).map(move |step| if first < last { first + step } else { first - step })
    };
    match (first, last) {
        (Some(&Item::Number(first)), Some(&Item::Number(last))) => {
            if first.abs_diff(last).saturating_add(so_far as u64) > MAX_CARDS as u64 {
                return Err(ReadError::too_many_cards());
            }
            Ok(between(first, last).map(Item::Number).collect())
        }
        (Some(&Item::Card(Some(first))), Some(&Item::Card(Some(last)))) => {
            let Some(suit) = first.suit().filter(|&suit| Some(suit) == last.suit()) else {
                let error = ReadError::new(format!("a run keeps to one suit, so {first} to {last} is not one"));
                return Err(
                    error.hint("write a run for each suit, as in AH-KH AC-KC, or put a space between two cards")
                );
            };
            let card = |value: u64| Item::Card(Some(Face::playing(value as u32, suit)));
            Ok(between(first.value().into(), last.value().into()).map(card).collect())
        }
        // A position and its card: `1 - 4C`.
        (Some(Item::Number(_)), Some(Item::Card(_))) | (Some(Item::Card(_)), Some(Item::Number(_))) => Ok(Vec::new()),
        (_, Some(Item::Unknown(_))) => Ok(Vec::new()),
        _ => Err(ReadError::new("a run needs a card at each end, as in AH-KH")),
    }
}

pub(super) fn numbered_card(number: u64) -> Result<Face, ReadError> {
    let valid = u32::try_from(number).ok().filter(|number| *number <= Face::MAX_NUMBER);
    valid.map(Face::numbered).ok_or_else(|| {
        let most = elmsley_core::text::grouped(Face::MAX_NUMBER);
        ReadError::new(format!("`{number}` is not a card")).hint(format!("numbered cards run from 0 to {most}"))
    })
}

/// The one card that a cell of a table holds.
pub(super) fn single_card(cell: &str, letters: Letters) -> Result<Slot, ReadError> {
    match scan(cell, letters)[..] {
        [Item::Card(slot)] => Ok(slot),
        [Item::Number(number)] => numbered_card(number).map(Some),
        [] => Err(ReadError::new("the card is missing")),
        [Item::Card(_), .., Item::Card(_)] => Err(ReadError::new(format!("{} is more than one card", quoted(cell)))),
        _ => Err(letters.not_a_card(cell.trim())),
    }
}

/// True for text that is no card but may be a slip for one: `4X`, `Ace of Spads`, `Jokre`.
pub(super) fn resembles_card(text: &str, letters: Letters) -> bool {
    let words: Vec<&str> = tokens(text).into_iter().take(5).map(|token| &text[token]).collect();
    let is_rank = |word: &str| letters.rank(word).is_some();
    let is_suit = |word: &str| letters.suit(word).is_some();
    match words[..] {
        [word] if word.chars().count() <= 3 => {
            let has_rank_or_suit = word.chars().any(|c| c.is_ascii_digit() || suit_symbol(c).is_some());
            whole_number(word).is_none() && (has_rank_or_suit || word.len() <= 2)
        }
        [word] => word.starts_with(['j', 'J']) && letters.respelling(word) == Some("joker"),
        [rank, of, suit] if is_of(of) || of == ":" => is_rank(rank) || is_suit(suit),
        [rank, suit] => {
            is_rank(rank) && letters.respelling(suit).is_some_and(is_suit)
                || is_suit(suit) && letters.respelling(rank).is_some_and(is_rank)
        }
        _ => false,
    }
}
