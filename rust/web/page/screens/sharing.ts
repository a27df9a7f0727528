/** What goes out: links, lines, a saved game and a backup. */

import { button, byId, html } from "../dom";
import { backup } from "../game/backup";
import { dayOf, type Session } from "../game/session";
import { link } from "../game/sources";
import { openSheet } from "./sheets";

export function showSharing({ view }: Session): void {
  const start = view.deal === null ? link("board", view.start) : link("deal", view.deal);
  const position = view.isWon ? null : link("board", view.line);
  const plainStart = view.deal === null ? "This game’s start on one line" : "This deal’s number";
  byId("shared").replaceChildren(
    ...field(
      "start",
      start ? "A link to this game’s start" : plainStart,
      start ?? view.deal ?? view.start,
    ),
    ...(position ? field("position", "A link to this position", position) : []),
    ...(view.isWon ? [] : field("line", "This position on one line", view.line)),
  );
  byId("share-note").textContent = start ? "" : "“Paste or open” takes what you copy here.";
  const name = view.deal === null ? "position" : `deal-${view.deal.replace(":", "-")}`;
  byId("save").onclick = () => download(`${name}.json`, view.save);
  openSheet("share");
}

export function saveBackup(): void {
  download(`simple-simon-backup-${dayOf(new Date())}.json`, backup());
}

function field(name: string, label: string, value: string): HTMLElement[] {
  const input = html("input", { id: `share-${name}`, readonly: "", value }) as HTMLInputElement;
  input.onfocus = () => input.select();
  const copy = button(async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(value);
      byId("share-note").textContent = "Copied.";
    } catch {
      byId("share-note").textContent =
        "This browser keeps its clipboard closed. Copy the selected text.";
    }
  }, "Copy");
  copy.setAttribute("aria-label", `Copy: ${label}`);
  return [html("label", { for: input.id }, label), html("div", { class: "field" }, input, copy)];
}

function download(name: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
