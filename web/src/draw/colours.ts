// The colours of the picture. They come from the style sheet, so that they follow light and dark.

const NAMES = ["paper", "empty", "wall", "line", "ink", "faint", "path", "start", "goal", "focus"] as const;
export const RAMP_SIZE = 256;

type Rgb = readonly [number, number, number];

export type Colours = Record<(typeof NAMES)[number], string> & { ramp: Rgb[] };

export function rgbOf(hex: string): Rgb {
  const whole = parseInt(hex.trim().slice(1), 16);
  return [whole >> 16, (whole >> 8) & 255, whole & 255];
}

export function readColours(): Colours {
  const style = getComputedStyle(document.documentElement);
  const stops = style.getPropertyValue("--ramp").split(",").map(rgbOf);
  const ramp = Array.from({ length: RAMP_SIZE }, (_, shade): Rgb => {
    const place = (shade / RAMP_SIZE) * (stops.length - 1);
    const mix = (channel: number): number => {
      const [low = 0, high = 0] = [stops[Math.floor(place)]?.[channel], stops[Math.floor(place) + 1]?.[channel]];
      return Math.round(low + (high - low) * (place % 1));
    };
    return [mix(0), mix(1), mix(2)];
  });
  const named = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return { ...(Object.fromEntries(named) as Record<(typeof NAMES)[number], string>), ramp };
}

/** Black or white, whichever reads better on that colour. */
export function inkOn([red, green, blue]: Rgb): string {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 128 ? "#10222b" : "#ffffff";
}
