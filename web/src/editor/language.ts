// Colours for a trick's text. The words come from the engine; only the shapes of tokens are known here.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { about } from "../engine/about";
import { RANKS } from "./statements";

/** These are not reserved, so they are keywords only where a statement starts. */
const STATEMENT_WORDS = ["predict", "show", "watch"];

/** The CodeMirror name of the token at the head of the stream. */
function token(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^##.*/)) return "docComment";
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
  if (stream.match("??")) return "keyword";
  if (!stream.match(/^[\p{L}\p{N}_]+/u)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  const { moves, functions, reserved, stacks } = about();
  const before = stream.string.slice(Math.max(0, stream.start - 40), stream.start);
  if (/^[\dA-Z]/.test(word) || RANKS.some(({ name }) => name === word)) return "literal";
  const startsStatement = /(^|[;{|]|second|bottom)\s*$/.test(before);
  if (startsStatement && moves.some((move) => move.name === word)) return "macroName";
  if (reserved.includes(word) || (startsStatement && STATEMENT_WORDS.includes(word))) return "keyword";
  if (word === "by" && /\bchoose\b/.test(before)) return "keyword";
  const isCall = stream.peek() === "(" && (word === "determines" || functions.some((entry) => entry.name === word));
  return isCall || stacks.includes(word) ? "className" : null;
}

const language = StreamLanguage.define({
  token,
  languageData: { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
});

const colours = HighlightStyle.define([
  { tag: tags.docComment, class: "token-note" },
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.literal, class: "token-literal" },
  { tag: tags.macroName, class: "token-move" },
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.className, class: "token-function" },
]);

export const highlighting: Extension = [language, syntaxHighlighting(colours)];
