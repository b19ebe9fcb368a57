//! Random programs with holes. Each comes with the text of every filling, made without the product's help.

use elmsley_core::random::Random;

const MOST_FILLINGS: usize = 64;

#[derive(Clone)]
pub struct Part {
    pub text: String,
    /// Each with its number of optional steps.
    pub fillings: Vec<(String, usize)>,
}

fn plain(text: &str) -> Part {
    Part { text: text.into(), fillings: vec![(text.into(), 0)] }
}

fn joined(parts: impl IntoIterator<Item = Part>) -> Part {
    parts.into_iter().fold(plain(""), |first, second| {
        let both = |(start, steps): &(String, usize)| {
            Vec::from_iter(second.fillings.iter().map(|(end, more)| (format!("{start}{end}"), steps + more)))
        };
        let fillings = first.fillings.iter().take(MOST_FILLINGS + 1).flat_map(both).take(MOST_FILLINGS + 1).collect();
        Part { text: first.text + &second.text, fillings }
    })
}

fn value(options: &[&str]) -> Part {
    let fillings = options.iter().map(|&option| (option.into(), 0)).collect();
    Part { text: format!("?? [{}]", options.join(", ")), fillings }
}

fn steps(least: usize, most: usize, alternatives: &[Part]) -> Part {
    let count = if (least, most) == (1, 1) { String::new() } else { format!("{least}..{most} ") };
    let texts = Vec::from_iter(alternatives.iter().map(|alternative| &alternative.text[..]));
    let any = alternatives.iter().flat_map(|alternative| &alternative.fillings);
    let one = Part { text: String::new(), fillings: any.map(|(text, steps)| (format!("{text}; "), *steps)).collect() };
    let of_length = |length: usize| {
        let all = joined(vec![one.clone(); length]).fillings;
        all.into_iter().map(move |(text, steps)| (text, steps + length - least))
    };
    Part {
        text: format!("?? {count}{{ {} }}", texts.join(" | ")),
        fillings: (least..=most).flat_map(of_length).collect(),
    }
}

fn orders(cards: &[&str]) -> Part {
    fn all(cards: &[&str]) -> Vec<String> {
        let starting = |first: usize| {
            let rest = all(&[&cards[..first], &cards[first + 1..]].concat());
            rest.into_iter().map(move |rest| format!("{},{rest}", cards[first]))
        };
        if cards.len() == 1 { vec![cards[0].into()] } else { (0..cards.len()).flat_map(starting).collect() }
    }
    let mut fillings = Vec::from_iter(all(cards).into_iter().map(|order| (format!("[{order}]"), 0)));
    fillings.sort_unstable();
    fillings.dedup();
    Part { text: format!("?? orders([{}])", cards.join(", ")), fillings }
}

/// A program that is written for its holes, or else one of the oracle's with holes made in it.
pub fn program(seed: u64) -> Part {
    let mut writer = Writer(Random::with_stream(seed, 7));
    let is_borrowed = writer.one_in(3);
    let mut next = || if is_borrowed { writer.borrowed() } else { writer.own() };
    std::iter::repeat_with(&mut next).find(|part| (2..=MOST_FILLINGS).contains(&part.fillings.len())).unwrap()
}

struct Writer(Random);

#[rustfmt::skip]
const MOVES: &[&str] = &[
    "duck", "cut @", "turn deck[1..@]", "turn deck[#]", "reverse", "flip deck[1]", "faro out", "count and drop @",
    "put deck[#] under deck", "duck deck[1].value", "if deck[@].colour == red { cut 1 }", "if deck[1].up { duck @ }",
    "own", "cut position(card, deck) - @", "put card on deck", "", "k = (k + @) % 3", "cut k",
    "cut (if deck[1].value > @ then 1 else 2)", "cut ([1, 2, 0][deck[1].value % 3 + 1])", "assume deck[@] != card",
];

#[rustfmt::skip]
const CHANCES: &[&str] = &[
    "cut choose 0..@", "shuffle", "shuffle deck[1..@]", "riffle", "deal @; riffle table", "k = choose 0..1",
    "if choose [true, false] { turn deck[1..2] }", "while choose [true, false] { duck @ }",
    "while deck[1] != card { cut @ }", "while deck[@] != card { cut choose [0, 2] }",
];

#[rustfmt::skip]
const CLAIMS: &[&str] = &[
    "deck[#] == card", "deck[#] != card", "card in deck[1..@]", "count(c.up for c in deck) % 2 == 0",
    "count(c.up == card.up for c in deck) != @", "deck[1].colour != deck[@].colour", "deck[1].value >= @",
    "all(deck[i].value != deck[i + 1].value for i in 1..@)", "not any(c.up and c != card for c in deck[1..@])",
    "AS in deck[1..@] or deck[1].suit == hearts", "count(c.value > 2 for c in deck[1..2] if c != card) == 0",
    "deck[1..2] != start[1..2]", "[c.colour for c in deck[1..2]] != [c.colour for c in start[1..2]]",
    "sum(c.value for c in deck[1..2]) % @ == 0", "6 / (deck[1].value - @) != 2", "position(card, deck) != k + 1",
    "sorted(deck[1..2])[1] != card", "deck[1].value - card.value != @",
];

