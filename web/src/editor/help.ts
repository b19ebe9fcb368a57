// Completion and hover help, for statements and for the engine's moves and functions.

import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { about } from "../engine/about";
import type { Entry } from "../engine/protocol";
import { h } from "../ui/dom";
import { words } from "../ui/text";
import { MATE, RANKS, STATEMENTS } from "./statements";

/** Past this column there is no help, since reading so long a line at each key would be slow. */
const LAST_COLUMN = 2000;
const DECLARATION = /\b(?:let|secret|param|piles?|move|for)\s+(?:piles?\s+)?([a-z_]\w*)/g;

function explanation(entry: Entry): HTMLElement {
  return h("div.explanation", {}, h("code.form", {}, entry.form), h("p", {}, words(entry.meaning)));
}

function complete(context: CompletionContext) {
  const line = context.state.doc.lineAt(context.pos);
  if (context.pos - line.from > LAST_COLUMN) return null;
  const before = line.text.slice(0, context.pos - line.from);
  const word = /[a-z_]\w*$|$/.exec(before)?.[0] ?? "";
  const lead = before.slice(0, before.length - word.length).replace(/"(\\.|[^"\\])*"/g, "");
  const isField = /[\w\])]\.$/.test(lead);
  if (/[#"]|\w$/.test(lead) || !(word || isField || context.explicit)) return null;

  const { moves, functions, reserved, stacks, fields } = about();
  const plain = (detail: string) => (label: string) => ({ label, detail });
  const explained = (detail: string) => (entry: Entry) => ({
    label: entry.name,
    detail,
    info: () => explanation(entry),
    boost: 1,
  });
  const declared = [...context.state.doc.toString().matchAll(DECLARATION)].flatMap((match) => match[1] ?? []);
  const options: Completion[] = isField
    ? fields.map(plain(""))
    : [
        ...(/(^|[;{|])\s*$/.test(lead) ? moves.map(explained("move")) : functions.map(explained("function"))),
        ...STATEMENTS.map(explained("")),
        ...RANKS.map(explained("value")),
        ...stacks.map(plain("stack")),
        ...reserved.map(plain("")),
        ...["deck", "table", "by", ...declared].filter((name) => name !== word).map(plain("")),
      ];
  const seen = new Set<string>();
  const distinct = options.filter(({ label }) => !seen.has(label) && seen.add(label));
  return { from: context.pos - word.length, options: distinct, validFor: /^\w*$/ };
}

const hoverHelp = hoverTooltip((view, position) => {
  const word = view.state.wordAt(position);
  const name = word && view.state.sliceDoc(word.from, word.to);
  const line = view.state.doc.lineAt(position);
  if (position - line.from > LAST_COLUMN) return null;
  const isProse = /#|^[^"]*"[^"]*$/.test(line.text.slice(0, position - line.from));
  const entry = [...STATEMENTS, ...RANKS, MATE, ...about().moves, ...about().functions].find(
    (entry) => entry.name === name,
  );
  if (!word || !entry || isProse) return null;
  return { pos: word.from, end: word.to, create: () => ({ dom: explanation(entry) }) };
});

export const help: Extension = [
  autocompletion({ override: [complete], icons: false, defaultKeymap: false }),
  hoverHelp,
];
