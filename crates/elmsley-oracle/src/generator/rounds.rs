//! Random programs for `order`, `track` and `group`.

use elmsley_core::random::Random;

/// A program for a deck of `cards` that is given to it. Most are one fixed rearrangement, with claims and patter
/// that look at cards; a few look, choose, fail or leave cards out, and so have no order.
pub fn round(seed: u64, cards: usize) -> String {
    let mut random = Random::with_stream(seed, 2);
    let style = [Style::Algebra, Style::Faros, Style::WholeDeck, Style::Dealing][random.index(4)];
    let mut writer = Writer { random, cards, style, has_definitions: false, is_inverted: false };
    let mut lines = Vec::new();
    if writer.random.below(4) == 0 {
        lines.push(writer.aside());
    }
    if writer.random.coin() {
        lines.push(format!("param k = {}", writer.random.below(4)));
        lines.push("let worth(i) = deck[i].value; let half(p) = size(p) / 2; let turns = 0".into());
        writer.is_inverted = true;
        lines.push(format!("move again(n) {{ repeat n {{ {} }} }}", writer.a_move()));
        writer.is_inverted = false;
        lines.push(format!("move boast {{ {} }}", writer.aside()));
        writer.has_definitions = true;
    }
    for _ in 0..[1, 1, 2, 3, 5][writer.random.index(5)] {
        lines.push(writer.statement(2));
    }
    lines.join("\n")
}

/// Each has its own method in the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Algebra,
    Faros,
    WholeDeck,
    Dealing,
}

struct Writer {
    random: Random,
    cards: usize,
    style: Style,
    has_definitions: bool,
    /// What is being written may stand in an `inverse` block.
    is_inverted: bool,
}

impl Writer {
    fn pick(&mut self, options: &[&str]) -> String {
        options[self.random.index(options.len())].into()
    }

    /// From 0 to the number of cards, nearly always.
    fn count(&mut self) -> String {
        match self.random.below(12) {
            0 | 1 => {
                self.pick(&["size(deck) / 3", "size(it) - 1", "size(table)", "size(deck[2..-1])", "letters(6) / 2"])
            }
            2 => self.pick(&[
                "sum(1 for c in deck) / 2",
                "count(true for c in it) / 3",
                "size([c for c in deck]) - 1",
                "size(c for p in [deck, table] for c in p) / 2",
                "size(reversed(deck) + table) / 2",
                "sum(size(p) for p in [table, deck]) / 4",
                "count(i % 3 == 0 for i in 1..size(deck))",
                "(if any(true for c in deck) then 1 else 0)",
            ]),
            3 | 4 if self.has_definitions => self.pick(&["k", "half(deck)", "half(it) / 2", "turns % 2"]),
            _ => self.random.index(self.cards + 1).to_string(),
        }
    }

    fn position(&mut self) -> String {
        format!("{}{}", self.pick(&["", "", "-"]), 1 + self.random.index(self.cards))
    }

    fn block(&mut self) -> String {
        match self.random.below(3) {
            0 => format!("deck[{}]", self.position()),
            _ => format!("deck[{}..{}]", self.position(), self.position()),
        }
    }

    /// It moves no card, and is passed over.
    fn aside(&mut self) -> String {
        match self.random.below(4) {
            0 if self.has_definitions => self.pick(&["claim worth(1) > 0", "say \"{worth(-1)}\"", "boast"]),
            _ => self.pick(&[
                "claim true",
                "claim false",
                "claim deck[1].value > 1 and not deck[-1].up",
                "claim all(c.value > 0 for c in deck) as \"{deck[1]} is on top\"",
                "claim (choose deck) in deck or deck[1].up",
                "claim deck[1000].up",
                "say \"Watch.\"",
                "say \"{deck[1].value} and {count(c.up for c in deck)}\"",
                "say \"{deck}\"",
            ]),
        }
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.random.below(if depth > 0 { 24 } else { 14 }) {
            0..=9 => self.a_move(),
            10 | 11 if !self.is_inverted => self.aside(),
            12 if self.has_definitions => format!("again({})", self.random.below(4)),
            13 if !self.is_inverted && self.random.below(4) == 0 => self.spoiler(),
            13 if !self.is_inverted && self.has_definitions => "turns = turns + 1".into(),
            14 | 15 => format!("repeat {} {}", self.pick(&["2", "3", "7", "size(deck) % 5"]), self.body(depth)),
            16 => format!(
                "for {} {}",
                self.pick(&["i in 1..2", "c in deck[1..1]", "p in [deck, table]"]),
                self.body(depth)
            ),
            17 if self.cards < 20 => format!("for c in deck {}", self.body(1)),
            18 => format!("if {} > 1 {} else {}", self.count(), self.body(depth), self.body(depth)),
            19 => format!("if true {{ let i = 0; while i < 2 {{ i = i + 1; {} }} }}", self.statement(depth - 1)),
            20 | 21 => {
                let was_inverted = std::mem::replace(&mut self.is_inverted, true);
                let body = self.body(depth);
                self.is_inverted = was_inverted;
                format!("inverse {body}")
            }
            22 => format!("with deck {}", self.body(depth)),
            _ => self.a_move(),
        }
    }

