// What a spectator has in front of them. It fits the window, and the cards get the room that the words leave.

import { Stage } from "../../table/stage";
import { button } from "../../ui/controls";
import { type Content, fill, h } from "../../ui/dom";
import { offerFocus } from "../../ui/focus";
import { Outlet } from "../../ui/outlet";
import { spoken } from "./replies";

/** For this long after a tap, another is taken as part of it. */
const DOUBLE_TAP = 450;
const MOST_ENVELOPES = 4;

/** What it says, once it has been opened. */
export type Envelope = string | null;

export class Felt {
  readonly element: HTMLElement;
  readonly stage: Stage;
  readonly prompt: Outlet;
  private readonly patter = h("p.patter", { ariaLive: "polite" });
  private readonly sealed = h("div.envelopes");
  private readonly opened = h("div.predictions", { ariaLive: "polite" });
  private readonly aside = h("p.aside", { ariaLive: "polite" });
  private readonly aids = h("span.aids");
  private readonly takeBack: HTMLElement;
  private whenAstray: Content = null;
  private said = "";
  private settling = 0;

  constructor(signal: AbortSignal, takeBack: () => void, skip: HTMLElement) {
    const tabletop = h("div.tabletop", { onclick: (event) => this.noticeStray(event) });
    this.stage = new Stage(signal, tabletop);
    tabletop.append(this.stage.element);
    this.prompt = new Outlet(signal, "Thinking…");
    this.prompt.element.classList.add("prompt");
    this.takeBack = Object.assign(button("Take back", takeBack, "quiet"), { hidden: true });
    this.element = h(
      "div.felt.performance",
      {},
      h("div.speech", {}, this.sealed, this.patter),
      this.opened,
      tabletop,
      this.aside,
      this.prompt.element,
      h("div.tools", {}, this.takeBack, this.aids, skip),
    );
    this.element.addEventListener("click", (event) => this.settleAfter(event));
    // A key that is held down would answer one question after another.
    this.element.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
  }

  say(patter: string): void {
    if (patter !== this.said) fill(this.patter, h("span", {}, spoken(patter)));
    this.said = patter;
  }

  /** What goes under the table: a move, a hint or the result. */
  tell(content: Content): void {
    fill(this.aside, content);
  }

  lay(envelopes: Envelope[]): void {
    const sealed = envelopes.filter((text) => text === null).slice(-MOST_ENVELOPES);
    const opened = envelopes.filter((text) => text !== null).slice(-MOST_ENVELOPES);
    const envelope = () => h("span.envelope", { role: "img", ariaLabel: "A sealed prediction" });
    const slip = (text: string) => h("p.prediction", {}, spoken(text));
    fill(this.sealed, sealed.map(envelope));
    fill(this.opened, opened.map(slip));
  }

  /** `whenAstray` is told to someone who touches the table where there is nothing to choose. */
  offer(controls: Content, aids: Content = null, whenAstray: Content = null): void {
    this.prompt.show(controls);
    fill(this.aids, aids);
    this.whenAstray = whenAstray;
    if (!isFocusElsewhere()) offerFocus(this.prompt.element.querySelector("input, select, button"));
  }

  /** Moves the focus to the cards, if any can be chosen. */
  preferTable(): void {
    if (!isFocusElsewhere()) this.stage.focusTargets();
  }

  allowTakingBack(isAllowed: boolean): void {
    this.takeBack.hidden = !isAllowed;
  }

  private noticeStray(event: MouseEvent): void {
    const isSettling = this.element.classList.contains("settling");
    if (this.whenAstray && !isSettling && !wasOnButton(event)) this.tell(this.whenAstray);
  }

  /** A click that came from the keyboard has no `detail`. */
  private settleAfter(event: MouseEvent): void {
    if (event.detail === 0 || !wasOnButton(event)) return;
    this.element.classList.add("settling");
    clearTimeout(this.settling);
    this.settling = window.setTimeout(() => this.element.classList.remove("settling"), DOUBLE_TAP);
  }
}

function wasOnButton({ target }: MouseEvent): boolean {
  return target instanceof Element && target.closest("button") !== null;
}

function isFocusElsewhere(): boolean {
  return Boolean(document.activeElement?.closest("header, footer, dialog"));
}
