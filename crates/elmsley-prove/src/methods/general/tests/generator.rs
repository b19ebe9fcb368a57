//! Small random programs that compare cards with each other and with chosen values, and that discard into piles.

use elmsley_core::random::Random;

const DECKS: [(&str, usize); 9] = [
    ("[AS, AH, 2S, 2H]", 4),
    ("[AS, 2S, 3S, 4S]", 4),
    ("[AS, AH, 2S, 2H, 3S]", 5),
    ("[AS, AH, AC, 2D, 2S]", 5),
    ("[AS, 2H, 3C, 3D]", 4),
    ("[AS, AS, 2H, 2H, 3S]", 5),
    ("[AH, AD, 2C, 2S, 3H]", 5),
    ("[AS, 2S, 3H]", 3),
    ("numbered(4)", 4),
];

struct Generator {
    random: Random,
    size: usize,
    has_suits: bool,
    /// Expressions for cards, values, suits, faces and truths that may be used here.
    cards: Vec<String>,
    values: Vec<String>,
    suits: Vec<String>,
    faces: Vec<String>,
    truths: Vec<String>,
    /// Whether a test may name a value or a suit, which leaves less symmetry.
    names_faces: bool,
    /// How many more choices and shuffles the oracle can afford.
    forks_left: usize,
}

pub fn program(seed: u64) -> String {
    let mut random = Random::with_stream(seed, 11);
    let (deck, size) = DECKS[random.index(DECKS.len())];
    let mut generator = Generator {
        size,
        has_suits: deck.starts_with('['),
        cards: (1..=size).map(|place| format!("deck[{place}]")).collect(),
        values: Vec::new(),
        suits: Vec::new(),
        faces: Vec::new(),
        truths: vec!["found".into()],
        names_faces: random.index(2) == 0,
        forks_left: if size == 5 { 1 } else { 2 },
        random,
    };
    let body = if seed % 20 == 19 {
        generator.late_cards()
    } else if seed % 20 == 15 {
        generator.repeated_discards()
    } else if generator.one_in(6) {
        generator.discards()
    } else if size < 5 && generator.one_in(12) {
        generator.repeats()
    } else {
        generator.comparisons(deck)
    };
    format!("deck = {deck}\nlet found = false\nlet n = 0\n{body}")
}

impl Generator {
    fn one_in(&mut self, count: usize) -> bool {
        self.random.index(count) == 0
    }

    fn pick(&mut self, options: &[impl AsRef<str>]) -> String {
        options[self.random.index(options.len())].as_ref().into()
    }

    fn may_fork(&mut self) -> bool {
        self.forks_left.checked_sub(1).map(|left| self.forks_left = left).is_some()
    }

    fn comparisons(&mut self, deck: &str) -> String {
        let mut lines = vec![
            "let near(x, y) = if x.value > y.value then [true, false, false][x.value - y.value] else false".into(),
        ];
        let is_early = self.one_in(2);
        lines.extend(is_early.then(|| self.choice()));
        if self.size <= 4 && self.one_in(5) {
            self.forks_left = 0;
            self.cards.extend((1..=self.size).map(|place| format!("other[{place}]")));
            lines.push(format!(
                "pile other = {deck}\n{}",
                self.pick(&["shuffle other", "riffle other", "cut choose 0..1"])
            ));
        }
        lines.push(self.pick(&["shuffle", "shuffle", "shuffle", "shuffle", "shuffle deck[2..-1]", "riffle"]));
        lines.extend((0..1 + self.random.index(3)).map(|_| self.statement()));
        let ending = match self.random.index(6) {
            0 | 1 => format!(
                "claim {}",
                self.looped(|this| format!(
                    "{}({} for i in 1..{})",
                    this.pick(&["any", "all"]),
                    this.test(1),
                    this.size - 1
                ))
            ),
            2 => format!("claim found == ({})", self.test(1)),
            3..=5 if !lines.concat().contains("repeat any") => {
                format!("report [n, if found then 1 else 0, if {} then 1 else 0] as \"n\"", self.test(1))
            }
            _ => format!("claim n != 1 or ({})", self.test(2)),
        };
        format!("{}\n{ending}", lines.join("\n"))
    }

    fn choice(&mut self) -> String {
        if !self.may_fork() {
            return String::new();
        }
        let name = format!("named{}", self.random.index(1 << 20));
        let (options, names) = match self.random.index(if self.has_suits { 7 } else { 4 }) {
            0 if !self.values.is_empty() => (format!("[v for v in 1..3 if v != {}]", self.values[0]), &mut self.values),
            0..=3 => (self.pick(&["1..3", "1..3", "1..2", "[1, 1, 2]", "[0, 2, 3]"]), &mut self.values),
            4 => (self.pick(&["[hearts, spades]", "[clubs, hearts, spades]"]), &mut self.suits),
            _ => (self.pick(&["[AS, 2S]", "[AS, AH, 2S]", "[2H, 3S, AS]"]), &mut self.faces),
        };
        names.push(name.clone());
        format!("let {name} = choose {options}")
    }

