// The line under the grid that says what a cell holds, and which neighbours add up to it.
import { shortened } from "../draw/scale";
import type { Scene } from "../draw/scene";
import type { Call } from "../engine/engine";
import { type Cell, Mark, type Rectangle } from "../engine/types";
import type { Command } from "../problem/command";
import { cellName } from "../problem/sheet";
import { readTerms, type Term } from "../solve/recurrence";
import { find, html } from "./dom";

const MEANINGS: Record<string, string> = {
  "from-start": "Paths to",
  "to-goal": "Paths from",
  through: "Paths through",
  share: "Share of the paths through",
  distance: "Distance to",
  flow: "Flow through",
  detour: "Detour through",
};
const COMPASS = ["north-west", "north", "north-east", "west", "", "east", "south-west", "south", "south-east"];
const MOST_TERMS = 12;

function number(text: string): HTMLElement {
  return html("b", {}, shortened(text, 16) || "…");
}

/** Serves one scene, whose table the engine holds. */
export class Inspector {
  private isReading = false;
  private isExplaining = false;

  constructor(
    private readonly call: Call,
    private readonly command: Command,
    private readonly scene: Scene,
    private readonly repaint: () => void,
  ) {}

  /** Fetches the values in a part of the grid, unless they are at hand. */
  async readTexts(part: Rectangle): Promise<void> {
    const { scene } = this;
    const indexAt = (at: number): number =>
      scene.indexOf({ row: part.row + Math.floor(at / part.cols), col: part.col + (at % part.cols) });
    const indices = Array.from({ length: Math.max(0, part.rows * part.cols) }, (_, at) => indexAt(at));
    if (!scene.heat || this.isReading || indices.every((index) => scene.texts.has(index))) return;
    this.isReading = true;
    const texts = await this.call("texts", part);
    this.isReading = false;
    for (const [at, index] of indices.entries()) scene.texts.set(index, texts[at] ?? "");
    this.repaint();
  }

  /** One question is with the engine at a time. If the pointer has moved on meanwhile, the new cell is next. */
  async explain(): Promise<void> {
    const { scene, command } = this;
    const cell = scene.focus;
    if (!cell) return this.hint();
    if (this.isExplaining) return;
    this.isExplaining = true;
    const index = scene.indexOf(cell);
    const [value] = scene.heat ? await this.call("texts", { ...cell, rows: 1, cols: 1 }) : [];
    const hasPaths = scene.shadeAt(index) !== undefined;
    const terms =
      scene.heat && hasPaths ? await readTerms(this.call, command, scene.heat.of, scene.cells, cell) : undefined;
    this.isExplaining = false;
    if (scene.focus !== cell) return this.explain();
    scene.terms = terms ?? [];
    find("inspector").replaceChildren(...this.sentence(cell, value, terms));
    this.repaint();
  }

  private hint(): void {
    const isSum = ["from-start", "to-goal"].includes(this.scene.heat?.of ?? "");
    const hint = isSum
      ? "Point at a cell to see which neighbours add up to it."
      : "Point at a cell to see what it holds.";
    find("inspector").replaceChildren(html("span", { class: "quiet" }, hint));
  }

  private sentence(cell: Cell, value: string | undefined, terms: Term[] | undefined): (Node | string)[] {
    const { scene, command } = this;
    const index = scene.indexOf(cell);
    const roles = (["start", "goal", "via"] as const).filter((role) => scene.has(index, Mark[role]));
    const notes = [...roles, ...(scene.symbolAt(index) === "" ? [] : [`holds ${scene.symbolAt(index)}`])];
    const name = cellName(cell, command) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
    if (scene.has(index, Mark.wall)) return [`Cell ${name} is a wall.`];
    if (!scene.heat || value === undefined) return [`Cell ${name} is free.`];
    const total = [
      `${MEANINGS[scene.heat.of] ?? "At"} ${name}: `,
      scene.shadeAt(index) === undefined ? "none" : number(value),
    ];
    if (!terms?.length) return total;

    const way = scene.heat.of === "from-start" ? "from" : "by way of";
    const parts = terms.slice(0, MOST_TERMS).flatMap(({ neighbour, count }, place) => {
      const [down, right] = neighbour ? [neighbour.row - cell.row, neighbour.col - cell.col] : [0, 0];
      const side = Math.abs(down) <= 1 && Math.abs(right) <= 1 ? COMPASS[3 * down + right + 4] : "";
      const source = neighbour ? `${way} ${side ? `the ${side}` : cellName(neighbour, command)}` : "with no move";
      return [place === 0 ? " = " : " + ", html("span", { class: "term" }, number(count), ` ${source}`)];
    });
    const more = terms.length > MOST_TERMS ? ` + ${terms.length - MOST_TERMS} more` : "";
    return [...total, ...parts, more, command.has("mod") ? `, modulo ${command.get("mod")}` : ""];
  }
}
