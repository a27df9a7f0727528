/** Keeps games. Each has its own key, and neither another tab's moves nor a finished game are written over. */

import { GRADES } from "../core/calls";
import { attempt, Refusal, rules } from "../core/rules";
import { Line } from "./lines";
import { stateOf } from "./migrations";
import { Session } from "./session";
import { askToKeep, type Fields, ownTab, reportUnreadable, shared } from "./storage";

const VERSION = 2;

const freshKey = () => `game:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** Stores the game if there is work in it. */
export function keep(session: Session): void {
  if (session.isTrial) return;
  const { view, day, grade, result, isLinked } = session;
  const game = JSON.parse(view.state);
  const fields = { version: VERSION, updated: Date.now(), game, day, grade, result };
  const place = session.holdsWork && placeFor(session, fields);
  if (place && shared.write(...place)) {
    session.claim = { key: place[0], mark: new Line(place[1]).mark };
    askToKeep();
  }
  ownTab.write("tab", { ...fields, ...session.claim, isLinked, address: location.hash });
}

/** Notes that the game has had help. */
export function noteHelp(session: Session, help: "countHint" | "countVerdict"): void {
  const before = session.view.state;
  session.count(help);
  if (session.view.state !== before) keep(session);
}

/** Notes that the game is lost, which finishes it: going back from here leaves it as it was played. */
export function noteLoss(session: Session): void {
  if (session.isLost) return;
  session.isLost = true;
  keep(session);
}

/** The key to write to and what to write there, or `null` if there is nothing new. */
function placeFor({ claim }: Session, fields: Fields): [string, Fields] | null {
  const line = new Line(fields);
  const stored = claim && shared.read(claim.key);
  // A game that was deleted stays so until it is played on.
  if (!stored) return claim?.mark === line.mark ? null : [freshKey(), fields];
  const old = new Line(stored);
  if (old.mark !== claim.mark) return [freshKey(), fields]; // Another tab has played on.
  if (!stored.result) return [claim.key, fields];
  if (!line.continues(old)) return old.holds(line) ? null : [freshKey(), fields];
  if (stored.result === "won") return [claim.key, { ...stored, grade: fields.grade }];
  const { updated } = old.mark === line.mark ? stored : fields;
  return [claim.key, { ...fields, updated, result: stored.result }];
}

/** The game that this tab had before it was reloaded at the same address. */
export function tabsGame(): Session | null {
  const fields = ownTab.read("tab");
  if (fields?.address !== location.hash) return null;
  const session = resume(fields);
  if (session && typeof fields.key === "string") {
    session.claim = { key: fields.key, mark: `${fields.mark ?? new Line(fields).mark}` };
  }
  return session;
}

/** The stored games, the latest first. `isWanted` spares the core from replaying the others. */
export function* keptGames(
  isWanted: (fields: Fields, rank: number) => boolean = () => true,
): Generator<Session> {
  const games = shared
    .entries("game:")
    .sort(([, a], [, b]) => Number(b.updated) - Number(a.updated));
  for (const [key, fields] of games.filter(([, fields], rank) => isWanted(fields, rank))) {
    const session = resume(fields);
    if (!session?.holdsWork) continue;
    session.claim = { key, mark: new Line(fields).mark };
    yield session;
  }
}

/** Deletes a game, and returns the function that brings it back. */
export function discard({ claim }: Session): () => void {
  const fields = claim && shared.read(claim.key);
  if (fields) shared.remove(claim.key);
  return () => fields && shared.write(claim.key, fields);
}

/** The game in `fields`, if the core finds every move of it legal. */
export function sessionOf(fields: Fields): Session | null {
  const view = attempt(() => rules("resume", JSON.stringify(stateOf(fields) ?? null)));
  if (view instanceof Refusal) return null;
  const session = new Session(view);
  session.day = typeof fields.day === "string" ? fields.day : null;
  session.grade = GRADES.find((grade) => grade === fields.grade) ?? null;
  session.updated = Number(fields.updated);
  session.isLinked = fields.isLinked === true;
  session.isLost = fields.result === "lost";
  return session;
}

function resume(fields: Fields): Session | null {
  const session = sessionOf(fields);
  if (!session) reportUnreadable();
  return session;
}
