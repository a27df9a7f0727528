/** Play by keyboard. The table is one stop for Tab, and the arrows move the focus within it. */

import { rules } from "../core/rules";
import { announce } from "../screens/message";
import { letGo, lift, type Player, type Spot, spotOf } from "./hand";
import { COLUMNS } from "./layout";
import type { Table } from "./table";

const DIGITS = "1234567890";

export class Keyboard {
  private cursor: Spot = { column: 0, count: 1 };
  private held: Spot | null = null;
  private stop: HTMLElement | undefined;

  constructor(
    private readonly table: Table,
    private readonly player: Player,
  ) {
    table.box.addEventListener("focusin", ({ target }) => {
      this.cursor = spotOf(table, target) ?? this.cursor;
    });
    table.box.addEventListener("pointerdown", () => {
      this.held = null;
    });
  }

  /** Runs `draw`, which may move or remove the card that has the focus, and keeps the focus. */
  through(draw: () => void): void {
    const hadFocus = this.table.box.querySelector(":focus-visible") !== null;
    this.putBack();
    draw();
    this.place({ column: this.cursor.column, count: 1 }, hadFocus);
  }

  /** Says whether the key meant anything here. */
  press(key: string): boolean {
    const isOnTable = this.table.box.contains(document.activeElement);
    const action = this.action(key, isOnTable);
    if (!action) return false;
    this.player.takeOver();
    action();
    return true;
  }

  focus(): void {
    this.place(this.cursor);
  }

  private action(key: string, isOnTable: boolean): (() => void) | undefined {
    const { column, count } = this.cursor;
    const across = (step: number) => () =>
      this.place({ column: isOnTable ? (column + step + COLUMNS) % COLUMNS : column, count: 1 });
    if (DIGITS.includes(key)) return () => this.choose(DIGITS.indexOf(key));
    const anywhere: Record<string, () => void> = {
      ArrowLeft: across(-1),
      ArrowRight: across(1),
      ArrowUp: () => this.reach(count + 1),
      ArrowDown: () => this.reach(count - 1),
      Escape: () => this.putBack(),
    };
    const onTable: Record<string, () => void> = {
      " ": () => this.pickOrPut(),
      Enter: () => (this.held && this.held.column !== column ? this.pickOrPut() : this.tap()),
    };
    return anywhere[key] ?? (isOnTable ? onTable[key] : undefined);
  }

  private tap(): void {
    this.putBack();
    if (this.cursor.count) this.player.tap(this.cursor);
  }

  /** A column's number picks up what the player most likely means, or puts that down. */
  private choose(column: number): void {
    const { view } = this.table;
    this.place({
      column,
      count: view && !this.held ? rules("naturalCount", [view.save, column]) : 1,
    });
    this.pickOrPut();
  }

  /** Goes up or down a column. Cards that are held there follow. */
  private reach(count: number): void {
    const isHolding = this.held?.column === this.cursor.column;
    this.place({ ...this.cursor, count });
    if (!isHolding) return;
    this.putBack();
    this.pickOrPut();
  }

  private pickOrPut(): void {
    const { held, cursor } = this;
    this.putBack();
    if (held && held.column !== cursor.column) {
      this.player.move([held.column, cursor.column, held.count]);
    } else if (!held && cursor.count && this.player.canLift(cursor)) {
      this.held = cursor;
      const places = lift(this.table, cursor).map((move) => {
        const [dst, price] = [move[1], this.table.prices.of(move)];
        const place = dst === null ? "the foundation" : `column ${dst + 1}`;
        return price ? `${place}, which ${price.words}` : place;
      });
      announce(`Picked up. It can go to ${places.join(", or ") || "no other place"}.`);
    }
  }

  private putBack(): void {
    this.held = null;
    letGo(this.table);
  }

  private place({ column, count }: Spot, takesFocus = true): void {
    const length = this.table.view?.columns[column]?.length ?? 0;
    this.cursor = { column, count: Math.min(length, Math.max(1, count)) };
    const old = this.stop;
    this.stop = this.table.pile(column, this.cursor.count)[0];
    this.stop?.setAttribute("tabindex", "0");
    if (takesFocus) this.stop?.focus({ preventScroll: true });
    if (old !== this.stop) old?.removeAttribute("tabindex");
  }
}
