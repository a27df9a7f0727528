/** The dialogs that slide over the table. */

import { byId } from "../dom";

export function closeSheets(): void {
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
}

export function openSheet(id: string): void {
  closeSheets();
  byId<HTMLDialogElement>(id).showModal();
  byId(id).querySelector(".content")?.scrollTo(0, 0);
}

/** A sheet closes at its cross, or at a tap beside it. */
export function listenToSheets(): void {
  for (const sheet of document.querySelectorAll("dialog")) {
    let isBeside = false;
    sheet.onpointerdown = ({ target }) => {
      isBeside = target === sheet && sheet.matches(".sheet");
    };
    sheet.onclick = ({ target }) => {
      if ((isBeside && target === sheet) || (target as Element).closest(".close")) sheet.close();
    };
  }
}
