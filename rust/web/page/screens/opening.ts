/** What comes in: a paste or a file, which holds a game or a backup. */

import { attempt, Refusal } from "../core/rules";
import { byId, onClick } from "../dom";
import { isBackup, restore } from "../game/backup";
import type { Session } from "../game/session";
import { loadSettings } from "../game/settings";
import { fromFile, fromText, read } from "../game/sources";
import type { Dealer } from "./dealer";
import { showLight } from "./light";
import { say } from "./message";
import { closeSheets, openSheet } from "./sheets";

/** Gives a game to begin, or the words on a backup that it has restored. Throws a `Refusal`. */
type Opener = () => Session | string;

/** Opens what the player gave, or says in the element `faultId` what is wrong with it. */
export function openGiven(dealer: Dealer, open: Opener, faultId: string, source: string): void {
  const opened = attempt(open);
  byId(faultId).textContent = opened instanceof Refusal ? fault(source, opened) : "";
  if (opened instanceof Refusal) return;
  closeSheets();
  if (typeof opened !== "string") {
    dealer.begin(opened);
    return;
  }
  const { play } = dealer;
  loadSettings(() => showLight(play.session));
  play.changed(false);
  say(opened, play.offers());
}

const fault = (source: string, { message }: Error) => `${source} could not be opened: ${message}.`;

export function listenToOpening(dealer: Dealer): void {
  const [pasted, file] = [byId<HTMLTextAreaElement>("pasted"), byId<HTMLInputElement>("file")];
  const openPasted = () => (isBackup(pasted.value) ? restore : fromText)(pasted.value);
  onClick({
    "open-text": () => openGiven(dealer, openPasted, "paste-fault", "The text"),
    "choose-file": () => file.click(),
    restore: () => file.click(),
  });
  file.onchange = async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    const wantsBackup = byId<HTMLDialogElement>("menu").open;
    const faultId = wantsBackup ? "backup-fault" : "paste-fault";
    try {
      const contents = await read(chosen);
      const { text } = contents;
      const open = () => (wantsBackup || isBackup(text) ? restore(text) : fromFile(contents));
      openGiven(dealer, open, faultId, chosen.name);
    } catch (error) {
      byId(faultId).textContent = fault(chosen.name, error as Error);
    }
    byId(faultId).scrollIntoView({ block: "nearest" });
    file.value = "";
  };
  document.onpaste = ({ clipboardData }) => {
    if (document.querySelector("dialog[open]")) return;
    pasted.value = clipboardData?.getData("text") ?? "";
    openSheet("paste");
  };
}
