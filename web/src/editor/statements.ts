// Help for the words that are not moves or functions. docs/language.md has the whole story.

import type { Entry } from "../engine/protocol";

const TABLE: [form: string, meaning: string][] = [
  ['claim E | claim E as "text"', "What the trick promises. The proof checks that E is true here in every run."],
  [
    'report E as "label"',
    "Charts the exact odds of each value of E, such as `deck[1].suit`. It stands outside any block.",
  ],
  [
    "determines(SEEN, SECRET)",
    "As the whole of the last claim: what is seen always tells the secret. The proof gives the odds of the best guess.",
  ],
  [
    "choose LIST | choose LIST by WEIGHTS",
    "The spectator's free choice, as in `cut choose 1..51` or `choose deck`. The proof tries them all. With `by`, " +
      "each item has a whole weight: `choose [3, 7] by [1, 4]`.",
  ],
  [
    "secret x = E | secret pile p",
    "What only the spectator knows. It may be used in `ask`, `claim`, `assume`, `report` and a `spectator` block, " +
      "and nowhere else, so that the performer cannot cheat.",
  ],
  ["ask E", "The spectator works out E, secrets and all, and answers truthfully: `let k = ask position(card, row)`."],
  ["spectator { … }", "Done out of the performer's sight, so it may use secrets."],
  ['say "text"', "Patter. It may hold `{expression}`. The last one before a `choose` or an `ask` is its prompt."],
  ['predict "text"', "Seals the text in an envelope, which a performance opens before the next claim."],
  ["show CARDS", "A performance shows these cards and rings them. Nothing else takes notice of it."],
  ['watch E as "label"', "Changes nothing, and may use secrets. See why shows E at each step to the end of the block."],
  [
    "?? LIST | ?? N { A | B }",
    "A hole, for `elmsley invent` to fill so that the trick holds: one item of the list, or N of these moves in a row.",
  ],
  ["assume E", "Runs in which E is false end here, and do not count."],
  [
    "repeat N { … } | repeat any { … }",
    "Does the block N times. With `any` it is as often as the spectator likes, and the proof covers every count.",
  ],
  [
    "for x in LIST { … }",
    "Does the block once for each item, or each letter of a string. `[E for x in LIST if C]` makes a list in the same way.",
  ],
  ["while E { … }", "Does the block again and again, until E is `false`. With `while true` it never ends."],
  [
    "if E { … } else { … } | if C then A else B",
    "Does one block or the other, or picks a value. Tests are made with `==`, `!=`, `<`, `>`, `in`, `and`, `or` and `not`.",
  ],
  ["let x = E | let f(x) = E", "Gives a name to a value, or defines a function. Later, `x = E` changes the value."],
  ["param n = 21", "A constant with a control of its own under Settings, which a sweep can vary."],
  [
    "deck = CARDS",
    "Sets the deck, before any move: `standard[1..21]`, `numbered(8)`, `[AS, 10H]`, `[0, 1, 1]`. `deck[1]` is the top card, and " +
      "`deck[-1]` the bottom one. A card has a `.value`, `.suit`, `.colour`, `.name`, `.mate` and `.up`.",
  ],
  ["pile a, b | pile a = CARDS", "Makes piles. `deck` and `table` are always there."],
  ["piles row[3]", "Makes a row of piles, `row[1]` to `row[3]`."],
  ["with PILE { … }", "The moves in the block act on that pile, which is called `it`, and not on the deck."],
  ["move name(a, b) { … }", "Defines a move of your own, outside any block."],
  [
    'trick "Title"',
    "Names the trick. Lines that start with `##` are its notes, in Markdown, and `#` starts a comment.",
  ],
];

export const STATEMENTS: Entry[] = TABLE.map(([form, meaning]) => ({
  name: form.split(/[ (]/)[0] ?? "",
  form,
  meaning,
}));

export const RANKS: Entry[] = Object.entries({ ace: 1, jack: 11, queen: 12, king: 13 }).map(([name, value]) => ({
  name,
  form: name,
  meaning: `The value ${value}, as in \`c.value == ${name}\`.`,
}));

export const MATE: Entry = { name: "mate", form: "c.mate", meaning: "The face of the same value and colour." };
