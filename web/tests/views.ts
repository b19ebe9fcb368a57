// Every view, with the steps that bring it to a typical state.

import type { Page } from "playwright-core";
import { box, linkTo, press, sees } from "./browser";

type Steps = (page: Page) => Promise<unknown>;

const shown =
  (selector: string): Steps =>
  (page) =>
    page.locator(selector).first().waitFor();
const TWO_DECKS = `trick "Two decks"
deck = standard + standard
piles hands[13]
shuffle
deal 52 face up to hands
put choose deck on table`;

/** Too tangled for any method but trying the orders one by one. */
export const TOO_HARD = `shuffle
let n = 0
for c in deck { n = (n * 31 + c.value * position(c, standard)) % 1_000_003 }
claim n % 2 == 0`;

export const VIEWS: Record<string, [fragment: string, steps: Steps]> = {
  gallery: ["", shown(".badge[data-verdict=holds]")],
  think: ["#/trick/twenty-one", shown(".prompt .primary")],
  perform: [
    "#/trick/twenty-one",
    async (page) => {
      await press(page, "I have one in mind");
      await shown(".target.whole")(page);
    },
  ],
  grid: [
    "#/trick/out-of-body",
    async (page) => {
      const done = page.getByRole("button", { name: "5", exact: true });
      const delegate = page.getByRole("button", { name: "Pick the rest" });
      const goOn = page.getByRole("button", { name: "Go on", exact: true });
      await goOn.click();
      await delegate.click();
      await goOn.click();
      await done.waitFor();
    },
  ],
  "two-decks": [linkTo("perform", { source: TWO_DECKS }), shown(".target")],
  why: [
    "#/trick/twenty-one/why",
    async (page) => {
      await page.getByRole("slider").fill("11");
      await page.getByRole("slider").blur();
      await shown(".card.marked")(page);
    },
  ],
  edit: [
    "#/trick/twenty-one/edit",
    async (page) => {
      await page.getByRole("spinbutton", { name: "rounds" }).fill("2");
      await shown(".verdict.fails")(page);
      await press(page, "Sweep");
      await shown("tr:last-child td:last-child .cell[title]")(page);
    },
  ],
  report: [
    linkTo("edit", { source: 'shuffle\nreport count(c.colour == red for c in deck[1..10]) as "reds"' }),
    shown(".bar"),
  ],
  handout: [
    "#/trick/twenty-one/edit",
    async (page) => {
      await press(page, "Handout");
      await page.frameLocator("iframe").locator("h1").waitFor();
    },
  ],
  tutorial: ["#/tutorial", shown(".cm-line")],
  odds: [
    linkTo("edit", {
      source:
        'shuffle\nriffle\nreport min(position(AS, deck), 3) as "ace"\nreport count(c.value == 1 for c in deck[1..13]) * 100 + count(c.value == 2 for c in deck[1..13]) as "a hand"',
    }),
    shown(".bar"),
  ],
  estimate: [linkTo("edit", { source: TOO_HARD }), shown(".estimate .verdict")],
  shuffles: ["#/shuffles", shown(".weave")],
  stacks: [
    "#/stacks",
    (page) => Promise.all([".deck-list", ".indifferent", ".route li"].map((part) => shown(part)(page))),
  ],
  turning: [
    "#/labs/turning",
    async (page) => {
      await page.getByRole("slider").fill("3");
      await page.getByRole("button", { name: "Card 9," }).click();
      await shown(".why")(page);
    },
  ],
  "turning-100": [
    "#/labs/turning",
    async (page) => {
      await box(page, "Cards").fill("100");
      await page.getByRole("button", { name: "Card 100," }).waitFor();
    },
  ],
  "square-7": [
    "#/labs/square",
    async (page) => {
      await page.getByLabel("With cards").uncheck();
      await box(page, "Total").fill("1000");
      await box(page, "Size").fill("7");
      await page.getByRole("button", { name: "Row 7, column 7" }).waitFor();
      await page.getByLabel("Show the secret").check();
    },
  ],
  "parity-9": [
    "#/labs/parity",
    async (page) => {
      await box(page, "Size").fill("9");
      await page.getByRole("button", { name: "Row 9, column 9" }).waitFor();
      await press(page, "They are as I want them");
      await page.getByRole("button", { name: "Row 10, column 10" }).waitFor();
    },
  ],
  marrakech: [
    "#/labs/marrakech",
    async (page) => {
      await press(page, "2, free");
      await sees(page, ".patter", "I take");
    },
  ],
  "marrakech-board": [
    "#/labs/marrakech",
    async (page) => {
      await press(page, "2, free");
      await sees(page, ".patter", "I take");
      await page.getByLabel("Reveal the board").check();
    },
  ],
  parity: [
    "#/labs/parity",
    async (page) => {
      await press(page, "They are as I want them");
      await page.getByRole("button", { name: "Row 2, column 5" }).click();
      await press(page, "Find it");
      await shown(".marked")(page);
    },
  ],
  square: [
    "#/labs/square",
    async (page) => {
      await page.getByRole("button", { name: "Row 2, column 3" }).click();
      await page.getByLabel("Show the secret").check();
    },
  ],
  scan: ["#/labs/scan", shown(".plates")],
};
