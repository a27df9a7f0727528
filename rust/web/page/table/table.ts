/** Draws a game, and lets its cards glide from where they were. */

import type { Card, Move, Plan, Role, View } from "../core/calls";
import { animate, byId, html, icon } from "../dom";
import { arrows } from "./arrows";
import { face, PACK, picture, RANKS, SUITS, spoken, suitName, suitOf } from "./cards";
import { COLUMNS, Layout } from "./layout";
import { Prices } from "./prices";

/** What advice points at. */
export interface Marks extends Partial<Plan> {
  roles?: Record<Card, Role>;
  /** A move whose cards are marked, but not its place. */
  lifted?: Move;
  /** Whether the cards without a role fade. */
  dims?: boolean;
}

const GLIDE = { duration: 260, easing: "cubic-bezier(.25, .8, .3, 1)", fill: "backwards" } as const;

const faceOf = (card: HTMLElement) => card.firstElementChild as HTMLElement;

export class Table {
  readonly box = byId("table");
  layout = new Layout(this.box);
  readonly prices = new Prices(this);
  view: View | null = null;
  private marks: Marks = {};
  private readonly columns: HTMLElement[];
  private readonly cards = new Map<Card, HTMLElement>();

  constructor() {
    this.columns = Array.from({ length: COLUMNS }, (_, i) => {
      const name = `Column ${i + 1}`;
      const slot = html("div", { class: "slot", role: "button", "aria-label": `${name}, empty` });
      const attributes = { class: "column", role: "group", "aria-label": name };
      return html("div", { ...attributes, "data-column": i + 1, style: `--i: ${i}` }, slot);
    });
    this.box.prepend(...this.columns);
    const home = (suit: string) =>
      html(
        "div",
        { id: `home-${suit}`, class: `home suit-${suit}`, role: "img" },
        icon(suit, "pip"),
      );
    byId("homes").append(...[...SUITS].map(home));
    new ResizeObserver(() => this.resize()).observe(this.box);
  }

  column(index: number): HTMLElement {
    return this.columns[index] as HTMLElement;
  }

  /** The cards of a column, deepest first; or if it has none, its slot. */
  places(column: number): HTMLElement[] {
    const [slot, ...cards] = [...this.column(column).children] as HTMLElement[];
    return cards.length ? cards : [slot as HTMLElement];
  }

  /** The last `count` cards of a column. */
  pile(column: number, count: number): HTMLElement[] {
    return this.places(column).slice(-count);
  }

  /** Shows a new game, whose cards fly in. The page's first is simply there, which starts sooner. */
  deal(view: View): void {
    const isFirst = this.view === null;
    this.view = view;
    this.draw();
    if (isFirst) return;
    const hand = new DOMRect(innerWidth / 2, innerHeight);
    const flights = view.columns.flatMap((cards, column) =>
      cards.map((card, depth) => {
        const front = faceOf(this.card(card));
        return { front, from: offset(hand, front), delay: 22 * depth + 9 * column };
      }),
    );
    for (const { front, from, delay } of flights) {
      animate(front, { transform: [from, "none"] }, { ...GLIDE, delay });
    }
  }

  /** Shows the same game after a change. Cards that were dragged glide from where they were let go. */
  show(view: View | null, isGliding = true): void {
    if (!isGliding) {
      this.view = view;
      this.draw();
      return;
    }
    const shown = [...this.cards].filter(([, element]) => element.isConnected);
    const before = new Map(shown.map(([card, it]) => [card, faceOf(it).getBoundingClientRect()]));
    this.view = view;
    this.draw();
    const glides = [...this.cards].flatMap(([card, element]) => {
      const from = before.get(card);
      if (!element.isConnected) return from ? [() => this.flyHome(card, from)] : [];
      const start = from ?? byId(`home-${suitOf(card)}`).getBoundingClientRect();
      const transform = offset(start, faceOf(element));
      const isCarried = Math.abs(start.x - element.getBoundingClientRect().x) > 2;
      return transform === "translate(0px, 0px)"
        ? []
        : [() => glide(element, transform, isCarried)];
    });
    for (const start of glides) start();
  }

  /** Returns cards that were dragged to their places, and keeps the marks. */
  putBack(): void {
    const { marks } = this;
    this.show(this.view);
    this.mark(marks);
  }

