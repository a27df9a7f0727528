/** Games as earlier releases stored them, brought to the current version. */

import type { Fields } from "./storage";

/** As much of the core's text for a game in play as the page looks at. */
interface State {
  start?: unknown;
  turns?: unknown;
  play?: Fields;
}

/** Version 1 knows no restart, and of the help only whether it was `advice` or the `solver`. */
export function stateOf({ version, game, undone, help }: Fields): State | undefined {
  const state = game as State | undefined;
  if (version !== 1) return state;
  const moves = Array.isArray(state?.turns) ? state.turns.flat() : [];
  const wentUp = moves.filter((move) => move?.[1] === null).length;
  const suits = Array.isArray(state?.start) ? state.start.flat().length / 13 : 0;
  const play = {
    version: 2,
    seconds: 0,
    hints: 0,
    saw_verdict: help !== "none",
    from_start: true,
    solver_won: help === "solver" && wentUp === suits,
    opened_won: suits === 0,
    earlier: [],
    redo: Array.isArray(undone) ? [...undone].reverse() : null,
    solver: help === "solver" ? [0] : [],
  };
  return { ...state, play };
}
