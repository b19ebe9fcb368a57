// What works, over one or two settings: a grid, or a list where there are reports or only some verdicts are wanted.

import { ask } from "../../engine/client";
import type { Inspection } from "../../engine/protocol";
import { Results } from "../../keep/results";
import { type Trick, trickKey, withSetting } from "../../keep/trick";
import { button, field, panel, select } from "../../ui/controls";
import { fill, h } from "../../ui/dom";
import { problem } from "../../ui/outlet";
import { grouped, words } from "../../ui/text";
import { Turns } from "../../ui/time";
import type { Session } from "./session";
import { Axis, MOST_CELLS, type Range, type Suggestion } from "./sweep-axis";
import { draw, listRow, type Mark, markOfError, markOfProof } from "./sweep-marks";

const CELL_SECONDS = 2;
/** No `param` can have this name. */
const DECK_SIZE = "deck size";
const KEY =
  "✓ always works · a percentage: how often · ✕ fails · ? not settled in time · ! an error. Choose a cell to use it.";

const FILTERS: [verdict: string, label: string][] = [
  ["", "all"],
  ["holds", "what holds"],
  ["fails", "what fails"],
];

interface Grid {
  /** Of the trick without the settings that are swept. */
  key: string;
  across: Range;
  down: Range;
  /** Line by line, as far as it has got. */
  marks: Mark[];
}

interface Cell {
  column: string;
  row: string;
  label: string;
  element: HTMLElement;
}

const grids = new Results<Grid>("sweeps");

function placed(trick: Trick, { across, down }: Omit<Grid, "key" | "marks">, column: string, row: string) {
  const put = (trick: Trick, { name }: Range, value: string) => {
    if (name === DECK_SIZE) return { ...trick, deck: value };
    return name ? withSetting(trick, name, value) : trick;
  };
  return put(put(trick, across, column), down, row);
}

export class Sweep {
  readonly element: HTMLElement;
  private readonly across = new Axis();
  private readonly down = new Axis();
  private readonly only = select(FILTERS, () => this.layOut());
  private readonly scroller = h("div.scroller");
  /** The body of the list, while the results are shown as one. */
  private list: HTMLElement | undefined;
  private readonly result = h("div");
  private readonly chosen = h("p.chosen", { role: "status" });
  private readonly turns: Turns;
  private names = "";
  /** The value that each setting has now. */
  private values = new Map<string, string>();
  private shown: { grid: Grid; cells: Cell[] } | undefined;

  constructor(
    private readonly session: Session,
    signal: AbortSignal,
    private readonly proofPanel: HTMLElement,
    private readonly changed: () => void,
  ) {
    this.turns = new Turns(signal);
    const start = button("Sweep", () => this.start());
    const form = h(
      "div.fields",
      {},
      this.across.fields("Across"),
      this.down.fields("Down"),
      field("Show", this.only),
      start,
    );
    this.element = panel("Which settings work?", form, this.result);
    this.element.classList.add("sweep");
    this.element.hidden = true;
  }

  update({ params, takes_deck }: NonNullable<Inspection["settings"]>): void {
    const { deck, set } = this.session.trick;
    const offered = params.slice(0, MOST_CELLS);
    this.values = new Map(
      offered.map(({ name, kind, value }) => [name, kind === "number" ? value : (set[name] ?? value)]),
    );
    if (takes_deck) this.values.set(DECK_SIZE, deck);
    const numbers = offered.filter(({ kind }) => kind === "number");
    const suggested = new Map<string, Suggestion>(numbers.map(({ name, value }) => [name, Number(value)]));
    if (takes_deck) suggested.set(DECK_SIZE, Number(deck) || 12);
    for (const { name, kind, value } of offered) {
      if (kind !== "number") suggested.set(name, kind === "truth" ? "true, false" : value);
    }
    const names = [...suggested.keys()];
    this.element.hidden = names.length === 0;
    if (names.join() !== this.names) {
      this.names = names.join();
      this.across.offer(suggested, names[0] ?? "", false);
      this.down.offer(suggested, numbers[1]?.name ?? "", true);
    }
    const earlier = !this.shown && grids.all().find((grid) => this.fits(grid));
    if (earlier) {
      [this.across.range, this.down.range] = [earlier.across, earlier.down];
      this.show(earlier, false);
    }
    this.markChosen();
  }

  /** A grid made for another program, or with other settings held still, would mislead. */
  noteChange(): void {
    if (!this.shown || !this.fits(this.shown.grid)) this.clear();
  }

  private fits(grid: Grid): boolean {
    return grid.key === trickKey(placed(this.session.trick, grid, "", ""));
  }

  private clear(): void {
    this.turns.stop();
    this.shown = undefined;
    fill(this.result);
  }

