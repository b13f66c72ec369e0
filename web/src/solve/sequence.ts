// The questions to the engine that go with a sequence: a walk, and a guess.
import type { Call } from "../engine/engine";
import type { Files, Transcript } from "../engine/types";
import type { Command } from "../problem/command";
import { bytesOf } from "../problem/problem";

/** A guess needs more terms than are on show. They are doubled for as long as that stays quick. */
const TERMS_TO_TRY = [24, 48, 96, 192];
const QUICK_MS = 150;
const TERMS_FILE = "terms-to-guess.txt";

function plain(command: Command): Command {
  return command.without("json", "sample", "seed", "output", "flat", "time", "explain");
}

/** One of the walks that the last term counts, as points. A string is a refusal. */
export async function readWalk(call: Call, command: Command, seed: number): Promise<number[][] | string> {
  const done = await call("run", walkCommand(command, seed).words);
  if (done.status !== 0) return done.messages.trim();
  const points =
    done.output
      .split("\n", 1)
      .join("")
      .match(/-?\d+(,-?\d+)*/g) ?? [];
  return points.map((point) => point.split(",").map(Number));
}

export function walkCommand(command: Command, seed: number): Command {
  const sample = plain(command).without("mod", "approx", "tally", "total").with("sample", "1");
  return sample.with("seed", command.get("seed") ?? String(seed));
}

/** What `guess` says of the most terms that were tried. */
export async function readGuess(call: Call, command: Command, files: Files): Promise<Transcript> {
  const exact = plain(command).without("mod", "approx");
  const shown = Number(command.get("terms") ?? 10) || 10;
  // Each further term of self-avoiding walks takes several times as long as all before it.
  const more = command.has("self-avoiding") ? [] : TERMS_TO_TRY.filter((terms) => terms > shown);
  for (let series = exact; ; series = exact.with("terms", String(more.shift()))) {
    const began = performance.now();
    const terms = await call("run", series.words);
    const isQuick = performance.now() - began < QUICK_MS;
    if (terms.status !== 0) return terms;
    const lines = terms.output.slice(0, terms.output.lastIndexOf("\n") + 1);
    await call("setFiles", { ...files, [TERMS_FILE]: bytesOf(lines) });
    const guess = await call("run", ["guess", TERMS_FILE]);
    if (guess.status === 0 || !isQuick || more.length === 0) return guess;
  }
}
