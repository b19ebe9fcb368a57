// Where each pile and card goes on the table. A pile is spread with its top card on the left, or in a column with
// its top card nearest.

import type { Need } from "./room";

export const CARD_RATIO = 1.4;
const WIDEST_CARD = 124;
const NARROWEST_CARD = 30;
/** With cards smaller than this, piles that are empty give up their room. */
const COMFORTABLE_CARD = 112;
/** With cards smaller than this, a table that must not grow keeps room only for what matters now. */
const LEGIBLE_CARD = 52;
/** With cards smaller than this, or than this share of the table's width, it puts away the piles that do not matter. */
const TINY_CARD = { pixels: 42, share: 1 / 18 };
/** A marked card in a spread is set clear of the one above it by up to this many places. */
const CLEARANCE = 2;
const LABEL_HEIGHT = 24;
/** Room at the left of a grid for the numbers of its lines. */
const GUTTER = 22;
const GAP = 8;
const GAP_BETWEEN_PILES = 26;
/** From one card to the next, in card widths. */
const PITCH = { backs: 0.06, faces: 0.29, loose: 0.5, apart: 1.09 };
/** A finger needs this many pixels of a card. */
const FINGER = 24;
const COLUMN_PITCH = { backs: 0.1, faces: 0.44, choices: 0.44, "blind choices": 0.44 };
const LONGEST_COLUMN = 9;
const WIDEST_GRID = 18;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Spread extends Box {
  shape: "spread" | "column" | "grid line";
  pitch: number;
  /** From one line of a long spread to the next. */
  drop?: number;
  /** The top left corner of each card. */
  corners: { x: number; y: number }[];
}

export interface Layout {
  cardWidth: number;
  height: number;
  spreads: Map<string, Spread>;
}

export function layOut(needs: Need[], width: number, height: number): Layout {
  const bands = bandsOf(needs);
  const whole = fit(bands, width, height, WIDEST_CARD, 0);
  const inUse = bands.filter((band) => band.some((need) => need.size > 0 || need.isOffered));
  if (whole.cardWidth >= COMFORTABLE_CARD || inUse.length === bands.length || inUse.length === 0) return whole;
  // Within the same height, so that nothing around the table moves.
  const kept = Math.min(whole.height, height);
  const roomier = fit(inUse, width, kept, COMFORTABLE_CARD, 0);
  const centred = fit(inUse, width, kept, roomier.cardWidth, Math.max(0, kept - roomier.height) / 2);
  return { ...centred, height: Math.max(kept, centred.height) };
}

/** For a table that must stay within its frame. Where cards would be too small, it gives up one comfort at a time. */
export function layOutWithin(all: Need[], width: number, height: number): Layout {
  const needs = all.map(withClearance);
  const inUse = bandsOf(needs).flatMap((band) => {
    const used = band.filter((need) => need.size > 0 || need.isOffered);
    return used.length > 0 && band[0]?.layout !== "single" ? band : used;
  });
  // A grid keeps its room, so that its columns stay put as it fills.
  const shrunk = (need: Need) => Math.max(1, need.size + CLEARANCE * (need.setClear?.length ?? 0));
  const asTheyAre = inUse.map((need) => (need.layout === "grid" ? need : { ...need, most: shrunk(need) }));
  const matters = (need: Need) =>
    need.marks.length > 0 || need.isOffered || need.shows.endsWith("choices") || !need.isNamed;
  const squared = (need: Need): Need =>
    matters(need) || need.layout !== "single" ? need : { ...need, shows: "backs" };
  const tightest = inUse.some(matters) ? asTheyAre.map(squared) : asTheyAre;
  const essential = tightest.filter((need) => matters(need) || need.layout !== "single");
  const fallbacks: [tooSmall: number, needs: Need[]][] = [
    [COMFORTABLE_CARD, inUse],
    [LEGIBLE_CARD, asTheyAre],
    [LEGIBLE_CARD, tightest],
    [Math.max(TINY_CARD.pixels, width * TINY_CARD.share), essential],
  ];
  let best = fit(bandsOf(needs), width, height, WIDEST_CARD, 0);
  for (const [tooSmall, fewer] of fallbacks) {
    if (best.cardWidth >= tooSmall || fewer.length === 0) continue;
    const next = fit(bandsOf(fewer), width, height, COMFORTABLE_CARD, 0);
    if (next.cardWidth >= best.cardWidth || best.height > height) best = next;
  }
  return best;
}

