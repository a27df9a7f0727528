/** Tags that show what each place of the cards in hand would cost. */

import type { Move, Price } from "../core/calls";
import { byId, html } from "../dom";
import type { Table } from "./table";

export class Prices {
  areShown = false;
  private readonly known = new Map<string, Price>();
  private held: Move[] = [];
  /** Whether more prices may come. */
  private isOpen = false;

  constructor(private readonly table: Table) {}

  /** Forgets those of the last position. */
  reset(areShown: boolean): void {
    this.areShown = this.isOpen = areShown;
    this.known.clear();
    this.draw();
  }

  learn(prices: Price[], isOpen: boolean): void {
    for (const price of prices) this.known.set(`${price.move}`, price);
    this.isOpen = isOpen;
    this.draw();
  }

  /** Takes the moves that the cards in hand can make. */
  hold(moves: Move[]): void {
    this.held = moves;
    this.draw();
  }

  of(move: Move): Price | undefined {
    return this.known.get(`${move}`);
  }

  private draw(): void {
    byId("prices").replaceChildren(...(this.areShown ? this.held.map((it) => this.tag(it)) : []));
  }

  private tag(move: Move): HTMLElement {
    const { layout, view } = this.table;
    const [price, dst] = [this.of(move), move[1]];
    const at = layout.below(dst ?? move[0], view?.columns[dst ?? move[0]]?.length ?? 0);
    const style = `left: ${at.x}px; top: ${dst === null ? 0 : at.y}px`;
    const attributes = { class: `cost ${costClass(price?.cost)}`, style };
    return html("span", attributes, price ? costInBrief(price.cost) : this.isOpen ? "…" : "?");
  }
}

/** A cost is `null` if the game is lost after the move. */
export function costInBrief(cost: number | null): string {
  return cost === null ? "lost" : cost ? `+${cost}` : "0";
}

export function costClass(cost: number | null | undefined): string {
  return cost === undefined ? "" : cost === null ? "loses" : cost ? "wastes" : "best";
}
