// A table with a slider, for going back and forth through the frames of a run.

import type { Frame } from "../engine/protocol";
import { button, slider } from "../ui/controls";
import { fill, h } from "../ui/dom";
import { words } from "../ui/text";
import { pause, Turns } from "../ui/time";
import type { Manner } from "./motion";
import { Room } from "./room";
import { type Display, Stage } from "./stage";

/** The height of the headings, notes and controls above the table, in rem. */
const ROOM_FOR_THE_REST = 26;

export function mannerOf(step: string, isShuffle: boolean): Manner {
  if (isShuffle) return "shuffle";
  return /^((second|bottom) )?(deal|spell)\b/.test(step) ? "deal" : "plain";
}

export class Timeline {
  readonly element: HTMLElement;
  private readonly stage: Stage;
  private readonly caption = h("p.caption", { ariaLive: "polite" });
  private readonly counter = h("span.counter");
  private readonly position = slider(0, 0, 0, () => this.seek(this.position.valueAsNumber));
  private readonly toggle = button("Play", () => (this.isPlaying ? this.stop() : this.play()), "primary");
  private readonly playing: Turns;
  private isPlaying = false;

  /** `present` is told of each frame as it comes, and says how to draw it. */
  constructor(
    signal: AbortSignal,
    private readonly frames: Frame[],
    private readonly present: (frame: Frame) => Display,
  ) {
    this.playing = new Turns(signal);
    this.stage = new Stage(signal, ROOM_FOR_THE_REST);
    this.stage.room = new Room(frames.map((frame) => frame.view));
    Object.assign(this.position, { max: String(frames.length - 1), ariaLabel: "Step" });
    const step = (sign: string, ariaLabel: string, by: number) =>
      Object.assign(
        button(sign, () => this.seek(this.position.valueAsNumber + by)),
        { ariaLabel },
      );
    const controls = [
      this.toggle,
      step("‹", "Step back", -1),
      step("›", "Step forward", 1),
      this.position,
      this.counter,
    ];
    // The controls come first, so that they are in sight however tall the table is.
    this.element = h("div.felt.timeline", {}, h("div.transport", {}, controls), this.caption, this.stage.element);
    this.draw(0);
  }

  /** For when `present` would now answer differently. */
  refresh(): void {
    this.draw(0.6);
  }

  seek(index: number): void {
    this.stop();
    this.position.valueAsNumber = index;
    this.draw(0.6);
  }

  async play(): Promise<void> {
    const signal = this.playing.next();
    const last = this.frames.length - 1;
    this.setPlaying(true);
    if (this.position.valueAsNumber === last) this.position.valueAsNumber = 0;
    // A long run is hurried along.
    const pace = last > 40 ? 0.45 : 1;
    await pause(this.draw(pace) + 500, signal);
    while (!signal.aborted && this.position.valueAsNumber < last) {
      this.position.stepUp();
      await pause(Math.max(this.draw(pace) + 200 * pace, 800 * pace), signal);
    }
    if (!signal.aborted) this.setPlaying(false);
  }

  private stop(): void {
    this.playing.stop();
    this.setPlaying(false);
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.toggle.textContent = isPlaying ? "Pause" : "Play";
  }

  private draw(pace: number): number {
    const index = this.position.valueAsNumber;
    const frame = this.frames[index];
    if (!frame) return 0;
    this.counter.textContent = `${index} / ${this.frames.length - 1}`;
    this.caption.dataset.kind = frame.kind;
    fill(this.caption, h("span", {}, words(frame.text)));
    return this.stage.show(this.present(frame), mannerOf(frame.text.slice(1), frame.kind === "shuffle"), pace);
  }
}
