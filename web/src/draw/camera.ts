// Which part of the grid is in view. Lengths are in CSS pixels.
import type { Cell, Rectangle } from "../engine/types";

const MARGIN = 14;
const LARGEST_FITTED_CELL = 92;
const LARGEST_CELL = 160;

export interface Point {
  x: number;
  y: number;
}

export class Camera {
  width = 0;
  height = 0;
  /** The side of a cell. */
  size = 1;
  /** The grid's top left corner. */
  x = 0;
  y = 0;
  isFitted = true;
  private rows = 1;
  private cols = 1;

  setView(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.zoom(this.isFitted ? 0 : 1);
  }

  setGrid(rows: number, cols: number): void {
    if (rows === this.rows && cols === this.cols) return;
    this.rows = rows;
    this.cols = cols;
    this.zoom(0);
  }

  /** Keeps the point `about` where it is. A factor of 0 shows the whole grid. */
  zoom(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const room = Math.min((this.width - 2 * MARGIN) / this.cols, (this.height - 2 * MARGIN) / this.rows);
    const fitted = Math.min(room > 8 ? Math.floor(room) : Math.max(room, 0.01), LARGEST_FITTED_CELL);
    const size = Math.min(Math.max(this.size * factor, fitted), LARGEST_CELL);
    const shrink = 1 - size / this.size;
    this.size = size;
    this.isFitted = size === fitted;
    this.pan((about.x - this.x) * shrink, (about.y - this.y) * shrink);
  }

  pan(right: number, down: number): void {
    const held = (corner: number, extent: number, view: number): number =>
      extent + 2 * MARGIN <= view + 1
        ? Math.round((view - extent) / 2)
        : Math.min(MARGIN, Math.max(view - MARGIN - extent, corner));
    this.x = held(this.x + right, this.cols * this.size, this.width);
    this.y = held(this.y + down, this.rows * this.size, this.height);
  }

  /** Pans no further than it must. */
  reveal(cell: Cell): void {
    const { x, y } = this.centreOf(cell);
    const needed = (place: number, view: number): number =>
      Math.max(0, this.size - place) - Math.max(0, place + this.size - view);
    this.pan(needed(x, this.width), needed(y, this.height));
  }

  centreOf({ row, col }: Cell): Point {
    return { x: this.x + (col + 0.5) * this.size, y: this.y + (row + 0.5) * this.size };
  }

  cellAt({ x, y }: Point): Cell | undefined {
    const row = Math.floor((y - this.y) / this.size);
    const col = Math.floor((x - this.x) / this.size);
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? { row, col } : undefined;
  }

  get visible(): Rectangle {
    const row = Math.max(0, Math.floor(-this.y / this.size));
    const col = Math.max(0, Math.floor(-this.x / this.size));
    const rows = Math.min(this.rows, Math.ceil((this.height - this.y) / this.size)) - row;
    const cols = Math.min(this.cols, Math.ceil((this.width - this.x) / this.size)) - col;
    return { row, col, rows, cols };
  }
}
