// The words of the language, folded away until they are wanted.

import { STATEMENTS } from "../editor/statements";
import { about } from "../engine/about";
import type { Entry } from "../engine/protocol";
import { h } from "../ui/dom";
import { words } from "../ui/text";

export function reference(summary: string, shown: ("Statements" | "Moves" | "Functions")[]): HTMLElement {
  const entries = { Statements: STATEMENTS, Moves: about().moves, Functions: about().functions };
  const item = ({ form, meaning }: Entry) =>
    h("div", {}, h("dt", {}, h("code", {}, form)), h("dd", {}, words(meaning)));
  const sections = shown.map((heading) => [
    shown.length > 1 && h("h3", {}, heading),
    h("dl", {}, entries[heading].map(item)),
  ]);
  return h("details.panel.reference", {}, h("summary", {}, summary), sections);
}

export function tutorialLink(): HTMLElement {
  return h("p.hint", {}, "New to this? The ", h("a", { href: "#/tutorial" }, "tutorial"), " has six short steps.");
}