  mark(marks: Marks): void {
    this.marks = marks;
    const { roles = {}, avoid = [], route = [], dims = false } = marks;
    const [first] = route;
    const lifted = marks.lifted ?? first;
    const moving = lifted ? this.pile(lifted[0], lifted[2]) : [];
    const target = first && first[1] !== null ? this.places(first[1]).at(-1) : undefined;
    for (const [card, element] of this.cards) {
      const role = moving.includes(element)
        ? "moving"
        : element === target
          ? "target"
          : roles[card];
      element.dataset.role = role ?? "";
      element.classList.toggle("marked", role !== undefined || avoid.includes(card));
      element.classList.toggle("avoid", avoid.includes(card) && role !== "moving");
    }
    this.box.classList.toggle("dims", dims);
    byId("arrows").replaceChildren(...arrows(route, this.view?.columns ?? [], this.layout));
  }

  shake(column: number, count: number): void {
    const transform = [0, -4, 4, -3, 2, 0].map((x) => `translateX(${x}px)`);
    for (const card of this.pile(column, count))
      animate(faceOf(card), { transform }, { duration: 280 });
  }

  private card(card: Card): HTMLElement {
    let element = this.cards.get(card);
    if (!element) {
      element = html("div", { class: "card", role: "button", "data-card": card }, face(card));
      this.cards.set(card, element);
    }
    return element;
  }

  private resize(): void {
    const { isLarge } = this.layout;
    this.layout = new Layout(this.box);
    if (this.layout.isLarge !== isLarge) {
      for (const element of this.cards.values()) element.querySelector(".picture")?.remove();
    }
    this.stack();
    this.mark(this.marks);
  }

  /** A card gets its picture when it is first uncovered, so that the page starts sooner. */
  private stack(): void {
    this.view?.columns.forEach((cards, i) => {
      const open = cards.at(-1);
      if (!open) return;
      this.layout.stack(this.column(i), this.places(i));
      const front = faceOf(this.card(open));
      if (!front.querySelector(".picture")) front.append(picture(open, this.layout.isLarge));
    });
  }

  private draw(): void {
    if (!this.view) return;
    const { columns, runs, movable } = this.view;
    const present = new Set(columns.flat());
    for (const [card, element] of this.cards) {
      for (const motion of faceOf(element).getAnimations()) motion.cancel();
      element.classList.remove("held", "flying");
      faceOf(element).style.transform = "";
      if (!present.has(card)) element.remove();
    }
    columns.forEach((cards, i) => {
      const column = this.column(i);
      const elements = cards.map((card) => this.card(card));
      const run = runs[i] ?? 0;
      elements.forEach((element, depth) => {
        const there = column.children[depth + 1];
        if (there !== element) column.insertBefore(element, there ?? null);
        const can = movable[i]?.includes(cards.length - depth) ? "can" : "cannot";
        const name = `${spoken(cards[depth] as Card)}, column ${i + 1}, ${can} move`;
        element.setAttribute("aria-label", name);
        element.classList.toggle("behind", depth < cards.length - run);
        element.classList.toggle("complete", run === RANKS.length && depth >= cards.length - run);
      });
      column.classList.toggle("empty", cards.length === 0);
    });
    this.stack();
    for (const suit of SUITS) {
      const [home, isUp] = [byId(`home-${suit}`), !present.has(`K${suit}`)];
      home.classList.toggle("up", isUp);
      home.setAttribute("aria-label", `${suitName(suit)}: ${isUp ? "finished" : "not finished"}`);
    }
    this.mark({});
  }

  /** A card that has left the table is gone from it at once, and a likeness makes the flight. */
  private flyHome(card: Card, from: DOMRect): void {
    const home = byId(`home-${suitOf(card)}`).getBoundingClientRect();
    const box = this.box.getBoundingClientRect();
    const at = (to: DOMRect) =>
      `translate(${to.x - box.x}px, ${to.y - box.y}px) scale(${to.width / from.width})`;
    const front = face(card, picture(card, this.layout.isLarge));
    const likeness = html("div", { class: "likeness" }, front);
    const delay = 22 * (PACK.indexOf(card) % RANKS.length);
    const flight = animate(
      likeness,
      { transform: [at(from), at(home)] },
      { ...GLIDE, duration: 380, delay },
    );
    if (!flight) return;
    likeness.style.zIndex = `${400 - delay}`;
    this.box.append(likeness);
    flight.onfinish = flight.oncancel = () => likeness.remove();
  }
}

/** The transform that would put `element` at `place`. */
function offset(place: DOMRect, element: HTMLElement): string {
  const { x, y } = element.getBoundingClientRect();
  return `translate(${Math.round(place.x - x)}px, ${Math.round(place.y - y)}px)`;
}

function glide(card: HTMLElement, from: string, isCarried: boolean): void {
  const motion = animate(faceOf(card), { transform: [from, "none"] }, GLIDE);
  if (!motion || !isCarried) return;
  card.classList.add("flying");
  motion.onfinish = () => card.classList.remove("flying");
}
