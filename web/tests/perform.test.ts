import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { commandLine, linkTo, PHONE, pile, press, sees } from "./browser";
import { pageTest } from "./suite";

async function rowHolding(page: Page, card: string): Promise<number> {
  await page.locator(".target.whole").first().waitFor();
  const rows = await Promise.all([1, 2, 3].map((row) => pile(page, `pile ${row}`)));
  return rows.findIndex((row) => row.includes(card));
}

async function thinkOf(page: Page, place: number): Promise<string> {
  await page.getByRole("button", { name: "I have one in mind" }).waitFor();
  return (await pile(page, "deck"))[place] ?? "";
}

pageTest(
  "twenty-one names a card that was only thought of",
  "",
  async (page) => {
    await page.getByRole("link", { name: /The 21-card trick/ }).click();
    const card = await thinkOf(page, 4);
    await press(page, "I have one in mind");
    for (let round = 0; round < 3; round++) await press(page, `pile ${(await rowHolding(page, card)) + 1}`);
    await sees(page, ".patter", `thinking of the ${card}`);
    await sees(page, ".aside", "The trick worked.");
  },
  { reducedMotion: "no-preference" },
);

pageTest("twenty-one can be done by keyboard alone", "#/trick/twenty-one", async (page) => {
  const card = await thinkOf(page, 17);
  await page.keyboard.press("Enter");
  for (let round = 0; round < 3; round++) {
    for (let row = await rowHolding(page, card); row > 0; row--) await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await page.locator(".target").first().waitFor({ state: "detached" });
  }
  await sees(page, ".patter", `thinking of the ${card}`);
});

pageTest(
  "out-of-body finds the turned card, on a phone",
  "#/trick/out-of-body",
  async (page) => {
    const laid = [..."ynnyyynynnnnyyny"];
    await press(page, "Go on");
    for (const letter of laid) await press(page, letter === "y" ? "yes" : "no");
    await press(page, "Go on");
    await page.getByRole("button", { name: "5", exact: true }).waitFor();
    const before = await Promise.all([1, 2, 3, 4].map((row) => pile(page, `row ${row}`)));
    const asLaid = before.flatMap((row) => row.slice(0, 4).map((card) => (card === "face down" ? "n" : "y")));
    assert.deepEqual(asLaid, laid);
    await page.locator(".target").nth(7).tap();
    await sees(page, ".aside", "The trick worked.");
    await sees(page, ".patter", /row 2.*column 3/);
  },
  PHONE,
);

const PICK = `deck = [AS, 2H, 3C]
put choose deck on table
flip table
say "It is {table[1]}."`;

pageTest("a visitor's own trick takes a touched card", linkTo("perform", { source: PICK }), async (page) => {
  await press(page, "card 2 of deck");
  await sees(page, ".patter", "It is the two of hearts.");
  assert.deepEqual(await pile(page, "table"), ["two of hearts"]);
});

const LONG =
  'deck = numbered(9)\ncut choose 0..8\nrepeat 500 { faro out }\nclaim deck[1].value == 5 as "five is on top"';

pageTest(
  "a deck is cut by touch, and a long stretch can be skipped",
  linkTo("perform", { source: LONG }),
  async (page) => {
    await press(page, "card 4 of deck");
    await press(page, "Skip ahead");
    await sees(page, ".aside", /five is on top.*The trick worked/);
  },
);

const GUESS = 'secret n = choose 1..50\nlet twice = ask n * 2\nsay "It was {twice / 2}."\nclaim twice == n * 2';

pageTest("a reply that is refused can be given again", linkTo("perform", { source: GUESS }), async (page) => {
  await press(page, "I have one in mind");
  await page.getByRole("textbox").fill("plenty");
  await page.keyboard.press("Enter");
  await sees(page, ".aside", "Please answer");
  await page.getByRole("textbox").fill("42");
  await page.keyboard.press("Enter");
  await sees(page, ".patter", "It was 21.");
});

const MIXED = "deck = numbered(40)\nshuffle\nriffle\ncut choose 1..30\nrepeat any { faro in }\ndeal choose 1..9";

for (const seed of ["7", "18446744073709551615"]) {
  pageTest(`seed ${seed} gives the command line's run`, linkTo("why", { source: MIXED, seed }), async (page) => {
    const { piles } = commandLine("run", MIXED, "--seed", seed);
    await page.getByLabel("Show every face").check();
    await page.getByRole("slider").press("End");
    assert.deepEqual({ deck: await pile(page, "deck"), table: await pile(page, "table") }, piles);
  });
}

pageTest("the timeline narrows the card down to one place", "#/trick/twenty-one/why", async (page) => {
  await sees(page, ".notes", "Why it works.");
  await page.getByRole("slider").press("End");
  await page.getByLabel("Every run at once").check();
  await sees(page, ".findings", /In any run.*row\[2\]/);
  await page.getByRole("slider").press("Home");
  const afterGathering: number[] = [];
  while (afterGathering.length < 3) {
    await press(page, "Step forward");
    if (!(await page.locator(".caption").innerText()).startsWith("gather")) continue;
    await sees(page, ".lit", "gather row");
    afterGathering.push(await page.locator(".card.marked").count());
  }
  assert.deepEqual(afterGathering, [7, 3, 1]);
});
