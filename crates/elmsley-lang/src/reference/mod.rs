//! The table of built-in moves and functions. Hints, completion, help and the manual are all made from it.

#[cfg(test)]
mod page;

pub struct Entry {
    /// The word that it starts with.
    pub name: &'static str,
    pub form: &'static str,
    pub meaning: &'static str,
    /// For a move, programs to try on [`EXAMPLE_CARDS`] numbered cards. For a function, expressions.
    pub examples: &'static [&'static str],
}

pub const EXAMPLE_CARDS: u64 = 7;

const fn entry(
    name: &'static str,
    form: &'static str,
    meaning: &'static str,
    examples: &'static [&'static str],
) -> Entry {
    Entry { name, form, meaning, examples }
}

pub fn move_named(name: &str) -> Option<&'static Entry> {
    MOVES.iter().find(|entry| entry.name == name)
}

pub fn function_named(name: &str) -> Option<&'static Entry> {
    FUNCTIONS.iter().find(|entry| entry.name == name)
}

#[rustfmt::skip]
pub const MOVES: &[Entry] = &[
    entry("deal", "deal [N|all] [face up|face down] [from P] [to A, B, …]",
        "Deals N cards in all (one if N is left out), one at a time, from `it` onto `table`, or onto the targets in \
         turn, starting with the first. A row stands for its piles. Without `face`, a card lies as it did. A pile \
         cannot be dealt into itself.",
        &["deal 3", "deal 2 face up", "pile a, b; deal all to a, b"]),
    entry("second", "second deal [N|all] [face up|face down] [from P] [to A, B, …]",
        "Like `deal`, but each card is the second from the top. A last lone card is dealt as it is.",
        &["second deal 3"]),
    entry("bottom", "bottom deal [N|all] [face up|face down] [from P] [to A, B, …]",
        "Like `deal`, but each card comes off the bottom.",
        &["bottom deal 3"]),
    entry("spell", "spell WORD [face up|face down] [from P] [to A, B, …]",
        "Deals one card for each letter of a string, a card's name, a suit or a number, as `letters` counts them.",
        &["spell \"ace\"", "spell hearts"]),
    entry("put", "put CARDS on P | under P | into P at K",
        "Moves a block and keeps its order. With `into`, the block's top card ends at position K.",
        &["put deck[2..3] on table", "put deck[1] under deck", "put deck[1..2] into deck at 4"]),
    entry("swap", "swap CARDS, CARDS",
        "Exchanges two cards, or two blocks that do not overlap. They may differ in size, and lie in different piles. \
         A card swapped with itself stays where it is.",
        &["swap deck[1], deck[-1]", "swap deck[1..3], deck[6..7]"]),
    entry("gather", "gather A, B, … [to P]",
        "Stacks the piles, A on top, and puts them on `it` or on P. A row stands for its piles.",
        &["pile a, b; deal 4 to a, b; gather a, b"]),
    entry("turn", "turn [CARDS]",
        "Turns the block over as one, so that both order and faces reverse.",
        &["turn deck[1..3]"]),
    entry("flip", "flip [CARDS]", "Turns each card over where it lies.", &["flip deck[1..3]"]),
    entry("reverse", "reverse [CARDS]", "Reverses the order and leaves the faces alone.", &["reverse deck[1..3]"]),
    entry("cut", "cut [N]",
        "The top N cards go under. A negative N brings that many from the bottom to the top. The pile must hold them. \
         Without N it is the spectator's free cut, `cut choose 1..size(it) - 1`.",
        &["cut 2", "cut -2", "cut"]),
    entry("duck", "duck [N]",
        "The top card goes under, N times (once if N is left out). Nothing happens to an empty pile.",
        &["duck", "duck 9"]),
    entry("faro", "faro out|in [K] [from bottom] [at J]",
        "A perfect shuffle. It cuts off half, or K cards, and weaves from the top; what is left over stays below. \
         `out` keeps the top card on top and `in` sends it second. `from bottom` starts the weave at the bottom, \
         where `out` keeps the bottom card, and leaves the rest above. `at J` starts it at the Jth card of the \
         lower packet, counted from the same end.",
        &["faro out", "faro in", "faro out 2", "faro in 2", "faro out from bottom", "faro in 2 from bottom",
          "faro out 2 at 3"]),
    entry("antifaro", "antifaro out|in [K] [from bottom] [at J]", "Undoes that faro.",
        &["antifaro out", "antifaro in"]),
    entry("monge", "monge [under]",
        "The Monge shuffle: the second card goes over the first, the third under, and so on. `monge under` is the \
         other Monge, in which the second card goes under.",
        &["monge", "monge under"]),
    entry("milk", "milk",
        "The milk or Klondike shuffle: the top and bottom cards go to a pile together, again and again.",
        &["milk"]),
    entry("pattern", "pattern \"LETTERS\"",
        "Repeats the letters until no card is left: D deals a card down to a pile and U puts one under. Then it \
         picks that pile up. The letters need a D.",
        &["pattern \"DU\"", "pattern \"UD\""]),
    entry("increment", "increment K",
        "The card with i above it ends with i·K above it, modulo the size. K must share no factor with the size.",
        &["increment 3"]),
    entry("run", "run N",
        "Runs N cards singly, as in an overhand shuffle, and throws them back on top, so they are reversed.",
        &["run 3"]),
    entry("count", "count and drop N",
        "Counts N cards into a pile, which reverses them, and drops the rest on top. To spell and drop, write \
         `count and drop letters(WORD)`.",
        &["count and drop 3", "count and drop letters(\"of\")"]),
    entry("elmsley", "elmsley count",
        "Alex Elmsley's count of the top four cards as four. It hides the third, and brings the fourth to second \
         place.",
        &["elmsley count"]),
    entry("jordan", "jordan count",
        "Charles Jordan's count of the top four cards as four. It hides the fourth, and undoes an Elmsley count.",
        &["jordan count"]),
    entry("inverse", "inverse { MOVES }",
        "Undoes what the block would do. The block must leave each pile the size it was, and cannot choose, \
         shuffle, look at a card, deal `face up` or `face down`, or assign to a name from outside.",
        &["inverse { monge }", "inverse { deal 3; gather table; flip deck[1]; cut 1 }"]),
    entry("glimpse", "glimpse CARDS",
        "Shows the performer those faces, and moves nothing. It cannot stand in a `spectator` block.",
        &["glimpse deck[-1]"]),
    entry("shuffle", "shuffle [CARDS]", "Every order is equally likely.", &["shuffle", "shuffle deck[1..4]"]),
    entry("riffle", "riffle [P]",
        "One Gilbert–Shannon–Reeds riffle: a binomial cut, then every interleaving equally likely. With P, it \
         riffles that pile into `it`, every interleaving equally likely.",
        &["riffle", "deal 3; riffle table"]),
];

