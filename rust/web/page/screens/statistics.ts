/** The menu's statistics: a table by grade, and the trend of the moves over par. */

import { byId, capitalised, counted, html } from "../dom";
import { totals, trend } from "../game/scores";

/** The chart has a bar for so many of the latest wins. */
const BARS = 30;
/** The trend compares two spans of at most so many wins. */
const SPAN = 10;

const mean = (numbers: number[]) =>
  (numbers.reduce((sum, number) => sum + number, 0) / numbers.length).toFixed(1);

export function showStatistics(): void {
  const rows = totals().map(({ grade, counts, overPar }) => {
    const cell = (text: string, isNone: boolean) =>
      html("td", isNone ? { class: "none" } : {}, text);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, capitalised(grade)),
      ...counts.map((count) => cell(`${count}`, count === 0)),
      cell(overPar.length ? mean(overPar) : "–", overPar.length === 0),
    );
  });
  byId("totals").replaceChildren(...rows);

  const wins = trend();
  byId("trend").hidden = wins.length < 2;
  if (wins.length < 2) return;
  const latest = wins.slice(-BARS);
  const most = Math.max(1, ...latest);
  const bars = latest.map((over) => html("i", { style: `--share: ${over / most}`, title: over }));
  byId("bars").replaceChildren(...bars);
  byId("bars").setAttribute("aria-label", `Moves over par, oldest first: ${latest.join(", ")}`);
  const span = Math.min(SPAN, Math.floor(wins.length / 2));
  const [now, before] = [wins.slice(-span), wins.slice(-2 * span, -span)];
  byId("trend-words").textContent =
    `Moves over par: ${mean(now)} in your last ${span > 1 ? counted(span, "win") : "win"}, ` +
    `and ${mean(before)} in the ${span > 1 ? span : "one"} before.`;
}
