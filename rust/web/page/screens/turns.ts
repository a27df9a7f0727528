/** The review's two lists: the costliest turns, and all of them. */

import type { Note, Turn } from "../core/calls";
import { button, byId, html } from "../dom";
import { withCards } from "../table/cards";
import { costClass, costInBrief } from "../table/prices";

/** Each takes the index of a turn. */
interface Actions {
  choose(index: number): void;
  retry(index: number): void;
}

/** So many rows are drawn in full at once. The others get their cards' colours as they near the view. */
const FIRST_ROWS = 6;

function colour(row: Element): HTMLElement {
  const words = row.querySelector("p") as HTMLElement;
  words.replaceChildren(...withCards(words.textContent));
  return row as HTMLElement;
}

const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) nearing.unobserve(colour(target));
    }
  },
  { root: byId("lists"), rootMargin: "200px" },
);

export class TurnList {
  private readonly rows: HTMLElement[];
  private costliest = new Map<number, HTMLElement>();

  constructor(
    private readonly turns: Turn[],
    private readonly actions: Actions,
  ) {
    nearing.disconnect();
    this.rows = turns.map((_, index) => {
      const row = this.row(index);
      row.firstElementChild?.setAttribute("data-turn", `${index + 1}`);
      if (index < FIRST_ROWS) colour(row);
      else nearing.observe(row);
      return row;
    });
    byId("turns").replaceChildren(...this.rows);
    this.putFirst([]);
  }

  learn(note: Note): void {
    for (const row of this.rowsOf(note.number - 1)) this.fill(row, note);
    const turn = this.rows[note.number - 1]?.firstElementChild;
    // That a turn loses is always proved, even if the shortest win before it is not.
    if (note.isExact || note.cost === null)
      turn?.setAttribute("data-cost", `${note.cost ?? "lost"}`);
  }

  /** A row that stays among the costliest is kept, as it may be under a finger. */
  putFirst(notes: Note[]): void {
    const indexes = notes.map((note) => note.number - 1);
    byId("costliest-title").hidden = notes.length === 0;
    if (notes.length && `${indexes}` === `${[...this.costliest.keys()]}`) return;
    this.costliest = new Map(indexes.map((i) => [i, this.costliest.get(i) ?? colour(this.row(i))]));
    byId("costliest").replaceChildren(...this.costliest.values());
    for (const note of notes) this.learn(note);
  }

  highlight(index: number | null, scrolls: boolean): void {
    for (const old of byId("review").querySelectorAll("[aria-current]"))
      old.removeAttribute("aria-current");
    if (index === null) return;
    for (const row of this.rowsOf(index))
      row.firstElementChild?.setAttribute("aria-current", "true");
    if (scrolls) this.rows[index]?.scrollIntoView({ block: "nearest" });
  }

  private rowsOf(index: number): HTMLElement[] {
    return [this.rows[index], this.costliest.get(index)].filter((row) => row !== undefined);
  }

  private row(index: number): HTMLElement {
    const turn = button(
      () => this.actions.choose(index),
      html("small", {}, html("span", { class: "unseen" }, "Turn "), `${index + 1} `),
      html("p", {}, `${this.turns[index]?.words} `),
      html("span", { class: "cost" }, "…"),
    );
    return html("li", {}, turn);
  }

  private fill(row: HTMLElement, { number, cost, isExact, lesson }: Note): void {
    const tag = row.querySelector(".cost") as HTMLElement;
    tag.className = `cost ${costClass(cost)}`;
    tag.textContent = costInBrief(cost) + (isExact || cost === null ? "" : "?");
    if (!lesson?.route.length || row.children.length > 1) return;
    const again = button(() => this.actions.retry(number - 1), "Try again");
    again.setAttribute("aria-label", `Try again from turn ${number}`);
    row.append(again);
  }
}
