//! Small random programs with one riffle, looks all through the deck, and moves that depend on them.

use elmsley_core::random::Random;

const DECKS: [&str; 5] = [
    "[AS, 2H, 3C, 4D, 5S, 6H]",
    "[AS, AH, 2S, 2H, 3S]",
    "[AS, 2H, AS, 2H]",
    "[AS, 2C, 3H, 4D, 2S]",
    "[KS, JOKER, QH, AS]",
];

const OPENINGS: [&str; 10] = [
    "",
    "cut choose 0..2",
    "cut choose 0..3",
    "cut choose 0..1; cut choose 0..1",
    "repeat any { cut 1 }",
    "flip deck[2..3]",
    "flip deck[choose 1..2]",
    "key = deck[choose 1..2]",
    "key = deck[2]; flip deck[1]",
    "if choose [true, false] { reverse } else { n = 1 }",
];

const RIFFLES: [&str; 4] =
    ["riffle", "riffle", "deal choose 1..2; riffle table", "put deck[1..2] on table; riffle table"];

const STATEMENTS: [&str; 23] = [
    "let found = PLACES\nif size(found) > 0 { cut found[1] }",
    "let found = PLACES\nif size(found) > 0 { cut choose found }",
    "cut choose PLACES",
    "n = (PLACES)[ITEM]",
    "cut (PLACES + [1])[ITEM]",
    "n = min(PLACES)",
    "n = max([0] + PLACES)",
    "n = count(NEIGHBOURS for i in 1..3)",
    "cut n",
    "for i in PLACES { cut i }",
    "for i in PLACES { n = n + deck[i].value; claim n < 6 }",
    "key = choose deck[1..2] by [c.value % 3 for c in deck[1..2]]",
    "for i in 1..3 { if NEIGHBOURS { n = i } }",
    "for i in PLACES { n = n + i }",
    "for i in 1..3 { if NEIGHBOURS { flip deck[i] } }",
    "let k = choose 1..3\nif true { let i = k; assume NEIGHBOURS }\ncut k",
    "while n < 3 and TEST { cut 1; n = n + 1 }",
    "if TEST { reverse deck[1..3] } else { turn deck[2..3] }",
    "cut position(key, deck)",
    "n = position(key, deck[1..3])",
    "n = size(distinct([c.FIELD for c in deck[1..4]]))",
    "key = [c for c in deck if c.colour == red][1]",
    "repeat any { if TEST { cut 1 } }",
];

const TESTS: [&str; 14] = [
    "deck[PLACE].FIELD == deck[PLACE].FIELD",
    "deck[PLACE].FIELD != deck[-1].FIELD",
    "deck[PLACE] == key",
    "deck[PLACE] == AS",
    "deck[PLACE].up",
    "key.up",
    "key in deck[1..2]",
    "n % 2 == 0",
    "n == deck[PLACE].value",
    "sorted([c.value for c in deck[1..2]]) == [1, 2]",
    "sorted([c.colour for c in deck[1..4]])[2] == red",
    "red in distinct([deck[1].colour, deck[2].colour])",
    "6 / (deck[1].value - deck[2].value) > 1",
    "all(NEIGHBOURS for i in [1, 3])",
];

const NEIGHBOURS: [&str; 5] = [
    "deck[i].FIELD == deck[i + 1].FIELD",
    "deck[i].FIELD != deck[i + 1].FIELD",
    "deck[i].value < deck[i + 1].value",
    "deck[i].colour == red",
    "deck[i].up == deck[i + 1].up",
];

const ENDINGS: [&str; 6] = [
    "claim TEST",
    "claim TEST or TEST or TEST",
    "claim n != 2 or TEST",
    "claim n < 9",
    "for i in 1..2 { claim NEIGHBOURS or TEST }",
    "report [n, deck[1].FIELD] as \"n\"",
];

pub fn program(seed: u64) -> String {
    let mut random = Random::with_stream(seed, 17);
    let statements = "if true { STATEMENT }\n".repeat(random.index(3));
    let mut text = format!("deck = DECK\nlet n = 0\nlet key = deck[-1]\nOPENING\nRIFFLE\n{statements}ENDING");
    let parts: [(&str, &[&str]); 10] = [
        ("DECK", &DECKS),
        ("OPENING", &OPENINGS),
        ("RIFFLE", &RIFFLES),
        ("STATEMENT", &STATEMENTS),
        ("ENDING", &ENDINGS),
        ("TEST", &TESTS),
        ("PLACES", &["[i for i in 1..3 if NEIGHBOURS]"]),
        ("NEIGHBOURS", &NEIGHBOURS),
        ("PLACE", &["1", "2", "3", "4"]),
        ("ITEM", &["1", "2", "-1", "n", "-2"]),
    ];
    for (gap, options) in parts {
        while text.contains(gap) {
            let repeats = text.contains("repeat any");
            let option = options[random.index(options.len())];
            // A report needs odds, and a `repeat any` has none.
            if !(repeats && option.starts_with("report")) {
                text = text.replacen(gap, option, 1);
            }
        }
    }
    text.replace("FIELD", ["colour", "colour", "value", "suit"][random.index(4)])
}
