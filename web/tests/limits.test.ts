// Each of these once froze the tab. What is checked is what reaches the screen, since that is what takes the time.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { box, download, drop, linkTo, PAGE_URL, press, sees, settled } from "./browser";
import { pageTest } from "./suite";

async function isSmall(page: Page): Promise<void> {
  await settled(page);
  const [elements, characters] = await page.locator("main").evaluate((main) => {
    const typed = [...main.querySelectorAll<HTMLInputElement>("input, textarea")].map((box) => box.value);
    // The editor leaves out what is off the screen by itself, a frame later.
    const edited = main.querySelector(".cm-content")?.textContent.length ?? 0;
    return [main.querySelectorAll("*").length, [main.textContent, ...typed].join("").length - edited];
  });
  assert(Number(elements) < 10_000 && Number(characters) < 100_000, `${elements} elements, ${characters} characters`);
}

const NOTES: [notes: string, limit: RegExp][] = [
  [">".repeat(100_000), /characters of HTML/],
  [">".repeat(500), /20 levels of nesting/],
  ["- a\n".repeat(100_000), /characters of HTML/],
  [`${"|a".repeat(500)}|\n${"|-".repeat(500)}|\n${"|b\n".repeat(500)}`, /characters of HTML/],
  ["*a* ".repeat(6000), /5,000 items/],
  ["a".repeat(50_000), /20,000 characters in a paragraph/],
];

pageTest("notes past a limit are left out, with the limit named", "", async (page) => {
  for (const [index, [notes, limit]] of NOTES.entries()) {
    const source = `trick "Notes ${index}"\n${notes.replace(/^/gm, "## ")}\ncut 1`;
    await page.goto(PAGE_URL + linkTo("why", { source }));
    await sees(page, "h1", `Notes ${index}`);
    await sees(page, ".notes", limit);
    await isSmall(page);
  }
  await press(page, "Handout");
  await sees(page, "dialog", "past the page's limit");
  const { text } = await download(page, page.locator("dialog").getByRole("button", { name: "Save" }));
  assert(text.includes("a".repeat(50_000)));
});

const LONG = "x".repeat(200_000);
const WORDY = `trick "${LONG}"
param word = "${LONG}"
report word as "${LONG}"
claim false as "${LONG}"`;

pageTest("a long message is cut, and can be saved whole", linkTo("edit", { source: WORDY }), async (page) => {
  await sees(page, ".failure", "The page shows 2,000 characters of a message.");
  await isSmall(page);
  assert((await download(page, page.locator(".failure button"))).text.includes(LONG));
  await press(page, "Play the counterexample");
  await page.getByRole("slider").press("End");
  await sees(page, ".caption", "This run fails");
  await isSmall(page);
  await press(page, "Perform");
  await page.locator("[data-outcome=fails]").waitFor();
  await isSmall(page);
});

const lines = (count: number, line: (index: number) => string) => Array.from({ length: count }, (_, at) => line(at));
const CROWDED = [...lines(2000, (at) => `param p${at} = 1`), ...lines(300, (at) => `report ${at} as "r${at}"`)];

pageTest("long lists are cut, and counted", linkTo("edit", { source: CROWDED.join("\n") }), async (page) => {
  await sees(page, ".hint", "Only the first 100 of 2,000 settings");
  await sees(page, ".hint", "Only the first 20 of 300 reports");
  await isSmall(page);
});

pageTest("a huge list of cards is used, but kept out of its box", "#/stacks", async (page) => {
  await drop(page.getByLabel("Paste the cards"), lines(40_000, (at) => String(at + 1)).join("\n"));
  await sees(page, ".verdict", "40,000 cards");
  await isSmall(page);
  await press(page, "Find a route from it");
  await sees(page, ".verdict", "of 40,000");
  assert.match((await box(page, "Starting deck").getAttribute("placeholder")) ?? "", /too many to show/);
});
