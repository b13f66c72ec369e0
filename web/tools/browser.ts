// Serves the built site from a folder on localhost, and opens it in the system's Chromium.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, delimiter, extname } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { Camera } from "../src/draw/camera";
import { ROOT } from "./cookbook";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const FOLDER = "/some/folder/";

export interface Site {
  address: string;
  /** Script errors, and requests that failed or went outside the site's folder. */
  faults: string[];
  open(fragment?: string, options?: BrowserContextOptions): Promise<Page>;
  close(): Promise<void>;
}

function findChromium(): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => `${folder}/chromium`);
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (found === undefined) throw new Error("chromium is not on PATH; install it, or set CHROMIUM to a browser");
  return found;
}

/** Waits until the page has answered the last change. */
export async function settled(page: Page): Promise<void> {
  await page.locator("body:not(.busy) #answer:not(.stale)").waitFor({ state: "attached" });
}

/** Types a command line, and returns the headline. */
export async function run(page: Page, line: string): Promise<string> {
  await page.fill("#line", line);
  await settled(page);
  return headline(page);
}

export async function headline(page: Page): Promise<string> {
  await settled(page);
  return (await page.innerText("#answer")).replaceAll("\u202F", "").trim();
}

/** Where a cell's centre is on the screen while the whole grid is in view. */
export async function centreOf(page: Page, row: number, col: number): Promise<[number, number]> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator("#board").boundingBox()) ?? {};
  const camera = new Camera();
  camera.setView(width, height);
  camera.setGrid(Number(await page.inputValue("#rows")), Number(await page.inputValue("#cols")));
  const centre = camera.centreOf({ row, col });
  return [x + centre.x, y + centre.y];
}

export async function openSite(): Promise<Site> {
  const server = createServer((request, response) => {
    const name = request.url === FOLDER ? "index.html" : basename(request.url ?? "");
    readFile(`${ROOT}build/web/${name}`).then(
      (bytes) => response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  const faults: string[] = [];
  return {
    address,
    faults,
    async open(fragment = "", options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, permissions, ...options });
      page.setDefaultTimeout(30_000);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("response", (response) => response.ok() || faults.push(`${response.status()} for ${response.url()}`));
      page.on("request", (request) => request.url().startsWith(address) || faults.push(`asked for ${request.url()}`));
      await page.goto(address + fragment);
      await settled(page);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
