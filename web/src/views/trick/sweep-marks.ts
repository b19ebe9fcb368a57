// What a sweep keeps of each proof, and how it is shown in a cell or a row.

import { Refusal } from "../../engine/client";
import type { Chart, Proof } from "../../engine/protocol";
import { h, shortened, styled } from "../../ui/dom";

/** A row shows the likeliest values of a longer report. */
const MOST_VALUES = 14;

export interface Mark {
  sign: string;
  sentence: string;
  verdict?: Proof["verdict"];
  share: number;
  /** A line for each. */
  reports: string[];
}

export function markOfProof({ verdict, odds, headline, charts }: Proof): Mark {
  const sign = { holds: "✓", fails: odds && odds.fraction !== "0" ? odds.percent : "✕", unknown: "?" }[verdict];
  return { sign, sentence: headline, verdict, share: odds?.share ?? 0, reports: charts.map(reportLine) };
}

export function markOfError(error: Error): Mark {
  return { sign: error instanceof Refusal ? "!" : "?", sentence: shortened(error.message), share: 0, reports: [] };
}

function reportLine({ label, values, omitted, is_sampled }: Chart): string {
  const likeliest = new Set([...values].sort((one, other) => other.share - one.share).slice(0, MOST_VALUES));
  const about = is_sampled ? "about " : "";
  const parts = values.filter((bar) => likeliest.has(bar)).map((bar) => `${bar.value} (${about}${bar.percent})`);
  const rarer = values.length - likeliest.size + omitted;
  if (rarer) parts.push(`and ${rarer} more`);
  return shortened(`${label}: ${parts.join(", ") || "no run gets this far"}`);
}

export function draw(element: HTMLElement, label: string, mark: Mark): void {
  Object.assign(element, { textContent: mark.sign, title: mark.sentence, ariaLabel: `${label}: ${mark.sentence}` });
  if (mark.verdict) element.dataset.verdict = mark.verdict;
  styled(element, { "--share": mark.share });
}

/** One setting, with its cell and its reports. */
export function listRow(label: string, cell: HTMLElement, { reports }: Mark): HTMLElement {
  const lines = reports.map((line) => h("div", {}, line));
  return h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, cell), h("td.reports", {}, lines));
}
