/** Keeps games. Each has its own key, and a tab never writes over another tab's moves. */

import type { Move } from "../core/calls";
import { attempt, Refusal, rules } from "../core/rules";
import { HELP, Session } from "./session";
import { type Fields, ownTab, reportUnreadable, shared } from "./storage";

/** Beyond this many stored games, the one that has lain longest is dropped. */
const MOST_GAMES = 100;

/** Where a game is stored, and the moves that this tab last saw there. */
interface Claim {
  key: string;
  moves: string;
}

export interface Kept extends Claim {
  session: Session;
}

let claim: Claim | null = null;

const movesOf = (fields: Fields | null) => JSON.stringify([fields?.game, fields?.undone]);

/** The key of the game in play, unless another tab has played on from it. */
function ownKey(): string | null {
  return claim && movesOf(shared.read(claim.key)) === claim.moves ? claim.key : null;
}

export function keep({ view, undone, help, day }: Session): void {
  const fields = { updated: Date.now(), game: JSON.parse(view.save), undone, help, day };
  const key = ownKey() ?? `game:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  if (shared.write(key, fields)) claim = { key, moves: movesOf(fields) };
  ownTab.write("tab", { ...fields, key, address: location.hash });
}

/** Turns from the game in play to `next`, or to a new game. Only one worth resuming stays stored. */
export function leave(session: Session | undefined, next?: Kept): void {
  const key = ownKey();
  if (session && key && !isWorthResuming(session)) shared.remove(key);
  claim = next ?? null;
  for (const [oldest] of stored().slice(MOST_GAMES)) shared.remove(oldest);
}

export function isWorthResuming({ view, undone }: Session): boolean {
  return !view.isWon && (view.moves > 0 || undone.length > 0 || view.deal === null);
}

/** The game that this tab had before it was reloaded at the same address. */
export function tabsGame(): Kept | null {
  const fields = ownTab.read("tab");
  return fields?.address === location.hash ? toKept(`${fields.key}`, fields) : null;
}

/** Every stored game but the one in play, the latest first. */
export function* otherGames(): Generator<Kept> {
  const inPlay = ownKey();
  for (const [key, fields] of stored()) {
    const kept = key === inPlay ? null : toKept(key, fields);
    if (kept) yield kept;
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
  const { game, undone, help, day } = fields;
  const view = attempt(() => rules("open", JSON.stringify(game ?? null)));
  if (view instanceof Refusal || !Array.isArray(undone)) {
    reportUnreadable();
    return null;
  }
  const session = new Session(view);
  session.undone = undone as Move[][]; // The core checks each turn as it is redone.
  session.help = HELP.find((known) => known === help) ?? "advice";
  session.day = typeof day === "string" ? day : null;
  return { key, moves: movesOf(fields), session };
}
