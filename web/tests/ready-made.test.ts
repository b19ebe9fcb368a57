// Presses everything that the page offers ready-made. Any error fails the test.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { download, follow, PAGE_URL, panel, press, sees, settled } from "./browser";
import { pageTest } from "./suite";

async function isAnswered(page: Page, after: string): Promise<void> {
  await settled(page);
  const errors = await page.locator(".problem, .verdict.unknown, #toast:not(:empty)").allInnerTexts();
  assert.deepEqual(errors, [], `after ${after}`);
}

async function pressEach(buttons: Locator, then?: (label: string) => Promise<void>): Promise<void> {
  await buttons.first().waitFor();
  for (const button of await buttons.all()) {
    const label = await button.innerText();
    await button.click();
    await isAnswered(buttons.page(), label);
    await then?.(label);
  }
}

async function saveEach(place: Locator): Promise<void> {
  for (const button of await place.getByRole("group", { name: "Save as" }).getByRole("button").all()) {
    assert.notEqual((await download(place.page(), button)).text, "");
  }
}

const examples = (place: Page | Locator, name = "Try") => place.getByRole("group", { name }).getByRole("button");

pageTest("every example of Shuffles has an answer", "#/shuffles", async (page) => {
  const headlines = new Map<string, string>();
  await pressEach(examples(page), async (label) => {
    headlines.set(label, await page.locator(".headline").innerText());
  });
  assert.equal(headlines.get("Deal and duck"), "15 rounds restore the 11 cards.");
  assert.match(headlines.get("A billion cards") ?? "", /restore the 1,000,000,000 cards/);
  assert.match((await download(page, "Save the picture")).text, /<svg/);
});

pageTest("every example and hand-over of Stacks has an answer", "#/stacks", async (page) => {
  const [deck, backward, route] = ["Check a deck", "Solve backwards", "Find a route"].map((name) => panel(page, name));
  assert(deck && backward && route);
  const handOvers = deck.locator(".actions > .button");
  await pressEach(examples(deck, "Stacks"), () => pressEach(handOvers));
  await saveEach(deck);
  await pressEach(examples(backward), () => pressEach(handOvers.first()));
  await examples(backward).first().click();
  await isAnswered(page, "the first example");
  await saveEach(backward);
  await pressEach(examples(route));
  await route.getByLabel("A route for").selectOption("an order");
  await pressEach(examples(route));

  await page.getByLabel("Paste the cards").fill("3 1 2 4");
  await settled(page);
  await pressEach(handOvers);
  await route.getByLabel("A route for").selectOption("one card");
  await isAnswered(page, "a small deck");
});

pageTest("every button of the labs works", "#/labs", async (page) => {
  for (const lab of await page.locator(".tabs a").allInnerTexts()) {
    await follow(page, lab);
    await sees(page, ".tabs [aria-current]", lab);
    await isAnswered(page, lab);
    const pressed = new Set(["Open a picture"]);
    const buttons = page.locator("main .button, main .check");
    for (;;) {
      const label = (await buttons.allInnerTexts()).find((label) => !pressed.has(label));
      if (!label) break;
      pressed.add(label);
      await buttons.filter({ hasText: label }).click();
      await isAnswered(page, `${label} in ${lab}`);
    }
  }
});

pageTest("every step of the tutorial gives the verdict that it promises", "", async (page) => {
  await follow(page, "tutorial");
  const verdicts = {
    "Write it": "It holds",
    "Break it": "50/51",
    "Mend it": "It holds",
    "Play fair": "It holds",
    "Find a method": "11/26",
    "Ask for odds": "exact",
  };
  for (const [step, verdict] of Object.entries(verdicts)) {
    await press(page, `Try it: ${step}`);
    await sees(page, ".headline", verdict);
    await isAnswered(page, step);
    await page.goBack();
  }
});

pageTest("every catalogue trick opens in each of its tabs", "", async (page) => {
  await page.locator("a.tile").first().waitFor();
  const addresses = await page.locator("a.tile").evaluateAll((all) => all.map((tile) => tile.getAttribute("href")));
  // A slow proof or survey is not waited for.
  const shows = async (selector: string) => {
    await page.locator(`${selector}, .problem`).first().waitFor();
    assert.deepEqual(await page.locator(".problem").allInnerTexts(), [], page.url());
  };
  for (const address of addresses) {
    await page.goto(PAGE_URL + address);
    await shows(".stage .card, .prompt .button.primary, .patter span");
    await press(page, "See why");
    await shows(".timeline");
    await press(page, "Change it");
    await shows(".verdict, .waiting, .unproved");
  }
  await press(page, "Play the counterexample");
  await sees(page, "h2", "A run that fails");
});
