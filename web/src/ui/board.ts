// The canvas: it shows a scene, pans and zooms, and turns a mouse, fingers and keys into cells.
import { Camera, type Point } from "../draw/camera";
import { readColours } from "../draw/colours";
import { Painter, SMALLEST_LABELLED_CELL } from "../draw/painter";
import type { Scene } from "../draw/scene";
import type { Cell, Rectangle } from "../engine/types";
import { find } from "./dom";

export interface BoardListener {
  /** Whether a press draws. Otherwise it drags the grid. */
  draws(): boolean;
  /** The calls of one stroke share its gesture. `adds` is whether Shift is held. */
  draw(cells: Cell[], gesture: object, adds: boolean): void;
  /** Returns whether the key meant something. */
  type(cell: Cell, key: string): boolean;
  point(cell: Cell | undefined): void;
  needTexts(part: Rectangle): void;
}

const KEY_MOVES: Record<string, Cell> = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};
const ZOOM_STEP = 1.5;

/** The cells after `from` on the way to `to`, so that a quick stroke leaves no gaps. */
function between(from: Cell, to: Cell): Cell[] {
  const length = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
  return Array.from({ length }, (_, step) => ({
    row: Math.round(from.row + ((to.row - from.row) * (step + 1)) / length),
    col: Math.round(from.col + ((to.col - from.col) * (step + 1)) / length),
  }));
}

export class Board {
  readonly canvas = find<HTMLCanvasElement>("board");
  readonly camera = new Camera();
  colours = readColours();
  scene?: Scene;
  private readonly pointers = new Map<number, Point>();
  private stroke?: { last: Cell; isPending: boolean };
  private frame = 0;

  constructor(private readonly listener: BoardListener) {
    const { canvas } = this;
    new ResizeObserver(() => this.resize()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.colours = readColours();
      this.repaint();
    });
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.release(event);
    canvas.onpointerleave = (event) => event.pointerType === "mouse" && this.focusOn(undefined);
    canvas.onkeydown = (event) => this.key(event);
    canvas.onfocus = () => canvas.matches(":focus-visible") && this.focusOn(this.scene?.focus ?? { row: 0, col: 0 });
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    find("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    find("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
    find("zoom-fit").onclick = () => this.zoom(0);
  }

  show(scene: Scene): void {
    const focus = this.scene?.focus;
    this.scene = scene;
    if (focus && focus.row < scene.cells.rows && focus.col < scene.cells.cols) scene.focus = focus;
    this.camera.setGrid(scene.cells.rows, scene.cells.cols);
    this.paint();
  }

  /** The cells that show their values, if they are large enough. */
  get labelled(): Rectangle | undefined {
    return this.camera.size >= SMALLEST_LABELLED_CELL ? this.camera.visible : undefined;
  }

  repaint(): void {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  private paint(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { canvas, camera, scene } = this;
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen || !scene || camera.width === 0) return;
    pen.setTransform(canvas.width / camera.width, 0, 0, canvas.height / camera.height, 0, 0);
    pen.fillStyle = this.colours.paper;
    pen.fillRect(0, 0, camera.width, camera.height);
    new Painter(pen, scene, camera, this.colours).paint();
    canvas.classList.toggle("zoomed", !camera.isFitted);
    if (this.labelled) this.listener.needTexts(this.labelled);
  }

  private resize(): void {
    const { canvas } = this;
    if (canvas.clientWidth === 0) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.camera.setView(canvas.clientWidth, canvas.clientHeight);
    this.paint();
  }

  private zoom(factor: number, about?: Point): void {
    this.camera.zoom(factor, about);
    this.repaint();
  }

  private wheel(event: WheelEvent): void {
    // Where the page itself scrolls, the wheel is left to it. A pinch on a touchpad comes with Ctrl.
    const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
    if (pageScrolls && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const notches = Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode !== 0 ? 3 : event.ctrlKey ? 25 : 100)));
    this.zoom(1.25 ** -notches, { x: event.offsetX, y: event.offsetY });
  }

  private focusOn(cell: Cell | undefined): void {
    const { scene } = this;
    if (!scene || (scene.focus?.row === cell?.row && scene.focus?.col === cell?.col)) return;
    scene.focus = cell;
    scene.terms = [];
    this.listener.point(cell);
    this.repaint();
  }

  private press(event: PointerEvent): void {
    const point = { x: event.offsetX, y: event.offsetY };
    const cell = this.camera.cellAt(point);
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, point);
    this.focusOn(cell);
    const draws = this.pointers.size === 1 && event.button === 0 && this.listener.draws();
    // A finger may be the first of two that pinch, so it draws only once it moves on or lifts.
    this.stroke = draws && cell ? { last: cell, isPending: true } : undefined;
    if (event.pointerType !== "touch") this.extendStroke([], event);
  }

  private extendStroke(cells: Cell[], event: PointerEvent): void {
    const { stroke } = this;
    if (!stroke) return;
    const drawn = stroke.isPending ? [stroke.last, ...cells] : cells;
    stroke.isPending = false;
    stroke.last = cells.at(-1) ?? stroke.last;
    if (drawn.length > 0) this.listener.draw(drawn, stroke, event.shiftKey);
  }

  private move(event: PointerEvent): void {
    const point = { x: event.offsetX, y: event.offsetY };
    const cell = this.camera.cellAt(point);
    const before = this.pointers.get(event.pointerId);
    if (before) this.pointers.set(event.pointerId, point);
    if (!before || this.stroke) {
      this.focusOn(cell);
      const cells = this.stroke && cell ? between(this.stroke.last, cell) : [];
      if (cells.length > 0) this.extendStroke(cells, event);
      return;
    }
    const other = [...this.pointers.values()].find((one) => one !== point);
    const apart = (one: Point): number => (other ? Math.max(1, Math.hypot(one.x - other.x, one.y - other.y)) : 1);
    if (other)
      this.camera.zoom(apart(point) / apart(before), { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
    this.camera.pan((point.x - before.x) / this.pointers.size, (point.y - before.y) / this.pointers.size);
    this.repaint();
  }

  private release(event: PointerEvent): void {
    if (event.type === "pointerup") this.extendStroke([], event);
    this.pointers.delete(event.pointerId);
    this.stroke = undefined;
  }

  private key(event: KeyboardEvent): void {
    const { scene } = this;
    if (!scene || event.ctrlKey || event.metaKey || event.altKey) return;
    const cell = scene.focus ?? { row: 0, col: 0 };
    const move = KEY_MOVES[event.key];
    if (move) {
      const stride = event.shiftKey ? 10 : 1;
      const held = (place: number, side: number): number => Math.max(0, Math.min(side - 1, place));
      const next = {
        row: held(cell.row + stride * move.row, scene.cells.rows),
        col: held(cell.col + stride * move.col, scene.cells.cols),
      };
      this.camera.reveal(next);
      this.focusOn(next);
    } else if (event.key === " " || event.key === "Enter") {
      this.listener.draw([cell], {}, event.shiftKey);
    } else if (["+", "=", "-"].includes(event.key)) {
      this.zoom(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP, this.camera.centreOf(cell));
    } else if (!this.listener.type(cell, event.key)) {
      return;
    }
    event.preventDefault();
  }
}
