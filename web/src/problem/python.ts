// The Python call that equals a command line.
import type { Command } from "./command";

/** These say how the command prints, which has no meaning for a call. */
const PRINTING = ["json", "time", "explain", "print", "flat", "help"];
/** Their values are text even when they are digits. */
const TEXTUAL = ["wall-chars", "allow", "within", "accept", "weight", "tally", "total", "cost", "output", "size"];

function literal(name: string, value: string): string {
  if (name === "size" && /^[1-9]\d*x[1-9]\d*$/.test(value)) return `(${value.replace("x", ", ")})`;
  if (TEXTUAL.includes(name)) return JSON.stringify(value);
  if (/^(0|[1-9]\d*)$/.test(value)) return value;
  const isCell = ["start", "goal", "wall", "via"].includes(name) && /^(0|-?[1-9]\d*),(0|-?[1-9]\d*)$/.test(value);
  return isCell ? `(${value.replace(",", ", ")})` : JSON.stringify(value);
}

function keyword(command: Command, name: string): string {
  const values = command.all(name);
  const key = name === "rank" ? "path" : name.replaceAll("-", "_").replace(/\W/g, "");
  if (values.every((value) => value === "")) return key.startsWith("no_") ? `${key.slice(3)}=False` : `${key}=True`;
  const literals = values.map((value) => literal(name, value));
  return `${key}=${literals.length === 1 ? literals.join("") : `[${literals.join(", ")}]`}`;
}

/** With `contents`, the call holds the input itself and needs no file. */
export function pythonCall(command: Command, contents?: string): string {
  const kept = command.without(...PRINTING, "all", "scenarios");
  const values = [...new Set(kept.settings.map(([name]) => name))].map((name) => keyword(kept, name));
  if (command.name === "judge") values.unshift(JSON.stringify(command.operands[0] ?? ""));
  if (command.file !== undefined) {
    values.unshift(contents === undefined ? `Path(${JSON.stringify(command.file)})` : JSON.stringify(contents));
  }
  const scenarios = command.get("scenarios");
  const name = command.has("rank") ? "rank" : command.name.replace(/\W/g, "");
  const call =
    scenarios === undefined
      ? `gridpaths.${name}(${values.join(", ")})`
      : `gridpaths.Planner(${values.join(", ")}).scenarios(${JSON.stringify(scenarios)})`;
  return name === "paths" ? `list(${call})` : call;
}

export function pythonProgram(command: Command, contents?: string): string {
  const needsPath = command.file !== undefined && contents === undefined;
  return `${needsPath ? "from pathlib import Path\n" : ""}import gridpaths\n\nprint(${pythonCall(command, contents)})\n`;
}
