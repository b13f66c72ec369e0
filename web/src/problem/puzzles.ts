// The four contest puzzles. `judge` answers them; the picture and the controls show the equal `count`.
import { Command } from "./command";
import { fileOf, type Problem, textOf } from "./problem";

export const PUZZLES = [
  { name: "arrows", number: "15924", title: "Follow the arrows", options: "--rule arrows --start all --mod 1e9+9" },
  { name: "commute", number: "5569", title: "Never turn twice in a row", options: "--turn-gap 2 --mod 100000" },
  { name: "downhill", number: "1520", title: "Always downhill", options: "--rule downhill" },
  { name: "jump", number: "1890", title: "Jump as far as the cell says", options: "--rule jump" },
];

/** The problem's command, with a puzzle spelt out as a count. */
export function spelledOut(problem: Problem, command: Command): Command {
  const puzzle = PUZZLES.find(({ name, number }) => [name, number].includes(command.operands[0] ?? ""));
  if (command.name !== "judge" || !puzzle) return command;
  let count = Command.parse(["count", ...puzzle.options.split(" ")], command.known);
  if (command.has("mod", "exact", "approx")) count = count.without("mod");
  count = count.withSettings([...count.settings, ...command.without("strict").settings]);
  if (puzzle.name !== "commute") return count.withFile(command.file);
  const [width, height] = textOf(fileOf(problem, command.file) ?? new Uint8Array())?.match(/\d+/g) ?? [];
  return count.with("size", `${height ?? 1}x${width ?? 1}`);
}
