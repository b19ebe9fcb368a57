import assert from "node:assert/strict";
import { linkTo, press, retype, sees } from "./browser";
import { pageTest } from "./suite";

const editing = (source: string) => linkTo("edit", { source });
const PEEK = "shuffle\nsecret card = deck[1]\nlet guess = deck[1].name\nclaim guess == card.name";

pageTest("a peek is underlined, and once it is mended the trick is said to be fair", editing(PEEK), async (page) => {
  await sees(page, ".verdict.holds", "It holds");
  await sees(page, ".fairness", /Not fair.*Line 3.*lost sight of at shuffle on line 1/s);
  assert.equal((await page.locator(".cm-lintRange-warning").allInnerTexts()).join(""), "deck[1].name");
  await press(page, "Require fair play");
  await sees(page, ".verdict.fails", "cannot know");
  await sees(page, ".failure", "All has looked the same");
  await retype(page, PEEK.replace("let guess", "glimpse deck[1]\nlet guess"));
  await sees(page, ".fairness.fair", "only what they can see");
  assert.equal(await page.locator(".cm-lintRange-warning").count(), 0);
});

const ODDS = "shuffle\nlet top = deck[1].value\nclaim top > 1";

pageTest("a program with no secret is not underlined unless fair play is required", editing(ODDS), async (page) => {
  await sees(page, ".verdict", "12/13");
  assert.equal(await page.locator(".cm-lintRange-warning, .fairness").count(), 0);
  await press(page, "Require fair play");
  await sees(page, ".cm-lintRange-warning", "value");
});

const CRIB = 'let n = choose 1..300\nclaim determines("<b>{n / 2}", n)';

pageTest("the whole crib is printed, as text", editing(CRIB), async (page) => {
  await sees(page, ".verdict.fails", "the best guess is right 151/300");
  await sees(page, ".failure", "same is seen");
  await press(page, "Print the crib");
  const rows = page.frameLocator(".printer iframe").locator("tbody tr");
  await rows.last().waitFor({ state: "attached" });
  assert.equal(await rows.count(), 151);
  assert.deepEqual(await rows.nth(1).locator("td").allTextContents(), ["<b>1", "2", "1/2"]);
  await press(page, "Play the other run");
  await page.waitForURL(/why/);
});
