/** A game in play. Its undo, its restart and the help that it has had are the core's. */

import type { Change, Grade, Move, View } from "../core/calls";
import { rules } from "../core/rules";

export class Session {
  /** Whether the address brings its start back, as a deal's number does. */
  isLinked = false;
  /** The date whose daily deal this is, such as `2026-12-29`. */
  day: string | null = null;
  grade: Grade | null = null;
  /** Whether the solver has said that the game on the table is lost. */
  isLost = false;
  /** Whether it is a copy in which a turn is being tried again. That is not stored. */
  isTrial = false;
  /** Where it is stored, and the mark of the steps that this tab last saw there. */
  claim: { key: string; mark: string } | null = null;
  /** When it had last been played, as it came out of storage. */
  updated = Number.NaN;

  constructor(public view: View) {}

  get result(): "won" | "lost" | null {
    return this.view.isWon ? "won" : this.isLost ? "lost" : null;
  }

  /** A copy as it stood after so many moves. What the player knows of the rest counts as help. */
  trial(moves: number): Session {
    const { day, grade, isLinked } = this;
    const copy = Object.assign(new Session(this.view), { day, grade, isLinked, isTrial: true });
    copy.change({ undoTo: moves });
    copy.count("countHint");
    return copy;
  }

  get title(): string {
    if (this.day) return `Daily deal, ${dayInWords(this.day)}`;
    return this.view.deal === null ? "Your position" : `Deal ${this.view.deal}`;
  }

  /** Whether the player would lose anything if it were not stored. */
  get holdsWork(): boolean {
    const { canUndo, canRedo, deal } = this.view;
    return canUndo || canRedo || (deal === null && !this.isLinked);
  }

  /** Moves a run or a pile, and returns that in words. Throws a `Refusal`. */
  play(pile: Move, bySolver = false): string {
    const { view, words } = rules("pile", [this.view.state, pile, bySolver]);
    this.view = view;
    return words;
  }

  /** Says whether it undid or redid a restart. */
  change(change: Change): boolean {
    const { view, isRestart } = rules("change", [this.view.state, change]);
    this.view = view;
    this.isLost &&= change === "redo" && !isRestart;
    return isRestart;
  }

  /** Notes help that was given. The view stays the same object, as the table does not change. */
  count(help: "countHint" | "countVerdict"): void {
    Object.assign(this.view, rules("change", [this.view.state, help]).view);
  }
}

/** The player's own date, so that the daily deal changes at their midnight. */
export function dayOf(date: Date): string {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => `${part}`.padStart(2, "0")).join("-");
}

function dayInWords(day: string): string {
  return new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
}
