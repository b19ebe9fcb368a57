// The editor, with the proof beside it.

import type { EditorView } from "@codemirror/view";
import { makeEditor, showProblems, showText } from "../../editor/editor";
import { Refusal } from "../../engine/client";
import type { Notice, Solution } from "../../engine/protocol";
import { type Trick, withSource } from "../../keep/trick";
import { button, panel } from "../../ui/controls";
import { type Content, h } from "../../ui/dom";
import { noticeView, TYPING } from "../../ui/outlet";
import { atMost, words } from "../../ui/text";
import { reference, tutorialLink } from "../reference";
import { ProofPanel } from "./proof-panel";
import type { Session } from "./session";
import { SettingsForm } from "./settings";
import { Solutions } from "./solutions";
import { Sweep } from "./sweep";

const MOST_PROBLEMS = 20;
const NO_CLAIM = /no claim and no report/;

/** The editor outlives its tab, so that undo still works after a look at the others. */
export function editing(lifetime: AbortSignal): (session: Session, signal: AbortSignal) => HTMLElement {
  let kept: EditorView | undefined;
  let onType = (_source: string) => {};

  return (session, signal) => {
    kept ??= makeEditor(session.trick.source, lifetime, (source) => onType(source));
    const editor = kept;
    const proof = new ProofPanel(session, signal);
    const settings = new SettingsForm(session, signal, () => check(TYPING));
    const sweep = new Sweep(session, signal, proof.element, () => check(0));

    const filled = h("div.actions", { hidden: true });
    const replaceText = (insert: string) =>
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
    const fillIn = ({ program }: Solution) => {
      const withHoles = session.trick.source;
      replaceText(program);
      const perform = button("Perform it", () => session.goTo("perform"), "primary");
      filled.replaceChildren(
        perform,
        button("Back to the holes", () => replaceText(withHoles)),
      );
      filled.hidden = false;
      perform.focus();
    };
    const solutions = new Solutions(session, signal, fillIn, (errors) => showProblems(editor, errors));

    const check = (delay: number) => {
      sweep.noteChange();
      solutions.forget();
      filled.hidden = true;
      proof.run(async (signal) => {
        const { problems, settings: declared, has_holes } = await session.inspect(signal);
        showProblems(editor, problems);
        proof.onPeeks = (peeks) => showProblems(editor, [...problems, ...peeks]);
        settings.update(declared);
        proof.element.hidden = has_holes;
        bench.classList.toggle("with-holes", has_holes);
        if (has_holes) {
          solutions.find();
          return null;
        }
        solutions.hide();
        if (declared) sweep.update(declared);
        const listed = atMost(MOST_PROBLEMS, problems, "problems", noticeView);
        if (!declared) {
          proof.dropEstimate();
          return listed;
        }
        const result = await proof.prove(signal).catch((error) => {
          if (!(error instanceof Refusal)) throw error;
          if (NO_CLAIM.test(error.message)) return nothingToProve(error.problem);
          showProblems(editor, [...problems, error.problem, ...error.others]);
          return [noticeView(error.problem), settingsInForce(session.trick)];
        });
        return [result, listed];
      }, delay);
    };
    onType = (source) => {
      session.change(withSource(session.trick, source));
      check(TYPING);
    };
    const follow = (delay: number) => {
      showText(editor, session.trick.source);
      check(delay);
    };
    session.onOutsideChange = () => follow(TYPING);

    const bench = h(
      "div.bench",
      {},
      h("div.code.editor", {}, editor.dom),
      h("div.bench-side", {}, filled, proof.element, solutions.element, panel("Settings", settings.element)),
      sweep.element,
      tutorialLink(),
      reference("Every statement, move and function", ["Statements", "Moves", "Functions"]),
    );
    follow(0);
    return bench;
  };
}

/** Plain moves are a good program, so this is advice and no error. */
function nothingToProve({ message, hint }: Notice): HTMLElement {
  return h("div.unproved", {}, h("p", {}, words(message)), hint && h("p.hint", {}, "Hint: ", words(hint)));
}

/** A bad setting may only go wrong in a run, at a line that is not to blame. */
function settingsInForce({ set }: Trick): Content {
  const settings = Object.entries(set).map(([name, value]) => `\`${name} = ${value}\``);
  return settings.length > 0 && h("p.hint", {}, words(`This is with ${settings.join(", ")}, from Settings.`));
}
