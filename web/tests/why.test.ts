// See why, and the handout on paper.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { linkTo, PHONE, press, sees } from "./browser";
import { pageTest } from "./suite";

/** How many cards are ringed after each step whose caption starts so. */
async function ringsAfter(page: Page, step: string, times: number): Promise<number[]> {
  const counts: number[] = [];
  while (counts.length < times) {
    await press(page, "Step forward");
    if ((await page.locator(".caption").innerText()).startsWith(step)) {
      counts.push(await page.locator(".card.marked").count());
    }
  }
  return counts;
}

pageTest("rings narrow with each answer, unless every run is wanted", "#/trick/gergonne/why", async (page) => {
  assert.deepEqual(await ringsAfter(page, "gather", 3), [9, 3, 1]);
  await page.getByLabel("Every run at once").check();
  await sees(page, ".findings", "anywhere in deck");
  assert.equal(await page.locator(".card.marked").count(), 27);
});

pageTest("a run that nobody chose is short, and has some mixing", "#/trick/baby-hummer/why", async (page) => {
  for (let run = 0; run < 4; run++) {
    const seed = await page.locator(".run-heading .hint").innerText();
    await page.locator(".outlet:not([aria-busy]) > .study").waitFor();
    const steps = Number(await page.getByRole("slider").getAttribute("max"));
    assert(steps > 25 && steps < 70, `${seed} has ${steps} steps`);
    await press(page, "Another run");
    await page.locator(".run-heading .hint", { hasNotText: seed }).waitFor();
  }
});

pageTest("the controls, the table and its legend are in sight together", "#/trick/hummer/why", async (page) => {
  await sees(page, ".notes", "Why it works.");
  await page.getByRole("slider").fill("6");
  for (const part of [".transport", ".stage", ".findings"]) {
    const bottom = await page.locator(part).evaluate((it) => it.getBoundingClientRect().bottom + scrollY);
    assert(bottom <= 800, `${part} ends at ${bottom}`);
  }
});

const GRID = `deck = numbered(4)
piles grid[2]
watch [sum(c.value for c in line) for line in grid] as "rows"
watch [sum(line[k].value for line in grid) for k in 1..2] as "columns"
watch [c for line in grid for c in line if c.value > 1] as "<b>high</b>"
for line in grid { put deck[1..2] on line }`;

pageTest(
  "watches mark cards, and stand beside rows and columns",
  linkTo("why", { source: GRID }),
  async (page) => {
    await page.getByRole("slider").press("End");
    await sees(page, ".findings", "<b>high</b>: 3 cards");
    assert.equal(await page.locator(".card.tinted").count(), 3);
    assert.deepEqual(await page.locator(".figure").allInnerTexts(), ["3", "7", "4", "6"]);
    const boxes = await page.locator(".figure").evaluateAll((all) => all.map((it) => it.getBoundingClientRect()));
    assert(boxes[0]?.x === boxes[1]?.x && boxes[2]?.y === boxes[3]?.y);
    assert(boxes.every(({ right }) => right <= PHONE.viewport.width));

    await page.getByLabel("Watch an expression").fill("grid[1][1]");
    await sees(page, ".findings", "grid[1][1]: 1");
    assert.equal(await page.locator(".card.tinted").count(), 4);
  },
  PHONE,
);

pageTest("the facts that the claim rests on are lit on their lines", "#/trick/hummer/why", async (page) => {
  await page.getByRole("slider").fill("6");
  await sees(page, ".reasons .current", "face-up cards at odd places");
});

pageTest("Back from See why returns to the performance", "#/trick/twenty-one/perform", async (page) => {
  await press(page, "See why");
  await page.waitForURL(/why\/\d+$/);
  await page.goBack();
  await sees(page, ".tabs [aria-current]", "Perform");
});

pageTest(
  "the browser's own Print prints the whole handout, and nothing else",
  "#/trick/gergonne/edit",
  async (page) => {
    await page.getByRole("button", { name: "Share" }).dblclick();
    await sees(page, "dialog", "Share this trick");
    await press(page, "Close");
    await page.getByRole("button", { name: "Handout" }).dblclick();
    await page.frameLocator("dialog iframe").locator("h1").waitFor();
    assert.equal(await page.locator("dialog").count(), 1);
    const pages = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g) ?? [];
    assert(pages.length >= 3, `${pages.length} pages`);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await Promise.all(["dialog", "main", ".paper"].map((it) => page.locator(it).isVisible())), [
      false,
      false,
      true,
    ]);
  },
);
