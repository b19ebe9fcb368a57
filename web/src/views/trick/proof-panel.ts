// The proof of the open trick, with an estimate under it for as long as there is no exact answer.

import { ask, Refusal } from "../../engine/client";
import type { FairPlay, Notice, Proof } from "../../engine/protocol";
import { Results } from "../../keep/results";
import { type Trick, trickKey } from "../../keep/trick";
import { button, panel } from "../../ui/controls";
import { type Content, h } from "../../ui/dom";
import { Outlet } from "../../ui/outlet";
import { freshSeed, pause, Turns } from "../../ui/time";
import { proofView } from "./proof";
import type { Session } from "./session";

const SECONDS = 60;
const LONG_SECONDS = 600;
const SAMPLES = 20_000;
/** A proof that takes longer than this gets a running estimate, and is remembered. */
const SLOW = 2000;
/** With one seed, so that each sample is the start of the next. */
const RUNNING_SAMPLES = [250, 1000, 4000, 16_000, 64_000, 256_000];

const slowProofs = new Results<Proof>("proofs");
const estimates = new Results<Proof>("estimates");

export class ProofPanel {
  readonly element: HTMLElement;
  /** Is told where the performer peeks, once a proof has found that. */
  onPeeks = (_peeks: Notice[]) => {};
  private readonly exact: Outlet;
  private readonly sampled: Outlet;
  private readonly running: Turns;
  private readonly offer = h(
    "div.actions",
    { hidden: true },
    button("Estimate", () => this.estimate()),
  );

  constructor(
    private readonly session: Session,
    signal: AbortSignal,
  ) {
    this.exact = new Outlet(signal, "Proving…").announced();
    this.exact.onWait = () => this.offerEstimate();
    this.sampled = new Outlet(signal, "Sampling…");
    this.running = new Turns(signal);
    this.element = panel("Proof", this.exact.element, this.offer, this.sampled.element);
    this.element.tabIndex = -1;
  }

  /** The trick has changed. `work` checks it, and calls `prove` if it compiles. */
  run(work: (signal: AbortSignal) => Promise<Content>, delay: number): void {
    this.dropEstimate();
    this.exact.run(work, delay);
  }

  async prove(signal: AbortSignal): Promise<Content> {
    const key = trickKey(this.session.trick);
    const [proof, estimate] = [slowProofs.get(key), estimates.get(key)];
    if (estimate) this.sampled.show(this.estimateView("Estimate", estimate));
    return proof ? this.conclude(proof) : this.proveWithin(SECONDS, signal);
  }

  private async proveWithin(seconds: number, signal: AbortSignal, fair: FairPlay = "told"): Promise<Content> {
    const [trick, start] = [this.session.trick, performance.now()];
    const running = this.running.next();
    const stopEstimating = () => running.aborted || this.running.stop();
    this.keepEstimating(this.seeded(), running);
    const proving = ask("prove", { trick, fair }, { signal, seconds }).finally(stopEstimating);
    const proof = await proving.catch((error) => {
      // An error in the program would stop a sample too, but a want of memory need not.
      if (error instanceof Refusal) this.dropEstimate();
      else if (!signal.aborted) this.offerEstimate();
      throw error;
    });
    if (fair === "told" && performance.now() - start > SLOW) slowProofs.set(trickKey(trick), proof);
    return this.conclude(proof, fair);
  }

  private conclude(proof: Proof, fair: FairPlay = "told"): Content {
    this.onPeeks(proof.cautions);
    if (proof.is_finished) this.dropEstimate();
    else this.offerEstimate();
    // It has a sample of its own.
    if (proof.estimate && !estimates.get(trickKey(this.session.trick))) this.sampled.show(null);
    const again = (label: string, seconds: number, how: FairPlay, kind?: "quiet") =>
      button(label, () => this.exact.run((next) => this.proveWithin(seconds, next, how)), kind);
    const mayPeek = fair === "told" && proof.has_claims && !proof.fair;
    const actions = [
      !proof.is_finished && again("Try for ten minutes", LONG_SECONDS, fair),
      mayPeek && again("Require fair play", SECONDS, "required", "quiet"),
    ];
    return [proofView(this.session, proof), actions.some(Boolean) && h("div.actions", {}, actions)];
  }

  /** In a worker of its own, beside the proof's. */
  private async keepEstimating(trick: Trick, signal: AbortSignal): Promise<void> {
    await pause(SLOW, signal);
    if (estimates.get(trickKey(trick))) return;
    for (const [round, samples] of RUNNING_SAMPLES.entries()) {
      // The proof will report any error.
      const sample = await ask("prove", { trick, samples }, { signal, seconds: 2 ** round }).catch(() => null);
      if (!sample || signal.aborted) return;
      this.sampled.show(this.estimateView("Running estimate", sample));
    }
  }

  private estimate(): void {
    this.running.stop();
    this.sampled.run(async (signal) => {
      const trick = this.seeded();
      const sample = await ask("prove", { trick, samples: SAMPLES }, { signal, seconds: SECONDS });
      estimates.set(trickKey(trick), sample);
      return this.estimateView("Estimate", sample);
    });
  }

  private estimateView(label: string, sample: Proof): HTMLElement {
    return h("section.estimate", {}, h("h3", {}, `${label}: not a proof`), proofView(this.session, sample));
  }

  private offerEstimate(): void {
    this.offer.hidden = false;
  }

  dropEstimate(): void {
    this.running.stop();
    this.sampled.show(null);
    this.offer.hidden = true;
  }

  private seeded(): Trick {
    return { ...this.session.trick, seed: this.session.trick.seed || freshSeed() };
  }
}
