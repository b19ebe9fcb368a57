import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { box, holds, linkTo, PHONE, press, retype, sees } from "./browser";
import { pageTest } from "./suite";

const EDITOR = "#/trick/twenty-one/edit";

pageTest("a broken trick gives its odds, and its counterexample plays", EDITOR, async (page) => {
  await page.locator(".verdict.holds").waitFor();
  await page.locator(".cm-line", { hasText: "param rounds" }).click();
  for (const key of ["End", "Backspace", "2"]) await page.keyboard.press(key);
  await sees(page, ".verdict.fails", /3\/7|3 times in 7/);
  await press(page, "Play the counterexample");
  await sees(page, ".caption[data-kind=fails]", "This run fails");
  await sees(page, ".lit", "claim middle == card");
  await press(page, "Back to the editor");
  await page.locator(".cm-content").press("ControlOrMeta+z");
  await page.locator(".verdict.holds").waitFor();
});

pageTest("parameters are controls, and a sweep is a grid", EDITOR, async (page) => {
  await page.getByRole("spinbutton", { name: "cards" }).fill("33");
  await page.locator(".verdict.fails").waitFor();
  await press(page, "Sweep");
  await page.locator('.cell[aria-label^="cards 21, rounds 2"][data-verdict=fails]').waitFor();
  await page.locator('.cell[aria-label^="cards 27, rounds 3"][data-verdict=holds]').click();
  await page.locator(".verdict.holds").waitFor();
  assert.equal(await page.getByRole("spinbutton", { name: "cards" }).inputValue(), "27");
  await sees(page, ".chosen", "In use: cards 27, rounds 3. It holds");
  assert.match((await page.locator(".cell[aria-current]").getAttribute("aria-label")) ?? "", /^cards 27, rounds 3/);
});

const SPELLING = 'param name = "Al"\nreport letters(name) as "letters"\nclaim letters(name) == 3';

pageTest(
  "a sweep over a list shows its reports, or only what holds",
  linkTo("edit", { source: SPELLING }),
  async (page) => {
    const across = page.getByRole("group", { name: "Across" });
    await across.getByRole("combobox").selectOption("name");
    await across.getByLabel("or each of").fill('Ann, "<b>, x", Bob');
    await press(page, "Sweep");
    await sees(page, ".sweep-grid tr:nth-child(3)", "letters: 3 (100%)");
    await sees(page, ".sweep-grid tr:nth-child(2)", 'name "<b>, x"');
    await page.locator(".sweep").getByLabel("Show").selectOption("holds");
    assert.deepEqual(await page.locator(".sweep-grid th").allInnerTexts(), ["name Ann", "name Bob"]);
    await page.locator('.cell[aria-label^="name Bob"]').click();
    await sees(page, ".chosen", "In use: name Bob. It holds");
  },
);

pageTest("an error is marked in place, and a move is completed", EDITOR, async (page) => {
  await retype(page, 'say "🂡 é"; cut nothing');
  await sees(page, ".problem", "Line 1");
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "nothing");
  await retype(page, "");
  await page.keyboard.type("antif");
  await sees(page, ".explanation", "antifaro out");
  await page.getByRole("option", { name: "antifaro" }).click();
  assert.equal(await page.locator(".cm-content").innerText(), "antifaro");
});

const DICE = 'report (choose 1..6) + (choose 1..6) as "two dice"';

pageTest("a report is a chart", linkTo("edit", { source: DICE }), async (page) => {
  await sees(page, ".chart tr:nth-child(6)", /^7.*1\/6$/);
  assert.equal(await page.locator(".chart .bar").count(), 11);
});

const ENDLESS = "let n = 0\nwhile n >= -n { n = n + 1 }\nclaim n > 0";

pageTest(
  "an endless loop can be cancelled, and the page goes on",
  linkTo("edit", { source: ENDLESS }),
  async (page) => {
    await press(page, "Cancel");
    await sees(page, ".waiting", "Cancelled.");
    await retype(page, "claim deck[1] == AH");
    await page.locator(".verdict.holds").waitFor();
  },
);