    fn body(&mut self, depth: u32) -> String {
        let statements: Vec<String> = (0..=self.random.below(2)).map(|_| self.statement(depth - 1)).collect();
        format!("{{ {} }}", statements.join("; "))
    }

    /// Most of these leave the program without an order.
    fn spoiler(&mut self) -> String {
        self.pick(&[
            "cut deck[1].value % 2",
            "if deck[1].up { reverse }",
            "cut position(deck[1], deck)",
            "cut count(c.value > 1 for c in deck)",
            "cut choose 0..1",
            "shuffle",
            "riffle",
            "repeat any { duck }",
            "deal",
            "assume size(deck) % 2 == 0",
            "while size(deck) > 3 { reverse }",
            "cut 1 / (size(deck) % 2)",
            "if size(deck) > 100_000 { shuffle }",
        ])
    }

    fn a_move(&mut self) -> String {
        let kinds = match self.style {
            Style::Faros => 0..3,
            Style::Algebra => 1..7,
            Style::WholeDeck => 0..16,
            Style::Dealing => 0..28,
        };
        match kinds.start + self.random.below(kinds.end - kinds.start) {
            0 => self.pick(&["faro out", "antifaro out", "faro in", "antifaro in"]),
            1 => format!("{} {}", self.pick(&["faro out", "antifaro in"]), self.pick(&["", "", "from bottom"])),
            2 => self.pick(&["reverse", "turn", "flip", "turn deck", "reverse deck[1..-1]"]),
            3 | 4 => format!("cut {}({})", self.pick(&["", "-"]), self.count()),
            5 => format!("duck {}", self.pick(&["", "2", "1000", "size(deck) + 1"])),
            6 => format!("increment {}", self.pick(&["-1", "7", "11", "13", "size(deck) + 1", "2"])),
            7 => self.pick(&["monge", "monge under", "milk", "elmsley count", "jordan count"]),
            8 => format!("pattern \"{}\"", self.pick(&["DU", "DU", "DU", "UD", "UUD", "DDU", "duUDu", "D"])),
            9 => format!("{} {}", self.pick(&["run", "count and drop"]), self.count()),
            11 if self.random.below(3) == 0 => {
                format!("swap {}", self.pick(&["deck[1], deck[-1]", "deck[-1], deck[1..2]", "deck[1..2], deck[3..-1]"]))
            }
            10 | 11 => format!("{} {}", self.pick(&["flip", "turn", "reverse"]), self.block()),
            12 => format!("put {} {} deck", self.block(), self.pick(&["on", "under"])),
            13 => format!("put {} into deck at {}", self.block(), self.pick(&["1", "2", "-1", "-3", "size(deck) / 2"])),
            14 | 15 => {
                let (side, end) = (
                    self.pick(&["faro in", "faro out", "antifaro in", "antifaro out"]),
                    self.pick(&["", " from bottom"]),
                );
                format!("{side} {}{end}{}", self.count(), self.pick(&["", "", " at 2", " at 1 + size(deck) / 4"]))
            }
            _ => self.dealing(),
        }
    }

    fn dealing(&mut self) -> String {
        let facing = if self.is_inverted { String::new() } else { self.pick(&["", "", "", " face up", " face down"]) };
        let (deal, count) = (self.pick(&["deal", "deal", "second deal", "bottom deal"]), self.count());
        match self.random.below(7) {
            0 | 1 => format!(
                "{deal} {count}{facing}; {}",
                self.pick(&["gather table", "put table under deck", "turn table; gather table"])
            ),
            2 | 3 => {
                let (piles, order) =
                    (1 + self.random.below(4), self.pick(&["row", "reversed(row)", "row[2..-1], row[1]"]));
                format!("if true {{ piles row[{piles}]; {deal} all{facing} to row; gather {order} }}")
            }
            4 => format!(
                "deal {count}; with table {{ {} }}; gather table",
                self.pick(&["monge", "faro in", "flip", "duck"])
            ),
            5 if !self.is_inverted => {
                format!("for c in {} {{ put c under deck }}", self.pick(&["deck[1..1]", "reversed(deck)"]))
            }
            _ => format!("while size(deck) > 0 {{ deal{facing}; duck {} }}; gather table", self.random.below(3)),
        }
    }
}
