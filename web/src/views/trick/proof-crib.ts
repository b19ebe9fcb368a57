// The crib of a `determines`: the best guess for each thing that can be seen, to read here or to print.

import type { Crib } from "../../engine/protocol";
import { button } from "../../ui/controls";
import { fill, h, shortened } from "../../ui/dom";
import { grouped, MOST_IN_LABEL } from "../../ui/text";

/** The rest are only printed. */
const MOST_SHOWN = 200;

const PRINTED = `body { font: 10pt sans-serif }
table { border-collapse: collapse }
th, td { padding: 1pt 12pt 1pt 0; border-bottom: 0.5pt solid #bbb; text-align: left; overflow-wrap: anywhere }
tr { break-inside: avoid }`;

export function cribView(crib: Crib): HTMLElement {
  const printer = h("div.printer", { ariaHidden: "true" });
  const print = button("Print the crib", () => fill(printer, sheet(crib)));
  return h(
    "figure.crib",
    {},
    h("figcaption", {}, "The crib"),
    h("div.scroller", { tabIndex: 0 }, table(crib, MOST_SHOWN)),
    leftOut(crib, MOST_SHOWN),
    h("div.actions", {}, print),
    printer,
  );
}

function table({ seen, secret, lines }: Crib, most: number): HTMLElement {
  const shown = lines.slice(0, most);
  const hasOdds = shown.some(({ probability }) => probability !== "1");
  const heading = (text: string) => h("th", { scope: "col" }, text);
  const cell = (text: string) => h("td", {}, shortened(text, MOST_IN_LABEL));
  const rows = shown.map((line) =>
    h("tr", {}, cell(line.seen), cell(line.guess), hasOdds && h("td", {}, line.probability)),
  );
  const headings = h("tr", {}, heading(seen), heading(secret), hasOdds && heading("Right"));
  return h("table", { ariaLabel: "The crib" }, h("thead", {}, headings), h("tbody", {}, rows));
}

function leftOut({ size, lines }: Crib, most: number): HTMLElement | null {
  const shown = Math.min(most, lines.length);
  const whole = "The command line writes them all, with --crib.";
  return size > shown
    ? h("p.hint", {}, `These are the first ${grouped(shown)} of ${grouped(size)} lines. ${whole}`)
    : null;
}

/** A page with only the crib, which prints itself. */
function sheet(crib: Crib): HTMLIFrameElement {
  const head = h("head", {}, h("title", {}, "Crib"), h("style", {}, PRINTED));
  const body = h("body", {}, table(crib, Infinity), leftOut(crib, Infinity));
  const frame = h("iframe", { title: "The crib, for printing", tabIndex: -1 });
  // Enough to be printed from here, and no scripts.
  frame.sandbox.add("allow-same-origin", "allow-modals");
  frame.srcdoc = `<!doctype html>${h("html", { lang: "en" }, head, body).outerHTML}`;
  frame.onload = () => frame.contentWindow?.print();
  return frame;
}
