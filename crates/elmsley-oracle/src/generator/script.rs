//! Whole programs: how the cards are made, what stands outside any block, and what is claimed at the end.

use elmsley_core::cards::stacks;
use elmsley_core::random::Random;

use super::{Generator, Kind};

pub(super) fn faces(random: &mut Random, size: usize) -> Vec<String> {
    let mut faces: Vec<String> = match size {
        ..=6 => ["AS", "AH", "2S", "2H", "KD", "KC", "3D", "AC", "JOKER"].map(Into::into).into(),
        _ => stacks::standard().iter().map(ToString::to_string).collect(),
    };
    if size <= 6 || random.coin() {
        random.shuffle(&mut faces);
    }
    faces.truncate(size);
    if random.below(4) == 0 {
        for _ in 0..=random.index(size / 2 + 1) {
            let (from, to) = (random.index(size), random.index(size));
            faces[to] = faces[from].clone();
        }
    }
    faces
}

impl Generator {
    pub(super) fn script(&mut self) -> String {
        match self.random.below(10) {
            0 => self.about_identity(),
            1 => self.about_new_cards(),
            2 => self.about_a_few_places(),
            _ => self.about_anything(),
        }
    }

    /// Names for cards between mixings, and one question about which is which. Among statements of every kind,
    /// something nearly always looks at the cards or fails first.
    fn about_identity(&mut self) -> String {
        self.is_numbered = false;
        let mut lines = vec![self.preamble(false)];
        for _ in 0..2 + self.random.below(2) {
            lines.push(match self.random.below(6) {
                0 => self.fixed_move(),
                1 => format!("let {} = deck[{}]", self.fresh(Kind::Card), self.position(0)),
                _ => self.snapshot(),
            });
            lines.push(if self.random.coin() { self.chain() } else { self.mixing() });
        }
        lines.push(format!("claim {}", self.comparison()));
        // A name that is never used again is forgotten.
        let lists = self.names.iter().filter(|(_, kind)| *kind == Kind::Cards);
        lines.extend(lists.map(|(name, _)| format!("claim size({name}) > 0")));
        lines.join("\n")
    }

    /// Cards that are made from choices and between them, and one question about which are alike.
    fn about_new_cards(&mut self) -> String {
        let mut lines = vec![self.preamble(true)];
        for _ in 0..=self.random.below(2) {
            if self.one_in(3) {
                lines.push(self.mixing());
            }
            lines.push(self.late_pile());
        }
        lines.push(format!("claim {}", self.comparison()));
        lines.join("\n")
    }

    /// Turns, choices and mixings, and then a look at a card or two, so that most of what happened can be forgotten.
    fn about_a_few_places(&mut self) -> String {
        let mut lines = vec![self.preamble(false)];
        for _ in 0..3 + self.random.below(4) {
            lines.push(match self.random.below(6) {
                0 | 1 => format!("flip deck[{}]", self.position(0)),
                2 if self.afford(3.0) => "cut choose 0..2".into(),
                2 | 3 => format!("if {} {{ {} }}", self.truth(0), self.fixed_move()),
                _ if self.one_in(3) => self.chain(),
                _ => self.mixing(),
            });
        }
        let last = self.position(0);
        lines.push(format!("claim {} or deck[{last}].up", self.truth(0)));
        lines.join("\n")
    }

    fn comparison(&mut self) -> String {
        let (other, place) = (self.known(Kind::Card), format!("deck[{}]", self.position(0)));
        match (self.random.below(4), other, self.known(Kind::Cards)) {
            (0, Some(card), _) => format!("{place} {} {card}", self.pick(&["!=", "!=", "=="])),
            (1, Some(card), _) | (_, Some(card), None) => {
                format!("{card} {} {}", self.is_in(), if self.random.coin() { "deck".into() } else { self.cards(0) })
            }
            (_, _, Some(cards)) => format!("{place} {} {cards}", self.is_in()),
            _ => self.truth(1),
        }
    }

    fn is_in(&mut self) -> String {
        self.pick(&["in", "not in", "not in"])
    }

    fn preamble(&mut self, leans_to_choices: bool) -> String {
        let title = self.pick(&["", "", "", "trick \"Random\"\n"]);
        let (one, deck) = (1 + self.random.below(2), self.deck(leans_to_choices));
        self.names.push(("one".into(), Kind::Number));
        let hand = if self.one_in(6) { format!(" = [{}]", self.pick(&["AS", "5D", "5D, 6C"])) } else { String::new() };
        format!("{title}param one = {one}\n{deck}\npile hand{hand}; piles row[2]")
    }

    fn about_anything(&mut self) -> String {
        let mut lines = vec![self.preamble(false)];
        if self.one_in(4) {
            lines.push(self.snapshot());
        }
        if self.random.coin() {
            lines.push(self.mixing());
        }
        for _ in 0..1 + self.random.below(if self.is_large() { 5 } else { 8 }) {
            lines.push(self.outermost_statement());
        }
        if self.one_in(8) {
            lines.push(format!("claim {} or {}", self.truth(1), self.truth(1)));
        } else if !self.may_repeat_freely {
            for label in 0..self.random.below(if self.is_large() { 2 } else { 3 }) {
                lines.push(format!("report {} as \"r{label}\"", self.anything(2)));
            }
        }
        for _ in 0..[1, 1, 1, 2, 2, 3][self.random.index(6)] {
            lines.push(format!("claim {}", self.promise()));
        }
        lines.join("\n")
    }