  private start(): void {
    this.clear();
    try {
      const ranges = { across: this.across.range, down: this.down.range };
      if (ranges.across.name === ranges.down.name) throw new Error("Choose two different settings.");
      const count = ranges.across.steps.length * ranges.down.steps.length;
      if (count > MOST_CELLS) throw new Error(`A grid may have at most ${grouped(MOST_CELLS)} cells.`);
      const grid = { ...ranges, key: trickKey(placed(this.session.trick, ranges, "", "")), marks: [] };
      grids.set(grid.key, grid);
      this.show(grid, true);
    } catch (error) {
      fill(this.result, problem(error));
    }
  }

  private show(grid: Grid, goesOn: boolean): void {
    const { across, down, marks } = grid;
    const lines = down.steps.map((row) => across.steps.map((column) => this.cell(grid, column, row)));
    const cells = lines.flat();
    this.shown = { grid, cells };
    for (const [index, { element, label }] of cells.entries()) {
      const mark = marks[index];
      if (mark) draw(element, label, mark);
    }
    this.layOut();

    const control = h("span");
    const offerRest = () => fill(control, marks.length < cells.length && button("Go on", goOn, "quiet"));
    const goOn = async () => {
      fill(
        control,
        button("Cancel", () => this.turns.stop(), "quiet"),
      );
      await this.proveRest(grid, cells, this.turns.next());
      offerRest();
    };
    fill(this.result, this.scroller, this.chosen, h("p.hint", {}, KEY, control));
    this.markChosen();
    if (goesOn) goOn();
    else offerRest();
  }

  private layOut(): void {
    if (!this.shown) return;
    const { grid, cells } = this.shown;
    const isList = this.only.value !== "" || grid.marks.some(({ reports }) => reports.length > 0);
    this.list = isList ? h("tbody") : undefined;
    fill(this.scroller, this.list ? h("table.sweep-grid.list", {}, this.list) : gridTable(grid, cells));
    for (const [index, cell] of cells.entries()) this.addToList(cell, grid.marks[index]);
  }

  private addToList({ label, element }: Cell, mark: Mark | undefined): void {
    if (mark && ["", mark.verdict].includes(this.only.value)) this.list?.append(listRow(label, element, mark));
  }

  private cell(grid: Grid, column: string, row: string): Cell {
    const { across, down } = grid;
    const label = `${across.name} ${column}${down.name && `, ${down.name} ${row}`}`;
    const onclick = () => {
      this.session.change(placed(this.session.trick, grid, column, row));
      this.values.set(across.name, column).set(down.name, row);
      this.markChosen();
      this.chosen.scrollIntoView({ block: "nearest" });
      this.changed();
    };
    return { column, row, label, element: h("button.cell", { type: "button", ariaLabel: label, onclick }) };
  }

  private async proveRest(grid: Grid, cells: Cell[], signal: AbortSignal): Promise<void> {
    for (const cell of cells.slice(grid.marks.length)) {
      const trick = placed(this.session.trick, grid, cell.column, cell.row);
      const mark = await ask("prove", { trick }, { signal, seconds: CELL_SECONDS }).then(markOfProof, markOfError);
      if (signal.aborted) return;
      grid.marks.push(mark);
      draw(cell.element, cell.label, mark);
      if (!this.list && mark.reports.length > 0) this.layOut();
      else this.addToList(cell, mark);
      if (cell.element.ariaCurrent) this.markChosen();
    }
  }

  /** The proof may be out of sight, so its headline is repeated here. */
  private markChosen(): void {
    if (!this.shown) return;
    const { grid, cells } = this.shown;
    const [column, row] = [this.values.get(grid.across.name), this.values.get(grid.down.name) ?? ""];
    const index = cells.findIndex((cell) => cell.column === column && cell.row === row);
    for (const [at, { element }] of cells.entries()) element.ariaCurrent = at === index ? "true" : null;
    const see = button("See the proof", () => this.proofPanel.focus(), "quiet");
    const label = cells[index]?.label;
    fill(this.chosen, label && [h("b", {}, `In use: ${label}. `), words(grid.marks[index]?.sentence ?? ""), see]);
  }
}

function gridTable({ across, down }: Grid, cells: Cell[]): HTMLElement {
  const width = across.steps.length;
  const heads = across.steps.map((column) => h("th", { scope: "col" }, column));
  const body = down.steps.map((row, index) => {
    const data = cells.slice(index * width, (index + 1) * width).map(({ element }) => h("td", {}, element));
    return h("tr", {}, h("th", { scope: "row" }, down.name && `${down.name} ${row}`), data);
  });
  const head = h("thead", {}, h("tr", {}, h("th", {}, across.name), heads));
  return h("table.sweep-grid", {}, head, h("tbody", {}, body));
}
