// The card table. It is handed one view after another, and moves the cards between them.

import { cardElement, cardName, turnCard } from "../cards/card";
import type { Card, Choice, Pile, Reading, View } from "../engine/protocol";
import { fill, h } from "../ui/dom";
import { offerFocus } from "../ui/focus";
import { CARD_RATIO, type Layout, layOut, layOutWithin } from "./layout";
import { markings } from "./markings";
import { carry, type Manner, type Move, type Pose } from "./motion";
import { picker, type Target } from "./picker";
import { type Need, Room, seatsOf } from "./room";
import { figures, tint } from "./watches";

export interface Display {
  view: View;
  /** Which of the faces in the view to draw. Without it, all of them. */
  sees?: (card: Card) => boolean;
  /** The cards to ring, by their ids. */
  marked?: Set<number>;
  readings?: Reading[];
  offer?: { choices: Choice[]; pick: (choice: Choice) => void };
}

export class Stage {
  readonly element = h("div.stage");
  room = new Room();
  private readonly cloth = h("div.layer");
  private readonly cardLayer = h("div.layer.cards", { ariaHidden: "true" });
  private readonly figureLayer = h("div.layer", { ariaHidden: "true" });
  private readonly targets = h("div.layer", { role: "group", ariaLabel: "Choose on the table" });
  private readonly cards = new Map<number, { element: HTMLElement; pose: Pose }>();
  private display: Display | undefined;
  private size = "";