function withClearance(need: Need): Need {
  const setClear = need.marks.filter((place) => place > 0);
  if (need.layout !== "single" || need.size <= 7 || setClear.length === 0 || setClear.length > 4) return need;
  const shows = need.shows === "backs" ? "faces" : need.shows;
  return { ...need, setClear, shows, most: Math.max(need.most, need.size + CLEARANCE * setClear.length) };
}

/** Uses the largest cards that fit. Where even the smallest do not, the table grows downwards. */
function fit(bands: Need[][], width: number, height: number, largest: number, top: number): Layout {
  const widest = Math.min(largest, Math.max(NARROWEST_CARD, Math.floor(width / 4.5)));
  for (let cardWidth = widest; ; cardWidth -= 2) {
    const sheet = new Sheet(cardWidth, width, top);
    for (const band of bands) sheet.add(band);
    const fits = sheet.height <= height && !sheet.isCramped;
    if (fits || cardWidth - 2 < NARROWEST_CARD)
      return { cardWidth, height: Math.max(0, sheet.height), spreads: sheet.spreads };
  }
}

/** Each row of piles is a band, and so is each run of lone piles. */
function bandsOf(needs: Need[]): Need[][] {
  const bands: Need[][] = [];
  for (const need of needs) {
    const band = bands.at(-1);
    const last = band?.at(-1);
    if (band && (need.layout === "single" ? last?.layout === "single" : last?.group === need.group)) band.push(need);
    else bands.push([need]);
  }
  return bands.map((band) => {
    const most = Math.max(...band.map((need) => need.most));
    return band.map((need) => (need.layout === "single" ? need : { ...need, most }));
  });
}

class Sheet {
  readonly spreads = new Map<string, Spread>();
  height: number;
  /** Smaller cards would keep a grid from overlapping. */
  isCramped = false;
  private readonly cardHeight: number;

  constructor(
    private readonly cardWidth: number,
    private readonly width: number,
    top: number,
  ) {
    this.height = top - GAP;
    this.cardHeight = cardWidth * CARD_RATIO;
  }

  add(band: Need[]): void {
    const { layout = "single", most = 1 } = band[0] ?? {};
    if (layout === "grid" && most > 1 && most <= WIDEST_GRID) this.addGrid(band, most);
    else if (layout !== "single" && most <= LONGEST_COLUMN) this.addColumns(band, most);
    else this.addFlowing(band);
  }

  private addColumns(needs: Need[], most: number): void {
    const pitch = this.cardWidth * Math.max(...needs.map((need) => COLUMN_PITCH[need.shows]));
    const height = this.cardHeight + (most - 1) * pitch;
    const lines = Math.ceil(needs.length / Math.max(1, Math.floor((this.width + GAP) / (this.cardWidth + GAP))));
    const perLine = Math.ceil(needs.length / lines);
    const across = Math.min(this.cardWidth * 1.5, (this.width - this.cardWidth) / Math.max(1, perLine - 1));
    const left = (this.width - this.span(perLine, across)) / 2;
    const label = needs[0]?.isNamed ? LABEL_HEIGHT : 0;
    const top = this.height + GAP + label;
    needs.forEach((need, index) => {
      const x = left + (index % perLine) * across;
      const y = top + Math.floor(index / perLine) * (height + GAP + label);
      const corners = Array.from({ length: need.size }, (_, place) => ({ x, y: y + (need.size - 1 - place) * pitch }));
      this.spreads.set(need.key, { x, y, width: this.cardWidth, height, shape: "column", pitch, corners });
      this.height = y + height;
    });
  }

