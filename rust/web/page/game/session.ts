/** A game in play: its moves, those taken back, and the help that the player has had. */

import type { Move, View } from "../core/calls";
import { rules } from "../core/rules";

/** From least to most. A win with the solver's moves in it is not the player's. */
export const HELP = ["none", "advice", "solver"] as const;
export type Help = (typeof HELP)[number];

export class Session {
  /** The turns that were taken back, the next to redo last. */
  undone: Move[][] = [];
  help: Help = "none";
  /** The date whose daily deal this is, such as `2026-12-29`. */
  day: string | null = null;

  constructor(public view: View) {}

  get title(): string {
    if (this.day) return `Daily deal, ${dayInWords(this.day)}`;
    return this.view.deal === null ? "Your position" : `Deal ${this.view.deal}`;
  }

  /** Moves a run or a pile, and returns that in words. Throws a `Refusal`. */
  play(pile: Move): string {
    const { view, words } = rules("pile", [this.view.save, pile]);
    this.view = view;
    this.undone = [];
    return words;
  }

  /** Takes back whole turns until at most so many single moves are left. */
  undoTo(moves: number): void {
    const { view, turns } = rules("undoTo", [this.view.save, moves]);
    this.view = view;
    this.undone = this.undone.concat(turns);
  }

  redo(): void {
    const turn = this.undone.pop();
    if (turn) this.view = rules("turn", [this.view.save, turn]);
  }

  helpedBy(help: Help): void {
    if (HELP.indexOf(help) > HELP.indexOf(this.help)) this.help = help;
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
