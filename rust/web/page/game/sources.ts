/** Games from an address, a paste or a file. Each function throws a `Refusal` that names the fault. */

import { Refusal, rules } from "../core/rules";
import { Session } from "./session";

export const MOST_BYTES = 1 << 20;

export function fromDeal(id: string): Session {
  return new Session(rules("deal", id.trim().replace(/^#/, "").toLowerCase()));
}

/** `#deal=ID` or `#board=LINE`. */
export function fromAddress(hash: string): Session {
  const [first, ...more] = new URLSearchParams(hash.slice(1));
  if (first?.[0] === "deal" && !more.length) return fromDeal(first[1]);
  if (first?.[0] === "board" && !more.length)
    return Object.assign(new Session(rules("board", first[1])), { isLinked: true });
  throw new Refusal("it should end in #deal= and a deal’s number, or in #board= and a position");
}

/** A saved game, a link, a position on one line, or a deal's id. */
export function fromText(given: string): Session {
  // A trip through UTF-8 mends half of a surrogate pair, which JSON cannot carry to the core.
  const text = new TextDecoder().decode(new TextEncoder().encode(given)).trim();
  if (!text) throw new Refusal("it is empty");
  if (text.length > MOST_BYTES) throw new Refusal("it is too large to be a game");
  if (text.startsWith("{")) return new Session(rules("open", text));
  const link = /^\S*(#(?:deal|board)=.*)$/.exec(text)?.[1];
  if (link) return fromAddress(link);
  if (text.includes("|")) return new Session(rules("board", text));
  if (/^\S+$/.test(text)) return fromDeal(text);
  throw new Refusal(
    "it is neither a saved game, a deal’s number, nor ten columns with | between them",
  );
}

export function link(kind: "deal" | "board", value: string): string {
  return `${location.href.split("#")[0]}#${kind}=${encodeURIComponent(value)}`;
}
