// What the rings and the colours on the table stand for, and the value of each watch.

import type { Finding, Frame, Reading, Ring } from "../../engine/protocol";
import { colourOf } from "../../table/watches";
import { type Content, fill, h, shortened, styled } from "../../ui/dom";
import { atMost, MOST_IN_LABEL, words } from "../../ui/text";

const MOST_LINES = 30;

export class Legend {
  readonly element = h("ul.felt.findings");
  /** The name whose places are ringed, if the visitor has picked one. */
  private followed = "";

  constructor(
    frames: Frame[],
    private readonly onChange: () => void,
  ) {
    // Room for the most that it will hold, so that the program below it stays put.
    const lines = frames.map(({ sight }) => wantedRings(sight).length + sight.readings.length);
    styled(this.element, { "--lines": Math.min(Math.max(...lines), MOST_LINES) });
    this.element.classList.toggle("unused", !lines.some(Boolean));
  }

  /** `found` is what is possible in every run, if that is wanted. Gives the cards to ring. */
  show({ sight, view }: Frame, found: Finding[] | null): Set<number> {
    const piles = new Map(view.groups.flatMap((group) => group.piles.map((pile) => [pile.name, pile.cards])));
    const asRing = ({ name, words, places }: Finding): Ring => {
      const cards = places.flatMap(([pile, position]) => piles.get(pile)?.[position - 1]?.id ?? []);
      return { name, words, cards, is_secret: true };
    };
    const rings = found?.filter(({ places }) => places.length > 0).map(asRing) ?? wantedRings(sight);
    const ringed = rings.find(({ name }) => name === this.followed) ?? rings[0];
    const whose = found ? "In any run, " : "For all the magician knows, ";
    const ringLine = (ring: Ring) => this.ringLine(ring, ring === ringed, ring.is_secret ? whose : "");
    const inAnyRun = (label: string) => found?.find(({ name, places }) => name === label && !places.length)?.words;
    const lines = [...rings.map(ringLine), ...sight.readings.map((one) => readingLine(one, inAnyRun(one.label)))];
    fill(
      this.element,
      atMost(MOST_LINES, lines, "names", (line) => line),
    );
    return new Set(ringed?.cards);
  }

  private ringLine(ring: Ring, isRinged: boolean, opening: string): Content {
    const onclick = () => {
      this.followed = ring.name;
      this.onChange();
      this.element.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    };
    const name = h("button", { type: "button", ariaPressed: String(isRinged), onclick }, h("code", {}, ring.name));
    const verb = ring.cards.length > 1 ? "can be" : "is";
    const place = /^\d/.test(ring.words) ? `at ${ring.words}` : ring.words;
    return h("li", {}, opening, name, ` ${verb} `, h("b", {}, words(place)));
  }
}

/** A card that the performer has named needs no ring where the trick marks its own. */
function wantedRings({ rings, readings }: Frame["sight"]): Ring[] {
  return rings.filter((ring) => ring.is_secret || readings.length === 0);
}

function readingLine(reading: Reading, inAnyRun: string | undefined): Content {
  const swatch = reading.cards.length > 0 && h("span.swatch");
  const label = shortened(reading.label, MOST_IN_LABEL);
  const line = h("li", {}, swatch, `${label}: `, h("b", {}, reading.words), inAnyRun && ` (in any run: ${inAnyRun})`);
  return styled(line, { "--colour": colourOf(reading) });
}
