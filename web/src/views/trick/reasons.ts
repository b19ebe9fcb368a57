// The proved facts that a claim rests on. Each is lit while a run is on its lines.

import { ask } from "../../engine/client";
import type { Reason } from "../../engine/protocol";
import type { Trick } from "../../keep/trick";
import { h } from "../../ui/dom";
import { Outlet } from "../../ui/outlet";
import { words } from "../../ui/text";

export class Reasons {
  readonly element: HTMLElement;
  private readonly outlet: Outlet;
  private trick: Trick | undefined;
  private items = new Map<HTMLElement, Reason>();
  private line = 0;

  constructor(signal: AbortSignal) {
    this.outlet = new Outlet(signal, "Looking for what the claim rests on…");
    this.element = this.outlet.element;
  }

  /** They are the same for every run, so they are sought once. */
  seek(trick: Trick): void {
    if (trick === this.trick) return;
    this.trick = trick;
    this.outlet.run(async (signal) => {
      const found = await ask("reasons", trick, { signal, isCounted: true });
      const item = ({ when, sentence }: Reason) => h("li", {}, h("b", {}, words(when), ". "), words(sentence));
      this.items = new Map(found.map((reason) => [item(reason), reason]));
      this.light(this.line);
      const proved = h("p.hint", {}, "Each is proved: it is true after every step on those lines, in every run.");
      const list = h("ul", {}, [...this.items.keys()]);
      return found.length > 0 && h("section.reasons", {}, h("h3", {}, "What the claim rests on"), list, proved);
    });
  }

  light(line: number): void {
    this.line = line;
    for (const [element, { lines }] of this.items) {
      const isCurrent = lines.some(([first, last]) => first <= line && line <= last);
      element.classList.toggle("current", isCurrent);
    }
  }
}
