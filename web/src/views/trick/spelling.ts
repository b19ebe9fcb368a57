// A spelt word, as one card dealt for each letter. The engine makes the whole move at once.

import type { Pile, View } from "../../engine/protocol";

/** The pile `table`, where the cards are seen to be dealt. */
const TABLE = 1;

/** The table and the letters said so far, after each letter. */
export function spelt({ word, pile }: { word: string; pile: number }, before: View): { view: View; letters: string }[] {
  const letters = word.toUpperCase().match(/\p{L}/gu) ?? [];
  const cards = before.groups.flatMap((group) => group.piles).find(({ id }) => id === pile)?.cards ?? [];
  return letters.map((_, index) => {
    const dealt = pile === TABLE ? [] : cards.slice(0, index + 1).reverse();
    const after = (one: Pile): Pile => {
      if (one.id === TABLE) return { ...one, cards: [...dealt, ...one.cards] };
      return one.id === pile ? { ...one, cards: cards.slice(dealt.length) } : one;
    };
    const groups = before.groups.map((group) => ({ ...group, piles: group.piles.map(after) }));
    return { view: { groups }, letters: letters.slice(0, index + 1).join(" ") };
  });
}
