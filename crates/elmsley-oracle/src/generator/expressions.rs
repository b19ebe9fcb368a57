//! Random expressions of each type. `depth` is how many more operators may nest.

use super::{Generator, Kind, Type};

impl Generator {
    pub(super) fn anything(&mut self, depth: u32) -> String {
        match self.random.below(10) {
            9 => self.known(Kind::Sometimes(Type::Text)).unwrap_or_else(|| self.word()),
            0 | 1 => self.number(depth),
            2 => self.truth(depth),
            3 => self.card(depth),
            4 => self.cards(depth),
            5 => self.numbers(depth),
            6 => format!("[{}, {}]", self.truth(depth), self.number(depth)),
            7 => format!("[{}.up, {}]", self.card(1), self.card(1)),
            _ => self.without_choices(|this| format!("\"{{{}}}/{{{}.rank}}\"", this.number(1), this.card(1))),
        }
    }

    /// Something that can be spelt.
    pub(super) fn word(&mut self) -> String {
        match self.random.below(4) {
            0 if !self.is_numbered => format!("{}.{}", self.card(0), self.pick(&["suit", "colour", "color"])),
            1 => self.pick(&["\"a\"", "\"2 b\"", "1", "-3", "101", "20_345_000", "red"]),
            _ => format!("{}.{}", self.card(0), self.pick(&["rank", "name", "value"])),
        }
    }

    /// A variable that changes its type, at the times when it has the one wanted.
    pub(super) fn sometimes(&mut self, wanted: Type, otherwise: &str) -> String {
        let guarded = |name| format!("(if {name}_is == {} then {name} else {otherwise})", wanted as u8);
        self.known(Kind::Sometimes(wanted)).map_or(otherwise.into(), guarded)
    }

    /// Most of these are mistakes in some runs.
    fn risky_number(&mut self) -> String {
        let number = self.number(0);
        match self.random.below(4) {
            0 => format!("(6 {} {number})", self.pick(&["/", "%"])),
            1 => format!("(sum(c.value * 700_000_000_000_000_000 for c in {}) % 3)", self.block()),
            2 => format!("((-9_223_372_036_854_775_807 - {} % 3) % -2)", self.number_of("deck[1]")),
            _ => format!("([1, 2, {}][{number} % 3 + 1] - 1)", self.card(0)),
        }
    }

    pub(super) fn numbers(&mut self, depth: u32) -> String {
        match (self.random.below(8), self.known(Kind::Numbers)) {
            (0 | 1, Some(name)) => name,
            (2 | 3, _) if depth > 0 => format!("{}({})", self.pick(&["sorted", "distinct"]), self.numbers(depth - 1)),
            (4, _) if depth > 0 => format!("[{}, {}]", self.number(depth - 1), self.number(depth - 1)),
            (5, _) if depth > 0 && self.one_in(3) => format!("(1..({}) % 3)", self.number(depth - 1)),
            (6, _) if self.one_in(2) => self.pick(&[
                "[size(p) for p in row + [deck]]",
                "[deck[k].value - deck[-k].value for k in 1..2]",
                "[j * deck[k].value for j in 1..2 for k in j..2]",
                "[count(d.value < c.value for d in deck[1..3]) for c in deck[1..2]]",
            ]),
            _ => format!("[{}]", self.over_cards(depth, Self::number_of)),
        }
    }

