//! Random programs about hands, totals and a question for each place, on decks small enough for the oracle.
//!
//! Many are near misses: they single one card out, read a total too early, or mix two moduli.

use elmsley_core::random::Random;

pub fn program(seed: u64) -> String {
    let mut writer = Writer { random: Random::with_stream(seed, 7), names: Vec::new(), next_name: 0, size: 0 };
    if seed % 20 == 19 {
        return writer.about_poker();
    }
    let mut lines = vec![writer.opening()];
    for _ in 0..writer.random.index(3) {
        lines.push(writer.statement());
    }
    for _ in 0..1 + writer.random.index(2) {
        lines.push(writer.ending());
    }
    lines.join("\n")
}

struct Writer {
    random: Random,
    /// Each with the letter of its type, as in a template.
    names: Vec<(char, String)>,
    next_name: usize,
    size: usize,
}

const DECKS: &[&str] = &[
    "AH, AS, 2H, 2S",
    "AH, AS, 2H, 2S, 3H",
    "AH, AS, 2H, 2S, 3H, 3S",
    "AH, AS, AC, 2H, 2C",
    "AH, 2H, 3H, 4S, KS",
    "AH, AH, 2S, 2S, 3D",
    "JOKER, AH, 2S, 2H",
    "2C, 3D, 3D, KH",
    "AC, 2C, 3D, 4D",
];

// In a template, `$N` is a number, `$T` a truth, `$C` a card, `$H` some cards, `$L` some numbers and `$D` a digit.
// `$c` and `$n` are a new card and a new number, and `$v` is a name of no use to other templates.
// `$Q` is a question about `$c`, `$W` what it is worth, and `$R` adds it to the running total `$n`.

