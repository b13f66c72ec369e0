// The examples of docs/cookbook.md that the page can run, and the files that they read.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { splitLine } from "../src/problem/shell";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

export interface Recipe {
  section: string;
  title: string;
  line: string;
  output: string;
}

function isOneCommand(line: string): boolean {
  try {
    return /(^|\| )gridpaths /.test(line) && !splitLine(line).words.some((word) => /^(>|<|&&|;)$/.test(word));
  } catch {
    return false;
  }
}

export function readRecipes(): Recipe[] {
  const sections = readFileSync(`${ROOT}docs/cookbook.md`, "utf8").split(/^## /m).slice(1);
  return sections.flatMap((text) => {
    const found = text.matchAll(/^((?:# .*\n)+)\$ ((?:.*\\\n)*.*)\n((?:(?!\$ |# |```).*\n)*)/gm);
    const recipes = Array.from(found, ([, comment = "", line = "", output = ""]) => ({
      section: text.slice(0, text.indexOf("\n")),
      title: comment.replace(/^# /gm, "").replaceAll("\n", " ").trim(),
      line,
      output,
    }));
    return recipes.filter(({ line }) => isOneCommand(line));
  });
}

export function readLibrary(): Record<string, Buffer> {
  const names = readdirSync(`${ROOT}examples`).map((name) => `examples/${name}`);
  return Object.fromEntries(names.map((name) => [name, readFileSync(ROOT + name)]));
}

/** What the page imports as `gridpaths-examples`. The cookbook asks a sequence for one term, and the page for all. */
export function examplesModule(): string {
  const recipes = readRecipes().map(({ section, title, line }) => ({
    section,
    title,
    line: line.replace(/--offset (\d+) --terms 1\b/, (_, last: string) => `--terms ${Number(last) + 1}`),
  }));
  const files = Object.entries(readLibrary()).map(([name, bytes]) => [name, bytes.toString("base64")] as const);
  return JSON.stringify({ recipes, files: Object.fromEntries(files) });
}
