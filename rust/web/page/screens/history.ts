/** The menu's list of kept games. */

import { button, byId, capitalised, counted, html, icon } from "../dom";
import { discard, keptGames } from "../game/keeper";
import { scoreOf } from "../game/scores";
import type { Session } from "../game/session";

const DATE = { day: "numeric", month: "short", year: "numeric" } as const;
/** The core replays each game that is listed, so a long list comes in parts of this length. */
const PART = 200;

/** The game `inPlay` is listed only once it is finished. */
export function showHistory(inPlay: Session, open: (session: Session) => void): void {
  const [list, games] = [byId("games"), keptGames()];
  const dates = new Intl.DateTimeFormat("en-GB", DATE);
  const addPart = () => {
    for (let count = 0; count < PART; count++) {
      const { value: session, done } = games.next();
      if (done) return;
      if (!session.result && session.claim?.key === inPlay.claim?.key) continue;
      const name = html("span", { id: `game-${list.childElementCount}` }, `${session.title} `);
      const opener = button(() => open(session), name, html("small", {}, facts(session, dates)));
      list.append(row(session, opener, name.id));
    }
    const more = button(() => {
      const last = item.previousElementSibling;
      item.remove();
      addPart();
      last?.nextElementSibling?.querySelector("button")?.focus();
    }, "Older games");
    const item = html("li", {}, more);
    list.append(item);
  };
  list.replaceChildren();
  addPart();
  byId("history").hidden = list.childElementCount === 0;
}

function facts(session: Session, dates: Intl.DateTimeFormat): string {
  const { grade, par } = scoreOf(session.view);
  const date = new Date(session.updated);
  const day = Number.isNaN(date.getTime()) ? "" : dates.format(date);
  return [day, capitalised(session.grade ?? grade ?? ""), outcome(session, par)]
    .filter(Boolean)
    .join(" · ");
}

function outcome({ view, result }: Session, par: number | null): string {
  const moves = counted(view.moves, "move");
  if (!view.isWon) return `${result || view.deadEnd ? "Lost" : "Unfinished"} after ${moves}`;
  if (!view.isOwn) return `Solved in ${moves}`;
  if (par === null) return `Won in ${moves}`;
  return view.moves === par ? "Won at par" : `Won, ${view.moves - par} over par`;
}

/** A game that is deleted can be brought back for as long as the menu is open. */
function row(session: Session, opener: HTMLElement, nameId: string): HTMLElement {
  const bin = button(() => {
    const bringBack = discard(session);
    const undo = button(() => {
      bringBack();
      item.replaceChildren(opener, bin);
      opener.focus();
    }, "Bring back");
    item.replaceChildren(html("p", {}, `${session.title} is deleted.`), undo);
    undo.focus();
  }, icon("bin"));
  bin.title = "Delete";
  bin.setAttribute("aria-label", "Delete");
  bin.setAttribute("aria-describedby", nameId);
  const item = html("li", {}, opener, bin);
  return item;
}
