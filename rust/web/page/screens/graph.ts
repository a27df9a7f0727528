/** The review's graph of the moves that are still needed. Good play slopes down, and a mistake rises. */

import type { Note } from "../core/calls";
import { byId, svg } from "../dom";

/** A round cap on this is a dot. WebKit would stretch that of a line with no length. */
const DOT = "h.01";

/** `notes` has a place for each turn, which is empty until its note has come. */
export function drawGraph(notes: (Note | undefined)[], chosen: number | null): void {
  const known = notes.flatMap((note) => [note?.before ?? [], note?.toWin ?? []]).flat();
  const most = Math.max(1, ...known);
  // A game that ended early would look flat from zero.
  const floor = Math.max(0, 2 * Math.min(most, ...known) - most - 2);
  // The drawing is a square of 100 that is stretched to fit, with strokes that keep their width.
  const x = (turn: number) => (100 * turn) / notes.length;
  const at = (turn: number, needed: number) =>
    `${x(turn)} ${100 - (100 * (needed - floor)) / (most - floor)}`;
  const paths = { area: "", lost: "", cursor: "", proved: "", unproved: "", wastes: "", loses: "" };
  notes.forEach((note, i) => {
    if (!note) return;
    const { before, toWin, cost, isExact } = note;
    if (before === null || toWin === null) {
      paths.lost += `M${x(i)} 0H${x(i + 1)}V100H${x(i)}z`;
      if (before !== null) paths.loses += `M${at(i, before)}${DOT}`;
      return;
    }
    const step = `M${at(i, before)}L${at(i + 1, toWin)}`;
    paths[isExact ? "proved" : "unproved"] += step;
    paths.area += `${step}V100H${x(i)}z`;
    if (cost) paths.wastes += `M${at(i + 1, toWin)}${DOT}`;
  });
  if (chosen !== null) paths.cursor = `M${x(chosen + 0.5)} 0V100`;
  const drawn = Object.entries(paths).map(([name, d]) => svg("path", { class: name, d }));
  byId("curve").replaceChildren(...drawn);
  const shown = notes[chosen ?? 0];
  byId("needed").textContent = shown?.isExact && shown.before ? `: ${shown.before}` : "";
}

/** The index of the turn that a click on the graph points at. */
export function turnAt(click: MouseEvent, turns: number): number {
  const { x, width } = byId("curve").getBoundingClientRect();
  return Math.max(0, Math.min(turns - 1, Math.floor((turns * (click.x - x)) / width)));
}
