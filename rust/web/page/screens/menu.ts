/** The menu: new deals, this game, kept games, and the statistics. */

import { GRADES } from "../core/calls";
import { button, byId, capitalised, html, onClick } from "../dom";
import { streak } from "../game/scores";
import { fromDeal } from "../game/sources";
import type { Dealer } from "./dealer";
import { Entry } from "./entry";
import { showHistory } from "./history";
import { listenToOpening, openGiven } from "./opening";
import { saveBackup, showSharing } from "./sharing";
import { closeSheets, openSheet } from "./sheets";
import { showStatistics } from "./statistics";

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
    "open-review": thenClose(() => play.review.open()),
    restart: thenClose(() => play.restart()),
    back: thenClose(() => play.coach.goBack()),
    watch: thenClose(() => play.coach.watch()),
    "open-share": () => showSharing(play.session),
    "back-up": saveBackup,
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
  dealer.play.review.prepare();
  const { days, hasToday } = streak();
  const run = days > 1 ? ` · ${days} days in a row` : "";
  byId("daily-note").textContent = (hasToday ? "Won today" : "The same for everyone") + run;
  byId("number-fault").textContent = "";
  byId("backup-fault").textContent = "";
  showHistory(dealer.play.session, (session) => {
    closeSheets();
    dealer.resume(session);
  });
  showStatistics();
  openSheet("menu");
}
