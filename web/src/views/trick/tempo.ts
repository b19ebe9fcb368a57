// How fast a performance goes while the spectator only watches.

import type { Scene } from "../../engine/protocol";
import { button } from "../../ui/controls";
import { pause, Turns, wantsMotion } from "../../ui/time";

/** A wait shorter than this is not worth a button. */
const PATIENCE = 2500;
/** After this many waits with no question between, the rest can be skipped. */
const PATIENCE_IN_TURNS = 2;
/** However many moves follow one another, they take about as long as this many would at their usual pace. */
const LONGEST_STRETCH = 12;
/** Moves that would be quicker than this are drawn a few at a time. */
const QUICKEST_PACE = 0.2;
const TIME_TO_READ_AGAIN = 900;

export class Tempo {
  readonly skipButton = button("Skip ahead", () => this.skip(), "quiet");
  private readonly waits: Turns;
  private isSkipping = false;
  private moves = 0;
  private lines = 0;
  private turns = 0;
  private watched = 0;
  /** The pace of the moves that have not been drawn, added up. */
  private undrawn = 0;
  private goOn = () => {};

  constructor(signal: AbortSignal) {
    this.waits = new Turns(signal);
    this.reset();
  }

  /** The spectator has been asked something. Until the next time, things speed up as they go on. */
  reset(): void {
    [this.moves, this.lines, this.turns, this.watched, this.isSkipping] = [0, 0, 0, 0, false];
    this.skipButton.hidden = true;
  }

  /** What the next move's usual duration is multiplied by. */
  nextPace(ahead: Scene[]): number {
    const stop = ahead.findIndex((scene) => scene.waits);
    const stretch = ++this.moves + (stop < 0 ? ahead.length : stop);
    const share = Math.max(LONGEST_STRETCH / stretch, QUICKEST_PACE / 2);
    return this.isSkipping ? 0 : Math.min(1, Math.max(share, 0.6 ** this.moves));
  }

  /** Whether a move at this pace can be left for a later one to show. */
  passesOver(pace: number): boolean {
    this.undrawn += pace;
    if (this.undrawn < QUICKEST_PACE) return true;
    this.undrawn = 0;
    return false;
  }

  /** Without motion, a move is still left in sight for a moment. */
  afterMove(moving: number, pace: number): Promise<void> {
    return this.wait(wantsMotion() ? moving + 40 : 300 * pace);
  }

  /** For patter that the spectator is not waited for, since they have read it before. */
  timeToRead(): number {
    return TIME_TO_READ_AGAIN * Math.max(0.2, 0.8 ** this.lines++);
  }

  /** `invite` is given what the spectator does to go on. */
  untilReady(invite: (goOn: () => void) => void): Promise<void> {
    if (this.isSkipping) return this.wait(0);
    this.moves = 0;
    if (++this.turns > PATIENCE_IN_TURNS) this.skipButton.hidden = false;
    return new Promise((resolve) => {
      this.goOn = () => resolve();
      invite(this.goOn);
    });
  }

  /** Even a wait of nothing lets the page answer a click, so an endless performance cannot freeze it. */
  wait(milliseconds: number): Promise<void> {
    this.watched += milliseconds;
    if (this.watched >= PATIENCE && !this.isSkipping) this.skipButton.hidden = false;
    return pause(this.isSkipping ? 0 : milliseconds, this.waits.next());
  }

  private skip(): void {
    [this.isSkipping, this.skipButton.hidden] = [true, true];
    this.waits.stop();
    this.goOn();
  }
}
