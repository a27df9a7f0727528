/** Entering a game from another app or a real table, by tapping its cards in from the pack. */

import type { Card } from "../core/calls";
import { attempt, Refusal, rules } from "../core/rules";
import { button, byId, capitalised, counted, html, onClick } from "../dom";
import { Draft, type Place, SHAPES } from "../game/draft";
import { Session } from "../game/session";
import { shared } from "../game/storage";
import {
  face,
  index,
  PACK,
  picture,
  RANKS,
  SUITS,
  spoken,
  suitOf,
  withCards,
  written,
} from "../table/cards";
import { Layout } from "../table/layout";
import { closeSheets, openSheet } from "./sheets";

export class Entry {
  private draft = Draft.of(shared.read("draft") ?? {});
  private readonly earlier: Draft[] = [];
  private readonly box = byId("draft");
  private readonly pack = new Map<Card, HTMLElement>();
  /** The rank of a card whose name is being typed. */
  private typed = "";

  constructor(private readonly begin: (session: Session) => void) {
    for (const card of PACK) {
      const pick = button(() => this.put(card), index(card));
      pick.className = `suit-${suitOf(card)}`;
      pick.tabIndex = -1; // The keyboard types a card's name instead.
      this.pack.set(card, pick);
    }
    byId("pack").append(...this.pack.values());
    for (const shape of SHAPES) {
      byId(`shape-${shape}`).onchange = () => this.edit((draft) => draft.reshape(shape));
    }
    onClick({
      "entry-back": () => this.takeBack(),
      "entry-remove": () => this.edit((draft) => draft.remove()),
      "entry-insert": () => this.edit((draft) => draft.insert()),
      "entry-clear": () =>
        this.edit((draft) => Object.assign(draft, new Draft(), { shape: draft.shape })),
      "entry-play": () => this.finish(),
    });
    byId("entry").onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event))
        event.preventDefault();
    };
    new ResizeObserver(() => this.drawColumns()).observe(this.box);
  }

  open(): void {
    openSheet("entry");
    this.box.focus();
    this.draw();
  }

  private put(card: Card): void {
    const [from, displaced] = [this.draft.find(card), this.draft.at(this.draft.cursor)];
    const isComplete = this.draft.columns.flat().filter(Boolean).length === PACK.length;
    let words = "";
    if (from && displaced !== card) {
      words = displaced
        ? `The ${written(card)} and the ${written(displaced)} changed places.`
        : `The ${written(card)} was already in column ${from[0] + 1}. It has moved here and left a gap there.`;
    } else if (displaced && displaced !== card && !isComplete) {
      words = `The ${written(displaced)} is back in the pack.`;
    }
    this.edit((draft) => draft.put(card), words);
  }

  private edit(change: (draft: Draft) => void, words = ""): void {
    this.earlier.push(Draft.of(this.draft));
    change(this.draft);
    shared.write("draft", this.draft);
    this.draw(words);
  }

  private takeBack(): void {
    this.draft = this.earlier.pop() ?? this.draft;
    shared.write("draft", this.draft);
    this.draw();
  }

  private goTo(column: number, depth: number): void {
    this.draft.goTo(column, depth);
    this.draw();
  }

  private press({ key, target }: KeyboardEvent): boolean {
    const [column, depth] = this.draft.cursor;
    const letter = key.length === 1 ? key.toUpperCase().replace(/[10]/, "T") : "none";
    const onTable: Record<string, () => void> = {
      ArrowLeft: () => this.goTo(column - 1, depth),
      ArrowRight: () => this.goTo(column + 1, depth),
      ArrowUp: () => this.goTo(column, depth - 1),
      ArrowDown: () => this.goTo(column, depth + 1),
      Enter: () => this.finish(),
    };
    if (RANKS.includes(letter)) {
      this.typed = letter;
    } else if (SUITS.includes(letter) && this.typed) {
      this.put(this.typed + letter);
      this.typed = "";
    } else if (key === "Backspace" || key === "Delete") {
      this.edit((draft) => draft.remove());
    } else if (target === this.box && onTable[key]) {
      onTable[key]();
    } else {
      return false;
    }
    return true;
  }

  private finish(): void {
    const misfit = this.draft.misfit();
    const view = attempt(() => rules("board", this.draft.line));
    if (misfit) {
      const { column, has, needs } = misfit;
      this.draw(
        `Column ${column + 1} has ${counted(has, "card")}, but a fresh deal has ${needs} there.`,
      );
    } else if (view instanceof Refusal) {
      this.draw(`${capitalised(view.message)}.`);
    } else if (view.isWon) {
      this.draw("There are no cards on the table yet.");
    } else {
      closeSheets();
      this.begin(new Session(view));
    }
  }

  private draw(words = ""): void {
    const { draft } = this;
    const left = PACK.filter((card) => !draft.find(card)).length;
    for (const [card, pick] of this.pack) {
      const place = draft.find(card);
      pick.classList.toggle("used", place !== null);
      pick.setAttribute("aria-label", spoken(card) + (place ? `, in column ${place[0] + 1}` : ""));
    }
    byId<HTMLInputElement>(`shape-${draft.shape}`).checked = true;
    byId("entry-play").classList.toggle("main", left === 0 || draft.shape === "any");
    byId("entry-note").replaceChildren(...withCards(words || this.prompt(left)));
    byId("entry-note").classList.toggle("warns", words !== "");
    this.drawColumns();
  }

  private prompt(left: number): string {
    const [column, depth] = this.draft.cursor;
    const card = this.draft.at(this.draft.cursor);
    if (left === 0)
      return "All 52 are in. To mend a slip, tap the wrong card and then the right one.";
    if (card) return `Tap the card that belongs in place of the ${written(card)}.`;
    const more =
      this.draft.shape === "any" ? "Tap another column when this one is done." : `${left} to go.`;
    return `Tap card ${depth + 1} of column ${column + 1}, counting from the top. ${more}`;
  }

  private drawColumns(): void {
    const layout = new Layout(this.box);
    const columns = this.draft.columns.map((_, i) => {
      const places = Array.from({ length: this.draft.size(i) }, (_, depth) =>
        this.place([i, depth], layout),
      );
      const column = html("div", { class: "column", style: `--i: ${i}` }, ...places);
      layout.stack(column, places);
      return column;
    });
    this.box.replaceChildren(...columns);
  }

  private place([column, depth]: Place, layout: Layout): HTMLElement {
    const card = this.draft.at([column, depth]);
    const label = `Column ${column + 1}, card ${depth + 1}: ${card ? spoken(card) : "empty"}`;
    const front = card
      ? face(card, picture(card, layout.isLarge))
      : html("span", { class: "face gap" });
    const place = html("div", { class: "card", role: "button", "aria-label": label }, front);
    place.classList.toggle("cursor", `${this.draft.cursor}` === `${[column, depth]}`);
    place.onclick = () => this.goTo(column, depth);
    return place;
  }
}
