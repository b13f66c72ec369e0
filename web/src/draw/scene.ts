// What the picture of a grid shows.
import { type Cell, type Cells, Mark } from "../engine/types";
import type { Heat } from "../solve/grid";
import type { Term } from "../solve/recurrence";
import { type Colours, rgbOf } from "./colours";
import { Scale } from "./scale";

/** More starts and goals than this would hide the grid. */
const MOST_MARKERS = 400;

export class Scene {
  readonly scale?: Scale;
  /** The cells that are a start, a goal or a via. */
  readonly marked: number[] = [];
  /** The values of those cells that have been in view. */
  readonly texts = new Map<number, string>();
  paths: Cell[][] = [];
  /** The cell that is pointed at, and the terms of its sum. */
  focus?: Cell;
  terms: Term[] = [];
  private bitmap?: { colours: Colours; canvas: HTMLCanvasElement };

  constructor(
    readonly cells: Cells,
    readonly heat?: Heat,
  ) {
    this.scale = heat && new Scale(heat);
    for (let cell = 0; cell < cells.marks.length && this.marked.length <= MOST_MARKERS; cell++) {
      if ((cells.marks[cell] ?? 0) & ~Mark.wall) this.marked.push(cell);
    }
    if (this.marked.length > MOST_MARKERS) this.marked = [];
  }

  indexOf({ row, col }: Cell): number {
    return row * this.cells.cols + col;
  }

  cellOf(index: number): Cell {
    return { row: Math.floor(index / this.cells.cols), col: index % this.cells.cols };
  }

  has(cell: number, mark: number): boolean {
    return ((this.cells.marks[cell] ?? 0) & mark) !== 0;
  }

  /** Nothing where no path comes. */
  shadeAt(cell: number): number | undefined {
    const level = this.heat?.levels[cell] ?? NaN;
    return Number.isNaN(level) ? undefined : this.scale?.shadeOf(level);
  }

  /** What the input says in a cell, where that is more than free or wall. */
  symbolAt(cell: number): string {
    const { characters, numbers, numeric, source } = this.cells;
    if (source === "empty" || this.has(cell, Mark.wall)) return "";
    const character = characters[cell] ?? 0;
    if (character !== 0) return source === "map" ? "" : String.fromCodePoint(character).replace(".", "");
    return numeric ? String(Number(numbers[cell]?.toPrecision(7))) : "";
  }

  /** The offsets of a cell's arrows. */
  arrowsAt(cell: number): Cell[] {
    const { exits, steps } = this.cells;
    const arrows: Cell[] = [];
    for (let step = 0; step < Math.min(32, steps.length / 2); step++) {
      if (((exits[cell] ?? 0) >> step) & 1) arrows.push({ row: steps[2 * step] ?? 0, col: steps[2 * step + 1] ?? 0 });
    }
    return arrows;
  }

  /** A pixel for each cell. It is made once, so that panning only copies it. */
  pixels(colours: Colours): HTMLCanvasElement {
    if (this.bitmap?.colours === colours) return this.bitmap.canvas;
    const packed = ([red, green, blue]: readonly number[]): number =>
      (255 << 24) | ((blue ?? 0) << 16) | ((green ?? 0) << 8) | (red ?? 0);
    const ramp = Uint32Array.from(colours.ramp, packed);
    const [wall, empty] = [packed(rgbOf(colours.wall)), packed(rgbOf(colours.empty))];
    const image = new ImageData(this.cells.cols, this.cells.rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < pixels.length; cell++) {
      const shade = this.shadeAt(cell);
      pixels[cell] = this.has(cell, Mark.wall) ? wall : shade === undefined ? empty : (ramp[shade] ?? empty);
    }
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.bitmap = { colours, canvas };
    return canvas;
  }

  /** Colours a cell at once, while the engine works on the edit. */
  preview(cell: Cell, colour: string): void {
    const context = this.bitmap?.canvas.getContext("2d");
    if (!context) return;
    context.fillStyle = colour;
    context.fillRect(cell.col, cell.row, 1, 1);
  }
}
