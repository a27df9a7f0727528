/** The game on the table: every change to it goes through here. */

import type { Move, View } from "../core/calls";
import { attempt, Refusal, rules } from "../core/rules";
import { byId, capitalised, counted } from "../dom";
import { type Kept, keep, turnTo } from "../game/keeper";
import { parInWords, type Rating, rate } from "../game/rating";
import { knownRating, record } from "../game/scores";
import type { Session } from "../game/session";
import { settings } from "../game/settings";
import { RANKS, written } from "../table/cards";
import type { Player, Spot } from "../table/hand";
import { Keyboard } from "../table/keyboard";
import { listenToPointer } from "../table/pointer";
import { Table } from "../table/table";
import { Coach, PACE } from "./coach";
import { announce, type Offer, say } from "./message";
import { showWin } from "./win";

const RESTARTED = "Back at the start. Undo brings your game back.";

export class Play implements Player {
  readonly table = new Table();
  readonly keyboard = new Keyboard(this.table, this);
  readonly coach = new Coach(this);
  /** Nothing is shown or heard before the first `begin`. */
  session!: Session;
  rating: Rating = { note: "" };
  private timer: number | null = null;
  /** The other places where the cards that were just tapped could have gone. */
  private tapped: { landed: Spot; others: Move[] } | null = null;

  constructor(private readonly winOffers: () => Offer[]) {
    listenToPointer(this.table, this);
  }

  begin(session: Session, kept?: Kept): void {
    turnTo(kept);
    this.session = session;
    this.stop();
    this.tapped = null;
    this.keyboard.through(() => this.table.deal(session.view));
    rate(session.view, knownRating(session.view), (rating) => {
      this.rating = rating;
      this.showStanding();
    });
    document.body.classList.add("ready");
    this.settle();
  }

  takeOver(): boolean {
    const wasElsewhere = this.table.view !== this.session.view;
    if (wasElsewhere || this.timer !== null) this.changed(false);
    return wasElsewhere;
  }

  canLift(spot: Spot): boolean {
    return this.meanings(spot) !== null;
  }

  /** Makes the obvious move. Another tap on the same cards tries their next place instead. */
  tap(spot: Spot): void {
    const { landed, others = [] } = this.tapped ?? {};
    const isAgain =
      landed?.column === spot.column && landed.count === spot.count && others.length > 0;
    if (isAgain) this.session.change("undo");
    const moves = isAgain ? others : this.meanings(spot);
    if (!moves) return;
    const [move, ...rest] = moves;
    if (!move) {
      const head = this.session.view.columns[spot.column]?.at(-spot.count) ?? "";
      this.refuse(spot, `There is nowhere for the ${written(head)} to go.`);
      return;
    }
    // One empty column is as good as another.
    const isEmpty = ([, dst]: Move) => this.session.view.columns[dst ?? -1]?.length === 0;
    const next = rest.filter((other) => !isEmpty(other) || other === moves.find(isEmpty));
    this.move(move);
    if (move[1] !== null)
      this.tapped = { landed: { column: move[1], count: move[2] }, others: next };
  }

  move(pile: Move): void {
    const words = attempt(() => this.session.play(pile));
    if (words instanceof Refusal) {
      this.table.show();
      say(`Not allowed: ${words.message}.`, this.offers());
      return;
    }
    announce(words);
    this.changed();
    if (settings.finishUnasked) this.finish();
  }

  undo(): void {
    if (this.takeOver()) return;
    const { canUndo } = this.session.view;
    const isRestart = this.session.change("undo");
    this.changed();
    if (!canUndo) say("There is no move to take back.");
    else if (isRestart) say("The restart is undone.", this.offers());
    else announce(`Took a move back. ${counted(this.session.view.moves, "move")} played.`);
  }

  redo(): void {
    if (this.takeOver()) return;
    const { canRedo } = this.session.view;
    const isRestart = this.session.change("redo");
    this.changed();
    if (!canRedo) say("There is no move to redo.");
    else if (isRestart) say(RESTARTED);
    else announce(`Redid a move. ${counted(this.session.view.moves, "move")} played.`);
  }

