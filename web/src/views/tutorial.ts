// The tutorial of docs/tutorial.md, told for the page.

import { Listing } from "../editor/editor";
import { linkTo } from "../keep/link";
import { plainTrick } from "../keep/trick";
import { button, pageHeading, panel } from "../ui/controls";
import { h } from "../ui/dom";
import { words } from "../ui/text";
import { reference } from "./reference";

const keyCard = (setting: string, cuts: string, next: string) => `trick "The key card"${setting}

shuffle
let key = deck[-1]  # a minus counts from the bottom

say "Look at the top card, then cut the deck."
secret card = deck[1]
${cuts}

let found = deck[${next}]
flip found
say "Your card is the {found.name}."
claim found == card`;

const STEPS = [
  {
    title: "Write it",
    before:
      "You glimpse the bottom card. The spectator remembers the top card and cuts the deck, which lays your card " +
      "on theirs. You find theirs by finding yours.",
    source: keyCard("", "cut choose 1..51", "position(key, deck) + 1"),
    after:
      "`secret` marks what only the spectator knows, `choose` is a free choice, and `claim` is what the trick " +
      "promises. The proof beside the editor covers every shuffle and every cut.",
  },
  {
    title: "Break it",
    before:
      "It would be more convincing if the spectator could cut twice. A `param` is a setting with its own control.",
    source: keyCard("\nparam cuts = 2", "repeat cuts { cut choose 1..51 }", "position(key, deck) + 1"),
    after:
      "Now it fails, though you could rehearse for weeks and not see it. Press “Play the counterexample”: the " +
      "second cut undoes the first, and the key has no card below it. “Sweep” tries other numbers of cuts.",
  },
  {
    title: "Mend it",
    before: "Cuts keep the cards in a ring, so the card after the bottom one is the top one. Say so with `%`.",
    source: keyCard("", "repeat any { cut choose 1..51 }", "position(key, deck) % 52 + 1"),
    after: "`repeat any` lets the spectator cut as often as they like, and the proof covers every count.",
  },
  {
    title: "Play fair",
    before: "So far you have watched each cut. Turn your back, with `spectator`.",
    source: `trick "The key card, blind"

shuffle
let key = deck[-1]
secret card = deck[1]
spectator { repeat any { cut } }

let found = deck[position(key, deck) % 52 + 1]
claim found == card`,
    after:
      "It holds, but a line is underlined: you look among face-down cards for a key that you never saw. Put " +
      "`glimpse deck[-1]` after the shuffle and `flip deck` after the cuts, and the proof says that it is fair.",
  },
  {
    title: "Find a method",
    before: "Before you work out a method, ask whether what you see tells you the card at all.",
    source: `trick "Colours of a stack"
param people = 6

deck = mnemonica
spectator { cut choose 0..51 }
claim determines([c.colour for c in deck[1..people]], deck[1])`,
    after: "Six colours give only a best guess. Set `people` to 12 and it holds, with the crib to learn or to print.",
  },
  {
    title: "Ask for odds",
    before: "Would it survive a riffle? `report` gives the exact odds of anything.",
    source: `trick "The key card, riffled"

shuffle
let key = deck[-1]
let card = deck[1]
cut 10
riffle
let between = abs(position(card, deck) - position(key, deck)) - 1
report min(between, 4) as "cards between, up to 4"`,
    after: "Next, choose any trick in the catalogue and press “Change it”. Your copy is kept in this browser.",
  },
];

export function tutorial(signal: AbortSignal): HTMLElement {
  const steps = STEPS.map(({ title, before, source, after }) => {
    const open = async () => {
      location.hash = await linkTo(plainTrick(source), "edit");
    };
    const listing = h("div.code", {}, new Listing(source, signal).element);
    const tryIt = Object.assign(button("Try it", open, "primary"), { ariaLabel: `Try it: ${title}` });
    return panel(title, h("p", {}, words(before)), listing, h("p", {}, words(after)), tryIt);
  });
  return h(
    "div.page.tutorial",
    {},
    pageHeading("Tutorial", "Write a trick, break it, and mend it."),
    steps,
    reference("Every statement, move and function", ["Statements", "Moves", "Functions"]),
  );
}
