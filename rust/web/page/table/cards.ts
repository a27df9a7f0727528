/** How a card looks, and what it is called. */

import type { Card } from "../core/calls";
import { html, icon, svg } from "../dom";

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const PACK: Card[] = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

const SYMBOLS = "♣♦♥♠";
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];
const RANK_NAMES: Record<string, string> = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** The pips of each number, as a column from 0 to 2 and a height from 0 to 6. */
const PIPS: Record<string, string> = {
  2: "11 15",
  3: "10 13 16",
  4: "01 21 05 25",
  5: "00 20 13 06 26",
  6: "00 20 03 23 06 26",
  7: "00 20 11.5 03 23 06 26",
  8: "00 20 11.5 03 23 14.5 06 26",
  9: "00 20 02 22 13 04 24 06 26",
  T: "00 20 11 02 22 04 24 15 06 26",
};

export const suitOf = (card: Card): string => card.charAt(1);
export const suitName = (suit: string): string => SUIT_NAMES[SUITS.indexOf(suit)] ?? suit;
const rankOf = (card: Card): string => card.charAt(0).replace("T", "10");

/** `10♥`, as the core writes it. */
export const written = (card: Card): string => rankOf(card) + SYMBOLS[SUITS.indexOf(suitOf(card))];

/** `queen of hearts`. */
export function spoken(card: Card): string {
  return `${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${suitName(suitOf(card))}`;
}

/** The corner of a card: its rank and its suit. */
export function index(card: Card): HTMLElement {
  const rank = html("b", card.startsWith("T") ? { class: "ten" } : {}, rankOf(card));
  return html("span", { class: "index" }, rank, icon(suitOf(card), "pip"));
}

/** The picture below the corner. Only a large card has room for a number's pips. */
export function picture(card: Card, isLarge: boolean): SVGElement {
  const use = (name: string, x: number, y: number, size: number) =>
    svg("use", { href: `#i-${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
  const [rank, suit] = [card.charAt(0), suitOf(card)];
  const pips = isLarge && PIPS[rank]?.split(" ");
  const size = "9T".includes(rank) ? 12.5 : 14.5;
  const parts = pips
    ? pips.map((at) => use(suit, 15 + 15 * Number(at[0]), 7.5 + 7 * Number(at.slice(1)), size))
    : [use("JQK".includes(rank) ? `court-${rank}` : suit, 30, 30, "JQK".includes(rank) ? 60 : 44)];
  return svg("svg", { class: "picture", viewBox: "0 0 60 60" }, ...parts);
}

/** A card with its corner, and any `picture`. */
export function face(card: Card, ...picture: Node[]): HTMLElement {
  const attributes = { class: `face suit-${suitOf(card)}`, "aria-hidden": "true" };
  return html("span", attributes, index(card), ...picture);
}

/** The same words, with each card in its colour. Its suit is drawn, lest a font make it an emoji. */
export function withCards(words: string): (Node | string)[] {
  return words.split(new RegExp(`((?:10|[2-9AJQK])[${SYMBOLS}])`)).map((part, i) => {
    if (i % 2 === 0) return part;
    const suit = SUITS.charAt(SYMBOLS.indexOf(part.slice(-1)));
    const symbol = html("span", { class: "symbol" }, part.slice(-1));
    return html("b", { class: `suit-${suit}` }, part.slice(0, -1), symbol, icon(suit, "pip"));
  });
}
