/** What the player can ask the solver. A question is dropped if the position changes first. */

import type { Loss, Move, Plan, Questions, Text, View } from "../core/calls";
import { Searcher } from "../core/searcher";
import { byId, icon } from "../dom";
import { keep } from "../game/keeper";
import type { Session } from "../game/session";
import { settings } from "../game/settings";
import type { Table } from "../table/table";
import { announce, type Offer, say, showThinking } from "./message";

/** Milliseconds between moves that play by themselves. */
export const PACE = { finish: 130, watch: 520 };

/** The game that the coach is asked about. */
interface Coached {
  readonly session: Session;
  readonly table: Table;
  offers(): Offer[];
  changed(): void;
  takeOver(): boolean;
  playOut(moves: readonly Move[], pace: number, bySolver?: boolean): void;
  demonstrate(moves: readonly Move[], from: View, done: () => void): void;
}

const LIGHTS = {
  thinking: "Thinking",
  winnable: "Can still be won",
  lost: "Cannot be won",
  unknown: "Unknown",
};

export class Coach {
  readonly searcher = new Searcher();
  private readonly lookout = new Searcher();

  constructor(private readonly play: Coached) {}

  /** Asks in the background, and says so if a limit leaves no answer. */
  ask<K extends keyof Questions>(
    name: K,
    given: Questions[K]["given"],
    tell: (answer: Questions[K]["answer"]) => void,
  ): void {
    showThinking();
    this.searcher
      .ask(name, given)
      .then(tell, (error: Error) => say(`The solver cannot tell: ${error.message}.`));
  }

  hint(): void {
    this.askAboutGame("hint", ({ text, ...plan }) => {
      if (plan.route.length) this.suggest(text, plan);
      else say(text.words, this.play.session.view.isWon ? this.play.offers() : this.waysBack());
    });
  }

  why(): void {
    this.askAboutGame("why", ({ text, loss }) => {
      if (loss) this.explain([text, ...loss.reasons], 0, loss);
      else say(text.words, this.play.offers());
    });
  }

  goBack(): void {
    this.askAboutGame("review", ({ text, mistake }) => {
      if (!mistake) return say(text.words, this.play.offers());
      this.play.session.change({ undoTo: mistake.index });
      this.play.changed();
      this.suggest(text, mistake);
    });
  }

  watch(): void {
    this.askAboutGame("win", (win) => {
      if (!win?.moves.length) return this.hint();
      this.play.playOut(win.moves, PACE.watch, true);
    });
  }

  waysBack(): Offer[] {
    return this.play.session.view.moves ? [["Go back", () => this.goBack()]] : [];
  }

  /** The light that tells whether the game can still be won. */
  showLight(): void {
    const { view } = this.play.session;
    const lamp = byId("lamp");
    const show = (state: keyof typeof LIGHTS) => {
      lamp.dataset.state = state;
      lamp.title = LIGHTS[state];
      lamp.setAttribute("aria-label", LIGHTS[state]);
      lamp.replaceChildren(icon(state));
    };
    this.lookout.cancel();
    lamp.hidden = !settings.light || view.isWon;
    if (lamp.hidden) return;
    show("thinking");
    this.lookout.ask("isLost", view.save).then(
      (isLost) => {
        this.note("countVerdict");
        if (isLost) announce(LIGHTS.lost);
        show(isLost ? "lost" : "winnable");
      },
      () => show("unknown"),
    );
  }

  private askAboutGame<K extends "hint" | "why" | "review" | "win">(
    name: K,
    tell: (answer: Questions[K]["answer"]) => void,
  ): void {
    this.play.takeOver();
    this.play.table.mark({});
    const { view } = this.play.session;
    this.ask(name, view.save, (answer) => {
      if (!view.isWon) this.note("countVerdict");
      tell(answer);
    });
  }

  private note(help: "countHint" | "countVerdict"): void {
    const { session } = this.play;
    const before = session.view.state;
    session.count(help);
    if (session.view.state !== before) keep(session);
  }

  private suggest({ words, roles }: Text, { route, avoid }: Plan): void {
    this.note("countHint");
    const follow = (count: number) => () => this.play.playOut(route.slice(0, count), PACE.watch);
    const offers: Offer[] = [["Play it", follow(1)]];
    const all = route.length === 2 ? "both" : `all ${route.length}`;
    if (route.length > 1) offers.push([`Play ${all}`, follow(route.length)]);
    const named = Object.keys(roles).map((card) => [card, "named" as const]);
    this.play.table.mark({ roles: Object.fromEntries(named), route, avoid });
    say(words, [...offers, ...this.play.offers()]);
  }

  /** Shows one of `pages`: the story of the loss, and then each column's reason. */
  private explain(pages: Text[], page: number, loss: Loss): void {
    const offers = this.waysBack();
    if (pages.length > 1) {
      const next = (page + 1) % pages.length;
      const label = page ? `Next (${page}/${pages.length - 1})` : "More";
      offers.push([label, () => this.explain(pages, next, loss)]);
    }
    if (loss.bestTry.length) {
      const done = () =>
        this.point(loss.ending, [["Return to my game", () => this.play.takeOver()]]);
      offers.push([
        "Best try",
        () => this.play.demonstrate(loss.bestTry, this.play.session.view, done),
      ]);
    }
    this.point(pages[page] as Text, offers);
  }

  private point({ words, roles }: Text, offers: Offer[]): void {
    this.play.table.mark({ roles, dims: Object.keys(roles).length > 0 });
    say(words, offers, Object.values(roles));
  }
}
