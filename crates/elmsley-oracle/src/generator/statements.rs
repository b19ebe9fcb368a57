//! Random statements and moves.

use super::{Generator, Kind, Type};

impl Generator {
    pub(super) fn statement(&mut self, depth: u32) -> String {
        match self.random.below(if depth > 0 { 30 } else { 23 }) {
            _ if self.one_in(16) => self.worded_statement(),
            0..=5 => self.mixing(),
            6..=9 => self.declaration(),
            10..=12 => self.rearrangement(),
            13..=15 => self.transfer(),
            16 | 17 => format!("{} {}", self.pick(&["flip", "flip", "turn", "reverse"]), self.selection()),
            18 | 21 => self.assignment(),
            22 => self.change_of_type(),
            19 | 20 => match self.random.below(6) {
                0..=2 => format!("assume {} or {}", self.truth(1), self.truth(1)),
                3 => {
                    let label = if self.one_in(3) { self.without_choices(|this| this.card(0)) } else { "one".into() };
                    format!(
                        "claim {} {} {} as \"{{{label}}}\"",
                        self.truth(1),
                        self.pick(&["or", "or", "and"]),
                        self.truth(1)
                    )
                }
                _ => self.without_choices(|this| format!("say \"{{{}}}\"", this.number(1))),
            },
            _ => self.control(depth),
        }
    }

    pub(super) fn mixing(&mut self) -> String {
        let size = self.faces.len() as f64;
        let orders = |cards: f64| (1..=cards as u32).map(f64::from).product();
        let (text, outcomes) = match self.random.below(12) {
            0..=2 => ("shuffle".into(), orders(size)),
            3 => ("shuffle deck[2..-1]".into(), orders(size - 1.0)),
            4 => (format!("shuffle deck[{}]", self.pick(&["1..3", "-3..-1"])), 6.0),
            5 | 6 => (format!("shuffle deck[{}]", self.pick(&["1..2", "2..3", "-2..-1"])), 2.0),
            7 => (format!("shuffle {}", self.pick(&["table", "hand", "row[1]"])), 2.0),
            8 | 9 => ("riffle".into(), size.exp2()),
            10 => (format!("with deck {{ deal {}; riffle table }}", self.pick(&["1", "2"])), 2.0 * size),
            _ => ("with deck { riffle hand }".into(), size),
        };
        if self.is_large() && self.one_in(4) {
            return format!("shuffle {}", self.block());
        }
        if self.is_large() || self.afford(outcomes) { text } else { self.rearrangement() }
    }

    fn declaration(&mut self) -> String {
        let (value, kind) = match self.random.below(10) {
            0..=3 => (self.card(1), Kind::Card),
            4 | 5 => (self.cards(1), Kind::Cards),
            6 => (self.numbers(1), Kind::Numbers),
            7 => (self.truth(2), Kind::Truth),
            8 => (self.number(2), Kind::Number),
            _ => (self.number(1), Kind::Counter),
        };
        match self.known(kind) {
            // It hides the earlier one, which a definition may still see.
            Some(name) if kind != Kind::Number && self.one_in(6) => format!("let {name} = {value}"),
            _ => format!("let {} = {value}", self.fresh(kind)),
        }
    }

    fn of_some_type(&mut self) -> (Type, String) {
        match self.random.below(7) {
            0..=2 => (Type::Number, self.number(0)),
            3 => (Type::Card, self.card(0)),
            4 => (Type::Truth, self.truth(0)),
            5 => (Type::Text, format!("{}.rank", self.card(0))),
            _ => (Type::Cards, self.block()),
        }
    }

    pub(super) fn changing_variable(&mut self) -> String {
        let (first_type, value) = self.of_some_type();
        let name = self.fresh(Kind::Sometimes(first_type));
        format!("let {name} = {value}; let {name}_is = {}", first_type as u8)
    }

    pub(super) fn change_of_type(&mut self) -> String {
        let latest = self.names.iter().rfind(|(_, kind)| matches!(kind, Kind::Sometimes(_)));
        let Some((name, _)) = latest.cloned() else { return self.changing_variable() };
        let (new_type, value) = self.of_some_type();
        self.names.push((name.clone(), Kind::Sometimes(new_type)));
        format!("{name} = {value}; {name}_is = {}", new_type as u8)
    }

