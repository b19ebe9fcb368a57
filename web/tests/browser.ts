// Opens the built page from the disk, in the Chromium that is installed. Paths are from the `web` folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

export const PAGE_FILE = "../dist/elmsley.html";
export const PAGE_URL = pathToFileURL(PAGE_FILE).href;

/** The program that an environment variable names, or else the first of these on the PATH. */
export function installed(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const path = process.env[variable] || found;
  assert(path, `there is no ${names[0]} on the PATH; install it, or set ${variable} to its path`);
  return path;
}

/** How long to wait for anything, in milliseconds. */
export const PATIENCE = Number(process.env.PATIENCE ?? 90) * 1000;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** The headless shell opens a page in half the time. */
export function launch(): Promise<Browser> {
  const executablePath = installed(
    "CHROMIUM",
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
  );
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Fails if the page logs an error or asks for anything but itself. */
export async function visit(
  browser: Browser,
  fragment: string,
  use: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): Promise<void> {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  const faults: string[] = [];
  context.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
  context.on("weberror", (error) => faults.push(`uncaught: ${error.error().stack}`));
  context.on("request", (request) => {
    const url = request.url();
    if (url.split("#")[0] !== PAGE_URL && !/^(blob|data):/.test(url)) faults.push(`request: ${url}`);
  });
  try {
    const page = await context.newPage();
    await page.goto(PAGE_URL + fragment);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Made as docs/web.md describes, without the page's own code. */
export function linkTo(tab: string, trick: object): string {
  return `#v1/${tab}/${deflateSync(JSON.stringify(trick)).toString("base64url")}`;
}

export function press(page: Page | Locator, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function sees(page: Page | Locator, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** What a screen reader is told of a pile: each card's name, or `face down`. */
export async function pile(page: Page, name: string): Promise<string[]> {
  const label = await page
    .locator(`.outline:is([aria-label^="${name},"], [aria-label^="${name}:"])`)
    .getAttribute("aria-label");
  const cards = label?.split(": ")[1] ?? "";
  const [, backs] = /^(\d+) face down$/.exec(cards) ?? [];
  return backs ? Array(Number(backs)).fill("face down") : cards.split(", ");
}

export async function retype(page: Page, source: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

export async function anotherTab(page: Page, url = page.url()): Promise<Page> {
  const other = await page.context().newPage();
  await other.goto(url);
  return other;
}

export function follow(page: Page, name: string): Promise<void> {
  return page.getByRole("link", { name, exact: true }).click();
}

export function box(page: Page | Locator, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true }).or(page.getByRole("spinbutton", { name, exact: true }));
}

export async function holds(field: Locator, value: string): Promise<void> {
  const element = await field.elementHandle();
  await field.page().waitForFunction(([box, value]) => (box as HTMLInputElement).value === value, [element, value]);
}

export function panel(page: Page, heading: string): Locator {
  return page.locator(".panel", { has: page.getByRole("heading", { name: heading, exact: true }) });
}

/** Until no result is still being worked out. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => document.querySelector("main .page") && !document.querySelector("[aria-busy], .spinner"),
  );
}

export interface Saved {
  path: string;
  text: string;
}

export async function download(page: Page, button: string | Locator): Promise<Saved> {
  const pressed = typeof button === "string" ? press(page, button) : button.click();
  const [file] = await Promise.all([page.waitForEvent("download"), pressed]);
  const path = await file.path();
  return { path, text: readFileSync(path, "utf8") };
}

export async function upload(button: Locator, content: string | Buffer, name = "file"): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function drop(target: Locator, content: string | Buffer): Promise<void> {
  const dataTransfer = await target.page().evaluateHandle((base64) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "dropped"));
    return transfer;
  }, Buffer.from(content).toString("base64"));
  for (const name of ["dragover", "drop"]) await target.dispatchEvent(name, { dataTransfer });
}

export async function sharedLink(page: Page): Promise<string> {
  await press(page, "Share");
  const link = await box(page, "Link").inputValue();
  await press(page, "Close");
  return link;
}

/** What the command prints as JSON. `cargo test` and `cargo build` both leave it in the target folder. */
export function commandLine(...words: string[]) {
  const program = resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "debug/elmsley");
  const { stdout, stderr, error } = spawnSync(program, [...words, "--json"], { encoding: "utf8" });
  assert(stdout, `${program} gave no answer: ${error ?? stderr}`);
  return JSON.parse(stdout);
}
