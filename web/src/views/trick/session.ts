// The trick that is open. It keeps the draft and the address in step with every change.

import { ask } from "../../engine/client";
import type { Inspection } from "../../engine/protocol";
import { loadDraft, watchOtherTabs } from "../../keep/drafts";
import { type ChosenRun, linkTo, runEnding } from "../../keep/link";
import { OpenDraft } from "../../keep/open-draft";
import { isSameTrick, type Trick } from "../../keep/trick";
import { Banner } from "../../ui/banner";
import { button } from "../../ui/controls";
import { h, shortened } from "../../ui/dom";
import { MOST_IN_LABEL } from "../../ui/text";
import { toastError } from "../../ui/toast";
import { catalogued, fileName } from "./files";

export const TABS = { perform: "Perform", why: "See why", edit: "Change it" } as const;
export type Tab = keyof typeof TABS;

const UNTITLED = "Untitled trick";

export interface Address {
  tab: string;
  run: ChosenRun | null;
  draftId?: string;
}

export class Session {
  tab: Tab;
  title: string;
  /** The run that "See why" shows. */
  run: ChosenRun | null;
  /** The latest performance that was seen to its end. "See why" opens on it. */
  lastPerformed: ChosenRun | null = null;
  onTitle = () => {};
  onTab = () => {};
  /** Another tab has changed the draft. */
  onOutsideChange = () => {};
  private draft: OpenDraft | null;
  /** Until the program names itself, it may go by the name of its file. */
  private hasTitle = false;
  /** The last change came from another tab, which will save the title too. */
  private isFollowing = false;
  private addressesAsked = 0;

  constructor(
    public trick: Trick,
    { tab, run, draftId }: Address,
    private readonly signal: AbortSignal,
  ) {
    this.tab = Object.hasOwn(TABS, tab) ? (tab as Tab) : "perform";
    this.run = run;
    this.draft = draftId ? new OpenDraft(draftId) : null;
    this.title =
      catalogued(trick)?.title ?? shortened((draftId && loadDraft(draftId)?.title) || UNTITLED, MOST_IN_LABEL);
    this.catchUp();
    watchOtherTabs(signal, () => this.catchUp());
  }

  /** The first change to the text of a catalogue trick or a shared one makes it a draft of its own. */
  change(trick: Trick): void {
    const hadDraft = this.draft !== null;
    if (trick.source !== this.trick.source) this.draft ??= new OpenDraft();
    [this.trick, this.lastPerformed] = [trick, null];
    this.keep();
    if (!hadDraft) this.updateAddress();
  }

  goTo(tab: Tab, run: ChosenRun | null = null): void {
    // So that Back returns to the performance, and does not leave the trick.
    if (this.tab === "perform" && tab === "why") history.pushState(null, "");
    this.tab = tab;
    this.showRun(run ?? (tab === "why" ? this.lastPerformed : null));
    this.onTab();
  }

  showRun(run: ChosenRun | null): void {
    this.run = run;
    this.updateAddress();
  }

  async inspect(signal: AbortSignal): Promise<Inspection> {
    const { trick } = this;
    const inspection = await ask("inspect", trick, { signal });
    if (trick.source !== this.trick.source) return inspection;
    const hasLostTitle = this.hasTitle && inspection.settings !== null;
    const title = shortened(inspection.title || (hasLostTitle ? UNTITLED : this.title), MOST_IN_LABEL);
    this.hasTitle ||= Boolean(inspection.title);
    if (title !== this.title) {
      this.title = title;
      if (!this.isFollowing) this.keep();
      this.onTitle();
    }
    return inspection;
  }

  /** A fragment that holds the whole trick, and the run in view. */
  link(): Promise<string> {
    return linkTo(this.trick, this.tab, this.run);
  }

  fileName(ending: string): string {
    return fileName(this.title, this.trick, ending);
  }

  private keep(): void {
    this.catchUp();
    this.isFollowing = false;
    this.draft?.save(this.title, this.trick);
  }

  private catchUp(): void {
    if (!this.draft) return;
    const { id } = this.draft;
    const merged = this.draft.merge(this.trick);
    if (this.draft.id !== id) this.goOnWithCopy(this.draft, id);
    if (isSameTrick(merged, this.trick)) return;
    [this.trick, this.isFollowing, this.lastPerformed] = [merged, true, null];
    // Later, since the editor cannot be changed while it reports a change of its own.
    queueMicrotask(() => this.signal.aborted || this.onOutsideChange());
  }

  private goOnWithCopy(copy: OpenDraft, original: string): void {
    copy.save(this.title, this.trick);
    this.updateAddress();
    const banner = new Banner();
    const other = h("a", { href: `#/draft/${original}/edit` }, "the other version");
    const message = ["Another tab changed this draft too. Both are kept: this is now a copy, beside ", other, "."];
    banner.show(
      h("p", {}, message),
      button("Close", () => banner.hide()),
    );
    this.signal.addEventListener("abort", () => banner.hide());
  }

  private async address(): Promise<string> {
    const { set, deck, seed } = this.trick;
    const name = Object.keys(set).length === 0 && !deck && !seed && catalogued(this.trick)?.name;
    const place = this.draft ? `draft/${this.draft.id}` : name && `trick/${name}`;
    return place ? `#/${place}/${this.tab}${await runEnding(this.run)}` : this.link();
  }

  private updateAddress(): void {
    const turn = ++this.addressesAsked;
    const use = (address: string) => {
      if (turn === this.addressesAsked && !this.signal.aborted) history.replaceState(null, "", address);
    };
    this.address().then(use).catch(toastError);
  }
}