    fn assignment(&mut self) -> String {
        let kind = [Kind::Counter, Kind::Counter, Kind::Card, Kind::Numbers, Kind::Cards][self.random.index(5)];
        match (kind, self.known(kind)) {
            (Kind::Counter, Some(name)) if self.is_repeating => format!("{name} = ({name} + {}) % 2", self.number(1)),
            (Kind::Counter, Some(name)) => format!("{name} = {name} + {}", self.number(1)),
            (Kind::Card, Some(name)) => format!("{name} = {}", self.card(1)),
            (Kind::Numbers, Some(name)) => format!("{name}[-1] = ({}) % 3", self.number(1)),
            (Kind::Cards, Some(name)) => format!("{name}[1] = {}", self.card(1)),
            _ => self.declaration(),
        }
    }

    pub(super) fn selection(&mut self) -> String {
        match (self.random.below(6), self.known(Kind::Card)) {
            (0 | 1, Some(name)) => name,
            (2, _) => self.pile(),
            (3, _) => self.block(),
            _ => format!("deck[{}]", self.position(1)),
        }
    }

    pub(super) fn fixed_move(&mut self) -> String {
        self.pick(&[
            "cut 1",
            "cut -1",
            "duck",
            "duck 5",
            "faro out",
            "faro in",
            "faro out 1",
            "antifaro in",
            "antifaro out 2",
            "faro in from bottom",
            "faro in 1 at 2",
            "monge",
            "monge under",
            "milk",
            "pattern \"DU\"",
            "pattern \"UUD\"",
            "increment 7",
            "run 2",
            "count and drop 2",
            "elmsley count",
            "jordan count",
            "turn deck[1..2]",
        ])
    }

    fn rearrangement(&mut self) -> String {
        match self.random.below(8) {
            0 | 1 => format!("{} ({}) % 3", self.pick(&["cut", "duck", "count and drop"]), self.number(1)),
            2 if self.is_large() && self.afford(8.0) => "cut choose 1..size(deck)".into(),
            2 if self.afford(3.0) => "cut choose 0..2".into(),
            4 if self.one_in(3) => {
                let inner = self.fixed_move();
                format!("inverse {{ deal 2 from deck to row; flip row[1]; inverse {{ {inner} }}; gather row to deck }}")
            }
            4 if self.one_in(2) => {
                let (side, end) =
                    (self.pick(&["faro in", "faro out", "antifaro out"]), self.pick(&["", " from bottom"]));
                format!("{side} ({}) % 3{end} at {}", self.number(0), self.pick(&["1", "2", "one"]))
            }
            3 => {
                let count = self.known(Kind::Number).unwrap_or_default();
                format!("inverse {{ {}; duck abs({count}); {} }}", self.fixed_move(), self.fixed_move())
            }
            _ => self.fixed_move(),
        }
    }

    fn transfer(&mut self) -> String {
        let (facing, other) = (self.pick(&["", "", " face up", " face down"]), self.pick(&["table", "hand", "row[1]"]));
        let dealing = match self.random.below(4) {
            0 if self.is_large() => format!("deal {}", self.random.index(self.faces.len() - 2)),
            1 if self.faces.len() > 20 => format!("spell {}", self.word()),
            _ => self.pick(&["deal", "deal", "deal 2", "second deal", "bottom deal", "spell \"a\""]),
        };
        match self.random.below(if self.keeps_deck_whole { 5 } else { 10 }) {
            0 => format!("deal all{facing} from deck to row; gather {} to deck", self.pick(&["row", "row[2], row[1]"])),
            1 => format!("{dealing}{facing} from deck to {other}; {}; gather {other} to deck", self.statement(0)),
            2 => format!("put {} {} deck", self.selection(), self.pick(&["on", "under"])),
            3 => format!("put {} into deck at {}", self.selection(), self.position(1)),
            4 | 5 => format!("gather {other}, row"),
            6 => format!("put {} {} {other}", self.selection(), self.pick(&["on", "under"])),
            7 => format!("deal{facing} from deck to row[({}) % 2 + 1]", self.number(1)),
            _ => format!("{dealing}{facing} from deck to {other}"),
        }
    }
}
