// What every other browser engine must do from the disk: prove a trick, share it, and perform it.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGE_URL, PATIENCE } from "./browser";

/** The little that every way of driving a browser has. */
export interface Driver {
  /** Loads the page afresh. */
  open(url: string): Promise<void>;
  evaluate(expression: string): Promise<unknown>;
  click(selector: string): Promise<void>;
}

export async function proveShareAndPerform(driver: Driver): Promise<void> {
  const inPage = <A extends unknown[], R>(code: (...values: A) => R, ...values: A) =>
    driver.evaluate(`(${code})(...${JSON.stringify(values)})`) as Promise<R>;
  /** The words of the first element that has this text. It is marked, so that it can be clicked. */
  const find = async (selector: string, text = ""): Promise<string> => {
    for (const start = Date.now(); Date.now() - start < PATIENCE; await sleep(50)) {
      const found = await inPage(mark, selector, text);
      if (found !== null) return found;
    }
    assert.fail(`no ${selector} has “${text}” in: ${await driver.evaluate("document.body.innerText")}`);
  };
  const press = (label: string) => find("button:not(.settling *)", label).then(() => driver.click("#found"));

  await driver.open(`${PAGE_URL}#/trick/twenty-one/edit`);
  await find(".verdict.holds", "It holds");
  await press("Sweep");
  await press("cards 21, rounds 2:");
  await find(".verdict.fails", "3/7");
  await press("Share");
  await driver.open(await find("dialog textarea"));
  await find(".verdict.fails", "3/7");
  await press("Reset");
  await find(".verdict.holds", "It holds");

  await press("Perform");
  await find("button", "I have one in mind");
  const card = (await find(".outline", "deck, from the top")).split(", ")[5] ?? "no card";
  await press("I have one in mind");
  for (let round = 0; round < 3; round++) {
    await find(".target.whole");
    await press((await find(".outline", card)).split(",")[0] ?? "no pile");
    await find(".stage:not(:has(.target))");
  }
  await find(".patter", `thinking of the ${card}`);
  await find(".aside", "The trick worked.");
}

function mark(selector: string, text: string): string | null {
  const wordsOf = (element: Element) => (element as HTMLInputElement).value || element.ariaLabel || element.textContent;
  const found = [...document.querySelectorAll(selector)].find((element) => wordsOf(element).includes(text));
  document.querySelector("#found")?.removeAttribute("id");
  found?.setAttribute("id", "found");
  return found ? wordsOf(found) : null;
}