    pub(super) fn number(&mut self, depth: u32) -> String {
        let (inner, kind) = (depth.saturating_sub(1), if self.random.coin() { Kind::Number } else { Kind::Counter });
        match (self.random.below(if depth > 0 { 23 } else { 6 }), self.known(kind)) {
            _ if depth > 0 && self.one_in(30) => self.worded_number(),
            (0 | 1, Some(name)) => name,
            (0..=2, _) => {
                let number = self.pick(&["0", "1", "2", "3"]);
                self.sometimes(Type::Number, &number)
            }
            (3, _) => format!("size({})", self.pile()),
            (4..=6, _) => {
                let card = self.card(inner);
                self.without_choices(|this| this.number_of(&card))
            }
            (7..=9, _) => format!("count({})", self.over_cards(depth, |this, card| this.test_of(card, 1))),
            (10, _) => format!("sum({})", self.over_cards(depth, Self::number_of)),
            (11, _) => format!("{}({})", self.pick(&["sum", "size", "min", "max"]), self.numbers(inner)),
            (12, _) => format!("size({})", self.over_cards(depth, |_, card| card.into())),
            (13 | 14, _) => {
                let among = self.pick(&["deck", "deck + table + hand + row[1] + row[2]", "[deck, table, hand] + row"]);
                format!("position({}, {among})", self.card_or_face(inner))
            }
            (15, _) if self.afford(2.0) => format!("(choose {})", self.pick(&["0..1", "[1, 3]"])),
            (16, _) => format!("abs(-{} / {})", self.number(inner), self.pick(&["2", "-3", "one"])),
            (17, _) if self.may_choose => format!("(ask {})", self.number(inner)),
            (19, _) if self.one_in(5) => self.risky_number(),
            (20, _) if self.one_in(2) => format!("letters({})", self.word()),
            (20, _) => format!("({} % {})", self.number(inner), self.pick(&["2", "-3", "4"])),
            (18, _) => format!("[5, 6, 7][({}) % 3 + 1]", self.number(inner)),
            _ => format!("({} {} {})", self.number(inner), self.pick(&["+", "-", "*"]), self.number(inner)),
        }
    }

    pub(super) fn truth(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match (self.random.below(if depth > 0 { 20 } else { 5 }), self.known(Kind::Truth)) {
            _ if depth > 0 && self.one_in(30) => self.worded_truth(),
            (0, Some(name)) => name,
            (1, _) if let Some(name) = self.known(Kind::Sometimes(Type::Number)) => {
                format!("({name}_is != {} or {name} > 1)", Type::Number as u8)
            }
            (2, _) if let Some(name) = self.known(Kind::Sometimes(Type::Truth)) => {
                format!("({name}_is == {} and not {name})", Type::Truth as u8)
            }
            (16 | 17, _) if let Some(test) = self.known(Kind::Test) => {
                format!("{test}({}, {})", self.cards(inner), self.number(inner))
            }
            (0..=3, _) => {
                let card = self.without_choices(|this| this.card(inner));
                self.test_of(&card, depth.min(1))
            }
            (4, _) => format!("{}.up", self.card(inner)),
            (5 | 6, _) => format!("{} {} {}", self.card(inner), self.pick(&["==", "!="]), self.card(inner)),
            (7 | 8, _) => {
                format!("{} {} {}", self.card_or_face(inner), self.pick(&["in", "not in"]), self.cards(inner))
            }
            (9, _) => format!("{} in {}", self.card_or_face(inner), self.pick(&["row", "[table, hand]"])),
            (10, _) => format!(
                "{}({})",
                self.pick(&["any", "all"]),
                self.over_cards(depth, |this, card| this.test_of(card, 1))
            ),
            (11, _) if self.random.coin() => format!("{} == {}", self.cards(inner), self.cards(inner)),
            (11, _) => format!("sorted({}) == sorted({})", self.cards(inner), self.cards(inner)),
            (12, _) if self.random.coin() => format!("{} in {}", self.number(inner), self.numbers(inner)),
            (12, _) if self.one_in(3) => format!("{} in [[1, 2], [2, 1], [1]]", self.numbers(inner)),
            (12, _) => format!("{} != {}", self.numbers(inner), self.numbers(inner)),
            (13, _) => format!("({} {} not {})", self.truth(inner), self.pick(&["and", "or"]), self.truth(inner)),
            (14, _) => {
                let field = if self.is_numbered { "value % 2" } else { "colour" };
                format!("any(deck[k].{field} == deck[k + 1].{field} and deck[k].value > 1 for k in 1..size(deck) - 1)")
            }
            (15, _) if self.afford(2.0) => "(choose [true, false])".into(),
            _ => format!("{} {} {}", self.number(inner), self.pick(&["==", "<", ">=", "!="]), self.number(inner)),
        }
    }
}
