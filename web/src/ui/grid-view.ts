// The view of a grid: its picture, its tools and its size.
import { Scene } from "../draw/scene";
import { Cancelled } from "../engine/client";
import type { Call } from "../engine/engine";
import type { Cells, Transcript } from "../engine/types";
import type { Command } from "../problem/command";
import { countOf, readCells, readHeat, readPaths, tableToShow } from "../solve/grid";
import { setHeadline, showCount } from "./answer";
import type { App } from "./app";
import { Board } from "./board";
import { find, notify, setValue } from "./dom";
import { Inspector } from "./inspector";
import { Stepper } from "./stepper";
import { Tools } from "./tools";

/** If the answer takes longer, the bare grid is shown in the meantime. A quick one replaces the old picture at once. */
const PATIENCE_MS = 120;

export function unlessCancelled(error: unknown): void {
  if (!(error instanceof Cancelled)) notify(error);
}

export class GridView {
  readonly board: Board;
  readonly tools: Tools;
  private readonly stepper: Stepper;
  private inspector?: Inspector;

  constructor(private readonly app: App) {
    this.stepper = new Stepper(app);
    this.tools = new Tools(app, (cell, isWall) => {
      this.board.scene?.preview(cell, isWall ? this.board.colours.wall : this.board.colours.empty);
      this.board.repaint();
    });
    this.board = new Board({
      draws: () => this.tools.draws,
      draw: (cells, gesture, adds) => this.tools.draw(cells, gesture, adds),
      type: (cell, key) => this.tools.type(cell, key),
      point: () => void this.inspector?.explain().catch(unlessCancelled),
      needTexts: (part) => void this.inspector?.readTexts(part).catch(unlessCancelled),
    });

    const [rows, cols] = [find<HTMLInputElement>("rows"), find<HTMLInputElement>("cols")];
    rows.onchange = cols.onchange = () => {
      if (rows.reportValidity() && cols.reportValidity()) this.tools.resize(rows.valueAsNumber, cols.valueAsNumber);
    };
    find("clear").onclick = () => this.tools.clear();
    const menu = find<HTMLSelectElement>("show");
    menu.onchange = () => {
      const { command, problem } = app;
      if (command.name === "table" && menu.value !== "none") return app.setCommand(command.with("of", menu.value));
      app.change({
        ...problem,
        show: menu.value,
        words: command.name === "table" ? command.as("count").words : problem.words,
      });
    };
  }

  /** Reads the grid, has `answer` run the command, and then draws the table and the paths. */
  async update(call: Call, command: Command, answer: () => Promise<Transcript>): Promise<void> {
    const { problem } = this.app;
    const of = tableToShow(command, problem.show);
    this.inspector = undefined;
    this.stepper.show(command);
    find<HTMLSelectElement>("show").value = of;

    const cells = await readCells(call, command);
    this.showSize(command, cells);
    if (typeof cells === "string") {
      const { messages } = await answer();
      find("no-picture").textContent = messages.includes(cells) ? "There is no grid to show." : `No picture: ${cells}.`;
      return;
    }
    const bare = new Scene(cells);
    this.tools.show(bare, problem);
    const timer = setTimeout(() => this.app.problem === problem && this.board.show(bare), PATIENCE_MS);
    try {
      const done = await answer();
      const paths = await readPaths(call, command, done);
      const heat = of === "none" || done.status !== 0 ? undefined : await readHeat(call, command, of, cells);
      const scene = typeof heat === "object" ? new Scene(cells, heat) : bare;
      scene.paths = paths;
      const inspector = new Inspector(call, command, scene, () => this.board.repaint());
      this.board.camera.setGrid(cells.rows, cells.cols);
      if (this.board.labelled) await inspector.readTexts(this.board.labelled);
      clearTimeout(timer);
      this.inspector = inspector;
      this.board.show(scene);
      this.showLegend(scene, typeof heat === "string" ? heat : "");
      performance.mark("pictured");
      if (command.name === "paths" && done.status === 0) await this.showTotal(call, command);
      await inspector.explain();
    } finally {
      clearTimeout(timer);
    }
  }

  private showSize(command: Command, cells: Cells | string): void {
    const isRead = typeof cells !== "string";
    const [rows = "", cols = rows] = isRead
      ? [cells.rows, cells.cols]
      : (command.get("size")?.split("x").map(Number) ?? []);
    setValue(find<HTMLInputElement>("rows"), String(rows || ""));
    setValue(find<HTMLInputElement>("cols"), String(cols || ""));
    find("no-picture").textContent = "";
    find("grid-view").classList.toggle("blank", !isRead);
    if (isRead) this.board.canvas.setAttribute("aria-label", `Grid of ${rows} rows and ${cols} columns`);
  }

  private showLegend({ scale }: Scene, refusal: string): void {
    const hasRange = scale !== undefined && scale.low < scale.high;
    find("legend").hidden = !hasRange;
    find("legend-low").textContent = hasRange ? scale.textOf(scale.low) : "";
    find("legend-high").textContent = hasRange ? scale.textOf(scale.high) : "";
    find("show-remark").textContent = refusal;
  }

  private async showTotal(call: Call, command: Command): Promise<void> {
    const count = countOf(command).without("json");
    const done = await call("run", count.words);
    const total = done.output.trim();
    this.stepper.total = /^\d+$/.test(total) && !count.has("weight") ? BigInt(total) : undefined;
    if (done.status === 0) showCount(count, total);
    else setHeadline("", "Some of the paths");
  }
}