#[rustfmt::skip]
const DETERMINED: &[&str] = &[
    "[c.colour for c in deck[1..@]], deck[1]", "deck[1].value, deck[@].colour", "position(card, deck), card",
    "deck[1], deck[@]", "[deck[1].suit, k], deck[@].value", "deck[@].colour, position(card, deck) > 2",
];

impl Writer {
    fn one_in(&mut self, chances: u64) -> bool {
        self.0.below(chances) == 0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.index(options.len())]
    }

    /// `@` is a small number and `#` is a position. Either may be a hole.
    fn one_of(&mut self, patterns: &[&str]) -> Part {
        let mut parts = Vec::new();
        for piece in self.pick(patterns).split_inclusive(['@', '#']) {
            let Some(words) = piece.strip_suffix(['@', '#']) else {
                parts.push(plain(piece));
                continue;
            };
            let is_position = piece.ends_with('#');
            let numbers: &[&str] = match self.0.below(6) {
                0 | 1 if is_position => &["-1", "-2"],
                2 if is_position => &["-1", "1", "2"],
                0..=2 => &["1", "2"],
                _ => &["2", "1", "3"],
            };
            parts.push(plain(words));
            parts.push(match self.one_in(3) {
                true if is_position => value(numbers),
                true => joined([plain("("), value(numbers), plain(")")]),
                false => plain(self.pick(numbers)),
            });
        }
        joined(parts)
    }

    fn statement(&mut self, depth: u32) -> Part {
        match if depth > 1 { 0 } else { self.0.below(12) } {
            0 | 1 => self.one_of(MOVES),
            2..=4 => self.one_of(CHANCES),
            5..=8 => {
                let (least, most) = self.pick(&[(1, 1), (1, 1), (2, 2), (3, 3), (0, 2), (1, 2), (0, 1)]);
                let inner = if self.one_in(4) { depth + 1 } else { 2 };
                let alternatives = Vec::from_iter((0..2 + self.0.below(2)).map(|_| self.statement(inner)));
                steps(least, most, &alternatives)
            }
            9 => joined([
                plain("inverse { "),
                steps(1, 1, &[plain("duck"), self.one_of(&["cut @", "faro in"])]),
                plain(" }"),
            ]),
            _ => {
                let head = self.pick(&["repeat 2", "repeat any", "repeat any", "if deck[1] == card", "if k > 0"]);
                joined([plain(&format!("{head} {{ ")), self.statement(depth + 1), plain(" }")])
            }
        }
    }

    fn own(&mut self) -> Part {
        let decks: [&[&str]; 4] =
            [&["AS", "2H", "3C", "4D"], &["AS", "AH", "2S", "2H"], &["AS", "2H", "2H", "3C"], &["AH", "2C", "3H"]];
        let cards = self.pick(&decks);
        let deck = match self.0.below(6) {
            0 | 1 => orders(cards),
            2 => joined([orders(&cards[1..]), plain("; pile p = "), orders(&["AS", "2H"]), plain("; put p on deck")]),
            _ => plain(&format!("[{}]", cards.join(", "))),
        };
        let opening = [
            "let card = deck[-1]; let k = @",
            "let card = choose deck; let k = 0",
            "let j = @; let card = deck[1]; cut choose 0..1; let k = j",
        ];
        let mut lines = vec![joined([plain("deck = "), deck]), self.one_of(&opening), plain("let start = deck")];
        let (own, body) =
            (self.one_of(&["move own { cut @ }"]), Vec::from_iter((0..=self.0.below(3)).map(|_| self.statement(0))));
        lines.extend(body.iter().any(|line| line.text.contains("own")).then_some(own).into_iter().chain(body));
        lines.push(match self.one_in(5) {
            true => joined([plain("claim determines("), self.one_of(DETERMINED), plain(")")]),
            false => joined([plain("claim "), self.one_of(CLAIMS)]),
        });
        joined(lines.into_iter().flat_map(|line| [line, plain("\n")]))
    }

    fn borrowed(&mut self) -> Part {
        let text = elmsley_oracle::generator::small(self.0.below(1 << 40));
        let mut parts = Vec::new();
        for line in text.lines() {
            let cards = line.strip_prefix("deck = [").and_then(|rest| rest.strip_suffix(']'));
            let cards = Vec::from_iter(cards.into_iter().flat_map(|cards| cards.split(", ")));
            if (2..=4).contains(&cards.len()) && cards.iter().all(|card| card.len() <= 3) && self.one_in(3) {
                parts.extend([plain("deck = "), orders(&cards), plain("\n")]);
                continue;
            }
            for word in line.split_inclusive(' ') {
                let is_number =
                    ["1 ", "2 ", "3 "].contains(&word) && !line.contains(['"', '-']) && !line.starts_with("param");
                let hole = joined([plain("("), value(&["1", "2", "3"]), plain(") ")]);
                parts.push(if is_number && self.one_in(4) { hole } else { plain(word) });
            }
            parts.push(plain("\n"));
            if line.starts_with(['c', 'd', 'r', 's']) && !line.starts_with("deck") && self.one_in(6) {
                parts.extend([steps(0, 1 + self.0.index(2), &[plain("duck"), plain("turn")]), plain("\n")]);
            }
        }
        joined(parts)
    }
}
