import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { anotherTab, box, drop, PAGE_FILE, PAGE_URL, pile, press, sees } from "./browser";
import { pageTest } from "./suite";
import { VIEWS } from "./views";

test("the page is under 3.5 MB", () => assert(statSync(PAGE_FILE).size < 3_500_000));

pageTest(
  "every view fits a phone, and its controls have names",
  "#/labs",
  async (first) => {
    for (const [name, [fragment, steps]] of Object.entries(VIEWS)) {
      // A tab of its own, since a tab remembers its screens.
      const page = await anotherTab(first, PAGE_URL + fragment);
      await steps(page);
      assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360, `${name} is too wide`);
      const isClipped = (grid: Element) => grid.scrollWidth > grid.clientWidth;
      for (const grid of await page.locator(".card-grid").all()) assert(!(await grid.evaluate(isClipped)), name);
      const unnamed = /^\s*- (button|link|textbox|spinbutton|slider|checkbox|combobox)( \[.*\])?(:|$)/m;
      assert.doesNotMatch(await page.locator("body").ariaSnapshot(), unnamed, name);
      await page.close();
    }
  },
  { viewport: { width: 360, height: 740 } },
);

pageTest("a shuffle has an order, cycles and rounds", "#/shuffles", async (page) => {
  await page.getByLabel("Moves").fill("faro in");
  await box(page, "Cards").fill("6");
  await sees(page, ".headline", "3 rounds restore the 6 cards.");
  await press(page, "Step forward");
  assert.deepEqual(await pile(page, "deck"), [..."415263"]);
  await page.getByRole("img", { name: "The cycles" }).waitFor();
  await page.getByLabel("Moves").fill("shuffle");
  await sees(page, ".problem", "has no order");
});

pageTest("a dropped deck is read, solved for and routed", "#/stacks", async (page) => {
  await drop(page.locator(".panel").first(), Buffer.from("position,card\n2,KH\n1,AS\n3,AS\n"));
  await sees(page, ".verdict.unknown", "AS");
  await page.getByLabel("Moves", { exact: true }).fill("cut 1");
  await page.getByLabel("How it must end").fill("2 3 1");
  await page.locator(".deck-list:has(li:nth-child(3):last-child) [aria-label='1']").waitFor();
  const start = page.getByRole("list", { name: "The order to start from" }).getByRole("img");
  assert.deepEqual(await start.evaluateAll((cards) => cards.map((card) => card.ariaLabel)), [..."123"]);
  await page.getByLabel("To position").fill("7");
  await sees(page, ".route", /^faro in.*faro in.*faro out[^f]*$/);
});

pageTest("turning leaves the squares", "#/labs/turning", async (page) => {
  await page.getByLabel("Cards").fill("30");
  await page.getByRole("button", { name: "Card 30," }).waitFor();
  await page.getByRole("slider").press("End");
  await sees(page, ".headline", "the squares");
  assert.deepEqual(await page.getByRole("button", { name: "face up" }).allInnerTexts(), ["1", "4", "9", "16", "25"]);
});

pageTest("Marrakech punishes a careless player", "#/labs/marrakech", async (page) => {
  await press(page, "Let the computer start");
  await sees(page, ".patter", "I take");
  while ((await page.locator(".patter").innerText()).includes("Your turn")) {
    const before = await page.locator(".patter").innerText();
    await page.getByRole("button", { name: "free" }).first().click();
    await page.locator(".patter", { hasNotText: before }).waitFor();
  }
  await sees(page, ".patter", /I win: .* = 15/);
});

pageTest("the parity grid finds the card", "#/labs/parity", async (page) => {
  await VIEWS.parity?.[1](page);
  await sees(page, ".patter", "row 2, column 5");
});

pageTest("the square forces its total", "#/labs/square", async (page) => {
  await page.getByLabel("Total").fill("27");
  await sees(page, ".patter", "I predict 27");
  for (const [row, column] of [3, 1, 4, 2].entries()) {
    await page.getByRole("button", { name: `Row ${row + 1}, column ${column}` }).click();
  }
  await sees(page, ".patter", "= 27, as I predicted.");
});

pageTest("a dropped picture is scanned better from more angles", "#/labs/scan", async (page) => {
  const error = async () => {
    await page.locator(".outlet:not([aria-busy]) .plates").waitFor();
    return Number((await page.locator("figcaption").last().innerText()).split(" ").at(-1));
  };
  const head = await error();
  await drop(page.locator(".panel").first(), Buffer.from("not a picture"));
  await page.locator(".problem").waitFor();
  await drop(page.locator(".panel").first(), readFileSync("../docs/images/page.png"));
  const few = await error();
  await page.getByRole("slider").press("End");
  assert(few !== head && (await error()) < few);
});