  /** `bounds` is the element to stay within, or else how much of the window's height other things need, in rem. */
  constructor(
    signal: AbortSignal,
    private readonly bounds: HTMLElement | number,
  ) {
    this.element.append(this.cloth, this.cardLayer, this.figureLayer, this.targets);
    const redraw = () => {
      const hadFocus = this.targets.contains(document.activeElement);
      if (!this.display || this.measure() === this.size) return;
      this.show(this.display, "plain", 0);
      if (hadFocus) this.focusTargets();
    };
    // In the next frame, since drawing changes the height that is being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(redraw));
    observer.observe(typeof bounds === "number" ? this.element : bounds);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Gives the milliseconds until the cards are still. */
  show(display: Display, manner: Manner = "plain", pace = 1): number {
    this.display = display;
    this.room.include(display.view);
    this.size = this.measure();
    if (this.element.clientWidth === 0) return 0;
    const faceOf = (card: Card) => ((display.sees?.(card) ?? true) ? card.face : null);
    const offered = new Set(display.offer?.choices.map((choice) => choice.card));
    const readings = display.readings ?? [];
    const tinted = new Set(readings.flatMap((reading) => reading.cards));
    const showing = ({ cards }: Pile) => {
      const choices = cards.filter((card) => offered.has(card.id));
      if (choices.length > 0) return choices.some(faceOf) ? "choices" : "blind choices";
      return cards.some((card, place) => place > 0 && (faceOf(card) || tinted.has(card.id))) ? "faces" : "backs";
    };
    const offeredPiles = new Set(display.offer?.choices.map((choice) => choice.pile));
    const layout = this.arrange(this.room.needs(display.view, showing, offeredPiles, display.marked));
    this.element.style.height = `${layout.height}px`;

    const seats = seatsOf(display.view).flatMap((seat) => {
      const spread = layout.spreads.get(seat.key);
      return spread ? { seat, spread } : [];
    });
    fill(
      this.cloth,
      seats.map(({ seat, spread }) =>
        markings(seat, spread, layout.cardWidth, faceOf).slice(0, seat.group.name ? undefined : 1),
      ),
    );
    const moves = seats.flatMap(({ seat, spread }) =>
      seat.pile.cards.map((card, place) => {
        const corner = spread.corners[place] ?? spread;
        const pose = { pile: seat.key, place, x: corner.x, y: corner.y, width: layout.cardWidth, isUp: !!faceOf(card) };
        const isTucked = spread.corners[place - 1]?.y === corner.y && spread.pitch < layout.cardWidth;
        return this.dress(card, pose, display.marked?.has(card.id) ?? false, isTucked);
      }),
    );
    this.dimAllBut(offered, display.view);
    this.clearAllBut(new Set(moves.map((move) => move.element)));
    for (const [id, { element }] of this.cards) tint(element, id, readings);
    fill(this.figureLayer, figures(readings, seats, layout.cardWidth));
    fill(this.targets, display.offer && picker(this.targetsOf(display, layout), display.offer.pick));
    return carry(moves, manner, pace);
  }

  /** Tells whether there was anything to choose. */
  focusTargets(): boolean {
    const first = this.targets.querySelector("button");
    offerFocus(first);
    return first !== null;
  }

  private measure(): string {
    return typeof this.bounds === "number"
      ? `${this.element.clientWidth}`
      : `${this.bounds.offsetWidth} ${this.bounds.offsetHeight}`;
  }

  private arrange(needs: Need[]): Layout {
    if (typeof this.bounds === "number") {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      return layOut(needs, this.element.clientWidth, Math.max(300, innerHeight - this.bounds * rem));
    }
    const layout = layOutWithin(needs, this.element.clientWidth, this.bounds.clientHeight);
    this.bounds.classList.toggle("scroller", layout.height > this.bounds.clientHeight);
    return layout;
  }

  /** Only in a group where something can be chosen. */
  private dimAllBut(offered: Set<number | null>, view: View): void {
    for (const group of view.groups) {
      const cards = group.piles.flatMap((pile) => pile.cards);
      const hasChoices = cards.some((card) => offered.has(card.id));
      for (const { id } of cards) this.cards.get(id)?.element.classList.toggle("dim", hasChoices && !offered.has(id));
    }
  }

  private dress(card: Card, to: Pose, isMarked: boolean, isTucked: boolean): Move {
    const known = this.cards.get(card.id);
    const element = known?.element ?? this.cardLayer.appendChild(cardElement(card.face ?? "", to.isUp));
    turnCard(element, card.face ?? "", to.isUp);
    element.classList.remove("lifted");
    element.classList.toggle("marked", isMarked);
    element.classList.toggle("tucked", isTucked);
    element.classList.toggle("peeked", to.isUp && !card.is_up);
    this.cards.set(card.id, { element, pose: to });
    return { element, from: known?.pose, to };
  }

  private clearAllBut(kept: Set<HTMLElement>): void {
    for (const [id, { element }] of this.cards) {
      if (kept.has(element)) continue;
      element.remove();
      this.cards.delete(id);
    }
  }

  private targetsOf({ view, offer }: Display, layout: Layout): Target[] {
    const seats = seatsOf(view);
    const elements = (cards: Card[]) => cards.flatMap((card) => this.cards.get(card.id)?.element ?? []);
    return (offer?.choices ?? []).flatMap((choice) => {
      const holds = ({ id, cards }: Pile) => id === choice.pile || cards.some((card) => card.id === choice.card);
      const seat = seats.find(({ pile }) => holds(pile));
      const spread = seat && layout.spreads.get(seat.key);
      if (!seat || !spread) return [];
      const place = seat.pile.cards.findIndex((card) => card.id === choice.card);
      const [card, corner, above] = [seat.pile.cards[place], spread.corners[place], spread.corners[place - 1]];
      if (!card || !corner) return { choice, label: seat.pile.name, box: spread, cards: elements(seat.pile.cards) };
      // Only the part that the card above leaves bare.
      const box = { ...corner, width: layout.cardWidth, height: layout.cardWidth * CARD_RATIO };
      if (above && spread.shape === "column") box.height = spread.pitch;
      else if (above?.y === corner.y && spread.pitch < box.width) {
        Object.assign(box, { x: above.x + box.width, width: spread.pitch });
      }
      const covered = corner.y > spread.y && spread.drop ? Math.max(0, box.height - spread.drop) : 0;
      Object.assign(box, { y: box.y + covered, height: box.height - covered });
      const label = card.face ? cardName(card.face) : `card ${place + 1} of ${seat.pile.name}`;
      return { choice, label, box, cards: elements([card]) };
    });
  }
}
