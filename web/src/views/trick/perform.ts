// The computer as the magician. The engine says what happens; this paces it, and passes on the visitor's replies.

import { ask, Refusal } from "../../engine/client";
import type { Choice, Scene, View } from "../../engine/protocol";
import type { Trick } from "../../keep/trick";
import { Room } from "../../table/room";
import type { Display } from "../../table/stage";
import { button } from "../../ui/controls";
import { type Content, h } from "../../ui/dom";
import { problem } from "../../ui/outlet";
import { freshSeed } from "../../ui/time";
import { type Envelope, Felt } from "./felt";
import { type Answer, answering, listed, type Request, spoken } from "./replies";
import type { Session } from "./session";
import { spelt } from "./spelling";
import { Tempo } from "./tempo";

const REHEARSAL_SECONDS = 0.3;
const MOST_RESULTS = 3;
const LETTER = 500;

export function perform(session: Session, signal: AbortSignal): HTMLElement {
  const show = new Show(session, signal);
  show.start();
  return show.felt.element;
}

/** All that taking a reply back must restore. */
interface Progress {
  /** `null` leaves a run of choices to chance. */
  replies: (string | null)[];
  /** How many scenes have been played, not counting requests. */
  seen: number;
  patter: string;
  envelopes: Envelope[];
  /** The latest claims that have come true, and the latest reports. */
  claims: string[];
  reports: string[];
}

class Show {
  readonly felt: Felt;
  private readonly trick: Trick;
  private readonly tempo: Tempo;
  private now: Progress = { replies: [], seen: 0, patter: "", envelopes: [], claims: [], reports: [] };
  /** How things stood before each of the visitor's turns. */
  private readonly turns: Progress[] = [];
  /** Those that the engine has sent and that are still to be played. */
  private scenes: Scene[] = [];
  private view: View = { groups: [] };
  /** What was said of the cards that are marked now. */
  private revealed: string | null = null;
  /** What was under way when a reply was taken back must not go on. */
  private takenBack = 0;

  constructor(
    private readonly session: Session,
    private readonly signal: AbortSignal,
  ) {
    this.trick = { ...session.trick, seed: session.trick.seed || freshSeed() };
    this.tempo = new Tempo(signal);
    this.felt = new Felt(signal, () => this.takeBack(), this.tempo.skipButton);
  }

  async start(): Promise<void> {
    const options = { signal: this.signal, seconds: REHEARSAL_SECONDS };
    // It only tells how much room the piles will take, so the show goes on without it.
    const rehearsal = await ask("run", { trick: this.trick }, options).catch(() => null);
    this.felt.stage.room = new Room(rehearsal?.frames.map((frame) => frame.view));
    await this.run();
  }

  private async run(): Promise<void> {
    for (;;) {
      const scene = this.scenes.shift();
      if (scene?.waits) await this.untilReady(scene);
      if (scene?.cue === "end") return this.finish(scene);
      if (scene?.cue === "request") await this.request(scene);
      else if (scene) await this.play(scene, this.scenes[0]);
      else this.scenes = await this.nextScenes();
    }
  }

  /** Stays pending for good if the visitor leaves, or takes a reply back, in the meantime. */
  private until<T>(work: Promise<T>): Promise<T> {
    const { takenBack } = this;
    const isCurrent = () => takenBack === this.takenBack && !this.signal.aborted;
    return new Promise((resolve) => work.then((value) => isCurrent() && resolve(value)));
  }

  /** Stays pending after an error or a cancel, which the prompt shows. */
  private nextScenes(): Promise<Scene[]> {
    const details = { trick: this.trick, replies: this.now.replies, seen: this.now.seen };
    const scenes = new Promise<Scene[]>((resolve) =>
      this.felt.prompt.run(async (signal) => {
        try {
          // Once the prompt has been cleared, so that the next scene can use it.
          setTimeout(resolve, 0, await ask("perform", details, { signal }));
          return null;
        } catch (error) {
          const mend = error instanceof Refusal && button("Change it", () => this.session.goTo("edit"));
          return [problem(error), mend];
        }
      }),
    );
    return this.until(scenes);
  }

  private async play(scene: Scene, next: Scene | undefined): Promise<void> {
    const { now, felt, tempo } = this;
    now.seen++;
    switch (scene.cue) {
      case "move":
        return this.move(scene, next);
      case "say":
        this.say(scene.text);
        felt.tell(null);
        this.draw(scene);
        return this.until(
          tempo.wait(!next?.waits && (next?.cue === "move" || next?.cue === "say") ? tempo.timeToRead() : 0),
        );
      case "seal":
        now.envelopes.push(null);
        return felt.lay(now.envelopes);
      case "open":
        now.envelopes[now.envelopes.indexOf(null)] = scene.text;
        return felt.lay(now.envelopes);
      case "think":
        felt.tell(spoken(scene.told));
        return this.acknowledge("I have one in mind", scene, [], listed(scene.options));
      case "peek":
        if (next?.cue === "request") return;
        felt.tell("For your eyes only.");
        return this.acknowledge("I have looked", scene, scene.cards.length <= 5 ? scene.cards : [], []);
      case "reveal": {
        const pace = tempo.nextPace(this.scenes);
        felt.tell(scene.told);
        const moving = this.draw(scene, "plain", pace);
        this.revealed = scene.told;
        return this.until(tempo.afterMove(moving, pace));
      }
      case "report":
        now.reports = [...now.reports, `${scene.label}: ${scene.value}`].slice(-MOST_RESULTS);
        return;
      case "claim":
        now.claims = [...new Set([...now.claims, scene.told])].slice(-MOST_RESULTS);
        return felt.tell(this.claimsMet());
      default:
    }
  }