pageTest("an endless performance can be cancelled too", linkTo("perform", { source: ENDLESS }), async (page) => {
  await press(page, "Cancel");
  await page.getByRole("link", { name: "Shuffles" }).click();
  await sees(page, ".headline", "8 rounds");
});

pageTest("what is too deep or too large is refused", EDITOR, async (page) => {
  await retype(page, `claim ${"(".repeat(190)}true${")".repeat(190)}`);
  await page.locator(".verdict.holds").waitFor();
  await retype(page, `claim ${"(".repeat(20_000)}`);
  await sees(page, ".problem", /deep/);
  await retype(page, "deck = numbered(3_000_000_000)\ncut 1");
  await press(page, "Perform");
  await sees(page, ".problem", /limit|room/);
});

pageTest("a setting gives way to the text, and the verdict names both", EDITOR, async (page) => {
  const editRounds = async (digit: string) => {
    await page.locator(".cm-line", { hasText: "param rounds" }).click();
    for (const key of ["End", "Backspace", digit]) await page.keyboard.press(key);
  };
  await box(page, "rounds").fill("2");
  await sees(page, ".verdict", /3\/7.*With cards = 21, rounds = 2\./);
  await box(page, "rounds").fill("3");
  await page.locator(".verdict.holds").waitFor();
  await editRounds("1");
  await sees(page, ".verdict", /1\/7.*With cards = 21, rounds = 1\./);
  await box(page, "rounds").fill("4");
  await page.locator(".verdict.holds").waitFor();
  await editRounds("2");
  await sees(page, ".verdict", /3\/7.*rounds = 2\./);
  await holds(box(page, "rounds"), "2");
});

const RARE = 'shuffle; report (if deck[1]==AS and deck[2]==KS then 1 else 0) as "x"';
const RARER = 'shuffle; report count(deck[n] == standard[n] for n in 1..9) / 9 as "nine in place"';

pageTest(
  "a mean is exact, and a long fraction is whole",
  linkTo("edit", { source: RARE }),
  async (page) => {
    await sees(page, ".mean", "mean 1/2652, about 0.0003771");
    await retype(page, RARER);
    // 52 × 51 × … × 44
    await sees(page, ".fraction", "1335062881151999/1335062881152000");
    const isCut = (chart: Element) =>
      [...chart.querySelectorAll("*")].some((part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 0);
    assert(!(await page.locator(".chart").evaluate(isCut)));
  },
  PHONE,
);

pageTest("every error is marked, and every reserved word has help", EDITOR, async (page) => {
  await retype(page, "cut one\ncut two\nclaim three");
  await sees(page, ".problem", "Line 3");
  assert.deepEqual(await page.locator(".cm-lintRange-error").allInnerTexts(), ["one", "two", "three"]);
  await page.locator(".cm-line span", { hasText: "claim" }).hover();
  await sees(page, ".explanation", "What the trick promises");
  const forms = (await page.locator(".reference code").allTextContents()).join(" ").split(/\W+/);
  const [, reserved = ""] = /never grows:\n\n((?: {4}.*\n)+)/.exec(readFileSync("../docs/language.md", "utf8")) ?? [];
  assert.deepEqual(
    reserved
      .trim()
      .split(/\s+/)
      .filter((word) => !forms.includes(word)),
    [],
  );
});

const GREEDY = 'let s = "a"; repeat 19 { s = "{s}{s}" }; let l = ["{s}{i}" for i in 1..100000]; claim size(l) > 0';

pageTest("after running out of memory, the page goes on", linkTo("edit", { source: GREEDY }), async (page) => {
  await sees(page, ".problem, .verdict.unknown", "memory limit");
  await retype(page, "claim true");
  await page.locator(".verdict.holds").waitFor();
});
