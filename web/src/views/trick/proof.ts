// A proof as it is shown: the verdict, the counterexample and the reports.

import type { Chart, Counterexample, Proof } from "../../engine/protocol";
import { replayFile } from "../../keep/replay";
import { button } from "../../ui/controls";
import { type Content, h, shortened, styled } from "../../ui/dom";
import { save } from "../../ui/files";
import { atMost, grouped, MOST_IN_LABEL, saveWhole, words } from "../../ui/text";
import { verdict } from "../../ui/verdict";
import { cribView } from "./proof-crib";
import type { Session } from "./session";

const MOST_CHARTS = 20;
const MOST_PEEKS = 5;
/** A longer fraction gets a line of its own. */
const SHORT_FRACTION = 13;
/** A longer one is offered as a file. The odds of an order of two decks fit. */
const LONGEST_FRACTION = 400;

export function proofView(session: Session, proof: Proof): Content {
  return [
    verdict(proof.verdict, [proof.headline, ...proof.details]),
    counterexample(session, proof),
    fairness(proof),
    proof.crib && cribView(proof.crib),
    atMost(MOST_CHARTS, proof.charts, "reports", chart),
  ];
}

function counterexample(session: Session, { counterexample: found }: Proof): Content {
  if (!found) return null;
  const replay = JSON.stringify(found.replay);
  const play = button("Play the counterexample", () => session.goTo("why", { replay }), "primary");
  const keep = () => save(session.fileName("json"), replayFile(replay, session.trick));
  const { other } = found;
  const playOther =
    other && button("Play the other run", () => session.goTo("why", { replay: JSON.stringify(other.replay) }));
  return [
    failure(`Line ${found.line}: `, found),
    other && failure("In another run: ", other),
    h("div.actions", {}, play, playOther, button("Save the replay", keep, "quiet")),
  ];
}

function sentence(message: string): Content {
  return words(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
}

function failure(lead: string, { message }: Counterexample): HTMLElement {
  return h("p.failure", {}, h("b", {}, lead), sentence(message));
}

/** Where fair play is required, the verdict has said it all. */
function fairness({ fair, fairness: said, cautions, details, has_claims }: Proof): Content {
  if (!said || !has_claims || details.includes(said)) return null;
  if (fair) return h("p.fairness.fair", {}, h("b", { ariaHidden: "true" }, "✓ "), said);
  return atMost(MOST_PEEKS, cautions, "peeks", ({ line, message, hint }) =>
    h("p.fairness", {}, h("b", {}, "Not fair. "), `Line ${line}: `, sentence(message), " ", hint && sentence(hint)),
  );
}

/** Whole or not at all, since part of a fraction is another number. */
function exactly(fraction: string): Content {
  return fraction.length > LONGEST_FRACTION ? saveWhole(fraction) : fraction;
}

/** A decimal never passes for the exact value, and a small one never for 0. */
function meanInWords(mean: number, exact: string | null): Content {
  const near = Math.abs(mean) < 1000 ? Number(mean.toPrecision(4)) : Number(mean.toFixed(1));
  if (exact === null) return `mean about ${near}`;
  return ["mean ", exactly(exact), exact.includes("/") && near !== 0 && `, about ${near}`];
}

function chart({ label, is_sampled, mean, exact_mean, values, omitted }: Chart): HTMLElement {
  const highest = Math.max(...values.map(({ share }) => share));
  const rows = values.map(({ value, share, percent, fraction, interval }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, shortened(value, MOST_IN_LABEL)),
      h("td.track", {}, styled(h("span.bar"), { width: `${(100 * share) / highest}%` })),
      h("td.percent", {}, percent),
      h("td.fraction", {}, interval ?? exactly(fraction)),
    ),
  );
  const hasLongFractions = !is_sampled && values.some(({ fraction }) => fraction.length > SHORT_FRACTION);
  const table = h(hasLongFractions ? "table.long" : "table", { ariaLabel: label }, h("tbody", {}, rows));
  return h(
    "figure.chart",
    {},
    h(
      "figcaption",
      {},
      shortened(label, MOST_IN_LABEL),
      is_sampled && h("span.hint", {}, " in the sample, with 95% intervals"),
    ),
    h("div.scroller", { tabIndex: 0 }, table),
    mean !== null && h("p.hint.mean", {}, meanInWords(mean, exact_mean)),
    omitted > 0 && h("p.hint", {}, `${grouped(omitted)} less likely values are not shown.`),
  );
}
