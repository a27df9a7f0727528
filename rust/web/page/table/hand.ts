/** What fingers, the mouse and the keyboard share: cards picked up, and where they can go. */

import type { Move } from "../core/calls";
import { rules } from "../core/rules";
import { byId } from "../dom";
import { COLUMNS } from "./layout";
import type { Table } from "./table";

/** The last `count` cards of a column. An empty column has a count of 0. */
export interface Spot {
  column: number;
  count: number;
}

/** The game that gestures go to. */
export interface Player {
  /** Stops whatever plays by itself. */
  takeOver(): void;
  /** Says whether the cards can be lifted, and if not, tells the player why. */
  canLift(spot: Spot): boolean;
  tap(spot: Spot): void;
  move(pile: Move): void;
}

export function spotOf(table: Table, target: EventTarget | null): Spot | null {
  const place = target instanceof Element ? target.closest<HTMLElement>(".card, .slot") : null;
  if (!place?.parentElement?.dataset.column) return null;
  const column = Number(place.parentElement.dataset.column) - 1;
  const places = table.places(column);
  return { column, count: place.dataset.card ? places.length - places.indexOf(place) : 0 };
}

/** Lifts the cards, lights the places where they can go, and returns the moves to those. */
export function lift(table: Table, { column, count }: Spot): Move[] {
  const moves = table.view ? rules("destinations", [table.view.save, column, count]) : [];
  for (const card of table.pile(column, count)) card.classList.add("held");
  for (const [, dst] of moves) {
    (dst === null ? byId("homes") : table.places(dst).at(-1))?.classList.add("takes");
  }
  table.prices.hold(moves);
  return moves;
}

export function letGo(table: Table): void {
  table.prices.hold([]);
  byId("homes").classList.remove("takes");
  for (let column = 0; column < COLUMNS; column++) {
    for (const place of table.column(column).children)
      place.classList.remove("held", "takes", "over");
  }
}
