// A lattice walk as an SVG drawing, cropped to the walk.
import { svg } from "../ui/dom";

/** Where one step along each axis goes on the page. Axes past the second are drawn at a slant. */
const AXES = [
  [1, 0],
  [0, -1],
  [0.45, -0.35],
  [-0.3, -0.45],
  [0.25, 0.55],
  [-0.55, 0.2],
];
const MOST_RULES = 80;

export function drawWalk(points: number[][]): SVGElement {
  // A walk on a line is drawn against time.
  const flat = points.map((point, time) => {
    const along = (side: number): number =>
      point.reduce((sum, value, axis) => sum + value * (AXES[axis]?.[side] ?? 0), 0);
    return point.length === 1 ? { x: time, y: -along(0) } : { x: along(0), y: along(1) };
  });
  const bounds = (axis: "x" | "y"): [number, number] => [
    Math.floor(flat.reduce((least, point) => Math.min(least, point[axis]), Infinity)) - 1,
    Math.ceil(flat.reduce((most, point) => Math.max(most, point[axis]), -Infinity)) + 1,
  ];
  const [[left, right], [top, bottom]] = [bounds("x"), bounds("y")];
  const side = Math.max(right - left, bottom - top);
  const lines = (first: number, last: number, line: (at: number) => string): string =>
    side > MOST_RULES ? "" : Array.from({ length: last - first + 1 }, (_, at) => line(first + at)).join("");
  const upright = (x: number): string => `M${x} ${top}V${bottom}`;
  const level = (y: number): string => `M${left} ${y}H${right}`;
  const dot = (point: { x: number; y: number } | undefined, kind: string, radius: number): SVGElement =>
    svg("circle", { class: kind, cx: point?.x ?? 0, cy: point?.y ?? 0, r: radius * Math.max(side, 8) });
  const pad = side / 100;
  return svg(
    "svg",
    {
      viewBox: `${left - pad} ${top - pad} ${right - left + 2 * pad} ${bottom - top + 2 * pad}`,
      role: "img",
      "aria-label": `A walk of ${points.length - 1} steps, from ${points[0]?.join(",")} to ${points.at(-1)?.join(",")}`,
    },
    svg("path", { class: "lattice", d: lines(left, right, upright) + lines(top, bottom, level) }),
    svg("path", {
      class: "axes",
      d: (left <= 0 && right >= 0 ? upright(0) : "") + (top <= 0 && bottom >= 0 ? level(0) : ""),
    }),
    svg("polyline", { class: "steps", points: flat.map(({ x, y }) => `${x},${y}`).join(" ") }),
    dot(flat[0], "start", 0.019),
    dot(flat.at(-1), "goal", 0.014),
  );
}
