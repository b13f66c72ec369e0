// The worked examples. The build takes most of them from docs/cookbook.md.
import examples from "gridpaths-examples";
import type { Files } from "../engine/types";
import { bytesOf, fromLine, GRID_FILE, type Problem } from "../problem/problem";
import { PUZZLES } from "../problem/puzzles";
import { button, find, html } from "./dom";

/** The files of the folder examples/. */
export const LIBRARY: Files = Object.fromEntries(
  Object.entries(examples.files).map(([name, base64]) => [
    name,
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  ]),
);

const STREETS = ["..........", "..#....#..", ".....#....", ".#.......#", "....#..#..", ".........."];

export const OPENING: Problem = {
  words: ["count", GRID_FILE],
  files: { [GRID_FILE]: bytesOf(`${STREETS.join("\n")}\n`) },
};

const FIRST = [
  ...PUZZLES.map(({ name, number, title }) => ({
    section: "The four puzzles",
    title: `${title} (Baekjoon ${number})`,
    line: `gridpaths judge ${name} examples/${name}.txt`,
  })),
  {
    section: "Maps",
    title: "The most travelled route across a floor",
    line: "gridpaths route examples/floor.map --start 33,3 --goal 2,61",
  },
  {
    section: "Maps",
    title: "A straight route through a plan in an image",
    line: "gridpaths route examples/plan.png --threshold 100 --moves 8 --smooth --start 30,30 --goal 130,210",
  },
];

export function fillExamples(open: (problem: Problem) => void): void {
  const dialog = find<HTMLDialogElement>("examples-dialog");
  const entry = (title: string, problem: () => Problem): HTMLElement => {
    const [, name = title, source = ""] = /^(.*?) \(([^()]*)\)\.?/.exec(title) ?? /^(.*?)\.?$/.exec(title) ?? [];
    const choose = (): void => {
      dialog.close();
      open(problem());
    };
    return button({}, choose, name, html("small", {}, source));
  };
  const all = [...FIRST, ...examples.recipes];
  const sections = [...new Set(all.map((example) => example.section))].map((section) => {
    const entries = all
      .filter((example) => example.section === section)
      .map(({ title, line }) => entry(title, () => fromLine(line, { words: [], files: {} }, LIBRARY)));
    if (section === "Maps") entries.unshift(entry("Around walls, east and south (The opening example)", () => OPENING));
    return html("section", {}, html("h3", {}, section), html("div", { class: "cards" }, ...entries));
  });
  find("examples-list").replaceChildren(...sections);
  find("examples").onclick = () => dialog.showModal();
}
