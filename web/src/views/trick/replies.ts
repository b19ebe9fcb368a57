// The controls with which a spectator answers, and the performer's words as they are shown.

import { cardName, chip } from "../../cards/card";
import type { Choice, Options, Scene, View } from "../../engine/protocol";
import type { Display } from "../../table/stage";
import { button, textInput } from "../../ui/controls";
import { type Content, h, range, shortened } from "../../ui/dom";
import { MOST_IN_LABEL, words } from "../../ui/text";

/** More buttons than this would crowd the table out. */
const MOST_BUTTONS = { narrow: 7, wide: 20 };
const NARROW = matchMedia("(width < 44rem)");
const MOST_LISTED = 2000;
const CARD = /\b((?:10|[2-9AJQK])[CHSD])\b/;

/** A sentence with each card in it called by its name. */
export function spoken(sentence: string): Content {
  return shortened(sentence)
    .split(/(`[^`]*`)/)
    .map((part) => {
      if (part.startsWith("`")) return words(part);
      const pieces = part.split(CARD);
      const asCard = (face: string, before = "") => {
        if (pieces.length > 3) return chip(face);
        return /\b(the|an?|your|my) $/i.test(before) ? cardName(face) : `the ${cardName(face)}`;
      };
      return pieces.map((piece, index) => (index % 2 ? asCard(piece, pieces[index - 1]) : piece));
    });
}

export function listed(options: Options): Choice[] {
  return options.kind === "listed" ? options.choices : [];
}

export type Request = Scene & { cue: "request" };

export interface Answer {
  replies: (string | null)[];
  /** The scenes that come between the replies. */
  skips: number;
}

/** What stands on the felt while a request waits. With no `patter`, the last words stay. */
export function answering(request: Request, answer: (given: Answer) => void) {
  const { need, prompt, question, options, touches, any_reply } = request;
  const send = (reply: string | null) => answer({ replies: [reply], skips: 0 });
  const touched = touches.map(({ card, pile }): Choice => ({ key: "", label: "", card, pile }));
  const pick = (choice: Choice) => {
    const touch = touches[touched.indexOf(choice)];
    return touch ? answer(touch) : send(choice.key);
  };
  const choices = [...listed(options), ...touched];
  const offer: Display["offer"] = { choices, pick };
  const onTable = choices.find((choice) => isOnTable(choice, request.view));
  const kind = onTable?.card === null ? "pile" : "card";
  const controls = replyControls(options, request.view, send);
  const isAskedBelow = need === "verdict" || (need === "again" && prompt !== null);
  const note = [
    isAskedBelow && h("b.question", {}, spoken(question)),
    need === "secret" && `${onTable ? `Touch a ${kind}. ` : ""}The magician is not told.`,
    onTable && controls && need !== "secret" && `Touch a ${kind}, or answer below.`,
  ];
  const aids = [
    any_reply !== null && button("Pick for me", () => send(any_reply), "quiet"),
    request.is_one_of_many && button("Pick the rest", () => send(null), "quiet"),
  ];
  const bright = kind === "pile" ? "a pile with a frame" : "one of the bright cards";
  return {
    patter: need === "verdict" ? null : (prompt ?? question),
    note,
    controls: controls ?? h("span.instruction", {}, `Touch a ${kind} on the table.`),
    aids,
    offer,
    whenAstray: [isAskedBelow && note, onTable ? `Not that one. Touch ${bright}.` : " Please answer below."],
  };
}

function isOnTable({ card, pile }: Choice, view: View): boolean {
  const piles = view.groups.flatMap((group) => group.piles);
  return piles.some(({ id, cards }) => id === pile || cards.some((lying) => lying.id === card));
}

/** Null if every option can be touched. */
function replyControls(options: Options, view: View, send: (reply: string) => void): Content {
  const most = NARROW.matches ? MOST_BUTTONS.narrow : MOST_BUTTONS.wide;
  const choose = ({ key, label }: Pick<Choice, "key" | "label">) =>
    button(CARD.exec(label)?.[0] === label ? chip(label) : shortened(label, MOST_IN_LABEL), () => send(key));
  if (options.kind === "typed") return typedReply(options.form, send);
  if (options.kind === "numbers") {
    const count = Number(options.last) - Number(options.first) + 1;
    if (count > most || typeof options.first === "string") {
      return typedReply(`${options.first} to ${options.last}`, send, Number(options.first) >= 0);
    }
    return range(count, options.first).map((number) => choose({ key: String(number), label: String(number) }));
  }
  const others = options.choices.filter((choice) => !isOnTable(choice, view));
  if (others.length === 0) return null;
  if (others.length <= most) return others.map(choose);
  if (others.length > MOST_LISTED) return typedReply(`such as ${others[0]?.key}`, send);
  const list = h(
    "select",
    { ariaLabel: "Your choice" },
    others.map(({ key, label }) => h("option", { value: key }, shortened(label, MOST_IN_LABEL))),
  );
  return [list, button("Choose", () => send(list.value), "primary")];
}

function typedReply(form: string, send: (reply: string) => void, takesDigits = false): HTMLElement {
  const input = textInput("", () => {}, form);
  if (takesDigits) input.inputMode = "numeric";
  input.ariaLabel = `Your answer: ${form}`;
  input.onkeydown = (event) => {
    if (event.key === "Enter") send(input.value);
  };
  return h(
    "span.typed",
    {},
    input,
    button("Answer", () => send(input.value), "primary"),
  );
}
