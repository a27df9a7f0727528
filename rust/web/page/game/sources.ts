/** Games from an address, a paste or a file. Each function throws a `Refusal` that names the fault. */

import { Refusal, rules } from "../core/rules";
import { Session } from "./session";

const MOST_BYTES = 1 << 20;
/** Several times what a browser stores, and so what a backup holds. */
const MOST_FILE_BYTES = 64 << 20;

/** A trip through UTF-8 mends half of a surrogate pair, which JSON cannot carry to the core. */
const wellFormed = (text: string) => new TextDecoder().decode(new TextEncoder().encode(text));

export function fromDeal(id: string): Session {
  return new Session(rules("deal", wellFormed(id)));
}

/** `#deal=ID` or `#board=LINE`. */
export function fromAddress(hash: string): Session {
  const [first, ...more] = new URLSearchParams(hash.slice(1));
  if (first?.[0] === "deal" && !more.length) return fromDeal(first[1]);
  if (first?.[0] === "board" && !more.length)
    return Object.assign(new Session(rules("board", first[1])), { isLinked: true });
  throw new Refusal("it should end in #deal= and a deal’s number, or in #board= and a position");
}

/** A link, a deal's id, or a board or a save in any format. */
export function fromText(text: string): Session {
  if (text.length > MOST_BYTES) throw new Refusal("it is too large to be a game");
  const link = /^\S*(#(?:deal|board)=.*)$/.exec(text.trim())?.[1];
  return link ? fromAddress(link) : new Session(rules("open", wellFormed(text)));
}

/** What a file holds, as bytes and as text. */
export interface Contents {
  bytes: Uint8Array;
  text: string;
}

export async function read(file: File): Promise<Contents> {
  if (file.size > MOST_FILE_BYTES) throw new Refusal("it is too large to be a game or a backup");
  // Unlike `text()`, this follows a byte-order mark.
  const reader = new FileReader();
  await new Promise((done, fail) => {
    reader.onload = done;
    reader.onerror = () => fail(reader.error);
    reader.readAsText(file);
  });
  return { bytes: new Uint8Array(await file.arrayBuffer()), text: `${reader.result}` };
}

export function fromFile({ bytes, text }: Contents): Session {
  if (bytes.length > MOST_BYTES) throw new Refusal("it is too large to be a game");
  const view = rules("openBinary", [...bytes]);
  return view ? new Session(view) : fromText(text);
}

/** `null` if the page is a file, whose address would open nothing for anyone else. */
export function link(kind: "deal" | "board", value: string): string | null {
  if (!location.protocol.startsWith("http")) return null;
  return `${location.href.split("#")[0]}#${kind}=${encodeURIComponent(value)}`;
}
