/** Keeps games. Each has its own key, and a tab never writes over another tab's moves. */

import type { Move } from "../core/calls";
import { attempt, Refusal, rules } from "../core/rules";
import { HELP, Session } from "./session";
import { type Fields, ownTab, reportUnreadable, shared } from "./storage";

/** Beyond this many unfinished games, the one that has lain longest is dropped. */
const MOST_GAMES = 100;

export interface Kept {
  key: string;
  /** New at each write, so that a tab can tell whether another has written since it did. */
  stamp: unknown;
  session: Session;
}

const unique = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

let current: Omit<Kept, "session"> | null = null;

/** Stores the game in play. If another tab has played on from it, this one becomes a new game. */
export function keep({ view, undone, help, day }: Session): void {
  const isOurs = current && shared.read(current.key)?.stamp === current.stamp;
  current = { key: current && isOurs ? current.key : `game:${unique()}`, stamp: unique() };
  const game = JSON.parse(view.save);
  const fields = { stamp: current.stamp, updated: Date.now(), game, undone, help, day };
  shared.write(current.key, fields);
  ownTab.write("tab", { ...fields, key: current.key, address: location.hash });
}

/** Turns from the game in play to `next`, or to a new game. Only one worth resuming stays stored. */
export function leave(session: Session | undefined, next?: Kept): void {
  if (session && current && current.key !== next?.key && !isWorthResuming(session)) {
    if (shared.read(current.key)?.stamp === current.stamp) shared.remove(current.key);
  }
  current = next ? { key: next.key, stamp: next.stamp } : null;
  for (const [key] of stored().slice(MOST_GAMES)) shared.remove(key);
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
  for (const [key, fields] of stored()) {
    const isInPlay = key === current?.key && fields.stamp === current.stamp;
    const kept = isInPlay ? null : toKept(key, fields);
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

function toKept(key: string, { game, undone, help, day, stamp }: Fields): Kept | null {
  const view = attempt(() => rules("open", JSON.stringify(game ?? null)));
  if (view instanceof Refusal || !Array.isArray(undone)) {
    reportUnreadable();
    return null;
  }
  const session = new Session(view);
  session.undone = undone as Move[][]; // The core checks each turn as it is redone.
  session.help = HELP.find((known) => known === help) ?? "advice";
  session.day = typeof day === "string" ? day : null;
  return { key, stamp, session };
}
