// The one dialog that may be open.

import { button } from "./controls";
import { h } from "./dom";

/** It takes the place of any other, so that a double click opens one. */
export function openDialog(title: string, signal: AbortSignal, body: HTMLElement[], actions: HTMLElement[]) {
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
  const close = button("Close", () => dialog.close());
  const dialog = h("dialog", { ariaLabel: title }, h("h2", {}, title), body, h("div.actions", {}, actions, close));
  dialog.onclose = () => dialog.remove();
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
