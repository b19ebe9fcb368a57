//! What can be measured of the table: each as an expression, and in plain words.

use elmsley_lang::program::Value;
use elmsley_prove::Invariant;

use super::parts::{Parts, words_in};

const MOST_PILES: usize = 8;
const MOST_CARDS: usize = 3;
const MOST_NUMBERS: usize = 8;
/// How hard to take in, beside plain words: a size or a part of the claim, a name, and a piece of the program.
const FAMILIAR: f64 = 0.8;
const NAME: f64 = 1.2;
const CODE: f64 = 1.5;
/// That a claim is true explains it less than anything else does.
const CLAIM: f64 = 4.5;
const BUILT_IN: [&str; 11] =
    ["count", "sum", "size", "position", "distinct", "red", "black", "clubs", "hearts", "spades", "diamonds"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Its words are a noun.
    Number,
    /// A number that says nothing by staying the same.
    Size,
    /// Its words are a clause.
    Truth,
    /// The condition of a claim.
    Claimed,
}

pub(super) struct Measure {
    pub expression: String,
    pub words: String,
    pub kind: Kind,
    /// How hard it is to take in.
    pub cost: f64,
}

impl Measure {
    pub fn is_truth(&self) -> bool {
        matches!(self.kind, Kind::Truth | Kind::Claimed)
    }
}

/// In a pattern, `$P` and `$Q` stand for the things measured, `$f` for a property, and `$c`, `$i` and `$p` for names
/// that the program does not use.
type Pattern = (Kind, &'static str, &'static str);

const SIZE: Pattern = (Kind::Size, "size($P)", "the number of cards in `$P`");
const POSITION: Pattern = (Kind::Number, "position($Q, $P)", "the position of `$Q` in `$P`");
const TOTAL: Pattern = (Kind::Number, "sum($c.value for $c in $P)", "the total of the values in `$P`");
const MEMBERS: Pattern = (Kind::Number, "count($c in $Q for $c in $P)", "the number of cards of `$Q` in `$P`");

const IN_ROW: [Pattern; 2] = [
    (Kind::Number, "position($Q, $P)", "the number of the pile of `$P` that holds `$Q`"),
    (Kind::Number, "position($Q, $P[position($Q, $P)])", "the position of `$Q` in its pile of `$P`"),
];

const FACING: [Pattern; 2] = [
    (Kind::Number, "count($c.up == $Q.up for $c in $P)", "the number of cards in `$P` that face as `$Q` does"),
    (
        Kind::Number,
        "count(($P[$i].up == $Q.up) == (($i - position($Q, $P)) % 2 == 0) for $i in 1..size($P))",
        "the number of cards that would face as `$Q` does, were every second card of `$P` turned over,",
    ),
];

/// Here `$f` is a test of a card, and `$Q` says which cards pass it.
const COUNTS: [Pattern; 3] = [
    (Kind::Number, "count($c$f for $c in $P)", "the number of $Q in `$P`"),
    (Kind::Number, "count($P[$i]$f for $i in 1..size($P) if $i % 2 == 1)", "the number of $Q at odd places in `$P`"),
    (Kind::Number, "count($P[$i]$f for $i in 1..size($P) if $i % 2 == 0)", "the number of $Q at even places in `$P`"),
];

const ODD_LINES: [Pattern; 2] = [
    (
        Kind::Number,
        "count(count($c$f for $c in $p) % 2 == 1 for $p in $P)",
        "the number of piles of `$P` with an odd number of $Q",
    ),
    (
        Kind::Number,
        "count(count($p[$i]$f for $p in $P) % 2 == 1 for $i in 1..size($P[1]))",
        "the number of columns of `$P` with an odd number of $Q",
    ),
];

