/** What can be asked of the core, and what it answers. `src/lib.rs` is the other side. */

/** Such as `8D` or `TH`. */
export type Card = string;
/** Columns count from 0, and `null` is the foundation. */
export type Move = readonly [src: number, dst: number | null, count: number];
/** The text of a saved game. */
export type Save = string;

export const GRADES = ["easy", "medium", "hard", "expert"] as const;
export type Grade = (typeof GRADES)[number];

export interface View {
  /** The saved game with the rest of the play: what can be undone and redone, and the help. */
  state: Save;
  save: Save;
  canUndo: boolean;
  canRedo: boolean;
  /** Whether a win would be the player's, and whether it would have had no help. */
  isOwn: boolean;
  isUnaided: boolean;
  deal: string | null;
  /** The first position and the current one, in the `line` format. */
  start: string;
  line: string;
  columns: Card[][];
  /** The length of the run at the open end of each column. */
  runs: number[];
  /** For each column, the sizes of the piles at its open end that have a place to go. */
  movable: number[][];
  moves: number;
  turns: number;
  isWon: boolean;
  /** What to say if no move is legal, or none but those that go back and forth. */
  deadEnd: string | null;
  /** The rest of the game, if it needs no thought. */
  finish: Move[];
}

export type Role = "named" | "needed" | "buried" | "stuck";

export interface Text {
  words: string;
  roles: Record<Card, Role>;
}

export interface Plan {
  route: Move[];
  avoid: Card[];
}

/** A game that is won or lost has no `aim` and no route. */
export interface Hint extends Plan {
  aim: Text | null;
  text: Text;
}

/** The moves that a turn wastes, or `null` if the game is lost after it. */
export type Cost = number | null;

export interface Price {
  move: Move;
  cost: Cost;
  words: string;
}

export interface Turn {
  words: string;
  /** The run or the pile that it moved, unless it did more than that. */
  move: Move | null;
  movesBefore: number;
}

/** What it takes to try a turn again. The route is empty if the turn could not have been better. */
export interface Lesson extends Plan {
  question: string;
  answer: Text;
  cost: Cost;
}

export interface Note {
  /** The turn's number, from 1. */
  number: number;
  /** The length of the shortest win before the turn and after it. */
  before: number | null;
  toWin: number | null;
  cost: Cost;
  /** Whether those are proved. */
  isExact: boolean;
  words: string;
  /** `null` if the game was lost already. */
  lesson: Lesson | null;
}

/** Some notes, and the numbers of the costliest turns so far. */
export interface Findings {
  notes: Note[];
  costliest: number[];
}

interface Win {
  moves: Move[];
  /** No win is shorter. */
  least: number;
}

export type Change =
  | "undo"
  | "redo"
  | "restart"
  | "countHint"
  | "countVerdict"
  | { undoTo: number };

/** A search may report parts of its answer as it goes. */
type Call<Given, Answer, Part = never> = { given: Given; answer: Answer; part: Part };

/** These answer at once. */
export interface Rules {
  deal: Call<string, View>;
  board: Call<string, View>;
  /** A deal's id, or a text in any format. */
  open: Call<string, View>;
  /** `null` unless the bytes are of a format that is not text. */
  openBinary: Call<number[], View | null>;
  tap: Call<[Save, column: number, count: number], Move[]>;
  destinations: Call<[Save, column: number, count: number], Move[]>;
  naturalCount: Call<[Save, column: number], number>;
  resume: Call<Save, View>;
  turns: Call<Save, Turn[]>;
  /** The verdict on a game that is known to be lost. */
  lostInWords: Call<Save, string>;
  pile: Call<[Save, Move, bySolver: boolean], { view: View; words: string }>;
  change: Call<[Save, Change], { view: View; isRestart: boolean }>;
}

/** These search, so only a worker asks them. */
export interface Questions {
  isLost: Call<Save, boolean>;
  hint: Call<Save, Hint>;
  why: Call<Save, { isLost: boolean; pages: [Text, ...Text[]] }>;
  review: Call<Save, { text: Text; mistake: { index: number; lesson: Lesson } | null }>;
  annotate: Call<Save, Findings & { summary: string }, Findings>;
  /** Judges the last turn, which was played in place of one with this cost. */
  judge: Call<[Save, Cost], { words: string; isBest: boolean }>;
  prices: Call<Save, null, Price[]>;
  win: Call<Save, Win | null>;
  grade: Call<Save, Grade | null>;
  par: Call<Save, Win | null>;
  draw: Call<[Grade, seed: number], string>;
  drawQuickly: Call<number, string>;
}

export type Reply = { value: unknown } | { error: string };
