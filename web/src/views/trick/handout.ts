// The handout, to look at, print or save.

import { ask } from "../../engine/client";
import { button } from "../../ui/controls";
import { openDialog } from "../../ui/dialog";
import { fill, h } from "../../ui/dom";
import { save } from "../../ui/files";
import { Outlet } from "../../ui/outlet";
import { limitPassed } from "../../ui/text";
import type { Session } from "./session";

const ROOM = { characters: 3_000_000, elements: 40_000 };
/** Enough for the verdict, the reasons and the table to have their own shares. */
const SECONDS = 20;

export function handout(session: Session, lifetime: AbortSignal): void {
  const closed = new AbortController();
  const outlet = new Outlet(closed.signal, "Making the handout…");
  const actions = h("span.actions");
  const dialog = openDialog("Handout", lifetime, [outlet.element], [actions]);
  dialog.classList.add("large");
  dialog.addEventListener("close", () => closed.abort());
  outlet.run(async (signal) => {
    const html = await ask("handout", session.trick, { signal, seconds: SECONDS, isCounted: true });
    const keep = button("Save", () => save(session.fileName("html"), html));
    const limit = limitPassed(html, ROOM);
    if (limit) {
      fill(actions, keep);
      const refusal = `This handout is past the page's limit of ${limit}, so it is not shown. You can still save it.`;
      return h("p", {}, refusal);
    }
    const sheet = h("iframe", { title: "Handout" });
    // Enough to be printed from here, and no scripts.
    sheet.sandbox.add("allow-same-origin", "allow-modals");
    sheet.srcdoc = html;
    const print = button("Print", () => {}, "primary");
    print.onclick = ({ detail: clicks }) => clicks > 1 || sheet.contentWindow?.print();
    fill(actions, print, keep);
    standInForPage(html, closed.signal);
    return sheet;
  });
}

/** The browser's own Print cannot break a frame into pages, so it is given a copy that only paper sees. */
function standInForPage(html: string, signal: AbortSignal): void {
  const copy = new DOMParser().parseFromString(html, "text/html");
  const paper = h("div.paper");
  paper.attachShadow({ mode: "closed" }).append(...copy.querySelectorAll("style"), copy.body);
  document.body.append(paper);
  signal.addEventListener("abort", () => paper.remove());
}
