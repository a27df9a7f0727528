/** Starting games: by grade, by date, from storage, or from what the player gives. */

import type { Grade } from "../core/calls";
import { attempt, type Refusal, rules } from "../core/rules";
import { counted } from "../dom";
import { keptGames, tabsGame } from "../game/keeper";
import { stateOf } from "../game/migrations";
import { dayOf, Session } from "../game/session";
import { fromAddress, fromDeal } from "../game/sources";
import type { Fields } from "../game/storage";
import { type Offer, say } from "./message";
import { Play } from "./play";

const DAILY_GRADE = "medium";
/** Where no worker runs, no deal can be drawn, but the game still plays. */
const SPARE_DEAL = "24";

export class Dealer {
  readonly play = new Play(() => this.afterWin());

  /** Opens the game that a reload interrupted, else that of the address, else the last one played. */
  async open(): Promise<void> {
    const own = tabsGame();
    if (own) return this.play.begin(own);
    const wanted = location.hash ? attempt(() => fromAddress(location.hash)) : null;
    if (wanted instanceof Session) return this.beginAtAddress(wanted);
    // A game that is lost is taken up only if it was the very last.
    const [last] = keptGames(({ result }, rank) => !result || (result === "lost" && rank === 0));
    if (last) this.resume(last);
    else this.begin(fromDeal(await this.firstDeal()));
    if (wanted) sayBadAddress(wanted);
  }

  followAddress(): void {
    if (!location.hash) return;
    const wanted = attempt(() => fromAddress(location.hash));
    if (wanted instanceof Session) {
      this.beginAtAddress(wanted);
    } else {
      forgetAddress();
      this.play.changed(false);
      sayBadAddress(wanted);
    }
  }

  begin(session: Session): void {
    forgetAddress();
    this.play.begin(session);
    this.play.coach.check();
  }

  resume(session: Session): void {
    forgetAddress();
    this.play.begin(session);
    if (session.isLost) this.play.coach.warn();
  }

  deal(grade: Grade): void {
    this.draw(grade, anySeed(), null);
  }

  /** Everyone has the same deal on the same date, since the date is the seed. */
  daily(): void {
    const day = dayOf(new Date());
    const isBegun = (session: Session) => session.day === day && !session.view.isWon;
    if (isBegun(this.play.session)) return;
    const begun = [...keptGames((fields) => fields.day === day)].find(isBegun);
    if (begun) this.resume(begun);
    else this.draw(DAILY_GRADE, Number(day.replaceAll("-", "")), day);
  }

  private firstDeal(): Promise<string> {
    return this.play.coach.searcher.ask("drawQuickly", anySeed()).catch(() => SPARE_DEAL);
  }

  private draw(grade: Grade, seed: number, day: string | null): void {
    if (this.play.session) this.play.toGame();
    this.play.coach.ask("draw", [grade, seed], (id) => {
      this.begin(Object.assign(fromDeal(id), { day }));
    });
  }

  /** A link opens its game afresh, and offers any unfinished game with the same start. */
  private beginAtAddress(session: Session): void {
    this.play.begin(session);
    const start = JSON.stringify(JSON.parse(session.view.save).start);
    const isAlike = (fields: Fields) => JSON.stringify(stateOf(fields)?.start) === start;
    const begun = [...keptGames(isAlike)].find(({ view }) => view.moves && !view.isWon);
    if (!begun) return;
    const played = counted(begun.view.moves, "move");
    say(`You have played ${played} of this game before.`, [
      ["Continue", () => this.play.begin(begun)],
    ]);
  }

  private afterWin(): Offer[] {
    const { session } = this.play;
    const { deal, start } = session.view;
    const again = () => {
      const view = deal === null ? rules("board", start) : rules("deal", deal);
      this.begin(Object.assign(new Session(view), { day: session.day }));
    };
    return [
      ["Next deal", () => this.deal(this.play.rating.grade ?? "easy")],
      ["Review", () => this.play.review.open()],
      ["Play again", again],
    ];
  }
}

const anySeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

function sayBadAddress(fault: Refusal): void {
  say(`The address could not be opened: ${fault.message}.`);
}

/** The address must not go on naming a game that has been left. */
function forgetAddress(): void {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}
