// Plays the spectator of any catalogue trick, from what is on the screen.

import type { Page } from "playwright-core";

export const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const TURN = ".performance:not(.settling) :is(.target, .prompt:not([aria-busy]) :is(.button:not(.waiting *), input))";

/** `look` is called whenever the performance waits, and at its end. After a few choices, the rest go to chance. */
export async function watchToTheEnd(page: Page, look: () => Promise<void>): Promise<void> {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const has = async (name: string) => (await button(name).count()) > 0;
  for (let picks = 0; ; ) {
    await page.locator(TURN).first().waitFor();
    await look();
    if (await page.locator("[data-outcome]").count()) return;
    const primary = page.locator(".prompt > .primary:not(select + *)");
    let next = page.locator(".target, .prompt .button").first();
    const wanted = /show me the (.*)\./.exec(await page.locator(".patter").innerText())?.[1];
    if (wanted && (await has(wanted))) next = button(wanted);
    else if (await primary.count()) next = primary;
    else if (await has("red"))
      next = button(
        (await page.locator('.card.up[data-face$="H"], .card.up[data-face$="D"]').count()) ? "red" : "black",
      );
    else if (await has("Pick the rest"))
      next = ++picks % 4 ? ((await has("yes")) ? button("yes") : button("Pick for me")) : button("Pick the rest");
    else if (await has("Pick for me")) next = button("Pick for me");
    else if (await page.locator(".target").count()) next = page.locator(".target").last();
    else if (await page.locator(".prompt input").count()) await page.locator(".prompt input").fill("7");
    await next.press("Enter");
  }
}

/** The words and controls that cannot be seen without scrolling. */
export function outOfSight(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const parts = [
      ...document.querySelectorAll<HTMLElement>(
        ".performance :is(button, input, p, .card, .tabletop.scroller, .prompt)",
      ),
    ];
    const isCut = (part: HTMLElement) => !part.matches(".card") && part.scrollHeight > part.clientHeight + 2;
    const isOff = (part: HTMLElement) => part.getBoundingClientRect().bottom + scrollY > innerHeight;
    return parts.filter((part) => isOff(part) || isCut(part)).map((part) => `${part.className} ${part.textContent}`);
  });
}
