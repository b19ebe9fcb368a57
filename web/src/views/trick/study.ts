// One run to scrub through, with its rings and its watches, beside the program and the facts that its claim rests on.

import { Listing } from "../../editor/editor";
import { ask } from "../../engine/client";
import type { Frame, Survey } from "../../engine/protocol";
import { keepScreen } from "../../keep/screens";
import type { Trick } from "../../keep/trick";
import type { Display } from "../../table/stage";
import { Timeline } from "../../table/timeline";
import { checkbox, field, textInput } from "../../ui/controls";
import { h } from "../../ui/dom";
import { Outlet, TYPING } from "../../ui/outlet";
import { Legend } from "./legend";
import type { Reasons } from "./reasons";

export const RUN_SECONDS = 4;

interface Played {
  trick: Trick;
  replay: string | null;
}

/** What was found after a step is still so while people only talk. */
function latestSteps(frames: Frame[]): Map<Frame, string | null> {
  let latest: Frame | undefined;
  const stepAt = (frame: Frame) => {
    const isMove = ["start", "move", "shuffle"].includes(frame.kind);
    if (frame.step || isMove || JSON.stringify(frame.view) !== JSON.stringify(latest?.view)) latest = frame;
    return latest?.step ?? null;
  };
  return new Map(frames.map((frame) => [frame, stepAt(frame)]));
}

export function study(
  played: Played,
  frames: Frame[],
  facts: Reasons,
  playsAtOnce: boolean,
  signal: AbortSignal,
): HTMLElement {
  const { trick } = played;
  const listing = new Listing(trick.source, signal);
  const legend = new Legend(frames, () => timeline.refresh());
  const progress = new Outlet(signal, "Following every run…");
  const steps = latestSteps(frames);
  let survey: Survey | null = null;
  let [showsFaces, showsEveryRun, watched] = [false, false, ""];

  const present = (frame: Frame): Display => {
    listing.light(frame.line);
    if (frame.line !== null) facts.light(frame.line);
    const marked = legend.show(frame, showsEveryRun ? (survey?.steps[steps.get(frame) ?? ""] ?? []) : null);
    return { view: frame.view, marked, readings: frame.sight.readings, sees: (card) => showsFaces || card.is_up };
  };
  const timeline = new Timeline(signal, frames, present);

  const watch = textInput("", () => follow(TYPING * 2), "such as deck[1].colour");
  const follow = (delay: number) =>
    progress.run(async (signal) => {
      const expression = watch.value;
      if (expression !== watched) {
        const again = await ask("run", { ...played, watch: expression }, { signal, seconds: RUN_SECONDS });
        for (const [index, frame] of frames.entries()) frame.sight = again.frames[index]?.sight ?? frame.sight;
        watched = expression;
      }
      survey = null;
      timeline.refresh();
      if (!showsEveryRun) return null;
      survey = await ask("survey", { trick, watch: expression }, { signal });
      timeline.refresh();
      return (
        survey.stopped && h("p.hint", {}, `Not every run could be followed, so nothing is ringed: ${survey.stopped}.`)
      );
    }, delay);
  const left = keepScreen("watch", signal, () => ({ source: trick.source, watch: watch.value }));
  if (left?.source === trick.source) watch.value = left.watch;
  if (watch.value) follow(0);
  if (playsAtOnce) timeline.play();

  const faces = checkbox("Show every face", false, (checked) => {
    showsFaces = checked;
    timeline.refresh();
  });
  const everyRun = checkbox("Every run at once", false, (checked) => {
    showsEveryRun = checked;
    follow(0);
  });
  const options = h("div.study-options", {}, faces, everyRun, field("Watch an expression", watch, "wide"));
  const side = h(
    "div.study-side",
    {},
    legend.element,
    h("div.code.listing", {}, listing.element),
    h("div.study-controls", {}, options, progress.element),
    facts.element,
  );
  return h("div.study", {}, timeline.element, side);
}
