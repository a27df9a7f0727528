/** The best that was done with each deal. A deal counts once, however often and wherever it is won. */

import { GRADES, type Grade, type View } from "../core/calls";
import { provedPar, type Rating } from "./rating";
import { dayOf, type Session } from "./session";
import { shared } from "./storage";

interface Score {
  grade: Grade | null;
  par: number | null;
  /** The fewest moves of the player's own wins, and of those without advice. */
  moves: number | null;
  unaided: number | null;
  /** The date on which this was the daily deal. */
  day: string | null;
}

const keyOf = (view: View) => `score:${view.deal ?? view.start}`;

function read(key: string): Score {
  const { grade, par, moves, unaided, day } = shared.read(key) ?? {};
  const count = (value: unknown) => (typeof value === "number" ? value : null);
  return {
    grade: GRADES.find((known) => known === grade) ?? null,
    par: count(par),
    moves: count(moves),
    unaided: count(unaided),
    day: typeof day === "string" ? day : null,
  };
}

const all = () => shared.keys("score:").map(read);

/** Only a numbered deal keeps its grade, as the last moves of any game would make an easy one. */
export function record({ view, day }: Session, rating: Rating): void {
  const old = read(keyOf(view));
  const best = (known: number | null, counts: boolean) =>
    view.isWon && counts ? Math.min(known ?? view.moves, view.moves) : known;
  const score: Score = {
    grade: old.grade ?? (view.deal === null ? null : (rating.grade ?? null)),
    par: old.par ?? provedPar(rating),
    moves: best(old.moves, view.isOwn),
    unaided: best(old.unaided, view.isOwn && view.isUnaided),
    day: old.day ?? day,
  };
  shared.write(keyOf(view), score);
}

export function knownRating(view: View): Rating | null {
  const { grade, par } = read(keyOf(view));
  return grade && par ? { grade, par: { least: par, most: par }, note: "" } : null;
}

/** For each grade and then for other games: those played, won, won unaided, and won so at par. */
export function totals(): [string, number[]][] {
  const scores = all();
  return [...GRADES, null].map((grade) => {
    const played = scores.filter((score) => score.grade === grade);
    const won = played.filter((score) => score.moves !== null);
    const unaided = won.filter((score) => score.unaided !== null);
    const atPar = unaided.filter((score) => score.unaided === score.par);
    return [grade ?? "other", [played, won, unaided, atPar].map((kind) => kind.length)];
  });
}

/** How many daily deals in a row were won, up to today's or yesterday's. */
export function streak(): { days: number; hasToday: boolean } {
  const won = new Set(all().flatMap(({ moves, day }) => (moves === null ? [] : [day])));
  const date = new Date();
  const hasToday = won.has(dayOf(date));
  let days = Number(hasToday);
  for (; date.setDate(date.getDate() - 1) && won.has(dayOf(date)); days++);
  return { days, hasToday };
}
