// The drawing tools, and the edits that change a whole grid.
import type { Scene } from "../draw/scene";
import { type Cell, Mark } from "../engine/types";
import type { Command } from "../problem/command";
import type { Problem } from "../problem/problem";
import { cellName, LONGEST_DRAWN_SIDE, Sheet } from "../problem/sheet";
import type { App } from "./app";
import { button, find, html, notify } from "./dom";

interface Tool {
  id: string;
  label: string;
  /** What it writes in a cell, if that is fixed. */
  word?: string;
  /** For a screen reader, where the label is a picture. */
  name?: string;
}

const LOOK: Tool = { id: "look", label: "Look" };
const WALL: Tool = { id: "wall", label: "Wall" };
const NUMBER: Tool = { id: "number", label: "Number" };
const PLACES: Tool[] = [
  { id: "start", label: "Start" },
  { id: "goal", label: "Goal" },
];
const ARROWS: Tool[] = [
  ["E", "→", "east"],
  ["S", "↓", "south"],
  ["B", "→↓", "east and south"],
  ["W", "←", "west"],
  ["N", "↑", "north"],
  ["X", "×", "none"],
].map(([word = "", label = "", name]) => ({ id: `arrow-${word}`, word, label, name: `Arrow ${name}` }));

/** Digits typed this soon after each other in one cell make one number. */
const TYPING_MS = 1000;

export class Tools {
  private tool = matchMedia("(pointer: coarse)").matches ? LOOK : WALL;
  private offered: Tool[] = [];
  /** The scene on show, and the problem that it is of. */
  private shown?: { scene: Scene; problem: Problem };
  /** The last sheet, and the problem that it made. Edits go on from it while the engine is still behind. */
  private draft?: { sheet: Sheet; problem: Problem };
  private stroke?: { gesture: object; erases: boolean };
  private typing?: { cell: string; word: string; time: number };

  constructor(
    private readonly app: App,
    private readonly preview: (cell: Cell, isWall: boolean) => void,
  ) {}

  get draws(): boolean {
    return this.tool !== LOOK;
  }

  show(scene: Scene, problem: Problem): void {
    this.shown = { scene, problem };
    const { command } = this.app;
    const hasArrows = command.get("rule") === "arrows" && !command.has("legend");
    const hasNumbers = scene.cells.numeric && !command.has("values");
    const offered = [LOOK, WALL, ...(hasArrows ? ARROWS : []), ...(hasNumbers ? [NUMBER] : []), ...PLACES];
    if (offered.length === this.offered.length && offered.every((tool, index) => tool === this.offered[index])) return;
    this.offered = offered;
    const buttons = offered.map((tool) => {
      const swatch = tool.word ? [] : [html("span", { class: `swatch ${tool.id}`, "aria-hidden": "true" })];
      return button(
        { id: `tool-${tool.id}`, "aria-label": tool.name ?? tool.label },
        () => this.pick(tool),
        ...swatch,
        tool.label,
      );
    });
    find("tools").replaceChildren(...buttons);
    this.pick(offered.includes(this.tool) ? this.tool : LOOK);
  }

  private pick(tool: Tool): void {
    this.tool = tool;
    for (const one of this.offered) find(`tool-${one.id}`).setAttribute("aria-pressed", String(one === tool));
    find("brush").hidden = tool !== NUMBER;
    find("board").classList.toggle("draws", this.draws);
  }

  draw(cells: Cell[], gesture: object, adds: boolean): void {
    const { tool } = this;
    const last = cells.at(-1);
    if (!last || tool === LOOK) return;
    if (PLACES.includes(tool)) return this.place(tool.id, last, gesture, adds);
    this.edit(gesture, (sheet, scene) => {
      if (this.stroke?.gesture !== gesture) {
        const first = cells[0] ?? last;
        const isCurrent = this.shown?.problem === this.app.problem;
        const erases = isCurrent ? scene.has(scene.indexOf(first), Mark.wall) : sheet.at(first) === sheet.wall;
        this.stroke = { gesture, erases };
      }
      const number = find<HTMLInputElement>("brush").value || "0";
      for (const cell of cells) {
        const erased =
          sheet.at(cell) === sheet.wall || scene.has(scene.indexOf(cell), Mark.wall) ? sheet.blank : sheet.at(cell);
        const wall = this.stroke.erases ? (erased ?? sheet.blank) : sheet.wall;
        sheet.set(cell, tool.word ?? (tool === NUMBER ? number : wall));
        if (tool === WALL) this.preview(cell, !this.stroke.erases);
      }
    });
  }

  /** Moves the start or the goal, or with `adds` makes one more or one fewer. */
  private place(option: string, cell: Cell, gesture: object, adds: boolean): void {
    const { command } = this.app;
    const name = cellName(cell, command);
    const byDefault = option === "goal" ? "-1,-1" : cellName({ row: 0, col: 0 }, command);
    const before = !adds ? [] : command.has(option) ? command.all(option) : [byDefault];
    const after = before.includes(name) ? before.filter((other) => other !== name) : [...before, name];
    this.app.setCommand(command.with(option, ...after), gesture);
  }

