// Measures the playground's targets in Chromium. `make bench-web` runs it.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { centreOf, openSite, run, settled } from "./browser";
import { ROOT } from "./cookbook";

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
const spread = (values: number[]): string =>
  `${median(values).toFixed(1)} ms, at worst ${Math.max(...values).toFixed(1)}`;

/** Opens a square of which a twentieth is walls, and returns its path. */
async function openWalls(page: Page, side: number): Promise<string> {
  let state = side;
  const isWall = (): boolean => (state = (state * 48271) % 2147483647) % 20 === 0;
  const rows = Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_, col) => (isWall() && row + col > 4 && row + col < 2 * side - 6 ? "#" : ".")).join(
      "",
    ),
  );
  const path = `${ROOT}build/wasm/walls-${side}.txt`;
  writeFileSync(path, `${side} ${side}\n${rows.join("\n")}\n`);
  await page.setInputFiles("#picker", path);
  await page.locator("#input-name", { hasText: `walls-${side}` }).waitFor();
  await settled(page);
  return path;
}

async function editToPicture(page: Page): Promise<string> {
  await openWalls(page, 100);
  await page.evaluate('addEventListener("pointerdown", () => performance.mark("pressed"), true)');
  const times: number[] = [];
  for (let edit = 0; edit < 21; edit++) {
    await page.mouse.click(...(await centreOf(page, 10 + 4 * edit, 20 + 3 * edit)));
    await settled(page);
    times.push(await page.evaluate<number>('performance.measure("edit", "pressed", "pictured").duration'));
  }
  return spread(times);
}

/** Both sides report their own time, which includes reading the file, and take turns. */
async function modularCount(page: Page): Promise<string> {
  await run(page, "count grid.txt --mod 1e9+7 --threads 1 --time");
  const path = await openWalls(page, 3000);
  const milliseconds = (text: string): number => 1000 * Number(/took (\S+) s/.exec(text)?.[1]);
  const [ours, native]: [number[], number[]] = [[], []];
  for (let round = 0; round < 15; round++) {
    const options = ["--mod", "1e9+7", "--threads", "1", "--time"];
    await run(page, `count walls-3000.txt ${options.join(" ")}${" ".repeat(round)}`);
    ours.push(milliseconds(await page.innerText("#remark")));
    const command = process.env.GRIDPATHS_COMMAND ?? `${ROOT}build/gridpaths`;
    native.push(milliseconds(spawnSync(command, ["count", path, ...options], { encoding: "utf8" }).stderr));
  }
  return `${median(ours).toFixed(2)} ms against ${median(native).toFixed(2)} ms native: ${(median(ours) / median(native)).toFixed(1)} times`;
}

/** The time between frames, while the view zooms all the way in, pans, and zooms out. */
async function panAndZoom(page: Page): Promise<string> {
  await run(page, "route grid.txt --moves 8");
  await openWalls(page, 1000);
  const gaps = await page.evaluate(async () => {
    const board = document.getElementById("board");
    const times: number[] = [];
    for (let frame = 0; frame < 150; frame++) {
      const isPanning = frame >= 50 && frame < 100;
      const wheel = new WheelEvent("wheel", {
        deltaY: frame < 50 ? -40 : 40,
        clientX: 400,
        clientY: 400,
        cancelable: true,
      });
      board?.dispatchEvent(isPanning ? new KeyboardEvent("keydown", { key: "ArrowRight" }) : wheel);
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, frame) => time - (times[frame] ?? 0));
  });
  return spread(gaps);
}

const names = readdirSync(`${ROOT}build/web`);
const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(`${ROOT}build/web/${name}`)).length, 0);
console.log(`the site, gzipped (target 2 MB): ${(bytes / 1e6).toFixed(2)} MB`);
const site = await openSite();
const measures = {
  "an edit on 100², to the new picture (target 50 ms)": editToPicture,
  "a modular count on 3000², one thread each (target 3 times)": modularCount,
  "a frame, panning and zooming on 1000² (16.7 ms is the screen's rate)": panAndZoom,
};
for (const [name, measure] of Object.entries(measures)) {
  const page = await site.open();
  console.log(`${name}: ${await measure(page)}`);
  await page.close();
}
await site.close();
