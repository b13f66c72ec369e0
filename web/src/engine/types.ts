// What the WebAssembly module returns. web/native makes these.

/** An option's name, without dashes, and its value, which is empty for a flag. */
export type Setting = readonly [name: string, value: string];

export type Files = Readonly<Record<string, Uint8Array>>;

export interface OptionInfo {
  name: string;
  placeholder: string;
  isFlag: boolean;
  repeats: boolean;
  /** A bit for each command, in the order of `COMMANDS`. */
  commands: number;
  group: string;
  help: string;
  choices: string[];
}

/** One run of the command. */
export interface Transcript {
  status: number;
  output: string;
  /** The lines of standard error. */
  messages: string;
  truncated: boolean;
}

export const Mark = { wall: 1, start: 2, goal: 4, via: 8 } as const;

/** A grid as the engine read it. The arrays go row by row. */
export interface Cells {
  rows: number;
  cols: number;
  source: "empty" | "text" | "map" | "other";
  /** Whether the options make the cells numbers. */
  numeric: boolean;
  marks: Uint8Array;
  /** Code points, or 0 where the cell is a number. */
  characters: Uint32Array;
  /** NaN is no data. */
  numbers: Float64Array;
  /** Under the rule `arrows`: a bit for each of the first 32 steps that may leave the cell. */
  exits: Uint32Array;
  /** Pairs: rows down, columns right. */
  steps: Int32Array;
  /** Whether a move may go a multiple of its step. */
  scaled: boolean;
  /** Fours: the row and column of two cells with no move between them. */
  closed: Int32Array;
}

export interface Cell {
  row: number;
  col: number;
}

export interface Rectangle extends Cell {
  rows: number;
  cols: number;
}