/// Here `$f` is a property, and `$Q` is its name.
const ORDERS: [Pattern; 5] = [
    (Kind::Truth, "all($P[$i].$f != $P[$i + 1].$f for $i in 1..size($P) - 1)", "neighbours in `$P` differ in $Q"),
    (
        Kind::Truth,
        "all($P[2 * $i - 1].$f != $P[2 * $i].$f for $i in 1..size($P) / 2)",
        "taken from the top in pairs, the two cards of each pair in `$P` differ in $Q",
    ),
    (
        Kind::Truth,
        "all($P[2 * $i - 1].$f == $P[2 * $i].$f for $i in 1..size($P) / 2)",
        "taken from the top in pairs, the two cards of each pair in `$P` match in $Q",
    ),
    (
        Kind::Truth,
        "all($P[$i].$f == $P[-$i].$f for $i in 1..size($P) / 2)",
        "cards at the same distance from the two ends of `$P` match in $Q",
    ),
    (
        Kind::Truth,
        "all($P[$i].$f != $P[-$i].$f for $i in 1..size($P) / 2)",
        "cards at the same distance from the two ends of `$P` differ in $Q",
    ),
];

/// Here `$Q` is how many there are of the property.
const CYCLES: [Pattern; 2] = [
    (
        Kind::Truth,
        "all($P[$i].$f == $P[$i + $Q].$f for $i in 1..size($P) - $Q)",
        "the $fs in `$P` repeat every $Q cards",
    ),
    (
        Kind::Truth,
        "all(size(distinct([$c.$f for $c in $P[$Q * $i + 1..$Q * $i + $Q]])) == $Q for $i in 0..size($P) / $Q - 1)",
        "taken from the top $Q at a time, each group in `$P` has one card of every $f",
    ),
];

const TWO_PILES: [Pattern; 6] = [
    (Kind::Truth, "$P[1].$f != $Q[1].$f", "the top cards of `$P` and `$Q` differ in $f"),
    (Kind::Truth, "$P[1].$f == $Q[1].$f", "the top cards of `$P` and `$Q` match in $f"),
    (Kind::Truth, "$P[-1].$f != $Q[-1].$f", "the bottom cards of `$P` and `$Q` differ in $f"),
    (Kind::Truth, "$P[-1].$f == $Q[-1].$f", "the bottom cards of `$P` and `$Q` match in $f"),
    (Kind::Truth, "all($P[$i].$f == $Q[$i].$f for $i in 1..size($P))", "`$P` and `$Q` match in $f, card for card"),
    (
        Kind::Truth,
        "all($P[$i].$f == $Q[-$i].$f for $i in 1..size($P))",
        "`$P` from the top and `$Q` from the bottom match in $f, card for card",
    ),
];

struct Maker<'p> {
    parts: &'p Parts,
    free_names: [(&'static str, String); 3],
    made: Vec<Measure>,
}

/// The most telling come first.
pub(super) fn measures(parts: &Parts, known: &[Invariant]) -> Vec<Measure> {
    let free = |holder: &'static str| {
        let mut name = holder[1..].to_string();
        // One that a comprehension declares does no harm, but it cannot be told from the rest.
        while [&parts.piles, &parts.rows, &parts.cards, &parts.card_lists].iter().any(|names| names.contains(&name)) {
            name += &holder[1..];
        }
        (holder, name)
    };
    let mut maker = Maker { parts, free_names: ["$c", "$i", "$p"].map(free), made: Vec::new() };
    let piles = &parts.piles[..parts.piles.len().min(MOST_PILES)];
    maker.places(piles);
    parts.numbers.iter().take(MOST_NUMBERS).for_each(|name| maker.code(name, Kind::Number, NAME));
    maker.counts(piles);
    parts.sides.iter().for_each(|side| maker.code(side, Kind::Number, CODE));
    parts.conditions.iter().for_each(|condition| maker.code(condition, Kind::Claimed, CLAIM));
    for Invariant { expression, value, .. } in known {
        let kind = if matches!(value, Value::Bool(_)) { Kind::Truth } else { Kind::Number };
        maker.code(expression, kind, 2.0 * CODE);
    }
    maker.orders(piles);
    maker.made
}

