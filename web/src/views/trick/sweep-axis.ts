// One direction of a sweep: which setting, and which values it takes.

import { field, numberInput, select, textInput, wholeNumber } from "../../ui/controls";
import { fill, h, range } from "../../ui/dom";

export const MOST_CELLS = 1000;

export interface Range {
  /** Empty if the grid has one line. */
  name: string;
  steps: string[];
  /** What was typed, if the steps are a list. */
  list: string;
}

/** For a number, one to sweep around. For anything else, a list to start from. */
export type Suggestion = number | string;

export class Axis {
  readonly setting = select([], () => this.suggestRange());
  private readonly first = numberInput(1, () => {});
  private readonly last = numberInput(1, () => {});
  private readonly list = textInput("", () => this.enable(), "A, B, …");
  private suggestions = new Map<string, Suggestion>();

  fields(label: string): HTMLElement {
    const ends = [field("from", this.first), field("to", this.last)];
    const fields = [field(label, this.setting), ends, field("or each of", this.list)];
    return h("div.axis", { role: "group", ariaLabel: label }, fields);
  }

  offer(suggestions: Map<string, Suggestion>, chosen: string, isOptional: boolean): void {
    this.suggestions = suggestions;
    const options = [...suggestions.keys()].map((name) => h("option", { value: name }, name));
    fill(this.setting, isOptional && h("option", { value: "" }, "nothing"), options);
    this.setting.value = chosen;
    this.suggestRange();
  }

  /** One that is too long is cut just past the limit. */
  get range(): Range {
    const [name, list] = [this.setting.value, this.list.value.trim()];
    if (!name) return { name, steps: [""], list: "" };
    if (this.first.disabled) {
      const steps = itemsOf(list);
      if (steps.includes("")) throw new Error(`List the values of ${name}, with one comma between each two.`);
      return { name, steps, list };
    }
    const [first, last] = [wholeNumber(this.first), wholeNumber(this.last)];
    if (first > last) throw new Error("Put the smaller number first.");
    return { name, steps: range(Math.min(last - first, MOST_CELLS) + 1, first).map(String), list };
  }

  set range({ name, steps, list }: Range) {
    this.setting.value = name;
    this.suggestRange();
    this.list.value = list;
    if (name && !list) [this.first.value, this.last.value] = [steps[0] ?? "", steps.at(-1) ?? ""];
    this.enable();
  }

  private suggestRange(): void {
    const value = this.suggestions.get(this.setting.value) ?? 1;
    if (typeof value === "string") {
      [this.first.value, this.last.value, this.list.value] = ["", "", value];
    } else {
      const reach = Math.min(6, Math.max(2, Math.ceil(Math.abs(value) / 3)));
      this.first.value = String(value > 0 ? Math.max(1, value - reach) : value - reach);
      this.last.value = String(value + reach);
      this.list.value = "";
    }
    this.enable();
  }

  private enable(): void {
    const isNumber = typeof this.suggestions.get(this.setting.value) === "number";
    this.first.disabled = this.last.disabled = !isNumber || this.list.value.trim() !== "";
    this.list.disabled = !this.setting.value;
  }
}

/** The parts between the commas that stand outside any brackets or quotes. */
function itemsOf(list: string): string[] {
  const items: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of list.matchAll(/"(\\.|[^"\\])*"|[[\](),]/g)) {
    if (mark === "[" || mark === "(") depth++;
    else if (mark === "]" || mark === ")") depth--;
    else if (mark === "," && depth <= 0) {
      items.push(list.slice(start, index));
      start = index + 1;
    }
  }
  return [...items, list.slice(start)].map((item) => item.trim());
}