  restart(): void {
    const { moves } = this.session.view;
    this.session.change("restart");
    this.changed();
    if (moves) say(RESTARTED);
  }

  /** What is on offer in this position, whatever else is said. */
  offers(): Offer[] {
    const { isWon, finish } = this.session.view;
    if (isWon) return this.winOffers();
    return finish.length ? [["Finish", () => this.finish()]] : [];
  }

  finish(): void {
    if (this.session.view.finish.length) this.playOut(this.session.view.finish, PACE.finish);
  }

  /** Plays `moves` in the game, until they end or the player steps in. */
  playOut(moves: readonly Move[], pace: number, bySolver = false): void {
    const [move, ...rest] = moves;
    if (!move) return;
    const words = this.session.play(move, bySolver);
    this.changed();
    if (!rest.length) return;
    say(pace === PACE.watch ? `${words}.` : "Finishing…", [["Stop", () => this.takeOver()]]);
    this.later(() => this.playOut(rest, pace, bySolver), move[1] === null ? PACE.watch : pace);
  }

  /** Shows `moves` on the table, and leaves the game as it is. */
  demonstrate(moves: readonly Move[], from: View, done: () => void): void {
    const [move, ...rest] = moves;
    this.stop();
    if (!move) {
      done();
      return;
    }
    const { view, words } = rules("pile", [from.save, move, false]);
    this.keyboard.through(() => this.table.show(view));
    say(`${words}.`, [["Stop", () => this.takeOver()]]);
    this.later(() => this.demonstrate(rest, view, done), 2 * PACE.watch);
  }

  /** Shows the game as it now stands, and drops all that was said or asked about the old position. */
  changed(hasMoved = true): void {
    this.stop();
    this.tapped = null;
    this.keyboard.through(() => this.table.show(this.session.view));
    if (hasMoved) this.showStanding();
    this.settle();
  }

  private settle(): void {
    const { view } = this.session;
    keep(this.session);
    this.coach.showLight();
    byId("redo").classList.toggle("idle", !view.canRedo);
    byId("undo").classList.toggle("idle", !view.canUndo);
    document.body.classList.toggle("fresh", view.moves === 0);
    if (view.isWon) {
      say("This game is won.", this.offers());
    } else if (view.finish.length) {
      const rest = counted(view.finish.length, "more move");
      say(`The rest needs no thought: ${rest}.`, this.offers());
    } else if (view.runs.includes(RANKS.length)) {
      say("A suit is complete. Tap it to send it up.");
    } else if (!view.canMove) {
      say("There is no legal move.", this.coach.waysBack());
    } else {
      say("");
    }
  }

  /** The header, the score and the win all change with the moves and with the rating. */
  private showStanding(): void {
    const { session, rating } = this;
    const facts = [rating.grade, counted(session.view.moves, "move"), parInWords(rating)];
    byId("title").textContent = session.title;
    byId("facts").textContent = capitalised(facts.filter(Boolean).join(" · "));
    document.title = `${session.title} · Simple Simon`;
    if (session.view.moves > 0) record(session, rating);
    showWin(session, rating);
  }

  /** The moves that a tap may mean; or `null` if the cards cannot be lifted, which it explains. */
  private meanings(spot: Spot): Move[] | null {
    const moves = attempt(() => rules("tap", [this.session.view.save, spot.column, spot.count]));
    if (!(moves instanceof Refusal)) return moves;
    this.refuse(spot, `Those cards cannot move together: ${moves.message}.`);
    return null;
  }

  private refuse({ column, count }: Spot, words: string): void {
    this.table.mark({});
    this.table.shake(column, count);
    say(words, this.offers());
  }

  private later(step: () => void, delay: number): void {
    this.timer = setTimeout(step, delay);
  }

  private stop(): void {
    clearTimeout(this.timer ?? undefined);
    this.timer = null;
    this.coach.searcher.cancel();
  }
}