  /** Returns whether the key writes in a cell of this grid. */
  type(cell: Cell, key: string): boolean {
    const isDigit = /^\d$/.test(key) && this.offered.includes(NUMBER);
    const arrow = this.offered.find((tool) => tool.word === key.toUpperCase())?.word;
    if (!isDigit && !arrow && !["#", "Delete", "Backspace"].includes(key)) return false;
    const name = `${cell.row},${cell.col}`;
    const before =
      isDigit && this.typing?.cell === name && performance.now() - this.typing.time < TYPING_MS
        ? this.typing
        : undefined;
    const typing = before ?? { cell: name, word: "", time: 0 };
    typing.word += key;
    typing.time = performance.now();
    this.typing = isDigit ? typing : undefined;
    this.edit(typing, (sheet) =>
      sheet.set(cell, isDigit ? typing.word : (arrow ?? (key === "#" ? sheet.wall : sheet.blank))),
    );
    return true;
  }

  resize(rows: number, cols: number): void {
    const { command } = this.app;
    if (command.file === undefined) return this.app.setCommand(command.with("size", `${rows}x${cols}`));
    if (Math.max(rows, cols) > LONGEST_DRAWN_SIDE) {
      return notify(`A drawn grid has at most ${LONGEST_DRAWN_SIDE} cells a side. Clear it first, or open a file.`);
    }
    this.edit({}, (sheet) => sheet.resize(rows, cols));
  }

  /** An empty grid of the same size. */
  clear(): void {
    const { rows = 8, cols = 8 } = this.shown?.scene.cells ?? {};
    const plain = withoutCellOptions(this.app.command).without("wall", "via", "close", "rule");
    this.app.setCommand(plain.withFile(undefined).with("size", `${rows}x${cols}`));
  }

  /** Where the new rule cannot read the old cells, it gets some of its own kind. The walls stay. */
  setRule(rule: string): void {
    const withRule = (command: Command): Command =>
      rule === "open" ? command.without("rule") : command.with("rule", rule);
    const cells = this.shown?.scene.cells;
    const needsNumbers = rule !== "open" && rule !== "arrows";
    const isDrawn = cells?.source === "text" || cells?.source === "empty";
    if (!cells || !isDrawn || this.shown?.problem !== this.app.problem || (needsNumbers && cells.numeric)) {
      const command = withRule(this.app.command);
      return this.app.setCommand(rule.endsWith("hill") ? command : command.without("by"));
    }
    const ripple = ({ row, col }: Cell): number =>
      (7 * row * row + 3 * col * col + 5 * row * col + 4 * col + 2 * row) % 11;
    const fillers: Record<string, (cell: Cell) => number | string> = {
      open: () => ".",
      arrows: (cell) => "BBBBBBEEESS".charAt(ripple(cell)),
      jump: (cell) => 1 + (ripple(cell) % 3),
      downhill: (cell) => 6 * (cells.rows + cells.cols - cell.row - cell.col) - ripple(cell),
      uphill: (cell) => 6 * (cell.row + cell.col) + ripple(cell),
    };
    const filler = fillers[rule] ?? ((cell) => 1 + (ripple(cell) % 9));
    const sheet = new Sheet({ ...cells, source: "empty" }, this.app.command);
    const isWall = ({ row, col }: Cell): boolean => ((cells.marks[row * cells.cols + col] ?? 0) & Mark.wall) !== 0;
    sheet.fill((cell) => (isWall(cell) ? (needsNumbers ? "nan" : "#") : String(filler(cell))));
    sheet.command = withRule(withoutCellOptions(sheet.command));
    this.app.change(sheet.applyTo(this.app.problem, needsNumbers));
  }

  private edit(gesture: object, change: (sheet: Sheet, scene: Scene) => void): void {
    const { app, shown } = this;
    const isDrafted = this.draft?.problem === app.problem;
    // Without a draft, only a picture of the present problem says what its cells are.
    if (!shown || (!isDrafted && shown.problem !== app.problem)) return notify("There is no grid to draw on yet.");
    try {
      const sheet = isDrafted && this.draft ? this.draft.sheet : new Sheet(shown.scene.cells, app.command);
      change(sheet, shown.scene);
      this.draft = { sheet, problem: sheet.applyTo(app.problem) };
      app.change(this.draft.problem, gesture);
    } catch (error) {
      notify(error);
    }
  }
}

/** Without the options that speak of what the cells hold. */
export function withoutCellOptions(command: Command): Command {
  const bare = command.without(
    ..."size wall-chars threshold legend by digits header no-header skip ragged values".split(" "),
  );
  return bare.withSettings(
    bare.settings.filter(
      ([name, value]) =>
        !/^value:|^(highest|lowest)$/.test(value) && !(name === "metric" && /cost|friction/.test(value)),
    ),
  );
}
