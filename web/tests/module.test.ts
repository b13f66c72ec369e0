// The module against the cookbook and the Python module, and the questions that the page puts to it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Mark } from "../src/engine/types";
import { fileOf, textOf } from "../src/problem/problem";
import { PUZZLES, spelledOut } from "../src/problem/puzzles";
import { pythonProgram } from "../src/problem/python";
import { Sheet } from "../src/problem/sheet";
import { readCells, readHeat } from "../src/solve/grid";
import { readTerms, type Term } from "../src/solve/recurrence";
import { readRecipes, ROOT } from "../tools/cookbook";
import { call, engine, pose } from "./engine";

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);
const recipes = readRecipes().filter(({ line }) => !line.endsWith("gridpaths guess"));

test("the cookbook's commands print what it shows, also after the controls have rewritten them", () => {
  assert.ok(recipes.length >= 30);
  for (const { line, output } of recipes) {
    const { problem, command } = pose(line);
    assert.deepEqual(wordsOf(engine.run(problem.words).output), wordsOf(output), line);
    assert.deepEqual(wordsOf(engine.run(command.words).output), wordsOf(output), line);
  }
});

test("the Python calls run, and give the same counts", () => {
  const posed = [
    ...recipes.map(({ line }) => line),
    "judge jump examples/jump.txt",
    "count --size 3x3 --moves 8 --length 4 --no-cut-corners",
  ].map((line) => {
    const { problem, command } = pose(line);
    const input = fileOf(problem, command.file);
    return {
      line,
      command,
      output: engine.run(problem.words).output,
      program: pythonProgram(command, input && textOf(input)),
    };
  });
  const input = posed.map(({ program }) => `${program}print("---")\n`).join("");
  const env = { ...process.env, PYTHONPATH: `${ROOT}build/python` };
  const printed = execFileSync(`${ROOT}build/venv/bin/python`, ["-"], {
    input,
    env,
    cwd: ROOT,
    encoding: "utf8",
  }).split("---\n");
  for (const [index, { line, command, output }] of posed.entries()) {
    if (["count", "judge"].includes(command.name) && /^[\d/]+\n$/.test(output) && !command.has("tally"))
      assert.equal(printed[index], output, line);
  }
});

test("a grid gives the same answer after it has become a drawing", async () => {
  const maps = [
    "route examples/floor.map --start 33,3 --goal 2,61",
    "route examples/plan.png --threshold 100 --start 30,30 --goal 130,210",
  ];
  for (const line of [...recipes.map((recipe) => recipe.line), ...maps]) {
    const { problem, command } = pose(line);
    const cells = command.isSequence || command.name === "judge" ? "" : await readCells(call, command);
    if (typeof cells === "string") continue;
    const before = engine.run(problem.words);
    const drawn = new Sheet(cells, command).applyTo(problem);
    engine.setFiles(drawn.files);
    assert.deepEqual(engine.run(drawn.words), before, line);
  }
});

test("each puzzle's picture is of an equal count", () => {
  for (const { name } of PUZZLES) {
    const { problem, command } = pose(`judge ${name} examples/${name}.txt`);
    assert.match(engine.run(problem.words).output, /^\d+\n$/);
    assert.equal(engine.run(spelledOut(problem, command).words).output, engine.run(problem.words).output);
  }
});

test("the terms of a cell add up to it, and come from free cells", async () => {
  const lines = [
    "examples/walls.txt",
    "examples/walls.txt --moves E,S,SE --slide --one-based",
    "examples/walls.txt --max-turns 2",
    "examples/walls.txt --moves 8 --shortest",
    "examples/walls.txt --moves 4 --length 0..6",
    "examples/walls.txt --weight row+1",
    "examples/jump.txt --rule jump",
    "examples/arrows.txt --rule arrows --start all",
    "--size 3x4 --wrap --length 5",
    "--size 3x3 --self-avoiding",
  ];
  for (const [line, of] of lines.flatMap((one) => [[one, "from-start"] as const, [one, "to-goal"] as const])) {
    const { command } = pose(`count ${line}`);
    const cells = await readCells(call, command);
    assert.ok(typeof cells === "object", line);
    assert.equal(typeof (await readHeat(call, command, of, cells)), "object", line);
    for (const [index, text] of engine.texts({ row: 0, col: 0, ...cells }).entries()) {
      if (text === "0") continue;
      const cell = { row: Math.floor(index / cells.cols), col: index % cells.cols };
      const terms: Term[] = (await readTerms(call, command, of, cells, cell)) ?? [];
      assert.equal(
        String(terms.reduce((sum, term) => sum + Number(term.count), 0)),
        text,
        `${line}, ${of}, cell ${index}`,
      );
      for (const { row, col } of terms.flatMap((term) => term.neighbour ?? [])) {
        assert.equal((cells.marks[row * cells.cols + col] ?? 0) & Mark.wall, 0);
      }
    }
  }
});

test("figures are written, and endless output is cut", () => {
  pose("count examples/walls.txt");
  const picture = engine.save(wordsOf("table examples/walls.txt --of through -o /tmp/a.png"), "/tmp/a.png");
  assert.ok(typeof picture === "object");
  assert.equal(Buffer.from(picture).toString("latin1", 1, 4), "PNG");
  assert.ok(engine.run(wordsOf("paths --size 30x30 --all")).truncated);
});

test("the site is under 2 MB compressed", () => {
  const names = ["index.html", "style.css", "main.js", "worker.js", "gridpaths.wasm"];
  assert.ok(names.reduce((bytes, name) => bytes + gzipSync(readFileSync(`${ROOT}build/web/${name}`)).length, 0) < 2e6);
});
