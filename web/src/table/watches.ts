// A run's watches on the table: a colour on each card that they hold, and lists beside rows and columns.

import type { Beside, Reading } from "../engine/protocol";
import { h, styled } from "../ui/dom";
import { CARD_RATIO, type Spread } from "./layout";
import { placed } from "./markings";
import type { Seat } from "./room";

/** Bright enough for the felt, and none is the yellow of the rings. */
const COLOURS = ["#4fc3ff", "#ff8a4d", "#6fe39a", "#e79cff"];
/** How opaque a colour is where its watch has been. */
const FAINT = "88";
const FIGURE = { width: 26, height: 20 };
/** Closer cards leave no room for a figure under each. */
const LEAST_PITCH = 15;

interface Laid {
  seat: Seat;
  spread: Spread;
}

export function colourOf({ watch }: Reading): string {
  return COLOURS[watch % COLOURS.length] ?? "";
}

export function tint(element: HTMLElement, card: number, readings: Reading[]): void {
  const colours = readings.flatMap((reading) => {
    if (reading.trail.includes(card)) return `${colourOf(reading)}${FAINT}`;
    return reading.cards.includes(card) ? colourOf(reading) : [];
  });
  const band = (colour: string, index: number) => `${colour} 0 ${(100 * (index + 1)) / colours.length}%`;
  element.classList.toggle("tinted", colours.length > 0);
  if (colours.length > 0) styled(element, { "--tint": `linear-gradient(${colours.map(band).join()})` });
}

export function figures(readings: Reading[], laid: Laid[], cardWidth: number): HTMLElement[] {
  const taken = new Map<string, number>();
  return readings.flatMap((reading) => {
    const { beside } = reading;
    const group = laid.find(({ seat }) => seat.pile.id === beside?.pile)?.seat.group;
    if (!beside || !group) return [];
    const side = `${beside.pile} ${beside.is_by_column}`;
    const before = taken.get(side) ?? 0;
    taken.set(side, before + 1);
    const piles = laid.filter(({ seat }) => seat.group === group);
    return corners(beside, piles, cardWidth, before).flatMap((corner, index) => {
      const figure = h("span.figure", {}, h("b", {}, beside.items[index]));
      return corner ? placed(styled(figure, { "--colour": colourOf(reading) }), { ...corner, ...FIGURE }) : [];
    });
  });
}

/** Where each item goes. `before` is how many lists already stand on that side. */
function corners({ is_by_column, items }: Beside, piles: Laid[], cardWidth: number, before: number) {
  const [last] = piles.slice(-1);
  const under = (x: number, width: number, y: number) => ({
    x: x + (width - FIGURE.width) / 2,
    y: y + 3 + before * FIGURE.height,
  });
  if (!is_by_column) {
    return piles.map(({ seat, spread: { shape, x, y, width, height } }) => {
      if (shape !== "grid line") return under(x, width, y + height);
      const right = x + width + 3 + before * FIGURE.width;
      return seat.pile.cards.length > 0 ? { x: right, y: y + (height - FIGURE.height) / 2 } : null;
    });
  }
  if (!last || last.spread.pitch < LEAST_PITCH) return [];
  const { shape, x, y, height, pitch } = last.spread;
  const shown = Math.min(cardWidth, pitch);
  if (shape === "grid line") return items.map((_, at) => under(x + at * pitch + cardWidth - shown, shown, y + height));
  if (piles.length > 1 || shape === "column") return [];
  // On the foot of each card, since a spread may run to several lines.
  const foot = cardWidth * CARD_RATIO - FIGURE.height / 1.5;
  return last.spread.corners.map((corner) => under(corner.x + cardWidth - shown, shown, corner.y + foot));
}
