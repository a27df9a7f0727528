/** The menu: new deals, this game, unfinished games, and the statistics. */

import { GRADES } from "../core/calls";
import { button, byId, capitalised, counted, html, onClick } from "../dom";
import { otherGames } from "../game/keeper";
import { streak, totals } from "../game/scores";
import { fromDeal } from "../game/sources";
import type { Dealer } from "./dealer";
import { Entry } from "./entry";
import { listenToOpening, openGiven, showSharing } from "./exchange";
import { closeSheets, openSheet } from "./sheets";

const thenClose = (action: () => void) => () => {
  closeSheets();
  action();
};

export function listenToMenu(dealer: Dealer): void {
  const { play } = dealer;
  let entry: Entry | undefined;
  const grades = GRADES.map((grade, i) => {
    const dots = html("span", { class: "dots", style: `--dots: ${i + 1}` });
    return button(
      thenClose(() => dealer.deal(grade)),
      dots,
      capitalised(grade),
    );
  });
  byId("grades").append(...grades);
  onClick({
    "open-menu": () => showMenu(dealer),
    daily: thenClose(() => dealer.daily()),
    restart: thenClose(() => play.restart()),
    back: thenClose(() => play.coach.goBack()),
    watch: thenClose(() => play.coach.watch()),
    "open-share": () => showSharing(play.session),
    "open-paste": () => openSheet("paste"),
    "open-entry": () => {
      entry ??= new Entry((session) => dealer.begin(session));
      entry.open();
    },
  });
  byId("by-number").onsubmit = (event) => {
    event.preventDefault();
    openGiven(
      dealer,
      () => fromDeal(byId<HTMLInputElement>("number").value),
      "number-fault",
      "That number",
    );
  };
  listenToOpening(dealer);
}

function showMenu(dealer: Dealer): void {
  dealer.play.takeOver();
  const { days, hasToday } = streak();
  const run = days > 1 ? ` · ${days} days in a row` : "";
  byId("daily-note").textContent = (hasToday ? "Won today" : "The same for everyone") + run;
  byId("number-fault").textContent = "";

  const games = [...otherGames()];
  const rows = games.map((kept) => {
    const moves = html("small", {}, counted(kept.session.view.moves, "move"));
    return button(
      thenClose(() => dealer.resume(kept)),
      `${kept.session.title} `,
      moves,
    );
  });
  byId("games").replaceChildren(...rows);
  byId("unfinished").hidden = rows.length === 0;

  const lines = totals().map(([grade, counts]) => {
    const cells = counts.map((count) => html("td", count ? {} : { class: "none" }, `${count}`));
    return html("tr", {}, html("th", { scope: "row" }, capitalised(grade)), ...cells);
  });
  byId("totals").replaceChildren(...lines);
  openSheet("menu");
}
