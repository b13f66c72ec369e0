// The page's own module, under Node.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Call, Engine, type ModuleFactory } from "../src/engine/engine";
import { Command } from "../src/problem/command";
import { fromLine, type Problem } from "../src/problem/problem";
import { readLibrary, ROOT } from "../tools/cookbook";

const loader = (await import(pathToFileURL(`${ROOT}build/wasm/web/gridpaths.mjs`).href)) as { default: ModuleFactory };
const code = await WebAssembly.compile(readFileSync(`${ROOT}build/web/gridpaths.wasm`));

export const engine = await Engine.start(loader.default, code, () => undefined);

export const call = ((name: keyof Engine, ...values: unknown[]) =>
  Promise.resolve((engine[name] as (...values: unknown[]) => unknown).apply(engine, values))) as Call;

/** Gives the engine the files of a command line. */
export function pose(line: string): { problem: Problem; command: Command } {
  const problem = fromLine(line, { words: [], files: {} }, readLibrary());
  engine.setFiles(problem.files);
  return { problem, command: Command.parse(problem.words, engine.options()) };
}
