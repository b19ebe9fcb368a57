// The ways to fill a program's holes, listed as they are found.

import { ask, Refusal } from "../../engine/client";
import type { Invent, Invention, Notice, Solution } from "../../engine/protocol";
import { button, panel } from "../../ui/controls";
import { type Content, fill, h } from "../../ui/dom";
import { noticeView, Outlet } from "../../ui/outlet";
import { verdict } from "../../ui/verdict";
import type { Session } from "./session";

const SECONDS = 60;
const LONG_SECONDS = 600;
const LISTED = 20;
const SIGNS = { found: "holds", impossible: "fails", unknown: "unknown" } as const;

type Question = Omit<Invent, "trick">;

export class Solutions {
  readonly element: HTMLElement;
  private readonly outlet: Outlet;
  private readonly list = h("ol.solutions");

  constructor(
    private readonly session: Session,
    signal: AbortSignal,
    private readonly use: (solution: Solution) => void,
    private readonly mark: (errors: Notice[]) => void,
  ) {
    this.outlet = new Outlet(signal, "Looking for solutions…").announced();
    this.element = panel("Solutions", this.outlet.element, this.list);
    this.element.hidden = true;
  }

  /** The text has changed, and what is listed would undo that. */
  forget(): void {
    this.outlet.show(null);
    this.list.inert = true;
  }

  hide(): void {
    this.outlet.show(null);
    this.element.hidden = true;
    fill(this.list);
  }

  find(question: Question = { most: LISTED }, seconds = SECONDS): void {
    this.element.hidden = false;
    this.outlet.run(async (signal) => {
      fill(this.list);
      this.list.inert = false;
      const onPart = (part: unknown) => {
        if (question.best) fill(this.list);
        this.list.append(this.item(part as Solution));
      };
      try {
        const found = await ask("invent", { trick: this.session.trick, ...question }, { signal, seconds, onPart });
        return this.conclude(found, question);
      } catch (error) {
        if (error instanceof Refusal) this.mark([error.problem, ...error.others]);
        throw error;
      }
    });
  }

  private conclude(found: Invention, question: Question): Content {
    const isImperfect = found.solutions.some(({ probability }) => probability !== "1");
    const sign = found.verdict === "found" && isImperfect ? "fails" : SIGNS[found.verdict];
    const mayBeMore = found.count === null && found.solutions.length === LISTED;
    const actions = [
      found.unfinished && button("Try for ten minutes", () => this.find(question, LONG_SECONDS)),
      mayBeMore && !question.count && button("Count them all", () => this.find({ most: LISTED, count: true })),
      found.solutions.length === 0 && !question.best && button("Find the best odds", () => this.find({ best: true })),
    ].filter(Boolean);
    return [
      verdict(sign, [found.headline, ...found.details]),
      found.warnings.map(noticeView),
      actions.length > 0 && h("div.actions", {}, actions),
    ];
  }

  private item(solution: Solution): HTMLElement {
    const holes = solution.holes.map(({ line, text }) =>
      h("span", {}, h("small", {}, `Line ${line} `), text ? h("code", {}, text) : "nothing", " "),
    );
    const odds = solution.probability !== "1" && h("span", {}, h("small", {}, "Works "), solution.probability);
    const onclick = () => this.use(solution);
    return h("li", {}, h("button", { type: "button", title: "Fill these in", onclick }, holes, odds));
  }
}
