/** Games in and out: pastes, files and links. */

import { attempt, Refusal } from "../core/rules";
import { byId, html, onClick } from "../dom";
import type { Session } from "../game/session";
import { fromFile, fromText, link } from "../game/sources";
import type { Dealer } from "./dealer";
import { closeSheets, openSheet } from "./sheets";

/** Begins the game that `read` gives, or says in the element `faultId` what is wrong with it. */
export function openGiven(dealer: Dealer, read: () => Session, faultId: string, source: string) {
  const session = attempt(read);
  const isBad = session instanceof Refusal;
  byId(faultId).textContent = isBad ? `${source} could not be opened: ${session.message}.` : "";
  if (isBad) return;
  closeSheets();
  dealer.begin(session);
}

export function listenToOpening(dealer: Dealer): void {
  const [text, file] = [byId<HTMLTextAreaElement>("pasted"), byId<HTMLInputElement>("file")];
  onClick({
    "open-text": () => openGiven(dealer, () => fromText(text.value), "paste-fault", "The text"),
    "choose-file": () => file.click(),
  });
  file.onchange = async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    try {
      openGiven(dealer, await fromFile(chosen), "paste-fault", chosen.name);
    } catch (error) {
      byId("paste-fault").textContent =
        `${chosen.name} could not be opened: ${(error as Error).message}.`;
    }
    file.value = "";
  };
  document.onpaste = ({ clipboardData }) => {
    if (document.querySelector("dialog[open]")) return;
    text.value = clipboardData?.getData("text") ?? "";
    openSheet("paste");
  };
}

export function showSharing({ view }: Session): void {
  const texts = {
    start: view.deal === null ? link("board", view.start) : link("deal", view.deal),
    position: link("board", view.line),
    line: view.line,
  };
  for (const [name, text] of Object.entries(texts)) {
    const [field, copy] = [byId<HTMLInputElement>(`share-${name}`), byId(`copy-${name}`)];
    field.value = text;
    field.onfocus = () => field.select();
    copy.onclick = async () => {
      field.select();
      try {
        await navigator.clipboard.writeText(text);
        byId("share-note").textContent = "Copied.";
      } catch {
        byId("share-note").textContent =
          "This browser keeps its clipboard closed. Copy the selected text.";
      }
    };
  }
  byId("share-note").textContent = "";
  byId("save").onclick = () => {
    const href = URL.createObjectURL(new Blob([view.save], { type: "application/json" }));
    const name = view.deal === null ? "position" : `deal-${view.deal.replace(":", "-")}`;
    html("a", { href, download: `${name}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  openSheet("share");
}