const CARDS: &[&str] = &["a[1]", "a[-1]", "deck[1]", "b[1]", "sorted(a)[1]", "$H[$D]", "(if $T then $C else $C)"];
#[rustfmt::skip]
const HANDS: &[&str] = &[
    "a", "a", "a", "a", "a", "a", "b", "deck", "(a + b)", "(a + deck)", "sorted(a)", "a[2..-1]", "distinct($H)",
    "[$c for $c in a if $Q]", "reversed($H)",
];
#[rustfmt::skip]
const QUESTIONS: &[&str] = &[
    "$c.value == $D", "$c.value > $D", "$c.suit == hearts", "$c.colour == black", "$c.suit == $C.suit",
    "$c.value == $C.value", "$c != $C", "($c.value == 1 and $c.suit == spades)", "$c.value in $L", "$c in $H",
];
const WORTHS: &[&str] =
    &["$c.value", "$c.value", "min($c.value, 2)", "(if $Q then $D else 0)", "($c.value * $D - 3)", "letters($c.suit)"];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "[$W for $c in $H]", "sorted($W for $c in $H)", "distinct($W for $c in $H)", "sorted($W for $c in a if $Q)",
    "sorted(count($c.value == $n for $c in a) for $n in distinct($v.value for $v in a))",
    "[count($c.value == $n for $c in $H) for $n in 1..3]", "[$N, $N]", "($L + $L)", "($N % 3..2)", "$L[1..2]",
    "[$n for $n in $L if $n > $D]", "[[1, 2], [3, 1], [$N, 2]][$N]", "sorted([$W, 1] for $c in a)[-1]",
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "sum($W for $c in $H)", "count($Q for $c in $H)", "sum($W for $c in $H if $Q)", "size($L)", "sum($L)", "max($L)",
    "min($L)", "$L[$D]", "$L[-1]", "$L[$N]", "size(distinct($c.suit for $c in $H))", "$C.value", "($N + $N)", "($N - $N)",
    "($N * $N)", "($N % ($D + 1))", "($N / $D)", "(7 / $N)", "(-7 % ($N + 1))", "abs($N - 3)", "max($N, $N)",
    "(if $T then $N else $N)", "position($D, $L)", "position($C, $H)",
    "count($c.value == $v.value and $c != $v for $c in a for $v in a)",
    "count(a[$n].value + a[$v].value == $D + 1 for $n in 1..size(a) for $v in $n + 1..size(a))",
    "count((a + deck)[$n].value == $n % 3 + 1 for $n in 1..size(a + deck))",
    "count((a + b + deck)[$n].value - $n in 0..1 for $n in 1..$S)",
];
#[rustfmt::skip]
const TRUTHS: &[&str] = &[
    "$N == $N", "$N < $N", "$N >= $D", "$N in $D..3", "any($Q for $c in $H)", "all($Q for $c in $H)", "($T and $T)",
    "($T or $T)", "not ($T)", "$L == $L", "$L == [1, 2]", "$N in $L", "all($c.suit == a[1].suit for $c in a)",
    "($C.suit == $C.suit and $C.value == $C.value)", "$C in [a, b]", "(if $T then $T else $T)", "$C.up",
];
#[rustfmt::skip]
const TOTALS: &[&str] = &[
    "$n = $n + $W", "$n = ($n + $W) % 3", "$n = ($n + $W) % 4 % 3", "$n = ($n - $W) % 4", "if $Q { $n = $n + $W }",
    "if $Q { $n = ($n + $W) % 4 }", "$n = $n + $c.value; if $n > 3 { $n = $n - 3 }", "$n = 2 * $n + $W",
    "$n = $n + $c.value; while $n >= 3 { $n = $n - 3 }", "$n = $n - $c.value; if $n < 0 { $n = $n + 4 }",
    "$n = $n + $W; while $n > $D { $n = $n - $D }", "$n = $n - $W; while $n <= $D { $n = $n + $D }",
    "$n = $n + $W; while $n < 2 { $n = $n + 3 }", "$n = $n + $W; if $n >= $D { $n = $n - 2 }",
    "if $W > $n { $n = $W }", "if $c.value > $n { $n = $c.value }", "if $c.value < $n { $n = $c.value }",
    "if $Q { $n = $n + 1 } else if $Q { $n = $n - 1 } else { claim $n < 3 }", "if $n < 2 { $n = $n + $W }",
];
const STATEMENTS: &[&str] = &[
    "let $n = $D; for $c in $H { $R }",
    "let $n = 0; for $c in $H { $R }",
    "let $n = 0; repeat size(deck) { deal; let $c = table[1]; $R }; put table on deck",
    "let $t = false; for $c in $H { if $Q { $t = true } }",
    "let $t = true; for $c in $H { if $Q { $t = false } else if $Q { assume $Q } }",
    "let $l = [0, 0, 0, 0]; for $c in $H { $l[$W] = $l[$W] + 1 }",
    "let $l = [0, 0, 0, 0]; for $c in $H { $l[$c.value] = $l[$c.value] + 1 }",
    "let $l = [1]; for $c in $H { if $Q { $l = $l + [$W] } }",
    "let $n = 0; for $v in $L { $n = $n + $v * $v }",
    "let $n = 1; while $n <= size(a) and a[$n].value != $n { $n = $n + 1 }",
    "let $t = false; while not $t and size(deck) > 0 { deal; if table[1].value == size(table) { $t = true } }",
    "let $t = false; for $c in $H { if not $t and $Q { $t = true } }",
    "let $t = false; for $c in $H { if not $t { if $Q { $t = true } } }",
    "let $t = $T; for $c in $H { if $Q { $t = $t and $Q } else if $Q { $t = $t or $Q } }",
    "let $t = true; for $c in $H { if $Q { $t = $t and $Q } }; report $t as \"$v\"",
    "let $t = $T; $t = if $t then ($T and not ($t and $T)) else ($t or $T)",
    "let $n = 0; for $v in 1..size(a) { if $n == 0 and a[$v].value != $v { $n = $v } }; claim $n != $D - 1",
    "riffle a",
    "with a { riffle b }; deal from a to b",
    "let $l = $L",
    "let $n = $N",
    "let $c = $C; shuffle a",
    "let $c = choose a",
    "put a[choose 1..size(a)] on b",
    "let $n = a[1].value; put a[choose 1..2] under a",
    "let $n = $N; gather a, b; shuffle; deal 2 to a; deal to b",
    "if $T { put a[1] under b }",
    "flip a[1]; shuffle a",
    "assume $T",
    "claim $T",
];
const ENDINGS: &[&str] = &[
    "report $N as \"$v\"",
    "report $N as \"$v\"",
    "report [$N, $N] as \"$v\"",
    "report [$T, $N] as \"$v\"",
    "report $L as \"$v\"",
    "report \"{$N} {$C.suit}\" as \"$v\"",
    "report [size(distinct($c.value for $c in a)), size(distinct($c.suit for $c in a))] as \"$v\"",
    "report [$N, max($c.value for $c in a) > 1, count($c.suit == hearts for $c in a)] as \"$v\"",
    "let $n = sum($W for $c in a + b); report [$n % 2, $n > 4] as \"$v\"",
    "let $n = $D; for $c in $H { $R }; report $n as \"$v\"",
    "let $n = 0; for $c in a { $R }; report $n as \"$v\"",
    "let $n = 0; repeat size(deck) { deal; let $c = table[1]; $R }; put table on deck; report $n as \"$v\"",
    "report count($c.value == $D and $c.suit == b[1].suit for $c in a) as \"$v\"",
    "report sum($c.value for $c in a if $c.colour == b[1].colour) as \"$v\"",
    "claim $T",
    "if $T { claim $T }",
    "gather a, b; for $n in 1..size(deck) { deal face up; claim table[1].value != ($n - 1) % 3 + 1 }; deal 2 from table to a",
    "gather a, b; report count(deck[$n].value == $n for $n in 1..size(deck)) as \"$v\"; deal 2 to a",
];

