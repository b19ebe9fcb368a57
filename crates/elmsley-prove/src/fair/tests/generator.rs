//! Small random tricks in which the performer sometimes knows what they read, and sometimes does not.

use elmsley_core::random::Random;

const DECKS: &[&str] = &["[AS, 2H, 3C]", "[AS, 2H, 3C, 4D]", "[AS, 2H, 3C, 4D]", "[AS, 2H, 2H, 3D]", "[AS, 2H, AS]"];

/// In these, `@P` is an open pile, `@N` a position, `@C` a card, `@T` a test, `@M` a move and `@R` a reading.
const MOVES: &[&str] = &[
    "shuffle",
    "shuffle deck[1..2]",
    "riffle",
    "riffle table",
    "cut @N",
    "duck",
    "faro out",
    "deal",
    "deal @N",
    "deal face up",
    "deal @N face up to table, hand",
    "bottom deal face down to hand",
    "second deal",
    "deal all face up",
    "deal to pocket",
    "deal face up to pocket",
    "put @C on @P",
    "put @C under deck",
    "put @C into deck at @N",
    "put deck[1..@N] on @P",
    "put table on deck",
    "gather table, hand",
    "gather [table, hand][@N % 2 + 1]",
    "flip @C",
    "flip @C",
    "flip deck",
    "flip @P",
    "turn deck[1..@N]",
    "reverse deck",
    "swap @C, @C",
    "swap deck[1..2], table",
    "inverse { deal 2; gather table; flip deck[1] }",
];
const CONTROL: &[&str] = &[
    "if @T { @M }",
    "if @T { @M } else { @M }",
    "repeat @N { @M }",
    "while size(deck) > 2 { deal; @M }",
    "for d in deck[1..2] { flip d }",
    "with @P { duck }",
];
const PERFORMER: &[&str] = &[
    "glimpse @C",
    "glimpse @C",
    "glimpse @P",
    "glimpse deck[1..@N]",
    "c = @C",
    "c = @C",
    "c = choose deck",
    "c = ask @C",
    "c = ask card",
    "n = choose 1..2",
    "n = ask s",
    "n = ask (@C).value % 2 + 1",
    "all_of = deck",
    "s = choose 1..2",
    "s = (@C).value % 2 + 1",
    "card = choose deck",
    "repeat any { @M }",
    "assume s == 1",
];
const SPECTATOR: &[&str] = &[
    "@M",
    "@M",
    "@M; @M",
    "cut choose 0..1",
    "deal choose 0..1 to pocket",
    "gather pocket",
    "if size(pocket) > 0 and choose [true, false] { deal from pocket to sleeve }",
    "cut size(sleeve)",
    "gather sleeve, pocket to table",
    "put pocket on table",
    "flip pocket",
    "if size(pocket) > 0 { @M }",
    "if @T { @M }",
    "if choose [true, false] { @M }",
    "if @T { s = 2 }",
    "repeat s { @M }",
    "repeat any { @M }",
    "while s < 2 { s = s + 1; @M }",
];
const READINGS: &[&str] = &[
    "say \"{@C}\"",
    "say \"{@C}\"",
    "n = (@C).value % 2 + 1",
    "say \"{(@C).up}\"",
    "say \"{position(@C, deck + table + hand)}\"",
    "say \"{@C == @C}\"",
    "say \"{[d.value for d in @P if d.up]}\"",
    "say \"{count(d.colour == red for d in @P)}\"",
    "if (@C).up { say \"{@C}\" }",
    "if c.up and c.value > 1 { @M }",
    "put @C on table",
    "put 3C on deck",
];

struct Generator {
    random: Random,
    is_spectator: bool,
}

pub(super) fn program(seed: u64) -> String {
    let mut generator = Generator { random: Random::with_stream(seed, 5), is_spectator: false };
    let mut lines = vec![
        format!("deck = {}", generator.one_of(DECKS)),
        "pile hand; secret pile pocket, sleeve; let n = 1; let c = deck[1]; let all_of = deck".into(),
        generator.one_of(&["shuffle", "shuffle", "", "spectator { cut choose 0..2 }", "flip deck; shuffle"]),
        generator.one_of(&["secret s = 1; secret card = deck[2]", "secret s = choose 1..2; secret card = deck[s]"]),
    ];
    for _ in 0..1 + generator.random.index(5) {
        let kind = generator.random.index(8);
        generator.is_spectator = kind >= 6;
        let line = generator.one_of([MOVES, MOVES, MOVES, CONTROL, PERFORMER, PERFORMER, SPECTATOR, SPECTATOR][kind]);
        lines.push(if generator.is_spectator { format!("spectator {{ {line} }}") } else { line });
    }
    generator.is_spectator = false;
    lines.extend([generator.one_of(READINGS), "claim true".into()]);
    lines.join("\n")
}

impl Generator {
    fn one_of(&mut self, patterns: &[&str]) -> String {
        let mut pieces = patterns[self.random.index(patterns.len())].split('@');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let is_secret = self.is_spectator && self.random.coin();
            text += &self.one_of(match (&piece[..1], is_secret) {
                ("P", true) => &["pocket", "deck"],
                ("P", false) => &["deck", "deck", "table", "hand"],
                ("N", true) => &["s"],
                ("N", false) => &["1", "2", "n"],
                ("C", true) => &["card", "deck[s]"],
                ("C", false) => &["deck[1]", "deck[1]", "deck[-1]", "deck[n]", "table[1]", "c", "c", "all_of[2]"],
                ("T", true) => &["s == 1", "card.colour == red", "card.up"],
                ("T", false) => {
                    &["n == 1", "size(table) > 0", "deck[1].up", "choose [true, false]", "deck[1].value > 1"]
                }
                _ => MOVES,
            });
            text += &piece[1..];
        }
        text
    }
}