    /// Writes something in which `i` runs over all places but the last.
    fn looped(&mut self, inside: impl FnOnce(&mut Self) -> String) -> String {
        let mut cards = ["deck[i]", "deck[i + 1]", "deck[i]", "deck[i + 1]", "deck[1]"].map(String::from).to_vec();
        cards.extend(self.cards.iter().any(|card| card.starts_with("other")).then(|| "other[i]".into()));
        let outer =
            (std::mem::replace(&mut self.cards, cards), self.values.clone(), self.suits.clone(), self.faces.clone());
        let text = inside(self);
        (self.cards, self.values, self.suits, self.faces) = outer;
        text
    }

    fn statement(&mut self) -> String {
        let last = self.size - 1;
        match self.random.index(16) {
            0 | 13 => {
                // A fork before the choice, and a use after it.
                let (before, choice) = (self.test(0), self.choice());
                format!("if {before} {{ cut 1 }}\n{choice}\nfound = {}", self.test(0))
            }
            1 | 2 => {
                let (name, test) = (format!("truth{}", self.random.index(1 << 20)), self.test(1));
                self.truths.push(name.clone());
                format!("let {name} = {test}")
            }
            3 => self.looped(|this| format!("for i in 1..{last} {{ if {} {{ found = true }} }}", this.test(1))),
            4 => self.looped(|this| {
                format!("for i in 1..{last} {{ if {} {{ n = n + 1 }} else {{ n = 0 }} }}", this.test(1))
            }),
            5 => self.looped(|this| format!("n = n + count({} for i in 1..{last})", this.test(1))),
            6 => self.looped(|this| {
                format!(
                    "for i in 1..{last} {{ if {} {{ cut 1 }}; if {} {{ n = n + 1; cut 0 }} }}",
                    this.test(0),
                    this.test(0)
                )
            }),
            7 => format!("if {} {{ cut {} }}", self.test(1), 1 + self.random.index(last)),
            8 if self.may_fork() => self.pick(&["cut choose 0..2", "shuffle deck[1..3]", "n = choose 0..1"]),
            9 if self.size < 5 && self.forks_left == 2 => {
                self.forks_left = 0;
                "for i in 1..2 { let guess = choose 1..2; if deck[i].value == guess { n = n + 1 } }".into()
            }
            10 if self.one_in(2) => format!("assume n > 0 or ({})", self.test(1)),
            11 if self.size < 5 && self.may_fork() => format!("repeat any {{ if {} {{ cut 1 }} }}", self.test(0)),
            14 => {
                // A comparison joins a plain question about the same card, and is put off past a fork.
                let (x, y) = (self.card(), self.card());
                let plain = format!("let card = {y}; let same = {x}.value == card.value; let one = card.value == 1");
                let (join, test) = (self.pick(&["or", "!="]), self.test(0));
                format!("if true {{ {plain}; cut 0; found = same {join} one }}\nif {test} {{ n = n + 1; cut 0 }}")
            }
            15 if self.size > 3 => {
                // A face is named early in a loop, and so after the forks of the pass before.
                let (named, compared) = ("deck[i].value == 1", "deck[i + 1].value == deck[i + 2].value");
                format!(
                    "for i in 1..2 {{ if {named} {{ n = n + 1; cut 0 }}; if {compared} {{ found = true; cut 0 }} }}"
                )
            }
            12 => {
                let (name, card) = (format!("card{}", self.random.index(1 << 20)), self.card());
                self.cards.extend([name.clone(), name.clone()]);
                format!("let {name} = {card}")
            }
            _ => format!("found = {}", self.test(2)),
        }
    }

    fn card(&mut self) -> String {
        self.cards[self.random.index(self.cards.len())].clone()
    }

    fn card_other_than(&mut self, other: &str) -> String {
        let card = self.card();
        if card == other { self.card() } else { card }
    }

    fn test(&mut self, depth: usize) -> String {
        if depth == 0 || self.one_in(3) {
            return self.comparison();
        }
        let (first, second) = (self.test(depth - 1), self.test(depth - 1));
        match self.random.index(6) {
            0 | 1 => format!("({first} and {second})"),
            2 | 3 => format!("({first} or {second})"),
            4 => format!("(({first}) != ({second}))"),
            _ => format!("(if {first} then {second} else not ({}))", self.comparison()),
        }
    }

