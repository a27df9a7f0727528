/** The games, the statistics and the settings, as one file. Restoring it adds to what is there, and takes nothing away. */

import { Refusal } from "../core/rules";
import { counted } from "../dom";
import { sessionOf } from "./keeper";
import { Line } from "./lines";
import { mergeScore } from "./scores";
import { askToKeep, type Fields, isReadable, shared } from "./storage";

const FORMAT = "simple-simon-backup";
const VERSION = 1;

type Outcome = "added" | "known" | "damaged" | "unstored";

export function backup(): string {
  const items = ["game:", "score:", "settings"].flatMap((prefix) => shared.entries(prefix));
  const line = (item: unknown[]) => item.map((it) => JSON.stringify(it)).join(": ");
  const lines = items.map(line).sort().join(",\n  ");
  return `{\n "format": "${FORMAT}",\n "version": ${VERSION},\n "items": {\n  ${lines}\n }\n}\n`;
}

/** Even a damaged backup says what it is, and should not be taken for a board. */
export function isBackup(text: string): boolean {
  return text.includes(`"${FORMAT}"`);
}

/** Merges a backup into the storage, and says what came of that. Throws a `Refusal`. */
export function restore(text: string): string {
  const outcomes = Object.entries(itemsOf(text)).map(([key, fields]) => {
    return { key, outcome: isReadable(key, fields) ? merge(key, fields) : "damaged" };
  });
  const count = (outcome: Outcome, prefix = "") =>
    outcomes.filter((it) => it.outcome === outcome && it.key.startsWith(prefix)).length;
  const [games, scores] = [count("added", "game:"), count("added", "score:")];
  const [known, damaged, unstored] = [count("known", "game:"), count("damaged"), count("unstored")];
  askToKeep();
  const sentences = [
    `Restored ${counted(games, "game")} and the statistics of ${counted(scores, "deal")}.`,
    known && `This browser had ${counted(known, "game")} of the backup already.`,
    damaged && `Left out as damaged, or as needing a newer page: ${counted(damaged, "item")}.`,
    unstored && `This browser could not store ${counted(unstored, "item")}, so keep the file.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function itemsOf(text: string): object {
  if (!isBackup(text)) throw new Refusal("it is not a backup of this game");
  let file: Fields;
  try {
    file = JSON.parse(text.trim());
  } catch {
    throw new Refusal("the backup is damaged or cut short");
  }
  const { format, version, items } = file;
  if (Number(version) > VERSION) throw new Refusal("the backup needs a newer page");
  const hasItems = typeof items === "object" && items !== null && !Array.isArray(items);
  if (format !== FORMAT || version !== VERSION || !hasItems)
    throw new Refusal("the backup is damaged");
  return items;
}

function merge(key: string, theirs: Fields): Outcome {
  if (key.startsWith("game:")) return sessionOf(theirs) ? mergeGame(key, theirs) : "damaged";
  const ours = shared.read(key);
  if (key.startsWith("score:")) return store(key, mergeScore(ours ?? {}, theirs), ours);
  if (key === "settings") return store(key, { ...theirs, ...ours }, ours);
  return "damaged";
}

/** Of two copies of a game the longer is kept, and both if they have gone different ways. */
function mergeGame(key: string, theirs: Fields): Outcome {
  if (!shared.has(key)) return store(key, theirs, null);
  const ours = shared.read(key);
  if (ours && sessionOf(ours)) {
    const [here, there] = [new Line(ours), new Line(theirs)];
    if (here.holds(there) && (here.continues(there) || !theirs.result)) return "known";
    if (there.holds(here) && there.continues(here)) return store(key, theirs, ours);
  }
  return mergeGame(`${key}+`, theirs);
}

function store(key: string, fields: object, old: Fields | null): Outcome {
  const isOld = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) === JSON.stringify(old?.[name] ?? null);
  if (old && Object.entries(fields).every(isOld)) return "known";
  return shared.write(key, fields) ? "added" : "unstored";
}
