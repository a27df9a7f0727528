/** A mistake that is tried again: the player is asked to find better, and is shown it only on request. */

import type { Lesson } from "../core/calls";
import { type Offer, say } from "./message";
import type { Play } from "./play";

export class Retry {
  /** How many turns lead to the table on which the mistake was made. */
  private readonly turns: number;

  /** The game must stand before the mistake. `exits` are on offer throughout. */
  constructor(
    private readonly play: Play,
    private readonly lesson: Lesson,
    readonly exits: Offer[] = [],
  ) {
    this.turns = play.session.view.turns;
  }

  /** Whether the player has played on, or gone further back. */
  get isOver(): boolean {
    return ![0, 1].includes(this.play.session.view.turns - this.turns);
  }

  /** Asks for a move, or judges the one that was made. */
  speak(): void {
    const { play, lesson } = this;
    const show: Offer[] = lesson.route.length ? [["Show me", () => this.show()]] : [];
    if (play.session.view.turns === this.turns) {
      say(lesson.question, [...show, ...play.offers()]);
      return;
    }
    play.coach.ask("judge", [play.session.view.save, lesson.cost], ({ words, isBest }) => {
      const again: Offer[] = isBest ? [] : [["Try again", () => play.undo()], ...show];
      say(words, [...again, ...play.offers()]);
    });
  }

  private show(): void {
    if (this.play.session.view.turns > this.turns) this.play.undo();
    this.play.coach.suggest(this.lesson.answer, this.lesson);
  }
}