    fn deck(&mut self, leans_to_choices: bool) -> String {
        let (size, listed) = (self.faces.len(), self.faces.join(", "));
        if self.is_numbered && self.one_in(4) {
            return format!("deck = {}", self.listed_numbers());
        }
        if self.is_numbered {
            let is_chosen = self.one_in(4) && self.afford(2.0);
            return format!(
                "deck = numbered({})",
                if is_chosen { format!("choose [{size}, 3]") } else { size.to_string() }
            );
        }
        match self.random.below(if leans_to_choices { 4 } else { 16 }) {
            0 | 1 if self.afford(2.0) => {
                let other = faces(&mut self.random, size);
                self.chosen_faces = other.iter().filter(|face| !self.faces.contains(face)).cloned().collect();
                format!("deck = choose [[{listed}], [{}]]", other.join(", "))
            }
            2 | 3 if self.afford(2.0) => {
                let (mut cards, place) = (self.faces.clone(), self.random.index(size));
                self.chosen_faces = vec![self.pick(&["5D", "6C", "AS"]), cards[place].clone()];
                cards[place] = format!("choose [{}]", self.chosen_faces.join(", "));
                format!("deck = [{}]", cards.join(", "))
            }
            4 if self.afford(2.0) => {
                format!(
                    "let cut_at = choose 1..2; let all_faces = [{listed}]; deck = all_faces[cut_at + 1..-1] + all_faces[1..cut_at]"
                )
            }
            5 if self.one_in(2) => format!("deck = [f for f in [{listed}, 9H] if f != 9H]"),
            5 => {
                let stack = self.pick(&["mnemonica", "si_stebbins", "si_stebbins(2S, 12)", "reversed(standard)"]);
                format!("deck = {stack}[1..{size}]")
            }
            _ => format!("deck = [{listed}]"),
        }
    }

    fn outermost_statement(&mut self) -> String {
        match self.random.below(20) {
            0 | 1 => self.definition(),
            2 => self.late_pile(),
            3 => self.snapshot(),
            4 => self.chain(),
            _ => self.statement(2),
        }
    }

    fn snapshot(&mut self) -> String {
        let cards = if self.one_in(3) { self.block() } else { "deck".into() };
        format!("let {} = {cards}", self.fresh(Kind::Cards))
    }

    /// New cards after the play has begun, which may well be the first duplicates.
    fn late_pile(&mut self) -> String {
        let before = if self.random.coin() && self.afford(2.0) { "let spare = choose 1..2; " } else { "" };
        let card = |this: &mut Self| match this.random.below(4) {
            0 if this.afford(2.0) => format!("choose [{}, {}]", this.face(), this.face()),
            1 if !this.is_numbered => this.pick(&["5D", "6C", "AS"]),
            _ if !this.chosen_faces.is_empty() => this.chosen_faces[this.random.index(this.chosen_faces.len())].clone(),
            _ => this.face(),
        };
        let cards = (0..=self.random.below(3) / 2).map(|_| card(self)).collect::<Vec<_>>().join(", ");
        let pile = self.fresh(Kind::Pile);
        let after = match self.random.below(4) {
            0 => format!("put {pile} under deck"),
            1 if self.random.coin() => format!("claim {} != {pile}[1]", self.card(0)),
            1 => format!("claim {pile}[1] not in deck"),
            _ => format!("let {} = {pile}[1]", self.fresh(Kind::Card)),
        };
        format!("{before}pile {pile} = [{cards}]; {after}")
    }

    /// Mixing upon mixing, with no look between. However long it is, it can reach only so many orders.
    fn chain(&mut self) -> String {
        let size = self.faces.len();
        if !self.is_large() && !self.afford((1..=size).product::<usize>() as f64) {
            return self.mixing();
        }
        let link = match self.random.below(6) {
            0 => "riffle".into(),
            1 | 2 => format!("deal {}; riffle table", 1 + self.random.index(size / 2)),
            3 => format!("shuffle deck[1..{}]; cut 1", 2 + self.random.index(size - 2)),
            4 => "deal all to row; shuffle row[1]; gather row".into(),
            _ => "deal all to row; with row[1] { riffle row[2] }; flip row[1][1]; gather row".into(),
        };
        let links = if size == 3 && self.one_in(100) { 205 } else { 2 + self.random.below(4) };
        let after = match self.random.below(3) {
            0 => format!("; {}; shuffle", self.snapshot()),
            _ => String::new(),
        };
        format!("repeat {links} {{ {link} }}{after}")
    }

    /// A claim that is true of most runs leaves room for a false "holds".
    fn promise(&mut self) -> String {
        match (self.random.below(10), self.known(Kind::Cards)) {
            (0, Some(cards)) => format!("size({cards}) >= 1"),
            (1 | 2, Some(cards)) => format!("{} {} {cards}", self.card(0), self.is_in()),
            (0 | 1, None) => format!("{} in [deck, table, hand] + row", self.card(1)),
            (3, _) => {
                let truth = self.without_choices(|this| this.truth(1));
                format!("({truth}) == ({truth})")
            }
            _ => {
                let ways = 1 + self.random.below(if self.may_repeat_freely { 4 } else { 2 });
                (0..ways).map(|_| self.truth(2)).collect::<Vec<_>>().join(" or ")
            }
        }
    }
}
