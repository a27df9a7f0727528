/** What the player can ask the solver. A question is dropped if the position changes first. */

import type { Hint, Plan, Questions, Text, View } from "../core/calls";
import { rules } from "../core/rules";
import { Searcher } from "../core/searcher";
import { noteHelp, noteLoss } from "../game/keeper";
import { isQuiet, type Offer, say, showThinking } from "./message";
import type { Play } from "./play";

/** Milliseconds between moves that play by themselves. */
export const PACE = { finish: 130, watch: 520 };

export class Coach {
  readonly searcher = new Searcher();
  /** The position whose hint was asked for last, and that hint once it has come. */
  private hinted: { view: View; hint?: Hint } | null = null;

  constructor(private readonly play: Play) {}

  /** Asks in the background, and says so if a limit leaves no answer. */
  ask<K extends keyof Questions>(
    name: K,
    given: Questions[K]["given"],
    tell: (answer: Questions[K]["answer"]) => void,
  ): void {
    showThinking();
    this.searcher
      .ask(name, given)
      .then(tell, (error: Error) =>
        say(`The solver cannot tell: ${error.message}.`, this.play.offers()),
      );
  }

  /** The first press gives the card and the aim, and the second the plan. */
  hint(): void {
    this.play.toGame();
    const { view } = this.play.session;
    const known = this.hinted?.view === view ? this.hinted : null;
    if (known?.hint) {
      this.searcher.cancel();
      this.suggest(known.hint.text, known.hint);
      return;
    }
    this.hinted = { view };
    this.askAboutGame("hint", (hint) => {
      if (!hint.aim) return view.isWon ? this.tell(hint.text) : this.tellLoss(hint.text.words);
      this.hinted = { view, hint };
      if (known) return this.suggest(hint.text, hint);
      noteHelp(this.play.session, "countHint");
      this.play.table.mark({ roles: hint.aim.roles, lifted: hint.route[0] });
      say(hint.aim.words, [["Show the plan", () => this.hint()], ...this.play.offers()]);
    });
  }

  why(): void {
    this.askAboutGame("why", ({ isLost, pages }) => {
      if (!isLost) return this.tell(pages[0]);
      noteLoss(this.play.session);
      this.explain(pages, 0);
    });
  }

  /** Returns to the table before the losing turn, and asks the player for a better one. */
  goBack(): void {
    this.askAboutGame("review", ({ text, mistake }) => {
      if (!mistake) return this.tell(text);
      const { session } = this.play;
      noteLoss(session);
      session.change({ undoTo: mistake.index });
      this.play.tryAgain(session, mistake.lesson);
    });
  }

  watch(): void {
    this.askAboutGame("win", (win) => {
      if (!win?.moves.length) return this.hint();
      this.play.playOut(win.moves, PACE.watch, true);
    });
  }

  /** Says that a game which has just been opened is lost, unless there is something else to read. */
  warn(): void {
    if (isQuiet()) this.tellLoss(rules("lostInWords", this.play.session.view.save));
  }

  /** The grade tells of a game's start. One that comes with moves needs a search of its own. */
  check(): void {
    const { moves, isWon, save } = this.play.session.view;
    if (moves === 0 || isWon) return;
    this.searcher.ask("isLost", save).then(
      (isLost) => isLost && this.warn(),
      () => {}, // Nobody asked, so a limit need not be reported.
    );
  }

  waysBack(): Offer[] {
    if (!this.play.session.view.moves) return [];
    return [
      ["Go back", () => this.goBack()],
      ["Review", () => this.play.review.open()],
    ];
  }

  suggest({ words, roles }: Text, { route, avoid }: Plan): void {
    noteHelp(this.play.session, "countHint");
    const follow = (count: number) => () => this.play.playOut(route.slice(0, count), PACE.watch);
    const offers: Offer[] = [["Play it", follow(1)]];
    const all = route.length === 2 ? "both" : `all ${route.length}`;
    if (route.length > 1) offers.push([`Play ${all}`, follow(route.length)]);
    const named = Object.keys(roles).map((card) => [card, "named" as const]);
    this.play.table.mark({ roles: Object.fromEntries(named), route, avoid });
    say(words, [...offers, ...this.play.offers()]);
  }

  private askAboutGame<K extends "hint" | "why" | "review" | "win">(
    name: K,
    tell: (answer: Questions[K]["answer"]) => void,
  ): void {
    this.play.toGame();
    this.play.table.mark({});
    const { session } = this.play;
    this.ask(name, session.view.save, (answer) => {
      if (!session.view.isWon) noteHelp(session, "countVerdict");
      tell(answer);
    });
  }

  private tell({ words }: Text): void {
    say(words, this.play.offers());
  }

  private tellLoss(words: string): void {
    noteLoss(this.play.session);
    say(words, [...this.waysBack(), ...this.play.offers()]);
  }

  /** Shows one of `pages`: the story of the loss, and then each column's reason. */
  private explain(pages: Text[], page: number): void {
    const { words, roles } = pages[page] as Text;
    const offers = this.waysBack();
    if (pages.length > 1)
      offers.push(["More", () => this.explain(pages, (page + 1) % pages.length)]);
    this.play.table.mark({ roles, dims: Object.keys(roles).length > 0 });
    say(words, [...offers, ...this.play.offers()], Object.values(roles));
  }
}
