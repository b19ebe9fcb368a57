// Sharing, saving, opening and printing.

import { button } from "../../ui/controls";
import { openDialog } from "../../ui/dialog";
import { h } from "../../ui/dom";
import { openButton } from "../../ui/files";
import { toastError } from "../../ui/toast";
import { openFile, saveTrick } from "./files";
import { handout } from "./handout";
import type { Session } from "./session";

export function toolbar(session: Session, signal: AbortSignal): HTMLElement {
  return h(
    "div.toolbar",
    {},
    button("Share", () => share(session, signal).catch(toastError)),
    button("Save", () => saveTrick(session.title, session.trick)),
    openButton("Open", "", (file) => openFile(file, session)),
    button("Handout", () => handout(session, signal)),
  );
}

async function share(session: Session, signal: AbortSignal): Promise<void> {
  const link = new URL(await session.link(), location.href).href;
  const box = h("textarea", { value: link, readOnly: true, rows: 4, ariaLabel: "Link", onfocus: () => box.select() });
  const holds = `The link holds the whole program and its settings${session.run ? ", and this run" : ""}.`;
  const status = h("p.hint", { role: "status" }, holds);
  const onDisk =
    "This page is a file on your disk, so a friend needs a copy of it too, and adds the part from # to its address.";
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      status.textContent = "Copied.";
    } catch {
      box.focus();
      status.textContent = "The link is selected: copy it from the box.";
    }
  };
  const notes = location.protocol === "file:" ? [status, h("p.hint", {}, onDisk)] : [status];
  openDialog("Share this trick", signal, [box, ...notes], [button("Copy link", copy, "primary")]);
}
