import assert from "node:assert/strict";
import { box, linkTo, PHONE, press, retype, sees } from "./browser";
import { pageTest } from "./suite";

const FAROS = `param place = 14
let card = deck[1] # Mine.
?? 0..8 { faro in | faro out }
claim deck[place] == card`;

pageTest(
  "solutions are listed, and one touch fills one in",
  linkTo("edit", { source: FAROS }),
  async (page) => {
    await sees(page, ".verdict.holds", /Found \d+ solutions among 511 fillings/);
    await sees(page, ".solutions li:first-child", "faro in; faro in; faro out; faro in");
    await box(page, "place").fill("2");
    await page.getByRole("button", { name: "Line 3 faro in", exact: true }).tap();
    await sees(page, ".verdict.holds", "the trick works every time");
    const lines = await page.locator(".cm-line").allInnerTexts();
    assert.deepEqual(lines, ["param place = 2", "let card = deck[1] # Mine.", "faro in", "claim deck[place] == card"]);
    await press(page, "Back to the holes");
    await page.locator(".solutions button").first().tap();
    await press(page, "Perform it");
    await page.locator(".performance").waitFor();
  },
  PHONE,
);

const ONE_THEN_NONE = `let start = deck
?? 0..40 { faro in | cut 5 | milk }
claim deck == start[6..52] + start[1..5]`;

pageTest("a solution shows while the search goes on", linkTo("edit", { source: ONE_THEN_NONE }), async (page) => {
  await sees(page, ".solutions li", "cut 5");
  await press(page, "Cancel");
  await page.locator(".solutions button").first().click();
  await sees(page, ".verdict.holds", "the trick works every time");
});

const NEVER_SURE = "shuffle\nclaim deck[1].value <= ?? [3, 12, 7]";

pageTest("with no solution there are the best odds", linkTo("edit", { source: NEVER_SURE }), async (page) => {
  await sees(page, ".verdict.fails", "Impossible");
  await press(page, "Find the best odds");
  await sees(page, ".verdict", "12/13");
  await sees(page, ".solutions li", "Line 2 12");
  await retype(page, "cut ?? 1..size(deck)\nclaim true");
  await sees(page, ".problem", "The list of this hole is not constant.");
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "?? 1..size(deck)");
});
