//! The words that magicians reach for: faces as cards, swaps, free cuts, weights, letters, poker and the like.

use super::{Generator, Kind};

impl Generator {
    pub(super) fn worded_statement(&mut self) -> String {
        match self.random.below(12) {
            0..=2 => format!("swap {}, {}", self.selection(), self.selection()),
            3 => format!("swap deck[{}], deck[{}]", self.position(1), self.position(0)),
            4 => format!("put {} {} deck", self.computed_face(), self.pick(&["on", "under"])),
            5 => format!("flip {}", self.computed_face()),
            6 => format!("swap {}, deck[{}]", self.computed_face(), self.position(0)),
            7 if self.afford(self.faces.len() as f64) => "cut".into(),
            8 => format!("for letter in {} {{ if letter != \"e\" {{ duck }} }}", self.text()),
            9 => format!("if {} {{ duck }}\nelse {{ flip deck[1] }}", self.truth(0)),
            10 => format!("glimpse {}", if self.random.coin() { self.card(1) } else { self.cards(1) }),
            _ => self.without_choices(|this| format!("watch {} as \"w\"", this.anything(1))),
        }
    }

    pub(super) fn worded_number(&mut self) -> String {
        match self.random.below(5) {
            0 if self.afford(3.0) => format!("(choose {})", self.pick(&["1..2 by [2, 4]", "[0, 1, 3] by [1, 0, one]"])),
            1 if self.afford(5.0) => {
                format!("(choose deck[1..2] by [c.value % {} for c in deck[1..2]]).value", self.pick(&["2", "3"]))
            }
            2 => format!("count(letter == \"e\" for letter in {})", self.text()),
            3 if !self.is_numbered => format!("{}.mate.value", self.card(0)),
            _ => format!("({} % 3)", self.pick(&["ace", "jack", "queen", "king"])),
        }
    }

    pub(super) fn worded_truth(&mut self) -> String {
        match self.random.below(4) {
            _ if self.is_numbered => format!("{}.value == ace", self.card(0)),
            0 => format!("poker({}) == {}", self.few_cards(), self.pick(&["\"pair\"", "\"high card\""])),
            1 => format!("beats({}, {})", self.few_cards(), self.few_cards()),
            2 => format!("{}.mate in {}", self.card(0), self.cards(0)),
            _ => format!("{}.mate == {}", self.card(0), self.card_or_face(0)),
        }
    }

    /// With zeros and repeats.
    pub(super) fn listed_numbers(&mut self) -> String {
        let size = self.faces.len();
        let numbers: Vec<String> = (0..size).map(|_| self.random.index(size + 1).to_string()).collect();
        format!("[{}]", numbers.join(", "))
    }

    /// The oracle tries every five of them.
    fn few_cards(&mut self) -> String {
        if self.is_large() { self.pick(&["deck[1..5]", "deck[-6..-1]", "deck[2..3]"]) } else { self.cards(0) }
    }

    fn computed_face(&mut self) -> String {
        match (self.random.below(5), self.known(Kind::Card)) {
            (0, Some(card)) if !self.is_numbered => format!("{card}.mate"),
            (0 | 1, _) => format!("sorted({})[1]", self.block()),
            (2, _) => format!("[{}, {}][({}) % 2 + 1]", self.face(), self.card_or_face(0), self.number(0)),
            _ => self.face(),
        }
    }

    fn text(&mut self) -> String {
        if self.random.coin() { format!("{}.rank", self.card(0)) } else { self.pick(&["\"a 3!\"", "red", "\"\""]) }
    }
}
