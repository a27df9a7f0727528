/** While the player wants them, works out what each move would cost, ahead of the cards being lifted. */

import type { Price } from "../core/calls";
import { Searcher } from "../core/searcher";
import { byId } from "../dom";
import { noteHelp } from "../game/keeper";
import { say } from "./message";
import type { Play } from "./play";

export class Costs {
  private readonly searcher = new Searcher();
  private areWanted = false;

  constructor(private readonly play: Play) {}

  toggle(): void {
    this.areWanted = !this.areWanted;
    byId("costs").setAttribute("aria-pressed", `${this.areWanted}`);
    this.play.changed(false);
    if (!this.areWanted || this.play.session.view.isWon) return;
    const words = "Hold or drag a card to see how many moves each of its places would waste.";
    say(words, this.play.offers());
  }

  /** Begins on the position that the game has now. */
  refresh(): void {
    const { session, table } = this.play;
    this.stop();
    if (!this.areWanted || session.view.isWon) return;
    table.prices.reset(true);
    const learn = (prices: Price[]) => {
      noteHelp(session, "countHint");
      table.prices.learn(prices, true);
    };
    const end = () => table.prices.learn([], false);
    this.searcher.ask("prices", session.view.save, learn).then(end, end);
  }

  stop(): void {
    this.searcher.cancel();
    this.play.table.prices.reset(false);
  }
}
