/** The browser's storage, as versioned JSON. It may be missing or full, and play goes on. */

import { notice } from "../screens/message";

const PREFIX = "simple-simon:";
const VERSION = 1;
/** Games, which are stored under these keys, also have a version 2. */
const GAME = /^game:|^tab$/;

export type Fields = Record<string, unknown>;

class Shelf {
  constructor(private readonly kind: "localStorage" | "sessionStorage") {}

  /** All that this release can read under the keys that begin with `prefix`. */
  entries(prefix: string): [key: string, fields: Fields][] {
    const keys = this.use((storage) => Object.keys(storage)) ?? [];
    return keys
      .filter((key) => key.startsWith(PREFIX + prefix))
      .map((key) => key.slice(PREFIX.length))
      .flatMap((key): [string, Fields][] => {
        const fields = this.read(key);
        return fields ? [[key, fields]] : [];
      });
  }

  has(key: string): boolean {
    return this.text(key) !== null;
  }

  /** The fields under `key`, if this release can read them. */
  read(key: string): Fields | null {
    const text = this.text(key);
    const fields = text === null ? null : parse(key, text);
    if (text !== null && !fields) reportUnreadable();
    return fields;
  }

  /** Says whether it wrote. It never replaces what it cannot read: a later page may have stored that. */
  write(key: string, fields: object): boolean {
    if (this.has(key) && !this.read(key)) return false;
    const text = JSON.stringify({ version: VERSION, ...fields });
    this.use((storage) => storage.setItem(PREFIX + key, text));
    return this.text(key) === text;
  }

  remove(key: string): void {
    this.use((storage) => storage.removeItem(PREFIX + key));
  }

  private text(key: string): string | null {
    return this.use((storage) => storage.getItem(PREFIX + key)) ?? null;
  }

  private use<T>(work: (storage: Storage) => T): T | undefined {
    try {
      return work(window[this.kind]);
    } catch (error) {
      const state = (error as Error).name === "QuotaExceededError" ? "full" : "off";
      notice(
        `This browser’s storage is ${state}, so your game will not be saved. ` +
          "“Share or save” in the menu keeps it as a file.",
      );
      return undefined;
    }
  }
}

/** Whether `value` has a version that this release knows for `key`. */
export function isReadable(key: string, value: unknown): value is Fields {
  const version = (value as Fields | null)?.version;
  return version === VERSION || (version === 2 && GAME.test(key));
}

function parse(key: string, text: string): Fields | null {
  try {
    const fields = JSON.parse(text);
    return isReadable(key, fields) ? fields : null;
  } catch {
    return null;
  }
}

let hasAsked = false;

/** Otherwise a browser may clear the storage when it is short of room, or after some weeks. */
export function askToKeep(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export function reportUnreadable(): void {
  notice("Some saved data is damaged or needs a newer page. It was left as it is.");
}

/** What all tabs share. */
export const shared = new Shelf("localStorage");
/** What belongs to this tab, and outlasts a reload. */
export const ownTab = new Shelf("sessionStorage");
