// The questions to the engine that make the picture of a grid.
import type { Call } from "../engine/engine";
import type { Cell, Cells, Transcript } from "../engine/types";
import type { Command } from "../problem/command";

/** Past this many cells, exact counts in every cell would take seconds, so the table is approximate. */
export const MOST_EXACT_CELLS = 70_000;
export const MOST_DRAWN_PATHS = 500;

/** The options that say how the cells are read. */
const READING = "size rule wall-chars threshold legend digits header no-header skip ragged values metric".split(" ");

export interface Heat {
  of: string;
  /** As `Engine.table` gives them. */
  levels: Float64Array;
}

/** If the problem is refused, the cells are read with fewer options, so that there is a grid to put it right on. */
export async function readCells(call: Call, command: Command): Promise<Cells | string> {
  const read = (asked: Command): Promise<Cells | string> => call("cells", asked.file ?? "-", asked.settings);
  const whole = await read(command.name === "route" && !command.has("longest") ? command.add("shortest") : command);
  if (typeof whole !== "string") return whole;
  const bare = command.withSettings(command.settings.filter(([name]) => READING.includes(name)));
  const located = command.settings.filter(([name]) => ["start", "goal", "wall", "one-based"].includes(name));
  const anywhere = (name: string): Command => bare.withSettings([...bare.settings, ...located]).add(name, "all");
  for (const simpler of [anywhere("goal"), anywhere("start"), bare.add("start", "all").add("goal", "all")]) {
    const cells = await read(simpler.has("metric") ? simpler.add("shortest") : simpler);
    if (typeof cells !== "string") return cells;
  }
  return whole;
}

/** The table that suits a command, unless the user chose one. */
export function tableToShow(command: Command, show: string | undefined): string {
  if (command.name === "table") return command.get("of") ?? "none";
  if (show !== undefined) return show;
  if (command.has("self-avoiding", "hamiltonian", "cycles", "scenarios")) return "none";
  if (command.name === "route") return "share";
  if (command.name === "paths") return "through";
  return command.get("start") === "all" && command.get("goal") !== "all" ? "to-goal" : "from-start";
}

/** The count of the paths that a command is about. */
export function countOf(command: Command): Command {
  const count = command.as("count").without("reachable", "tally", "total", "engine");
  if (command.name !== "route") return count;
  return (count.has("longest") ? count : count.with("shortest", "")).with("overall", "");
}

/** Leaves the table in the engine, for `texts`. A string is a refusal. */
export async function readHeat(call: Call, command: Command, of: string, cells: Cells): Promise<Heat | string> {
  const table = countOf(command).with("of", of);
  const ask = (asked: Command): Promise<Float64Array | string> => call("table", asked.file ?? "-", asked.settings);
  const rough = table.without("mod", "exact").with("approx", "");
  const isCount = ["from-start", "to-goal", "through"].includes(of);
  if (!isCount || !table.has("mod")) {
    const levels = await ask(
      !isCount ? table.without("mod", "approx") : cells.marks.length > MOST_EXACT_CELLS ? rough : table,
    );
    return typeof levels === "string" ? levels : { of, levels };
  }
  // Residues make no picture, so the colours come from the counts themselves.
  const levels = await ask(rough);
  const residues = await ask(table);
  return typeof residues === "string" ? residues : { of, levels: typeof levels === "string" ? residues : levels };
}

/** The paths that `paths` or `route` printed, with cells from 0. */
export async function readPaths(call: Call, command: Command, printed: Transcript): Promise<Cell[][]> {
  if (!["paths", "route"].includes(command.name) || printed.status !== 0) return [];
  let text = command.get("rank") ?? printed.output;
  if (command.has("print", "json") && !command.has("rank")) {
    const seed = /--seed (\d+)/.exec(printed.messages)?.[1];
    const plain = command.without("print", "json");
    text = (await call("run", (seed === undefined ? plain : plain.with("seed", seed)).words)).output;
  }
  const base = command.has("one-based") ? 1 : 0;
  const lines = text.split("\n", MOST_DRAWN_PATHS);
  return lines
    .map((line) =>
      Array.from(line.matchAll(/(\d+),(\d+)/g), ([, row, col]) => ({
        row: Number(row) - base,
        col: Number(col) - base,
      })),
    )
    .filter((path) => path.length > 0);
}
