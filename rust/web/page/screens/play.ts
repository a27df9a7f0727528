/** The game on the table: every change to it goes through here. */

import type { Lesson, Move } from "../core/calls";
import { attempt, Refusal, rules } from "../core/rules";
import { byId, capitalised, counted } from "../dom";
import { keep } from "../game/keeper";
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
import { Costs } from "./costs";
import { showLight } from "./light";
import { announce, type Offer, say } from "./message";
import { Retry } from "./retry";
import { Review } from "./review";
import { showWin } from "./win";

const RESTARTED = "Back at the start. Undo brings your game back.";

export class Play implements Player {
  readonly table = new Table();
  readonly keyboard = new Keyboard(this.table, this);
  readonly coach = new Coach(this);
  readonly costs = new Costs(this);
  readonly review = new Review(this);
  /** Nothing is shown or heard before the first `begin`. */
  session!: Session;
  rating: Rating = { note: "" };
  private retry: Retry | null = null;
  private timer: number | null = null;
  /** The other places where the cards that were just tapped could have gone. */
  private tapped: { landed: Spot; others: Move[] } | null = null;

  constructor(private readonly winOffers: () => Offer[]) {
    listenToPointer(this.table, this);
  }

  begin(session: Session): void {
    this.session = session;
    this.retry = null;
    this.review.forget();
    this.review.close();
    this.pause();
    this.keyboard.through(() => this.table.deal(session.view));
    rate(session.view, knownRating(session.view), (rating) => {
      this.rating = rating;
      this.showStanding();
      if (rating.isLost) this.coach.warn();
      if (!rating.grade || rating.grade === this.session.grade) return;
      this.session.grade = rating.grade;
      keep(this.session);
    });
    document.body.classList.add("ready");
    this.settle();
  }

  /** Turns to another line of the same game. */
  turnTo(session: Session): void {
    this.session = session;
    this.retry = null;
    this.changed();
  }

  /** Turns to `session`, which stands before a mistake, and asks for a better move. */
  tryAgain(session: Session, lesson: Lesson, exits?: Offer[]): void {
    this.session = session;
    this.retry = new Retry(this, lesson, exits);
    this.changed();
  }

  takeOver(): void {
    if (this.timer !== null) this.changed(false);
  }

  /** Stops whatever plays by itself, and leaves the review. */
  toGame(): void {
    if (this.timer !== null || this.review.isOpen) this.changed(false);
  }

  /** Stops all that goes on in the position on the table. */
  pause(): void {
    clearTimeout(this.timer ?? undefined);
    this.timer = this.tapped = null;
    this.coach.searcher.cancel();
    this.costs.stop();
  }

  canLift(spot: Spot): boolean {
    return this.meanings(spot) !== null;
  }

  /** Makes the obvious move. Another tap on the same cards tries their next place instead. */
  tap(spot: Spot): void {
    if (this.review.isOpen && !(this.meanings(spot)?.length && this.review.retry())) return;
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
    // A move on the table of a review tries that turn again.
    if (this.review.isOpen && !this.review.retry()) {
      this.table.putBack();
      return;
    }
    const words = attempt(() => this.session.play(pile));
    if (words instanceof Refusal) {
      this.table.show(this.session.view);
      say(`Not allowed: ${words.message}.`, this.offers());
      return;
    }
    announce(words);
    this.changed();
    if (settings.finishUnasked) this.finish();
  }

  undo(): void {
    const { canUndo } = this.session.view;
    const isRestart = this.session.change("undo");
    this.changed();
    if (!canUndo) say("There is no move to take back.");
    else if (isRestart) say("The restart is undone.", this.offers());
    else announce(`Took a turn back. ${counted(this.session.view.moves, "move")} played.`);
  }

  redo(): void {
    const { canRedo } = this.session.view;
    const isRestart = this.session.change("redo");
    this.changed();
    if (!canRedo) say("There is no move to redo.");
    else if (isRestart) say(RESTARTED);
    else announce(`Redid a turn. ${counted(this.session.view.moves, "move")} played.`);
  }

  restart(): void {
    const { moves } = this.session.view;
    this.retry = null;
    this.session.change("restart");
    this.changed();
    if (moves) say(RESTARTED);
  }

  /** What is on offer in this position, whatever else is said. */
  offers(): Offer[] {
    const { isWon, finish } = this.session.view;
    if (isWon) return this.winOffers();
    const finishing: Offer[] = finish.length ? [["Finish", () => this.finish()]] : [];
    return [...(this.retry?.exits ?? []), ...finishing];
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
    if (!rest.length) {
      announce(words);
      return;
    }
    this.coach.searcher.cancel();
    if (pace === PACE.watch) say(`${words}.`, [["Stop", () => this.takeOver()]]);
    else say("Finishing…");
    const delay = move[1] === null ? PACE.watch : pace;
    this.timer = setTimeout(() => this.playOut(rest, pace, bySolver), delay);
  }

  /** Shows the game as it now stands, and drops all that was said or asked about the old position. */
  changed(hasMoved = true): void {
    const wasReviewing = this.review.isOpen;
    this.review.close();
    this.pause();
    this.keyboard.through(() => this.table.show(this.session.view, !wasReviewing));
    if (hasMoved) this.showStanding();
    this.settle();
  }

  private settle(): void {
    const { session } = this;
    const { view } = session;
    if (this.retry?.isOver || view.isWon) this.retry = null;
    session.isTrial &&= this.retry !== null;
    keep(session);
    showLight(session);
    this.costs.refresh();
    byId("redo").classList.toggle("idle", !view.canRedo);
    byId("undo").classList.toggle("idle", !view.canUndo);
    document.body.classList.toggle("fresh", view.moves === 0);
    if (this.retry) {
      this.retry.speak();
    } else if (view.isWon) {
      say("This game is won.", this.offers());
      this.review.prepare();
    } else if (view.finish.length) {
      const rest = counted(view.finish.length, "more move");
      say(`The rest needs no thought: ${rest}.`, this.offers());
    } else if (view.runs.includes(RANKS.length)) {
      say("A suit is complete. Tap it to send it up.");
    } else if (view.deadEnd) {
      say(view.deadEnd, this.coach.waysBack());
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
    const { save } = this.table.view ?? this.session.view;
    const moves = attempt(() => rules("tap", [save, spot.column, spot.count]));
    if (!(moves instanceof Refusal)) return moves;
    this.refuse(spot, `Those cards cannot move together: ${moves.message}.`);
    return null;
  }

  private refuse({ column, count }: Spot, words: string): void {
    this.table.shake(column, count);
    if (this.review.isOpen) return;
    this.table.mark({});
    say(words, this.offers());
  }
}