  private async move(scene: Scene & { cue: "move" }, next: Scene | undefined): Promise<void> {
    const { felt, tempo } = this;
    this.revealed = null;
    if (scene.spelling) {
      const steps = spelt(scene.spelling, this.view);
      for (const { view } of steps) felt.stage.room.include(view);
      for (const { view, letters } of steps) {
        felt.tell(h("b.letters", {}, letters));
        this.draw({ view, marked: [] }, "deal", 0.7);
        await this.until(tempo.wait(LETTER));
      }
    }
    const pace = tempo.nextPace(this.scenes);
    if (next?.cue === "move" && !next.waits && tempo.passesOver(pace)) return;
    felt.tell(scene.told);
    // Cards that are about to be shown go straight to where they are shown.
    const shown = next?.cue === "reveal" && !next.waits ? next : scene;
    return this.until(tempo.afterMove(this.draw(shown, scene.manner, pace), pace));
  }

  private draw(
    { view, marked }: Pick<Scene, "view" | "marked">,
    manner: (Scene & { cue: "move" })["manner"] = "plain",
    pace = 1,
    offer?: Display["offer"],
  ): number {
    this.view = view;
    return this.felt.stage.show({ view, marked: new Set(marked), offer }, manner, pace);
  }

  private say(patter: string): void {
    this.now.patter = patter;
    this.felt.say(patter);
  }

  private claimsMet(): Content {
    return this.now.claims.map((claim) => h("span.claim", {}, spoken(claim)));
  }

  private async untilReady(scene: Scene): Promise<void> {
    // Skipping stops at an envelope, which only the visitor opens.
    if (scene.cue === "open") this.tempo.reset();
    const word = scene.cue === "move" && scene.spelling?.word;
    const label = scene.cue === "open" ? "Open the envelope" : word ? `Spell “${word}”` : "Go on";
    await this.until(this.tempo.untilReady((goOn) => this.felt.offer(button(label, goOn, "primary"))));
    this.felt.offer(null);
  }

  /** Touching a card that is only thought of tells the engine nothing. */
  private async acknowledge(label: string, { view }: Scene, marked: number[], choices: Choice[]): Promise<void> {
    this.tempo.reset();
    const touched = new Promise<unknown>((done) => {
      this.felt.offer(button(label, () => done(null), "primary"));
      this.draw({ view, marked }, "plain", 1, { choices, pick: done });
    });
    await this.until(touched);
    this.turns.push({ ...structuredClone(this.now), seen: this.now.seen - 1 });
    this.felt.allowTakingBack(true);
    this.felt.offer(null);
    this.say("");
  }

  private async request(request: Request): Promise<void> {
    const { felt } = this;
    let refusal = "";
    for (;;) {
      const { replies, skips } = await this.until(this.hear(request, refusal));
      const before = structuredClone(this.now);
      this.turns.push(before);
      felt.offer(null);
      felt.tell(null);
      this.draw(request);
      this.now.replies.push(...replies);
      this.now.seen += skips;
      this.scenes = await this.nextScenes();
      const [first] = this.scenes;
      if (first?.cue !== "refused") break;
      this.turns.pop();
      [this.now, refusal] = [before, first.text];
    }
    if (request.need !== "verdict") this.say("");
    felt.allowTakingBack(true);
  }

  private hear(request: Request, refusal: string): Promise<Answer> {
    return new Promise((resolve) => {
      const { patter, note, controls, aids, offer, whenAstray } = answering(request, resolve);
      this.tempo.reset();
      this.say(patter ?? this.now.patter);
      this.felt.tell(refusal ? h("b", {}, refusal) : note);
      this.felt.offer(controls, aids, whenAstray);
      this.draw(request, "plain", 1, offer);
      this.felt.preferTable();
    });
  }

  private takeBack(): void {
    const last = this.turns.pop();
    if (!last) return;
    this.takenBack++;
    [this.now, this.scenes] = [last, []];
    this.felt.offer(null);
    delete this.felt.element.dataset.outcome;
    this.felt.say(last.patter);
    this.felt.lay(last.envelopes);
    this.felt.allowTakingBack(this.turns.length > 0);
    this.run();
  }

  private finish(scene: Scene & { cue: "end" }): void {
    const { felt, session } = this;
    this.tempo.reset();
    felt.element.dataset.outcome = scene.outcome;
    session.lastPerformed = scene.replay === null ? null : { replay: scene.replay };
    const reports = [...this.now.reports, this.revealed].map((text) => text && h("span.report", {}, spoken(text)));
    felt.tell([reports, scene.outcome === "works" && this.claimsMet(), h("b", {}, spoken(scene.text))]);
    const again = button("Again", () => session.goTo("perform"));
    felt.offer([button("See why", () => session.goTo("why"), "primary"), again]);
    this.draw(scene);
  }
}