impl Maker<'_> {
    fn places(&mut self, piles: &[String]) {
        let (parts, reads_sides) = (self.parts, self.parts.properties.contains(&"up"));
        for card in parts.cards.iter().take(MOST_CARDS) {
            piles.iter().filter(|pile| !pile.ends_with(']')).for_each(|pile| self.add(&[POSITION], [pile, card, ""]));
            parts.rows.iter().for_each(|row| self.add(&IN_ROW, [row, card, ""]));
            piles.iter().filter(|_| reads_sides).for_each(|pile| self.add(&FACING, [pile, card, ""]));
        }
        piles.iter().for_each(|pile| self.add(&[SIZE], [pile, "", ""]));
    }

    fn counts(&mut self, piles: &[String]) {
        let parts = self.parts;
        for &property in &parts.properties {
            let tests: &[(&str, &str)] = match property {
                "up" => &[(".up", "face-up cards"), (".up == false", "face-down cards")],
                "colour" => &[(".colour == red", "red cards"), (".colour == black", "black cards")],
                "suit" => &[
                    (".suit == clubs", "clubs"),
                    (".suit == hearts", "hearts"),
                    (".suit == spades", "spades"),
                    (".suit == diamonds", "diamonds"),
                ],
                _ => &[],
            };
            for (index, &(test, cards)) in tests.iter().enumerate() {
                let is_first_of_two = index == 0 && tests.len() == 2;
                let patterns = if is_first_of_two { &COUNTS[..] } else { &COUNTS[..1] };
                piles.iter().for_each(|pile| self.add(patterns, [pile, cards, test]));
                parts.rows.iter().filter(|_| is_first_of_two).for_each(|row| self.add(&ODD_LINES, [row, cards, test]));
            }
            piles.iter().filter(|_| property == "value").for_each(|pile| self.add(&[TOTAL], [pile, "", ""]));
        }
        for list in parts.card_lists.iter().take(MOST_CARDS) {
            piles.iter().for_each(|pile| self.add(&[MEMBERS], [pile, list, ""]));
        }
    }

    fn orders(&mut self, piles: &[String]) {
        for &property in &self.parts.properties {
            let name = if property == "up" { "facing" } else { property };
            for (index, pile) in piles.iter().enumerate() {
                self.add(&ORDERS, [pile, name, property]);
                match property {
                    "suit" => self.add(&CYCLES, [pile, "4", property]),
                    "value" => self.add(&CYCLES, [pile, "13", property]),
                    _ => {}
                }
                let others = piles[..index].iter().filter(|_| property != "up" && index < MOST_PILES / 2);
                others.for_each(|other| self.add(&TWO_PILES, [other, pile, property]));
            }
        }
    }

    fn add(&mut self, patterns: &[Pattern], [first, second, property]: [&str; 3]) {
        for &(kind, expression, words) in patterns {
            let filled = |text: &str| {
                let holders = [("$P", first), ("$Q", second), ("$f", property)].into_iter();
                let names = self.free_names.iter().map(|(holder, name)| (*holder, name.as_str()));
                holders.chain(names).fold(text.to_string(), |text, (holder, filling)| text.replace(holder, filling))
            };
            // The words would be untrue of a name that the program has given another meaning.
            let is_hidden = |word: &str| BUILT_IN.contains(&word) && self.parts.declares(word);
            if words_in(expression).chain(words_in(property)).any(is_hidden) {
                continue;
            }
            let (expression, words) = (filled(expression), filled(words));
            let is_claimed = self.parts.conditions.iter().any(|condition| condition.contains(&expression));
            let cost = if is_claimed || kind == Kind::Size { FAMILIAR } else { 1.0 };
            self.made.push(Measure { expression, words, kind, cost });
        }
    }

    fn code(&mut self, expression: &str, kind: Kind, cost: f64) {
        if self.made.iter().all(|measure| measure.expression != expression) {
            let is_truth = matches!(kind, Kind::Truth | Kind::Claimed);
            let words = format!("`{expression}`{}", if is_truth { " is true" } else { "" });
            self.made.push(Measure { expression: expression.into(), words, kind, cost });
        }
    }
}
