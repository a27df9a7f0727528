/** The best that was done with each deal. A deal counts once, however often and wherever it is won. */

import { GRADES, type Grade, type View } from "../core/calls";
import { provedPar, type Rating } from "./rating";
import { dayOf, type Session } from "./session";
import { type Fields, shared } from "./storage";

type Score = {
  grade: Grade | null;
  par: number | null;
  /** The fewest moves of the player's own wins, and of those without advice. */
  moves: number | null;
  unaided: number | null;
  /** The moves of the first of those wins, and its time. A later one may only repeat a review. */
  first: number | null;
  won: number | null;
  /** The date on which this was the daily deal. */
  day: string | null;
};

const keyOf = (view: View) => `score:${view.deal ?? view.start}`;

function checked({ grade, par, moves, unaided, first, won, day }: Fields): Score {
  const count = (value: unknown) =>
    typeof value === "number" && Number.isInteger(value) && value >= 0 ? value : null;
  return {
    grade: GRADES.find((known) => known === grade) ?? null,
    par: count(par),
    moves: count(moves),
    unaided: count(unaided),
    first: count(first) ?? count(moves),
    won: count(won),
    day: typeof day === "string" ? day : null,
  };
}

export const scoreOf = (view: View) => checked(shared.read(keyOf(view)) ?? {});

const all = () => shared.entries("score:").map(([, fields]) => checked(fields));

/** The best of two scores of one deal. A win with no time is from before times were kept. */
export function mergeScore(ours: Fields, theirs: Fields): Score {
  const [a, b] = [checked(ours), checked(theirs)];
  const least = (x: number | null, y: number | null) => (x === null ? y : Math.min(x, y ?? x));
  const isEarlier = a.first === null || (b.first !== null && (b.won ?? 0) < (a.won ?? 0));
  const { first, won } = isEarlier ? b : a;
  return {
    grade: a.grade ?? b.grade,
    par: a.par ?? b.par,
    moves: least(a.moves, b.moves),
    unaided: least(a.unaided, b.unaided),
    first,
    won,
    day: a.day ?? b.day,
  };
}

/** Only a numbered deal keeps its grade, as the last moves of any game would make an easy one. */
export function record({ view, day }: Session, rating: Rating): void {
  const isWin = view.isWon && view.isOwn;
  const score = {
    grade: view.deal === null ? null : rating.grade,
    par: provedPar(rating),
    moves: isWin ? view.moves : null,
    unaided: isWin && view.isUnaided ? view.moves : null,
    won: isWin ? Date.now() : null,
    day,
  };
  shared.write(keyOf(view), mergeScore(scoreOf(view), score));
}

export function knownRating(view: View): Rating | null {
  const { grade, par } = scoreOf(view);
  return grade && par ? { grade, par: { least: par, most: par }, note: "" } : null;
}

function overPar(scores: Score[]): number[] {
  return scores.flatMap(({ first, par }) => (first === null || par === null ? [] : [first - par]));
}

/** For each grade and then for other games: those played, won, won unaided, and won so at par. */
export function totals(): { grade: string; counts: number[]; overPar: number[] }[] {
  const scores = all();
  return [...GRADES, null].map((grade) => {
    const played = scores.filter((score) => score.grade === grade);
    const won = played.filter((score) => score.moves !== null);
    const unaided = won.filter((score) => score.unaided !== null);
    const atPar = unaided.filter((score) => score.unaided === score.par);
    const counts = [played, won, unaided, atPar].map((kind) => kind.length);
    return { grade: grade ?? "other", counts, overPar: overPar(won) };
  });
}

/** The moves over par of each graded deal's first win, the oldest first. */
export function trend(): number[] {
  const graded = all().filter((score) => score.grade);
  return overPar(graded.sort((a, b) => (a.won ?? 0) - (b.won ?? 0)));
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