    fn comparison(&mut self) -> String {
        let x = self.card();
        let (y, z) = (self.card_other_than(&x), self.card());
        let field =
            if self.has_suits { self.pick(&["value", "value", "value", "suit", "colour"]) } else { "value".into() };
        let has_chosen = !(self.values.is_empty() && self.suits.is_empty() && self.faces.is_empty());
        let kinds = if has_chosen && self.one_in(3) {
            4
        } else if self.names_faces {
            22
        } else {
            12
        };
        match self.random.index(kinds) {
            0 | 1 if !self.values.is_empty() => format!("{x}.value == {}", self.pick(&self.values.clone())),
            2 if self.values.len() > 1 => {
                format!("sorted([{x}.value, {y}.value]) == sorted([{}])", self.values[..2].join(", "))
            }
            2 | 3 if !self.suits.is_empty() => format!("{x}.suit == {}", self.suits[0]),
            2 | 3 if !self.faces.is_empty() => {
                let face = self.faces[0].clone();
                self.pick(&[
                    format!("{x} == {face}"),
                    format!("{face} in deck[1..2]"),
                    format!("{face}.value == {x}.value"),
                ])
            }
            4 => format!("{x} == {y}"),
            5 => format!("{x}.{field} in [c.{field} for c in deck[2..-1]]"),
            6 => format!("size(distinct([{x}.{field}, {y}.{field}, {z}.{field}])) == 2"),
            7 => self.pick(&self.truths.clone()),
            12 | 13 => format!("{x}.value == {}", 1 + self.random.index(3)),
            14 if self.has_suits => format!("{x}.suit == {}", self.pick(&["hearts", "spades"])),
            15 => format!("sorted([{x}.value, {y}.value]) == [1, {}]", 2 + self.random.index(2)),
            16 => self.pick(&[format!("{x}.value < {y}.value"), format!("({x}.value + {y}.value) % 2 == 0")]),
            17 => format!("(min({x}.value, {y}.value) == 1 and max({x}.value, {y}.value) == 2)"),
            18 => format!("near({x}, {y})"),
            19 if self.one_in(2) => {
                self.pick(&[format!("[true, false][{x}.value]"), format!("[true, true][{x}.value - {y}.value + 1]")])
            }
            20 if !self.values.is_empty() => format!("{} == 1", self.values[0]),
            _ => format!("{x}.{field} {} {y}.{field}", self.pick(&["==", "==", "!="])),
        }
    }

    /// Each pass of a `repeat any` mixes some cards and puts them out of reach.
    fn repeated_discards(&mut self) -> String {
        self.names_faces = false;
        self.cards = ["deck[1]", "deck[-1]"].map(String::from).into();
        let (mixing, test) = (self.pick(&["shuffle deck[1..2]", "shuffle"]), self.test(0));
        let named = "deck[1].value != deck[-1].value + 5";
        format!("repeat any {{ {mixing}; put deck[1..2] on table }}\nclaim deck[1].value < 3 or {named} or ({test})")
    }

    /// Cards are made after some forks, and compared with those that were there.
    fn late_cards(&mut self) -> String {
        self.names_faces = false;
        let late = self.pick(if self.has_suits { &["[AS, 2H]", "[2D, AC]", "[3D, 3H]"] } else { &["numbered(2)"; 3] });
        let (mixing, fork) = (self.pick(&["shuffle", "cut choose 0..2"]), self.test(0));
        self.cards = ["deck[1]", "deck[2]", "late[1]", "late[2]"].map(String::from).into();
        let test = self.test(1);
        format!("{mixing}\nif {fork} {{ cut 1 }}\nn = choose 1..2\npile late = {late}\nclaim n == 1 or ({test})")
    }

    /// Cards are compared before a `repeat any`, and named only after it.
    fn repeats(&mut self) -> String {
        self.names_faces = false;
        let (before, inside, card) = (self.test(0), self.test(0), self.card());
        let value = 1 + self.random.index(3);
        let body = self.pick(&["cut 0".into(), format!("if {inside} {{ cut 1 }}")]);
        format!(
            "shuffle\nif {before} {{ n = 1 }}\nrepeat any {{ {body} }}\nclaim n != {} or {card}.value != {value}",
            self.random.index(2)
        )
    }

    /// Deals, sweeps the table into other piles now and then, and reads only the tops of those.
    fn discards(&mut self) -> String {
        let mut lines =
            vec!["pile won, lost".into(), self.pick(&["cut choose 0..2", "cut choose 0..2", "shuffle deck[1..3]"])];
        for _ in 0..self.size - self.random.index(2) {
            let (from, to) =
                [("table", "won"), ("table", "won"), ("table", "lost"), ("won", "lost")][self.random.index(4)];
            let sweep = self.pick(&[
                format!("put {from} on {to}"),
                format!("put {from} under {to}"),
                format!("gather {from} to {to}"),
            ]);
            let test = self.test_of_a_pile();
            lines.push("deal".into());
            lines.push(self.pick(&[
                String::new(),
                String::new(),
                "if choose [true, false] { cut 0 }".into(),
                format!("if choose [true, false] {{ {sweep} }}"),
                format!("if {test} {{ {sweep} }}"),
            ]));
        }
        let (sweep, test) = (self.pick(&["put table on won", "put won on lost", ""]), self.test_of_a_pile());
        format!("{}\nn = choose 0..1\n{sweep}\nclaim n == 0 or ({test})", lines.join("\n"))
    }

    fn test_of_a_pile(&mut self) -> String {
        let (pile, depth) = (self.pick(&["table", "won", "won", "lost"]), 1 + self.random.index(3));
        match self.random.index(3) {
            0 => format!("size({pile}) {} {depth}", self.pick(&["==", "!=", "<", "<=", ">", ">="])),
            _ => format!("{depth} <= size({pile}) and {pile}[{depth}].value == {}", 1 + self.random.index(2)),
        }
    }
}
