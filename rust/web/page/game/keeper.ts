/** Keeps games. Each has its own key, and a tab never writes over another tab's moves. */

import { attempt, Refusal, rules } from "../core/rules";
import { stateOf } from "./migrations";
import { Session } from "./session";
import { askToKeep, type Fields, ownTab, reportUnreadable, shared } from "./storage";

const VERSION = 2;

/** Where a game is stored, and the moves that this tab last saw there. */
interface Claim {
  key: string;
  moves: string;
}

export interface Kept extends Claim {
  session: Session;
}

let claim: Claim | null = null;

function movesOf(fields: Fields | null): string {
  const { start, turns, play } = (fields && stateOf(fields)) ?? {};
  return JSON.stringify([start, turns, play?.earlier, play?.redo]);
}

/** The key of the game in play, unless another tab has played on from it. */
function ownKey(): string | null {
  return claim && movesOf(shared.read(claim.key)) === claim.moves ? claim.key : null;
}

/** Stores the game if there is work in it. Nothing that is stored is ever dropped. */
export function keep({ view, day, holdsWork, isLinked }: Session): void {
  const fields = { version: VERSION, updated: Date.now(), game: JSON.parse(view.state), day };
  const key = ownKey() ?? `game:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  if (holdsWork && shared.write(key, fields)) {
    claim = { key, moves: movesOf(fields) };
    askToKeep();
  }
  ownTab.write("tab", { ...fields, key, isLinked, address: location.hash });
}

/** Turns from the game in play to `next`, or to a new game. */
export function turnTo(next?: Kept): void {
  claim = next ?? null;
}

/** The game that this tab had before it was reloaded at the same address. */
export function tabsGame(): Kept | null {
  const fields = ownTab.read("tab");
  return fields?.address === location.hash ? toKept(`${fields.key}`, fields) : null;
}

/** Every unfinished game but the one in play, the latest first. */
export function* otherGames(): Generator<Kept> {
  const inPlay = ownKey();
  for (const [key, fields] of stored()) {
    const kept = key === inPlay ? null : toKept(key, fields);
    if (kept && !kept.session.view.isWon && kept.session.holdsWork) yield kept;
  }
}

function stored(): [string, Fields][] {
  const games = shared.keys("game:").flatMap((key): [string, Fields][] => {
    const fields = shared.read(key);
    return fields ? [[key, fields]] : [];
  });
  return games.sort(([, a], [, b]) => Number(b.updated) - Number(a.updated));
}

function toKept(key: string, fields: Fields): Kept | null {
  const view = attempt(() => rules("resume", JSON.stringify(stateOf(fields) ?? null)));
  if (view instanceof Refusal) {
    reportUnreadable();
    return null;
  }
  const session = new Session(view);
  session.day = typeof fields.day === "string" ? fields.day : null;
  session.isLinked = fields.isLinked === true;
  return { key, moves: movesOf(fields), session };
}
