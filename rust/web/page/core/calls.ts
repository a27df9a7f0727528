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
  moves: number;
  isWon: boolean;
  canMove: boolean;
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

export interface Loss {
  reasons: Text[];
  bestTry: Move[];
  ending: Text;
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

type Call<Given, Answer> = { given: Given; answer: Answer };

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
  pile: Call<[Save, Move, bySolver: boolean], { view: View; words: string }>;
  change: Call<[Save, Change], { view: View; isRestart: boolean }>;
}

/** These search, so only a worker asks them. */
export interface Questions {
  isLost: Call<Save, boolean>;
  hint: Call<Save, { text: Text } & Plan>;
  why: Call<Save, { text: Text; loss: Loss | null }>;
  review: Call<Save, { text: Text; mistake: ({ index: number } & Plan) | null }>;
  win: Call<Save, Win | null>;
  grade: Call<Save, Grade | null>;
  par: Call<Save, Win | null>;
  draw: Call<[Grade, seed: number], string>;
  drawQuickly: Call<number, string>;
}

export type Reply = { value: unknown } | { error: string };
