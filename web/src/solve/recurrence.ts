// Which neighbours add up to a cell. The engine tallies the cell's paths by their last move, or by their first, so the
// terms are right under every option, even where they are only a part of each neighbour's own count.
import type { Call } from "../engine/engine";
import type { Cell, Cells } from "../engine/types";
import type { Command } from "../problem/command";
import { cellName } from "../problem/sheet";
import { countOf, MOST_EXACT_CELLS } from "./grid";

/** The cells times the possible offsets, past which the tally is too slow for a moving pointer. */
const MOST_WORK = 3e7;

export interface Term {
  /** Nothing stands for the path of no moves. */
  neighbour?: Cell;
  count: string;
}

/** Nothing if the table is not a sum over neighbours, or the engine declines. */
export async function readTerms(
  call: Call,
  command: Command,
  of: string,
  cells: Cells,
  cell: Cell,
): Promise<Term[] | undefined> {
  if (of !== "from-start" && of !== "to-goal") return undefined;
  const reach = (axis: number, side: number): number => {
    const longest = Math.max(0, ...cells.steps.filter((_, index) => index % 2 === axis).map(Math.abs));
    return cells.scaled ? Math.max(longest, side) : longest;
  };
  const [down, right] = [reach(0, cells.rows), reach(1, cells.cols)];
  const width = 2 * right + 1;
  if (cells.marks.length > MOST_EXACT_CELLS || cells.marks.length * width * (2 * down + 1) > MOST_WORK)
    return undefined;

  // Each offset has a code above 0.
  const code = `((drow + ${down}) * ${width} + dcol + ${right + 1})`;
  const name = cellName(cell, command);
  const [row, col] = name.split(",");
  const lands = `(row == ${row} and col == ${col}) * ${code}`;
  // The tracker takes back the code of an earlier visit, so that the sum is that of the last move alone.
  const last = countOf(command)
    .with("goal", name)
    .add("track", `last_code = 0 -> ${lands}`)
    .with("tally", `${lands} - last_code`);
  const first = countOf(command)
    .with("start", name)
    .add("track", "has_moved = 0 -> 1")
    .with("tally", `(1 - has_moved) * ${code}`);
  const done = await call("run", (of === "from-start" ? last : first).words);
  if (done.status !== 0) return undefined;

  const sign = of === "from-start" ? -1 : 1;
  const wrapped = (place: number, side: number): number => ((place % side) + side) % side;
  const terms = Array.from(done.output.matchAll(/^(\d+) (\S+)$/gm), ([, sum, count = ""]): Term => {
    const offset = Number(sum) - 1;
    if (offset < 0) return { count };
    const neighbour = {
      row: wrapped(cell.row + sign * (Math.floor(offset / width) - down), cells.rows),
      col: wrapped(cell.col + sign * ((offset % width) - right), cells.cols),
    };
    return { neighbour, count };
  });
  return terms;
}
