// The order of a shuffle, its cycles, and the deck round by round.

import { ask } from "../engine/client";
import type { Card, Frame, ShownOrder } from "../engine/protocol";
import { keepFields } from "../keep/screens";
import { Timeline } from "../table/timeline";
import { button, field, pageHeading, panel, suggestions } from "../ui/controls";
import { type Content, h, styled, svgPicture } from "../ui/dom";
import { save } from "../ui/files";
import { Outlet, TYPING } from "../ui/outlet";
import { words } from "../ui/text";
import { CardsField } from "./cards-field";
import { blameMoves, MovesBox } from "./moves-box";
import { reference } from "./reference";

const EXAMPLES = [
  ["Out-faro", "faro out", "52"],
  ["In-faro", "faro in", "52"],
  ["Down and under", 'pattern "DU"', "13"],
  ["Deal and duck", "deal-and-duck", "11"],
  ["Monge", "monge", "24"],
  ["Turn and cut", "turn deck[1..2]\ncut 3", "10"],
  ["A billion cards", "faro out", "10^9"],
] as const;

export function shuffles(signal: AbortSignal): HTMLElement {
  const outlet = new Outlet(signal);
  const update = (delay = TYPING) =>
    outlet.run(async (signal) => {
      const order = await ask("order", moves.trick(size.value), { signal }).catch(blameMoves);
      return [answer(order), rounds(order, signal), cycles(order)];
    }, delay);
  const moves = new MovesBox("faro out", () => update(), 2);
  const size = new CardsField("Cards", signal, () => update(), { role: "deck", example: "52", rows: 2 });
  keepFields("shuffles", signal, { moves, size });
  const examples = EXAMPLES.map(([label, program, cards]): [string, () => void] => [
    label,
    () => {
      [moves.value, size.value] = [program, cards];
      update(0);
    },
  ]);
  update(0);
  const form = h("div.fields", {}, field("Moves", moves.element, "wide"), size.element);
  return h(
    "div.page",
    {},
    pageHeading("Shuffles", "Do the same thing to a deck often enough, and it comes back to where it began."),
    h("section.panel", {}, form, suggestions("Try", examples)),
    reference("Every move", ["Moves"]),
    outlet.element,
  );
}

function answer({ sentence, facts }: ShownOrder): HTMLElement {
  const items = facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, words(value))));
  return h("section.answer", {}, h("p.headline", { role: "status" }, words(sentence)), h("dl.facts", {}, items));
}

function cycles({ cycles_svg: svg, sentence }: ShownOrder): HTMLElement {
  const picture = h("div.scroller.drawing", { tabIndex: 0 }, svgPicture(svg, `The cycles. ${sentence}`));
  const keep = button("Save the picture", () => save("cycles.svg", svg), "quiet");
  return panel("The cycles", picture, keep);
}

function rounds({ decks, is_complete }: ShownOrder, signal: AbortSignal): Content {
  if (decks.length === 0) return h("p.hint", {}, "This deck is too large to show round by round.");
  const frames = decks.map((cards, round): Frame => {
    const piles = [{ id: 0, name: "deck", cards }];
    const view = { groups: [{ name: "deck", layout: "single" as const, is_secret: false, piles }] };
    const isBack = is_complete && round === decks.length - 1;
    const text = round === 0 ? "At the start" : `After round ${round}${isBack ? ", the deck is back" : ""}`;
    return { line: null, kind: "move", text, view, step: null, sight: { rings: [], readings: [] } };
  });
  // Where cards get turned over, faces show as they lie. Otherwise the deck is spread face up.
  const turnsCards = decks.some((cards) => cards.some((card) => card.is_up));
  const timeline = new Timeline(signal, frames, ({ view }) => ({ view, sees: (card) => !turnsCards || card.is_up }));
  const more = is_complete ? "" : ` Only the first ${decks.length - 1} rounds are shown.`;
  const note = `Each line is the deck after one more round, with each card coloured by where it began.${more}`;
  return [timeline.element, panel("Round by round", h("p.hint", {}, note), weave(decks))];
}

function weave(decks: Card[][]): HTMLElement {
  const cell = (card: Card, size: number) =>
    styled(h(card.is_up ? "td.turned" : "td", {}, card.face), { "--along": card.id / size });
  const rows = decks.map((cards, round) => {
    const cells = cards.map((card) => cell(card, cards.length));
    return h("tr", {}, h("th", { scope: "row" }, String(round)), cells);
  });
  const table = h("table.weave", { ariaLabel: "The deck after each round" }, h("tbody", {}, rows));
  return h("div.scroller", { tabIndex: 0 }, table);
}