/// With the known cards beside them, these make every kind of hand, and straights and flushes that are not one.
const POKER_DECKS: &[&str] = &[
    "AH, 2H, 3H, 3S, 6H, 9H",
    "AH, KH, QH, 2H, 3H, QS",
    "4S, 4C, 5S, 5C, 4D",
    "2H, 2H, 3H, 3S, 6H",
    "6H, 7H, 8S, 3H, 9H",
];
const KNOWN_CARDS: &[&str] = &["[4H, 5H]", "[4H, 5H, 2H]", "[JH, 10H]", "[4H, 5D, 4H]", "[]"];
const POKER_HANDS: &[&str] = &["a", "a", "a", "sorted(a)", "(a + deck)", "[$c for $c in a if $Q]", "a[2..-1]"];

impl Writer {
    fn about_poker(&mut self) -> String {
        let [deck, known, hand] = [POKER_DECKS, KNOWN_CARDS, POKER_HANDS].map(|it| self.one_of(it, &mut Vec::new(), 0));
        let (size, other) = (3 + self.random.index(2), self.one_of(KNOWN_CARDS, &mut Vec::new(), 0));
        let hand = format!("{hand} + {known}");
        let ending = match self.random.index(3) {
            0 => format!("claim beats({hand}, deck + {other} + a[1..2])"),
            _ => format!("report poker({hand}) as \"hand\""),
        };
        format!("deck = [{deck}]\nshuffle\npile a; deal {size} to a\n{ending}")
    }

    fn opening(&mut self) -> String {
        let deck = DECKS[self.random.index(DECKS.len())];
        self.size = deck.split(',').count();
        let in_hand = 2 + self.random.index(self.size - 3);
        let has_two_decks = self.size == 4 && self.random.index(4) == 0;
        let other = if has_two_decks { "pile b = [AH, 2S]; shuffle b" } else { "pile b; deal to b" };
        format!("deck = [{deck}]\nshuffle\npile a; deal {in_hand} to a\n{other}")
    }

    fn statement(&mut self) -> String {
        self.outermost(STATEMENTS)
    }

    fn ending(&mut self) -> String {
        self.outermost(ENDINGS)
    }

    /// Later lines may use what it declares first.
    fn outermost(&mut self, templates: &[&str]) -> String {
        let template = templates[self.random.index(templates.len())];
        let mut own = Vec::new();
        let text = self.fill(template, &mut own, 2);
        if let Some(letter) = template.strip_prefix("let $").and_then(|rest| rest.chars().next()) {
            self.names.push((letter.to_ascii_uppercase(), own[0].1.clone()));
        }
        text
    }

    /// `own` holds the new names of the template, which a question, a worth or a running total in it shares.
    fn fill(&mut self, template: &str, own: &mut Vec<(char, String)>, depth: usize) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let (letter, rest) = piece.split_at(1);
            let letter = letter.chars().next().unwrap();
            text += &match letter {
                'D' => (1 + self.random.index(3)).to_string(),
                'S' => self.size.to_string(),
                'Q' => self.one_of(if depth == 0 { &QUESTIONS[..4] } else { QUESTIONS }, own, depth),
                'W' => self.one_of(WORTHS, own, depth),
                'R' => self.one_of(TOTALS, own, depth),
                _ if letter.is_uppercase() => self.expression(letter, depth),
                _ => self.name(letter, own),
            };
            text += rest;
        }
        text
    }

    fn one_of(&mut self, templates: &[&str], own: &mut Vec<(char, String)>, depth: usize) -> String {
        let template = templates[self.random.index(templates.len())];
        self.fill(template, own, depth)
    }

    fn name(&mut self, letter: char, own: &mut Vec<(char, String)>) -> String {
        if !own.iter().any(|name| name.0 == letter) {
            self.next_name += 1;
            own.push((letter, format!("{letter}{}", self.next_name)));
        }
        own.iter().find(|name| name.0 == letter).unwrap().1.clone()
    }

    fn expression(&mut self, letter: char, depth: usize) -> String {
        let named: Vec<_> = self.names.iter().filter(|name| name.0 == letter).collect();
        if !named.is_empty() && self.random.index(3) > 0 {
            return named[self.random.index(named.len())].1.clone();
        }
        let (templates, shallow) = match letter {
            'C' => (CARDS, 5),
            'H' => (HANDS, 12),
            'L' => (LISTS, 6),
            'N' => (NUMBERS, 3),
            _ => (TRUTHS, 6),
        };
        let templates = if depth == 0 { &templates[..shallow] } else { templates };
        let text = self.one_of(templates, &mut Vec::new(), depth.saturating_sub(1));
        if letter == 'T' { format!("({text})") } else { text }
    }
}
