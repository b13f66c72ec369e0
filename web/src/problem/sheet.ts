// Drawing on a grid. The cells that the engine read become plain text, and that text becomes the input.
import { type Cell, type Cells, Mark } from "../engine/types";
import type { Command } from "./command";
import { bytesOf, GRID_FILE, type Problem } from "./problem";

export const LONGEST_DRAWN_SIDE = 2000;

/** Cells as words, with the command that reads them. */
export class Sheet {
  private words: string[][] = [];
  private readonly spaced: boolean;
  readonly wall: string;
  readonly blank: string;

  /** Throws an Error whose message is for the user. */
  constructor(
    cells: Cells,
    public command: Command,
  ) {
    const rule = command.get("rule") ?? "open";
    const values = command.get("values");
    // Where pixels or terrain decide what is a wall, only that is kept.
    const plain = rule === "open" && !cells.numeric && (cells.source !== "text" || command.has("threshold"));
    const wallChars = plain ? "" : (command.get("wall-chars") ?? "");
    const numeric = !plain && cells.numeric && values === undefined;
    this.wall = numeric ? "nan" : ([...wallChars][0] ?? "#");
    const named = /^(.)(?:\.\..)?=(?!wall)/u.exec(values ?? command.get("legend") ?? "")?.[1];
    this.blank = numeric ? "1" : (named ?? (rule === "arrows" ? "B" : wallChars.includes(".") ? "o" : "."));

    const wordAt = (cell: number): string => {
      const [character = 0, number = NaN] = [cells.characters[cell], cells.numbers[cell]];
      if (cells.source === "empty") return this.blank;
      if (plain) return (cells.marks[cell] ?? 0) & Mark.wall ? "#" : ".";
      if (character !== 0) return String.fromCodePoint(character);
      if (Number.isFinite(number) && Math.abs(number) >= 2 ** 53) {
        throw new Error("this grid has numbers past 2^53, which drawing would round; edit its text");
      }
      return Number.isNaN(number) ? this.wall : String(number).replace("Infinity", "inf");
    };
    for (let row = 0; row < cells.rows; row++) {
      const words = Array.from({ length: cells.cols }, (_, col) => wordAt(row * cells.cols + col));
      while (
        command.has("ragged") &&
        words.length > 1 &&
        Number.isNaN(cells.numbers[row * cells.cols + words.length - 1])
      )
        words.pop();
      this.words.push(words);
    }
    this.spaced = numeric || this.words.some((row) => row.some((word) => [...word].length > 1));

    this.command = command.withFile(GRID_FILE).without("size", "header", "no-header", "skip", "digits");
    if (plain) this.command = this.command.without("threshold", "wall-chars");
    const isBest = command.name === "route" || command.has("shortest");
    if (cells.source === "map" && isBest && !command.has("moves")) this.command = this.command.with("moves", "8");
  }

  at({ row, col }: Cell): string | undefined {
    return this.words[row]?.[col];
  }

  set(cell: Cell, word: string): void {
    const row = this.words[cell.row];
    if (!row || cell.col >= row.length) return;
    row[cell.col] = word;
    const name = cellName(cell, this.command);
    this.command = this.command.with("wall", ...this.command.all("wall").filter((wall) => wall !== name));
    const values = this.command.get("values");
    if (word === "#" && values !== undefined && !values.includes("#=")) {
      this.command = this.command.with("values", `${values} #=wall`);
    }
  }

  resize(rows: number, cols: number): void {
    this.words = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => this.at({ row, col }) ?? this.blank),
    );
  }

  fill(wordAt: (cell: Cell) => string): void {
    this.words = this.words.map((words, row) => words.map((_, col) => wordAt({ row, col })));
  }

  applyTo(problem: Problem, spaced = this.spaced): Problem {
    const text = this.words.map((row) => `${row.join(spaced ? " " : "")}\n`).join("");
    // A first row of one or two numbers could be taken for a size line.
    const command = /^\d+( \d+)?\n/.test(text) ? this.command.with("no-header", "") : this.command;
    return { ...problem, words: command.words, files: { ...problem.files, [GRID_FILE]: bytesOf(text) } };
  }
}

/** As the command's options and results name it. */
export function cellName({ row, col }: Cell, command: Command): string {
  const base = command.has("one-based") ? 1 : 0;
  return `${row + base},${col + base}`;
}