  private addGrid(needs: Need[], columns: number): void {
    const room = this.width - GUTTER;
    const pitch = Math.min(this.cardWidth * PITCH.apart, (room - this.cardWidth) / (columns - 1));
    const isSquarish = columns <= needs.length + 1;
    this.isCramped ||= pitch < this.cardWidth * (isSquarish ? 1.04 : PITCH.faces);
    const width = this.span(columns, pitch);
    const x = Math.max(GUTTER, (this.width - width) / 2);
    this.height += needs[0]?.isNamed ? LABEL_HEIGHT : 0;
    for (const need of needs) {
      const y = this.height + GAP;
      const corners = Array.from({ length: need.size }, (_, column) => ({ x: x + column * pitch, y }));
      this.spreads.set(need.key, { x, y, width, height: this.cardHeight, shape: "grid line", pitch, corners });
      this.height = y + this.cardHeight;
    }
  }

  /** Puts as many piles side by side as fit. */
  private addFlowing(needs: Need[]): void {
    let line: Need[] = [];
    for (const need of needs) {
      if (line.length > 0 && this.leastWidth([...line, need]) > this.width) {
        this.addLine(line);
        line = [];
      }
      line.push(need);
    }
    this.addLine(line);
  }

  private addLine(needs: Need[]): void {
    const overlaps = needs.reduce((sum, need) => sum + need.most - 1, 0);
    const spare = Math.max(0, this.width - this.leastWidth(needs)) / Math.max(1, overlaps);
    const piles = needs.map((need) => {
      const loosest = this.cardWidth * (need.most <= 13 && need.layout === "single" ? PITCH.apart : PITCH.loose);
      const least = this.leastPitch(need);
      let pitch = Math.max(least, Math.min(loosest, least + spare));
      const lines = Math.ceil(need.most / (1 + Math.floor((this.width - this.cardWidth) / pitch + 1e-6)));
      const perLine = Math.ceil(need.most / lines);
      if (lines > 1)
        pitch = Math.min(Math.max(loosest, least), (this.width - this.cardWidth) / Math.max(1, perLine - 1));
      return { need, pitch, lines, perLine, width: this.span(perLine, pitch) };
    });
    const y = this.height + GAP + LABEL_HEIGHT;
    let x = (this.width - piles.reduce((sum, pile) => sum + pile.width + GAP_BETWEEN_PILES, -GAP_BETWEEN_PILES)) / 2;
    for (const { need, pitch, lines, perLine, width } of piles) {
      const drop = need.shows === "blind choices" ? Math.max(FINGER, this.cardHeight / 2) : this.cardHeight + GAP;
      const clearance = Math.min(CLEARANCE, Math.round(this.cardWidth / pitch) - 1);
      const slot = (place: number) => place + clearance * (need.setClear?.filter((mark) => mark <= place).length ?? 0);
      const left = x + (width - this.span(Math.min(slot(need.size), perLine), pitch)) / 2;
      const corners = Array.from({ length: need.size }, (_, place) => ({
        x: left + (slot(place) % perLine) * pitch,
        y: y + Math.floor(slot(place) / perLine) * drop,
      }));
      const height = (lines - 1) * drop + this.cardHeight;
      this.spreads.set(need.key, { x, y, width, height, shape: "spread", pitch, drop, corners });
      this.height = Math.max(this.height, y + height);
      x += width + GAP_BETWEEN_PILES;
    }
  }

  private leastPitch({ shows }: Need): number {
    const pitch = this.cardWidth * (shows === "backs" ? PITCH.backs : PITCH.faces);
    return shows.endsWith("choices") ? Math.max(pitch, FINGER) : pitch;
  }

  private leastWidth(needs: Need[]): number {
    const widths = needs.map((need) => this.span(need.most, this.leastPitch(need)));
    return widths.reduce((sum, width) => sum + width + GAP_BETWEEN_PILES, -GAP_BETWEEN_PILES);
  }

  private span(cards: number, pitch: number): number {
    return this.cardWidth + Math.max(0, cards - 1) * pitch;
  }
}
