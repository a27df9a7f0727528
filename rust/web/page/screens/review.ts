/** The review of a game: what each turn cost, and the table before any of them. */

import type { Findings, Note, Turn, View } from "../core/calls";
import { rules } from "../core/rules";
import { Searcher } from "../core/searcher";
import { byId, onClick } from "../dom";
import { noteHelp, noteLoss } from "../game/keeper";
import type { Session } from "../game/session";
import { drawGraph, turnAt } from "./graph";
import { type Offer, say } from "./message";
import type { Play } from "./play";
import { TurnList } from "./turns";

export class Review {
  private readonly searcher = new Searcher();
  isOpen = false;
  /** The save that was reviewed last. Its notes stay, and go on coming, while a turn is tried again. */
  private save = "";
  private turns: Turn[] = [];
  private notes: (Note | undefined)[] = [];
  private list?: TurnList;
  private summary = "";
  /** The index of the turn whose table is shown. */
  private chosen: number | null = null;
  private frame = 0;

  constructor(private readonly play: Play) {
    onClick({
      earlier: () => this.step(-1),
      later: () => this.step(1),
      "close-review": () => this.leave(),
    });
    byId("graph").onclick = (click) => this.choose(turnAt(click, this.turns.length), true);
  }

  /** Starts the worker when a review is one tap away, so that its first numbers come sooner. */
  prepare(): void {
    this.searcher.prepare();
  }

  open(chosen: number | null = null): void {
    const { session } = this.play;
    if (session.view.turns === 0) {
      this.play.toGame();
      say("There is no turn to review yet.", this.play.offers());
      return;
    }
    if (session.view.save !== this.save) this.study(session);
    if (!session.view.isWon) noteHelp(session, "countHint");
    this.play.pause();
    this.isOpen = true;
    document.body.classList.add("reviewing");
    this.choose(chosen, true);
    if (chosen === null) byId("lists").scrollTop = 0;
    byId("lists").focus({ preventScroll: true });
  }

  /** Hides the review. The caller shows the game again. */
  close(): void {
    this.isOpen = false;
    document.body.classList.remove("reviewing");
  }

  /** Stops the search, as its game has been left. */
  forget(): void {
    this.searcher.cancel();
    this.save = "";
  }

  /** Says whether the key meant anything here. */
  press(key: string): boolean {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    const isOnTable = this.play.table.box.contains(document.activeElement);
    if (!this.isOpen || isOnTable || !(step || key === "Escape")) return false;
    if (step) this.step(step);
    else this.leave();
    return true;
  }

  /** Gives the player the table before a turn, in a copy of the game. Says whether it could. */
  retry(index = this.chosen ?? 0): boolean {
    const [game, turn, lesson] = [this.play.session, this.turns[index], this.notes[index]?.lesson];
    if (!turn || !lesson) return false;
    const back: Offer = [
      "Back to the review",
      () => {
        this.play.turnTo(game);
        this.open(index);
      },
    ];
    const hadFocus = byId("review").contains(document.activeElement);
    this.play.tryAgain(game.trial(turn.movesBefore), lesson, [back]);
    if (hadFocus) this.play.keyboard.focus();
    return true;
  }

  private leave(): void {
    this.play.toGame();
    byId("open-menu").focus();
  }

  private study(session: Session): void {
    const { save } = session.view;
    const learn = ({ notes, costliest }: Findings) => {
      for (const note of notes) {
        this.notes[note.number - 1] = note;
        this.list?.learn(note);
      }
      this.list?.putFirst(costliest.flatMap((number) => this.notes[number - 1] ?? []));
      if (this.notes.at(-1)?.cost === null && session.view.save === save) noteLoss(session);
      if (notes.some(({ number }) => number - 1 === this.chosen)) this.speak();
      cancelAnimationFrame(this.frame);
      this.frame = requestAnimationFrame(() => drawGraph(this.notes, this.chosen));
    };
    const conclude = (summary: string) => {
      this.summary = summary;
      byId("review").ariaBusy = "false";
      if (this.chosen === null || !this.notes[this.chosen]) this.speak();
    };
    this.searcher.ask("annotate", save, learn).then(
      (findings) => {
        learn(findings);
        conclude(findings.summary);
      },
      (error: Error) => {
        this.save = "";
        conclude(`The solver cannot tell: ${error.message}.`);
      },
    );
    this.save = save;
    this.summary = "";
    this.turns = rules("turns", save);
    this.notes = this.turns.map(() => undefined);
    this.list = new TurnList(this.turns, {
      choose: (index) => this.choose(index, false),
      retry: (index) => this.retry(index),
    });
    byId("review").ariaBusy = "true";
  }

  /** Before the first turn comes the summary. */
  private step(by: number): void {
    const index = Math.min((this.chosen ?? -1) + by, this.turns.length - 1);
    this.choose(index < 0 ? null : index, true);
  }

  private choose(index: number | null, scrolls: boolean): void {
    this.chosen = index;
    const view = this.viewBefore(index ?? 0);
    // Cards glide only over a single turn: all at once, they would tell nothing.
    const glides = Math.abs(view.turns - (this.play.table.view?.turns ?? 0)) === 1;
    this.play.keyboard.through(() => this.play.table.show(view, glides && index !== null));
    drawGraph(this.notes, index);
    this.speak();
    this.list?.highlight(index, scrolls);
  }

  private viewBefore(index: number): View {
    const undoTo = this.turns[index]?.movesBefore ?? 0;
    return rules("change", [this.play.session.view.save, { undoTo }]).view;
  }

  /** Draws the better move, or the turn itself if there was none. */
  private speak(): void {
    if (!this.isOpen) return;
    const [turn, note] = [this.turns[this.chosen ?? -1], this.notes[this.chosen ?? -1]];
    const better = note?.lesson?.route.slice(0, 1) ?? [];
    const played = turn?.move ? [turn.move] : [];
    this.play.table.mark(
      better.length ? { route: better, avoid: note?.lesson?.avoid } : { route: played },
    );
    say(note?.words ?? (this.summary || "Working out what each turn cost…"));
  }
}
