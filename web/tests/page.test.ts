// The page in Chromium, used as a person would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { encodeLink } from "../src/problem/link";
import { bytesOf } from "../src/problem/problem";
import { centreOf, headline, openSite, run, settled } from "../tools/browser";
import { ROOT } from "../tools/cookbook";

const site = await openSite();
after(() => site.close());

function pageTest(name: string, use: (page: Page) => Promise<void>, options?: BrowserContextOptions): void {
  void test(name, async () => {
    const page = await site.open("", options);
    try {
      await use(page);
      assert.deepEqual(site.faults.splice(0), []);
    } finally {
      await page.close();
    }
  });
}

const clipboard = (page: Page): Promise<string> => page.evaluate("navigator.clipboard.readText()");

async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.focus("#board");
  await page.keyboard.press("Control+V");
}

async function shows(page: Page, selector: string, text: RegExp | string): Promise<void> {
  await page.locator(selector, { hasText: text }).first().waitFor();
}

pageTest("the count follows a stroke, which is undone as one, also after a reload", async (page) => {
  assert.match(await headline(page), /^\d+ paths$/);
  assert.equal(await run(page, "count --size 4x4"), "20 paths");
  await page.mouse.move(...(await centreOf(page, 1, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(page, 1, 3)));
  await page.mouse.up();
  assert.equal(await headline(page), "4 paths");
  await page.reload();
  assert.equal(await headline(page), "4 paths");
  await page.click("#undo");
  assert.equal(await headline(page), "20 paths");
  await page.click("#redo");
  await settled(page);
  await page.mouse.click(...(await centreOf(page, 1, 3)));
  assert.equal(await headline(page), "5 paths");
});

pageTest("pointing at a cell shows the neighbours that add up to it", async (page) => {
  await run(page, "count --size 4x4");
  await page.mouse.move(...(await centreOf(page, 2, 3)));
  await shows(page, "#inspector", "Paths to 2,3: 10 = 6 from the west + 4 from the north");
});

pageTest("the keyboard draws walls, numbers, arrows and goals", async (page) => {
  const type = async (...keys: string[]): Promise<string> => {
    await page.focus("#board");
    for (const key of keys) await page.keyboard.press(key);
    return headline(page);
  };
  await run(page, "count --size 3x3");
  assert.equal(await type("ArrowRight", "ArrowDown", "Space"), "2 paths");
  await shows(page, "#inspector", "Cell 1,1 is a wall.");
  await page.press("#tool-goal", "Enter");
  assert.equal(await type("ArrowRight", "Space"), "1 path");
  assert.equal(
    await run(page, "printf '90 80 70\\n80 70 60\\n70 60 50\\n' | gridpaths count --rule downhill"),
    "6 paths",
  );
  assert.equal(await type("9", "5"), "3 paths");
  assert.equal(await run(page, "printf 'BBS\\nBBS\\nEEX\\n' | gridpaths count --rule arrows"), "6 paths");
  assert.equal(await type("ArrowLeft", "e"), "4 paths");
});

pageTest(
  "a finger draws on a phone, and nothing is wider than the screen",
  async (page) => {
    await run(page, "count --size 3x3");
    await page.tap("#tool-wall");
    await page.touchscreen.tap(...(await centreOf(page, 1, 1)));
    assert.equal(await headline(page), "2 paths");
    for (const tab of ["paths", "route", "series"]) {
      await page.tap(`#tab-${tab}`);
      await settled(page);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    }
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

pageTest("controls, the command line and Python follow each other", async (page) => {
  await run(page, "count --size 3x3");
  await page.getByLabel("Moves", { exact: true }).selectOption("E,S,SE");
  await page.getByLabel("Most turns").fill("0");
  await page.selectOption("#add-option", "slide");
  assert.equal(await headline(page), "2 paths");
  assert.equal(await page.inputValue("#line"), "gridpaths count --size 3x3 --moves E,S,SE --max-turns 0 --slide");
  assert.equal(
    await page.innerText("#python"),
    'gridpaths.count(size=(3, 3), moves="E,S,SE", max_turns=0, slide=True)',
  );
  await run(page, "echo '[[0,1],[0,0]]' | gridpaths count --length 2");
  assert.equal(await page.getByLabel("Length").inputValue(), "2");
  await page.click("#copy-line");
  await shows(page, "#notice", "copied");
  assert.equal(await clipboard(page), "printf '[[0,1],[0,0]]\\n' | gridpaths count --length 2");
});

pageTest("each rule gets cells that it can read", async (page) => {
  for (const rule of ["arrows", "downhill", "uphill", "jump", "numbers", ""]) {
    await page.getByLabel("Cells are").selectOption(rule);
    assert.match(await headline(page), /^\d+ paths?$/, rule);
  }
});

pageTest("a refusal stands beside its cause", async (page) => {
  await page.getByLabel("Most turns").fill("many");
  await shows(page, '[data-options="max-turns"] .refusal', /^--max-turns: /);
  await page.getByLabel("Most turns").fill("");
  await page.click("#input summary");
  await page.fill("#input-text", "...\n.?.\n...\n");
  await shows(page, "#input .refusal", /line 2, column 2/);
});

pageTest("a contest's input can be pasted, and a file opened", async (page) => {
  await run(page, "judge commute examples/commute.txt");
  await paste(page, "2 2\r\n");
  await shows(page, "#answer", /^\s*2 paths, modulo 100000/);
  await run(page, "count --size 2x2");
  await paste(page, "2 3\n9 8 7\n6 5 4\n");
  await shows(page, "#answer", /^\s*3 paths/);
  await page.setInputFiles("#picker", `${ROOT}examples/valley.asc`);
  await shows(page, "#input-name", "valley.asc");
  assert.match(await headline(page), /^\d+ paths$/);
});

pageTest("paths are stepped through and drawn, and a route is found", async (page) => {
  await run(page, "count --size 2x3");
  await page.click("#tab-paths");
  assert.equal(await headline(page), "3 paths");
  await page.click("#previous");
  await settled(page);
  assert.equal(await page.textContent("#output"), "0,0 1,0 1,1 1,2");
  await page.click("#random-many");
  await settled(page);
  assert.equal((await page.textContent("#output"))?.split("\n").length, 10);
  await page.click("#tab-route");
  assert.equal(await headline(page), "3 is the length of the best route");
});

pageTest("a sequence has terms, a walk and a guess, and the grid is kept meanwhile", async (page) => {
  const before = await headline(page);
  await page.click("#tab-series");
  assert.match(await headline(page), /^1, 1, 2, 4, 9, 21, 51/);
  assert.match(await page.innerText("#guess"), /^\(n \+ 2\)\*a\(n\) - /);
  assert.equal(await page.getAttribute("#walk svg", "aria-label"), "A walk of 20 steps, from 0,0 to 20,0");
  await page.click("#tab-count");
  assert.equal(await headline(page), before);
});

pageTest("every example is answered", async (page) => {
  const examples = await page.locator("#examples-list button").all();
  assert.ok(examples.length > 30);
  for (const example of examples) {
    await example.dispatchEvent("click");
    assert.doesNotMatch(await headline(page), /No answer/, (await example.textContent()) ?? "");
  }
});

pageTest("long work shows its progress, and the next edit cancels it", async (page) => {
  await page.fill("#line", "count --size 300000x300000 --moves E,S,SE --engine sweep --mod 7");
  await page.locator("#progress[value]").waitFor();
  assert.equal(await run(page, "count --size 3x3"), "6 paths");
});

pageTest("a link holds the problem, and its text stays text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const link = await encodeLink({
    words: ["count", markup, "--allow", markup, `--${markup}`],
    files: { [markup]: bytesOf(markup) },
  });
  await page.goto(`${site.address}#${link}`);
  await shows(page, "#input-name", markup);
  await settled(page);
  assert.equal(await page.locator("main img").count(), 0);

  await run(page, "printf '...\\n.#.\\n...\\n' | gridpaths count --moves E,S,SE");
  await page.click("#share");
  await shows(page, "#notice", "copied");
  const other = await site.open(new URL(await clipboard(page)).hash);
  assert.equal(await headline(other), "4 paths");
  await other.close();
});

pageTest("results and pictures are saved", async (page) => {
  await run(page, "count --size 2x3");
  const expected = { "as text": /^3\n$/, "as CSV": /^1,1,1\n1,2,3\n$/, "as SVG": /<svg/, "as PNG": /^.PNG/ };
  for (const [name, contents] of Object.entries(expected)) {
    await page.click("#save");
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    assert.match(readFileSync(await download.path(), "latin1"), contents);
  }
});

pageTest("every control has a name for a screen reader", async (page) => {
  for (const tab of ["paths", "series"]) {
    await page.click(`#tab-${tab}`);
    await settled(page);
    assert.doesNotMatch(
      await page.locator("body").ariaSnapshot(),
      /- (button|textbox|combobox|spinbutton|application)(:|$| \[)/m,
    );
  }
});