#[rustfmt::skip]
pub const FUNCTIONS: &[Entry] = &[
    entry("size", "size(LIST)", "How many items or cards.", &["size(deck)"]),
    entry("count", "count(LIST)", "How many items are true.", &["count(c.colour == red for c in deck)"]),
    entry("any", "any(LIST)", "Whether some item is true. Every item is worked out.", &["any(c == AS for c in deck)"]),
    entry("all", "all(LIST)", "Whether each item is true. Every item is worked out.", &["all(c.up for c in deck)"]),
    entry("sum", "sum(LIST)", "The total.", &["sum(c.value for c in deck[1..4])"]),
    entry("min", "min(LIST) | min(A, B, …)", "The smallest number. A run fails on an empty list.", &["min(KS.value, 10)"]),
    entry("max", "max(LIST) | max(A, B, …)", "The largest number. A run fails on an empty list.", &["max([3, 1, 4])"]),
    entry("abs", "abs(N)", "The number without its sign.", &["abs(3 - 10)"]),
    entry("sorted", "sorted(LIST)",
        "The items in order. Suits sort as clubs, hearts, spades, diamonds. Cards sort by value and then by suit, \
         with jokers last, and come back as faces.",
        &["sorted([KS, 2D, 2C])"]),
    entry("distinct", "distinct(LIST)", "Like `sorted`, with each item once.", &["distinct(c.suit for c in deck[1..20])"]),
    entry("reversed", "reversed(LIST)", "The items, last first.", &["reversed(1..4)"]),
    entry("position", "position(X, LIST)",
        "Where X first stands. For a card and a row, which pile holds it. A run fails if X is absent.",
        &["position(AS, mnemonica)"]),
    entry("letters", "letters(X)",
        "How many letters it takes to spell a string, a card's name, a suit, a colour or a number. Numbers are \
         spelt as words. For \"ace\" and \"jack\", spell `c.rank` and not `c.value`.",
        &["letters(10H)", "letters(JS.rank)", "letters(\"magic word\")"]),
    entry("poker", "poker(CARDS)",
        "The best hand of up to five among them: \"high card\", \"pair\", \"two pair\", \"three of a kind\", \
         \"straight\", \"flush\", \"full house\", \"four of a kind\" or \"straight flush\". An ace is high or low in a \
         straight. A joker is an error.",
        &["poker([AS, 2H, 3C, 4D, 5S, 5H])", "poker(deck[1..5])"]),
    entry("beats", "beats(CARDS, CARDS)",
        "Whether the first has the better poker hand, kickers included. Suits break no tie.",
        &["beats([KS, KH, 9C], [KC, KD, 8S])"]),
    entry("numbered", "numbered(N)", "Cards 1 to N, which have a value and no suit.", &["numbered(4)"]),
    entry("si_stebbins", "si_stebbins(START[, STEP[, SUITS]])",
        "The Si Stebbins stack from any card, with any step (3) and order of suits (clubs, hearts, spades, diamonds).",
        &["si_stebbins(6H)[1..4]", "si_stebbins(AS, 4, [spades, hearts, clubs, diamonds])[1..4]"]),
];

/// What can follow a card and a dot.
pub const FIELDS: [&str; 8] = ["value", "suit", "colour", "color", "up", "rank", "name", "mate"];

/// The values that have names.
pub const RANKS: [(&str, i64); 4] = [("ace", 1), ("jack", 11), ("queen", 12), ("king", 13)];
