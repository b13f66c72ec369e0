// All that a link holds and that undo restores.
import type { Files } from "../engine/types";
import { splitLine } from "./shell";

export interface Problem {
  /** The command line, after `gridpaths`. The controls only read and rewrite it. */
  readonly words: readonly string[];
  readonly files: Files;
  /** The table drawn in the cells, or `none`. By default the command decides. */
  readonly show?: string;
  /** The grid's command line while a sequence is on show, and the other way round. */
  readonly aside?: readonly string[];
}

/** The file that holds a grid which was drawn, typed or pasted. */
export const GRID_FILE = "grid.txt";

export function bytesOf(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** Nothing if the file is not text. */
export function textOf(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function fileOf(problem: Problem, name: string | undefined): Uint8Array | undefined {
  return name !== undefined && Object.hasOwn(problem.files, name) ? problem.files[name] : undefined;
}

/** For a link, which must not carry a file that is no longer on show. */
export function withoutUnusedFiles(problem: Problem): Problem {
  const words = [...problem.words, ...(problem.aside ?? [])];
  const used = Object.entries(problem.files).filter(([name]) => isNamed(name, words));
  return { ...problem, files: Object.fromEntries(used) };
}

function isNamed(file: string, words: readonly string[]): boolean {
  return words.some((word) => [word, word.replace(/^(--[\w-]+=)?@?(\.\/)?/, "")].includes(file));
}

/** The problem of a typed line. It keeps the files at hand, and takes from `library` any others that it names. */
export function fromLine(text: string, before: Problem, library: Files): Problem {
  const { words, piped } = splitLine(text);
  const named = Object.entries(library).filter(([name]) => isNamed(name, words));
  const files = { ...Object.fromEntries(named), ...before.files };
  if (piped === undefined) return { ...before, words, files };
  const rest = words.filter((word) => word !== "-");
  rest.splice(rest[0] === "judge" ? 2 : 1, 0, GRID_FILE);
  return { ...before, words: rest, files: { ...files, [GRID_FILE]: bytesOf(piped) } };
}
