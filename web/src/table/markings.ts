// What is printed on the cloth: the outline and name of each pile, and the numbers of a grid.

import { cardName } from "../cards/card";
import type { Card, Pile } from "../engine/protocol";
import { h, range, shortened, styled } from "../ui/dom";
import { type Box, CARD_RATIO, type Spread } from "./layout";
import type { Seat } from "./room";

const LONGEST_NAME = 40;

export function placed<E extends HTMLElement>(element: E, box: Box): E {
  return styled(element, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
}

export function markings(seat: Seat, spread: Spread, cardWidth: number, faceOf: (card: Card) => string | null) {
  const { group, pile, index } = seat;
  const isBare = pile.cards.length === 0 && spread.shape !== "grid line";
  const oneCard = {
    x: spread.x + (spread.width - cardWidth) / 2,
    y: spread.y,
    width: cardWidth,
    height: cardWidth * CARD_RATIO,
  };
  const outline = placed(
    h("div.outline", { role: "img", ariaLabel: described(pile, faceOf) }),
    isBare ? oneCard : spread,
  );
  outline.classList.toggle("empty", pile.cards.length === 0);
  const label = (text: string, box: Box) => placed(h("span.label", { ariaHidden: "true" }, text), box);
  const above = (x: number, width: number) => ({ x, y: spread.y - 22, width, height: 18 });
  if (spread.shape !== "grid line") {
    const name = spread.shape === "column" && cardWidth < 64 ? String(index + 1) : shortened(pile.name, LONGEST_NAME);
    return [outline, label(group.is_secret ? `${name} · secret` : name, above(spread.x, spread.width))];
  }
  const columns = index === 0 ? Math.round((spread.width - cardWidth) / spread.pitch) + 1 : 0;
  const shown = Math.min(cardWidth, spread.pitch);
  const heading = (column: number) => above(spread.x + column * spread.pitch + cardWidth - shown, shown);
  return [
    outline,
    label(String(index + 1), { x: spread.x - 22, y: spread.y, width: 18, height: spread.height }),
    range(columns).map((column) => label(String(column + 1), heading(column))),
  ];
}

function described(pile: Pile, faceOf: (card: Card) => string | null): string {
  if (pile.cards.length === 0) return `${pile.name}: empty`;
  const faces = pile.cards.map(faceOf);
  if (faces.every((face) => face === null)) return `${pile.name}: ${faces.length} face down`;
  return `${pile.name}, from the top: ${faces.map((face) => (face ? cardName(face) : "face down")).join(", ")}`;
}
