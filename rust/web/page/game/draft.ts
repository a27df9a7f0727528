/** A board that is being entered. Its columns may have gaps, and a cursor says where a card goes. */

import type { Card } from "../core/calls";
import { PACK } from "../table/cards";
import { COLUMNS } from "../table/layout";
import type { Fields } from "./storage";

/** Which side has the tall columns of a fresh deal. A game under way may have any shape. */
export const SHAPES = ["left", "right", "any"] as const;
export type Shape = (typeof SHAPES)[number];

const DEALT = [8, 8, 8, 7, 6, 5, 4, 3, 2, 1];

export type Place = readonly [column: number, depth: number];

export class Draft {
  columns: (Card | null)[][] = DEALT.map(() => []);
  shape: Shape = "left";
  cursor: Place = [0, 0];

  /** A copy of a draft, or one from storage. What is no card there becomes a gap. */
  static of({ columns, shape, cursor }: Fields | Draft): Draft {
    const draft = new Draft();
    const left = new Set(PACK);
    if (Array.isArray(columns) && columns.length === COLUMNS && columns.every(Array.isArray)) {
      draft.columns = columns.map((cards) =>
        cards.slice(0, PACK.length).map((card) => (left.delete(card) ? card : null)),
      );
    }
    draft.shape = SHAPES.find((known) => known === shape) ?? "left";
    if (Array.isArray(cursor)) draft.goTo(cursor[0] | 0, cursor[1] | 0);
    return draft;
  }

  get line(): string {
    return this.columns.map((cards) => cards.filter(Boolean).join(" ")).join(" | ");
  }

  /** How many places a column shows, filled or not. */
  size(column: number): number {
    const { length } = this.cards(column);
    if (this.shape === "any") return length + 1;
    return Math.max(length, this.dealt(column));
  }

  /** The first column that is not as long as a fresh deal's, if the shape is one. */
  misfit(): { column: number; has: number; needs: number } | undefined {
    const counts = this.columns.map((cards, column) => {
      return { column, has: cards.filter(Boolean).length, needs: this.dealt(column) };
    });
    return counts.find(({ has, needs }) => this.shape !== "any" && has !== needs);
  }

  at([column, depth]: Place): Card | null {
    return this.cards(column)[depth] ?? null;
  }

  find(card: Card): Place | null {
    const column = this.columns.findIndex((cards) => cards.includes(card));
    return column < 0 ? null : [column, this.cards(column).indexOf(card)];
  }

  goTo(column: number, depth: number): void {
    const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
    const there = within(column, COLUMNS);
    this.cursor = [there, within(depth, this.size(there))];
  }

  /** Puts `card` at the cursor. If it lay elsewhere, it changes places with what was here. */
  put(card: Card): void {
    const from = this.find(card);
    if (from) this.set(from, this.at(this.cursor));
    this.set(this.cursor, card);
    this.advance();
  }

  /** Takes out the card at the cursor, or the one before an empty place, and closes the gap. */
  remove(): void {
    const [column, depth] = this.cursor;
    if (depth >= this.cards(column).length) {
      const last = this.columns.findLastIndex((cards, i) => i <= column && cards.length > 0);
      if (last < 0) return;
      this.cursor = [last, this.cards(last).length - 1];
    }
    const places = this.following();
    const cards = places.map((place) => this.at(place));
    for (const [i, place] of places.entries()) this.set(place, cards[i + 1] ?? null);
  }

  /** Opens a gap at the cursor, for a card that was skipped. A card with no place left goes back. */
  insert(): void {
    if (!this.at(this.cursor)) return;
    const places = this.following();
    const cards = places.map((place) => this.at(place));
    for (const [i, place] of places.entries()) this.set(place, cards[i - 1] ?? null);
  }

  /** Cards that were entered for one side's tall columns are mirrored for the other's. */
  reshape(shape: Shape): void {
    const isMirrored = this.shape !== shape && this.shape !== "any" && shape !== "any";
    this.shape = shape;
    if (isMirrored) this.columns.reverse();
    this.cursor = [0, 0];
    if (this.at(this.cursor)) this.advance();
  }

  /** Goes to the next empty place, down each column in turn. */
  private advance(): void {
    const [column, depth] = this.cursor;
    const empty = this.places().filter((place) => !this.at(place));
    const next = empty.find(([i, j]) => i > column || (i === column && j > depth));
    this.cursor = next ?? empty[0] ?? this.cursor;
  }

  private places(): Place[] {
    return this.columns.flatMap((_, i) =>
      Array.from({ length: this.size(i) }, (_, j): Place => [i, j]),
    );
  }

  /** The places from the cursor's to the next empty one. In a fresh deal they run on across columns. */
  private following(): Place[] {
    const [column, depth] = this.cursor;
    const later = this.places().filter(([i, j]) =>
      i === column ? j >= depth : i > column && this.shape !== "any",
    );
    const gap = later.findIndex((place, i) => i > 0 && !this.at(place));
    return gap < 0 ? later : later.slice(0, gap + 1);
  }

  private dealt(column: number): number {
    return DEALT.at(this.shape === "right" ? -1 - column : column) ?? 0;
  }

  private cards(column: number): (Card | null)[] {
    return this.columns[column] ?? [];
  }

  private set([column, depth]: Place, card: Card | null): void {
    const cards = this.cards(column);
    while (cards.length < depth) cards.push(null);
    cards[depth] = card;
    this.trim(column);
  }

  private trim(column: number): void {
    const cards = this.cards(column);
    while (cards.at(-1) === null) cards.pop();
  }
}
