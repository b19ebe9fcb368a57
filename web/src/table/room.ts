// The room that each pile needs over a whole run, so that the table does not jump about as cards move.

import type { Group, Pile, View } from "../engine/protocol";

export interface Need {
  key: string;
  /** The same for the piles of one row. */
  group: string;
  layout: Group["layout"];
  /** The most cards that it holds at any time. */
  most: number;
  size: number;
  /** `blind choices` are among backs, of which only an edge need show. */
  shows: "backs" | "faces" | "choices" | "blind choices";
  isOffered: boolean;
  /** The places of its marked cards, from 0 at the top. */
  marks: number[];
  /** Those of them that are given room to be seen whole. */
  setClear?: number[];
  /** Groups that a performance lays out have no name, and are there only for the moment. */
  isNamed: boolean;
}

export interface Seat {
  key: string;
  group: Group;
  /** From 0, within its group. */
  index: number;
  pile: Pile;
}

/** Names can repeat in nested blocks, and numbers are reused, so a pile is known by its number and its group's name. */
export function seatsOf(view: View): Seat[] {
  return view.groups.flatMap((group) =>
    group.piles.map((pile, index) => ({ key: `${pile.id} ${group.name}`, group, index, pile })),
  );
}

export class Room {
  private readonly piles = new Map<string, Omit<Need, "size" | "isOffered" | "marks">>();

  constructor(views: View[] = []) {
    for (const view of views) this.include(view);
  }

  include(view: View): void {
    for (const { key, group, index, pile } of seatsOf(view)) {
      const known = this.piles.get(key);
      // The top card can be read however tightly a pile is spread.
      const showsFaces = known?.shows === "faces" || pile.cards.some((card, place) => place > 0 && card.is_up);
      this.piles.set(key, {
        key,
        group: `${pile.id - index} ${group.name}`,
        layout: group.layout,
        isNamed: group.name !== "",
        most: Math.max(known?.most ?? 0, pile.cards.length),
        shows: showsFaces ? "faces" : "backs",
      });
    }
  }

  /** `showing` tells what must be seen of a pile just now. Piles that never hold a card take no room. */
  needs(view: View, showing: (pile: Pile) => Need["shows"], offered: Set<number | null>, marked?: Set<number>): Need[] {
    const present = new Map(seatsOf(view).map(({ key, pile }) => [key, pile]));
    const all = [...this.piles.values()];
    const usedGroups = new Set(all.filter((need) => need.most > 0).map((need) => need.group));
    return all
      .filter((need) => usedGroups.has(need.group) && (need.isNamed || present.has(need.key)))
      .sort((one, other) => Number.parseInt(one.group, 10) - Number.parseInt(other.group, 10))
      .map((need) => {
        const pile = present.get(need.key);
        const now = pile ? showing(pile) : "backs";
        const shows = now === "backs" ? need.shows : now;
        const size = pile?.cards.length ?? 0;
        // A pile that is spread out for a moment needs room only for the cards that it has.
        const most = Math.max(1, shows === need.shows ? need.most : size);
        const marks = pile?.cards.flatMap((card, place) => (marked?.has(card.id) ? place : [])) ?? [];
        return { ...need, most, size, shows, marks, isOffered: offered.has(pile?.id ?? -1) };
      });
  }
}
