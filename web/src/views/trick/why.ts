// The notes, and one run to study.

import { ask } from "../../engine/client";
import type { ChosenRun } from "../../keep/link";
import { button } from "../../ui/controls";
import { fill, h } from "../../ui/dom";
import { Outlet, TYPING } from "../../ui/outlet";
import { limitPassed } from "../../ui/text";
import { freshSeed } from "../../ui/time";
import { Reasons } from "./reasons";
import type { Session } from "./session";
import { RUN_SECONDS, study } from "./study";

const NOTES_ROOM = { characters: 100_000, elements: 5000 };

export function why(session: Session, signal: AbortSignal): HTMLElement {
  const [notes, laterNotes] = [h("article.notes.first"), h("article.notes.later")];
  const outlet = new Outlet(signal, "Playing it through…");
  const another = button("Another run", () => play(null));
  const back = button("Back to the editor", () => session.goTo("edit"));
  const reasons = new Reasons(signal);
  const heading = h("div.run-heading");

  /** With no run, the engine picks a short, typical one. */
  const play = (run: ChosenRun | null, delay = 0) => {
    const { trick } = session;
    const replay = run && "replay" in run ? run.replay : null;
    const firstSeed = run ? ("seed" in run ? run.seed : trick.seed) : freshSeed();
    const isPerformed = replay !== null && JSON.stringify(run) === JSON.stringify(session.lastPerformed);
    outlet.run(async (signal) => {
      // An error in the program is shown by the run.
      session.inspect(signal).then(
        ({ notes_html }) => showNotes(notes, laterNotes, notes_html),
        () => {},
      );
      const details = { trick: { ...trick, seed: firstSeed }, replay, is_typical: !run, watch: "" };
      const timeline = await ask("run", details, { signal, seconds: RUN_SECONDS }).catch((error) => {
        if (!signal.aborted) fill(heading, back);
        throw error;
      });
      const seed = String(timeline.seed);
      session.showRun(replay !== null ? run : seed === trick.seed ? null : { seed });
      const isFault = replay !== null && !isPerformed && timeline.frames.at(-1)?.kind === "fails";
      notes.hidden = isFault;
      if (isFault) fill(heading, h("h2", {}, "A run that fails"), back);
      else if (replay !== null)
        fill(heading, h("h2", {}, isPerformed ? "Your run, step by step" : "A saved run"), another);
      else fill(heading, h("h2", {}, "Step by step"), h("span.hint", {}, `Seed ${seed}`), another);
      reasons.seek(trick);
      return study({ trick: { ...trick, seed }, replay }, timeline.frames, reasons, isFault, signal);
    }, delay);
  };
  const current = () => session.run ?? (session.trick.seed ? { seed: session.trick.seed } : null);
  session.onOutsideChange = () => play(current(), TYPING);
  play(current());
  return h("div", {}, notes, heading, outlet.element, laterNotes);
}

/** Where one paragraph says why it works, the others but the first wait until after the run. */
function showNotes(notes: HTMLElement, later: HTMLElement, html: string): void {
  const limit = limitPassed(html, NOTES_ROOM);
  const refusal = `The notes are not shown, because they are past the page's limit of ${limit}. The editor has them.`;
  if (limit) fill(notes, h("div.hint", {}, refusal));
  else notes.innerHTML = html;
  for (const link of notes.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  const parts = [...notes.children];
  const opening = (part?: Element) => part?.querySelector(":scope > strong:first-child")?.textContent;
  const start = parts.findIndex((part) => opening(part)?.startsWith("Why it works"));
  const end = parts.findIndex((part, index) => index > start && opening(part));
  const waits = (index: number) => start > 0 && index > 0 && (index < start || (end > 0 && index >= end));
  fill(
    later,
    parts.filter((_, index) => waits(index)),
  );
}
