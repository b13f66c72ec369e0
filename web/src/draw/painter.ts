// Draws a scene on a canvas. The work is in proportion to what is in view, not to the grid.
import { type Cell, Mark } from "../engine/types";
import type { Camera, Point } from "./camera";
import { type Colours, inkOn } from "./colours";
import { shortened } from "./scale";
import type { Scene } from "./scene";

export const SMALLEST_LABELLED_CELL = 20;
const SMALLEST_RULED_CELL = 7;
const FONT = "system-ui, sans-serif";
/** The width of a digit, as a part of the font's size. */
const DIGIT_WIDTH = 0.62;

export class Painter {
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly scene: Scene,
    private readonly camera: Camera,
    private readonly colours: Colours,
  ) {}

  paint(): void {
    const { pen, camera } = this;
    const { row, col, rows, cols } = camera.visible;
    pen.imageSmoothingEnabled = camera.size * devicePixelRatio < 2;
    const [left, top] = [camera.x + col * camera.size, camera.y + row * camera.size];
    pen.drawImage(
      this.scene.pixels(this.colours),
      col,
      row,
      cols,
      rows,
      left,
      top,
      cols * camera.size,
      rows * camera.size,
    );
    if (camera.size >= SMALLEST_RULED_CELL) this.rules();
    pen.lineCap = pen.lineJoin = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    this.closedSteps();
    this.paths();
    if (camera.size >= SMALLEST_LABELLED_CELL) {
      for (let down = 0; down < rows; down++) {
        for (let right = 0; right < cols; right++) this.label({ row: row + down, col: col + right });
      }
    }
    for (const cell of this.scene.marked) this.marker(cell);
    this.recurrence();
  }

  /** Strokes the current path, over a wider stroke that sets it off from the cells. */
  private cased(colour: string, width: number, casing = 2.5): void {
    this.stroke(this.colours.paper, width + casing);
    this.stroke(colour, width);
  }

  private stroke(colour: string, width: number): void {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width;
    this.pen.stroke();
  }

  private text(text: string, { x, y }: Point, size: number, colour: string, weight = 500): void {
    this.pen.font = `${weight} ${size}px ${FONT}`;
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x, y + size * 0.05);
  }

  private rules(): void {
    const { pen, camera } = this;
    const { row, col, rows, cols } = camera.visible;
    const width = camera.size >= 40 ? 2 : 1;
    const x = (line: number): number => Math.round(camera.x + line * camera.size) - 1;
    const y = (line: number): number => Math.round(camera.y + line * camera.size) - 1;
    pen.fillStyle = this.colours.paper;
    pen.globalAlpha = Math.min(1, camera.size / 32);
    for (let line = row; line <= row + rows; line++) pen.fillRect(x(col), y(line), cols * camera.size + width, width);
    for (let line = col; line <= col + cols; line++) pen.fillRect(x(line), y(row), width, rows * camera.size + width);
    pen.globalAlpha = 1;
  }

  private closedSteps(): void {
    const { closed } = this.scene.cells;
    this.pen.beginPath();
    for (let at = 0; at < closed.length; at += 4) {
      const [row = 0, col = 0, toRow = 0, toCol = 0] = closed.subarray(at, at + 4);
      const { x, y } = this.camera.centreOf({ row: (row + toRow) / 2, col: (col + toCol) / 2 });
      const half = (0.4 * this.camera.size) / Math.hypot(toRow - row, toCol - col);
      this.pen.moveTo(x - (toRow - row) * half, y + (toCol - col) * half);
      this.pen.lineTo(x + (toRow - row) * half, y - (toCol - col) * half);
    }
    this.stroke(this.colours.wall, Math.max(2, this.camera.size / 10));
  }

  private paths(): void {
    const { pen, camera, scene } = this;
    const width = Math.min(Math.max(camera.size / 9, 2.5), 6);
    for (const [index, path] of scene.paths.entries()) {
      // Several paths lie side by side, so that each can be followed.
      const aside = scene.paths.length === 1 ? 0 : (index / (scene.paths.length - 1) - 0.5) * camera.size * 0.5;
      pen.beginPath();
      for (const { x, y } of path.map((cell) => camera.centreOf(cell))) pen.lineTo(x + aside, y - aside);
      pen.globalAlpha = scene.paths.length > 12 ? 0.35 : 1;
      if (scene.paths.length === 1) this.cased(this.colours.path, width);
      else this.cased(this.colours.path, width / 2.5, scene.paths.length > 12 ? 0 : 1.5);
    }
    pen.globalAlpha = 1;
  }

  private label(cell: Cell): void {
    const { scene, camera, colours, pen } = this;
    const index = scene.indexOf(cell);
    if (scene.has(index, Mark.wall)) return;
    const shade = colours.ramp[scene.shadeAt(index) ?? -1];
    const ink = shade ? inkOn(shade) : colours.faint;
    const centre = camera.centreOf(cell);
    const hasArrows = scene.cells.exits.length > 0;
    const symbol = hasArrows ? "" : scene.symbolAt(index);
    const showsValue = scene.paths.length === 0 && (symbol === "" || camera.size >= 34);
    const value = showsValue ? (scene.texts.get(index) ?? "") : "";

    const room = camera.size * (hasArrows ? 0.66 : 0.84);
    const fit = (text: string, point: Point, largest: number, weight: number): void => {
      const short = shortened(text, Math.floor(room / (DIGIT_WIDTH * Math.max(8.5, camera.size / 5.5))));
      this.text(short, point, Math.min(largest, room / (DIGIT_WIDTH * Math.max(short.length, 1))), ink, weight);
    };
    const largest = Math.min(22, Math.max(11, camera.size * 0.3));
    const lift = value === "" || symbol === "" ? 0 : camera.size;
    if (value !== "" && (shade || value === "0"))
      fit(value, { x: centre.x, y: centre.y + 0.08 * lift }, largest, shade ? 600 : 400);
    pen.globalAlpha = 0.8;
    // A path runs through the centre, so the cell's own symbol gives way to it.
    const isCrossed = scene.paths.length > 0 && camera.size >= 34;
    const place = isCrossed
      ? { x: centre.x + 0.27 * camera.size, y: centre.y - 0.28 * camera.size }
      : { x: centre.x, y: centre.y - 0.27 * lift };
    if (symbol !== "") fit(symbol, place, lift === 0 && !isCrossed ? largest : Math.max(10, largest * 0.6), 400);
    for (const arrow of hasArrows ? scene.arrowsAt(index) : []) {
      const reach = (0.43 * camera.size) / Math.max(Math.abs(arrow.row), Math.abs(arrow.col), 1);
      this.arrowhead(
        { x: centre.x + arrow.col * reach, y: centre.y + arrow.row * reach },
        Math.atan2(arrow.row, arrow.col),
        Math.max(4, camera.size / 9),
      );
      this.stroke(shade ? ink : colours.ink, Math.max(1.25, camera.size / 40));
    }
    pen.globalAlpha = 1;
  }

  private arrowhead(tip: Point, angle: number, length: number): void {
    this.pen.beginPath();
    this.pen.moveTo(tip.x - length * Math.cos(angle - 0.7), tip.y - length * Math.sin(angle - 0.7));
    this.pen.lineTo(tip.x, tip.y);
    this.pen.lineTo(tip.x - length * Math.cos(angle + 0.7), tip.y - length * Math.sin(angle + 0.7));
  }

  /** A lettered disc: in the cell's corner where the cell has a label, and otherwise over it. */
  private marker(index: number): void {
    const { pen, camera, colours, scene } = this;
    const centre = camera.centreOf(scene.cellOf(index));
    const radius = Math.min(11, Math.max(scene.marked.length > 16 ? 3 : 7, camera.size * 0.15));
    const aside =
      camera.size >= SMALLEST_LABELLED_CELL && scene.paths.length === 0 ? camera.size / 2 - radius * 0.55 : 0;
    const kinds = [
      [Mark.via, "V", colours.focus, 1, -1],
      [Mark.goal, "G", colours.goal, 1, 1],
      [Mark.start, "S", colours.start, -1, -1],
    ] as const;
    for (const [mark, letter, colour, right, down] of kinds) {
      if (!scene.has(index, mark)) continue;
      const point = { x: centre.x + right * aside, y: centre.y + down * aside };
      pen.beginPath();
      pen.arc(point.x, point.y, radius, 0, 2 * Math.PI);
      this.stroke(colours.paper, 3.5);
      pen.fillStyle = colour;
      pen.fill();
      if (radius >= 7) this.text(letter, point, radius * 1.2, colours.paper, 700);
    }
  }

  private outline(cell: Cell, width: number): void {
    const { x, y } = this.camera.centreOf(cell);
    const side = Math.max(this.camera.size - width - 1, 6);
    this.pen.beginPath();
    this.pen.roundRect(x - side / 2, y - side / 2, side, side, side / 12);
    this.cased(this.colours.focus, width, 2);
  }

  /** Outlines the cell that is pointed at and the neighbours that add up to it, with an arrow from each. */
  private recurrence(): void {
    const { pen, camera, scene } = this;
    if (!scene.focus) return;
    const neighbours = scene.terms.flatMap((term) => term.neighbour ?? []);
    for (const neighbour of neighbours) this.outline(neighbour, 1.5);
    this.outline(scene.focus, camera.size < SMALLEST_LABELLED_CELL ? 2 : 3);
    if (camera.size < SMALLEST_LABELLED_CELL) return;
    for (const neighbour of neighbours) {
      const [from, to] = [camera.centreOf(neighbour), camera.centreOf(scene.focus)];
      if (from.x === to.x && from.y === to.y) continue;
      const angle = Math.atan2(to.y - from.y, to.x - from.x);
      const [right, down] = [0.33 * camera.size * Math.cos(angle), 0.33 * camera.size * Math.sin(angle)];
      const tip = { x: to.x - right, y: to.y - down };
      this.arrowhead(tip, angle, Math.min(9, camera.size / 6));
      pen.moveTo(from.x + right, from.y + down);
      pen.lineTo(tip.x, tip.y);
      this.cased(this.colours.focus, Math.min(2.5, camera.size / 16), 3);
    }
  }
}
