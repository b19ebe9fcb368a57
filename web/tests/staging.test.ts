import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { linkTo, pile, press, sees } from "./browser";
import { outOfSight, SMALL_PHONE, watchToTheEnd } from "./spectator";
import { pageTest } from "./suite";

const performing = (source: string) => linkTo("perform", { source, seed: "3" });
const THRICE = performing(`deck = numbered(3)
let answers = []
for k in 1..3 { say "Question {k}?"; answers = answers + [if choose [true, false] then 1 else 0] }
say "Heard {answers[1]}{answers[2]}{answers[3]}."`);

pageTest(
  "a double tap answers once",
  THRICE,
  async (page) => {
    await sees(page, ".patter", "Question 1?");
    // The second tap comes the moment that the next question does, however busy the machine is.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const box = await page.getByRole("button", { name: "yes" }).boundingBox();
    assert(box);
    await page.touchscreen.tap(box.x + 20, box.y + 20);
    const next = page.getByRole("button", { name: "yes" });
    for (let tick = 0; tick < 40 && (await next.count()) === 0; tick++)
      await page.clock.runFor(5).then(() => sleep(100));
    assert.equal(await next.count(), 1);
    await page.touchscreen.tap(box.x + 20, box.y + 20);
    await page.clock.resume();
    await press(page, "no");
    await press(page, "no");
    await sees(page, ".patter", "Heard 100.");
  },
  SMALL_PHONE,
);

pageTest("answers can be taken back, even after the end", THRICE, async (page) => {
  for (const name of ["yes", "yes", "Take back", "Take back", "no", "yes", "yes"]) await press(page, name);
  await sees(page, ".patter", "Heard 011.");
  await press(page, "Take back");
  await sees(page, ".patter", "Question 3?");
  await press(page, "no");
  await sees(page, ".patter", "Heard 010.");
});

pageTest("a prediction stays sealed until it is opened", "#/trick/lottery", async (page) => {
  await press(page, "Go on");
  await press(page, "pile 2");
  await press(page, "pile 3");
  await sees(page, ".patter", "Draw a card from pile 2.");
  await page.locator(".performance:not(.settling) .card.dim").first().click({ force: true });
  await sees(page, ".aside", "Not that one.");
  await press(page, "Pick the rest");
  await page.getByRole("button", { name: "Open the envelope" }).waitFor();
  assert.deepEqual([await page.locator(".envelope").count(), await page.locator(".prediction").count()], [1, 0]);
  await press(page, "Open the envelope");
  await sees(page, ".prediction", "The total will be 1665.");
});

pageTest("a word is spelt a card at a time", performing('spell "ace"\nclaim true'), async (page) => {
  await press(page, "Spell “ace”");
  await sees(page, ".letters", "A C");
  await sees(page, ".aside", "The trick worked.");
  assert.equal((await pile(page, "table")).length, 3);
});

const PICKED = performing("deck = numbered(9)\ncut choose 1..8\nclaim true");

pageTest("See why opens on the run that was performed, and Back returns", PICKED, async (page) => {
  await press(page, "7");
  await press(page.locator(".performance"), "See why");
  await page.getByLabel("Show every face").check();
  await page.getByRole("slider").press("End");
  assert.equal((await pile(page, "deck"))[0], "8");
  await page.goBack();
  await page.locator(".performance").waitFor();
});

pageTest(
  "a card that is asked for by name can be touched in the hand",
  "#/trick/five-card",
  async (page) => {
    await watchToTheEnd(page, async () => assert.deepEqual(await outOfSight(page), []));
    await sees(page, ".aside", "I have named the fifth card");
    assert.equal(await page.locator(".card.marked").count(), 1);
  },
  SMALL_PHONE,
);

/** The most crowded tables. */
const CROWDED = [
  ["out-of-body", SMALL_PHONE],
  ["remote-control", SMALL_PHONE],
  ["gemini-twins", SMALL_PHONE],
  ["stay-stack", SMALL_PHONE],
  ["square-of-fortune", { viewport: { width: 1280, height: 800 } }],
] as const;

for (const [name, screen] of CROWDED) {
  pageTest(
    `${name} stays above the fold at ${screen.viewport.width} pixels, and shows no program text`,
    `#/trick/${name}`,
    (page) =>
      watchToTheEnd(page, async () => {
        assert.deepEqual(await outOfSight(page), []);
        assert.doesNotMatch(await page.locator(".performance").innerText(), /[[{_=`]/);
      }),
    screen,
  );
}
