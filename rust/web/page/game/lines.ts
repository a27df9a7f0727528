/** The steps of a stored game as text, so that two copies of a game can be compared. */

import { stateOf } from "./migrations";
import type { Fields } from "./storage";

const RESTART = "null;";

export class Line {
  /** The start and the steps that lead to the table. */
  private readonly done: string;
  /** Those, and the steps that can be redone. */
  private readonly all: string;

  constructor(fields: Fields) {
    const { start, turns, play } = stateOf(fields) ?? {};
    const steps = (list: unknown) =>
      Array.isArray(list) ? list.map((step) => `${JSON.stringify(step)};`).join("") : "";
    this.done = JSON.stringify(start) + steps(play?.earlier) + steps(turns);
    this.all = this.done + steps(play?.redo);
  }

  /** It is the same for two games only if undo and redo find the same in both. */
  get mark(): string {
    return `${this.done.length}:${this.all}`;
  }

  /** Whether this is the `other` game, with no turn or some turns more. */
  continues(other: Line): boolean {
    return this.done.startsWith(other.done) && !this.done.includes(RESTART, other.done.length);
  }

  /** Whether undo and redo reach every step of the `other` game. */
  holds(other: Line): boolean {
    return this.all.startsWith(other.all);
  }
}
