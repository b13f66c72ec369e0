// From a table's values to places on the colour ramp.
import type { Heat } from "../solve/grid";
import { RAMP_SIZE } from "./colours";

/** Shares further below the highest than this many powers of ten are of no interest. */
const SHARE_DECADES = 4;

export class Scale {
  readonly low: number = Infinity;
  readonly high: number = -Infinity;
  /** Whether the levels are logarithms. */
  readonly isLogarithmic: boolean;

  constructor(heat: Heat) {
    for (const level of heat.levels) {
      if (level < this.low) this.low = level;
      if (level > this.high) this.high = level;
    }
    this.isLogarithmic = heat.of !== "distance" && heat.of !== "detour";
    if (heat.of === "share" || heat.of === "flow") this.low = Math.max(this.low, this.high - SHARE_DECADES);
  }

  shadeOf(level: number): number {
    const part = this.high - this.low > 1e-9 ? (level - this.low) / (this.high - this.low) : 0.25;
    return Math.round(Math.max(0, part) * (RAMP_SIZE - 1));
  }

  textOf(level: number): string {
    if (!this.isLogarithmic) return String(Number(level.toPrecision(4)));
    if (Math.abs(level) < 6) return String(Number((10 ** level).toPrecision(level < 0 ? 2 : 6)));
    return `${(10 ** (level - Math.floor(level))).toFixed(1)}e${Math.floor(level)}`;
  }
}

/** A printed number in about that many characters, such as `1.4e11`; or nothing if that cannot be. */
export function shortened(text: string, room: number): string {
  if (text.length <= room) return text;
  const [, whole = "", fraction = "", tens = "0"] = /^(\d+)(?:\.(\d+))?(?:e([-+]?\d+))?$/.exec(text) ?? [];
  const zeros = /^0*/.exec(whole + fraction)?.[0].length ?? 0;
  const exponent = Number(tens) + whole.length - 1 - zeros;
  const mantissa = Number(`0.${(whole + fraction).slice(zeros, zeros + 15)}`) * 10;
  const value = text.includes("/")
    ? text
        .split("/")
        .map(Number)
        .reduce((a, b) => a / b)
    : Number(text);
  for (let digits = 3; digits > 0; digits--) {
    const isPlain = Math.abs(value) >= 1e-3 && Math.abs(value) < 1e3;
    const short = isPlain
      ? String(Number(value.toPrecision(digits)))
      : `${Number(mantissa.toFixed(digits - 1))}e${exponent}`;
    if (short.length <= room && (isPlain || whole !== "")) return short;
  }
  return "";
}
