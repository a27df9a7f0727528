/** A game's grade, and its par: the length of its shortest win. */

import type { Grade, View } from "../core/calls";
import { Searcher } from "../core/searcher";

export interface Rating {
  grade?: Grade;
  /** No win is shorter than `least`, and one of `most` moves is known. */
  par?: { least: number; most: number };
  isLost?: boolean;
  /** What stands in for the par while there is none. */
  note: string;
}

const searcher = new Searcher();
let latest: View;

/** Tells the grade, and later the par. A rating that is `known` needs no search. */
export async function rate(view: View, known: Rating | null, tell: (rating: Rating) => void) {
  searcher.cancel();
  latest = view;
  let rating = known ?? { note: "par …" };
  tell(rating);
  // The cards are painted first, so that they need not share the processor with a search.
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (known || latest !== view) return;
  try {
    const grade = await searcher.ask("grade", view.save);
    if (!grade) return tell({ isLost: true, note: "cannot be won" });
    rating = { ...rating, grade };
    tell(rating);
    const win = await searcher.ask("par", view.save);
    if (win) tell({ ...rating, par: { least: win.least, most: win.moves.length } });
  } catch {
    tell({ ...rating, note: "par unknown" });
  }
}

export function provedPar({ par }: Rating): number | null {
  return par && par.least === par.most ? par.most : null;
}

export function parInWords({ par, note }: Rating): string {
  if (!par) return note;
  return par.least === par.most ? `par ${par.most}` : `par ${par.least}–${par.most}`;
}
