// Links and command lines.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { shortened } from "../src/draw/scale";
import { decodeLink, encodeLink } from "../src/problem/link";
import { bytesOf } from "../src/problem/problem";
import { joinLine, splitLine } from "../src/problem/shell";

const PROBLEM = {
  words: ["count", "grid.txt", "--allow", "cell != '→'"],
  files: { "grid.txt": bytesOf("..#\n...\n"), "plan.png": Uint8Array.of(137, 0, 10, 255) },
  show: "through",
  aside: ["series", "--steps", "4"],
};

const linkOf = (contents: string | Buffer): string => `v1.${deflateSync(contents).toString("base64url")}`;

// Users have stored such links. This one must never be changed.
test("a link of version 1 opens whole", async () => {
  const stored =
    "v1.eJxNjbEKwjAYBp3zFPVz6PL3nzpIwScJGUIT20BoQpLSgrgKrj6iL6LEye2GO-6GLSSTMUiMYV0KCFNyhsteseu092EDYbTeN8dL074frxaKcHXe1kz--WdFEtHrheMygXqlCHkOGwaUOYV1mkHQ2Rlbf9kmZ_PvkouNlXqou2A-CWYWz4P4fAHxjzE6";
  assert.deepEqual(await decodeLink(stored), PROBLEM);
});

test("a new link opens whole", async () => {
  assert.deepEqual(await decodeLink(await encodeLink(PROBLEM)), PROBLEM);
});

test("a bad link is refused with its cause", async () => {
  await assert.rejects(decodeLink((await encodeLink(PROBLEM)).slice(0, -9)), /cut short/);
  await assert.rejects(decodeLink(linkOf('{"words":[1],"files":[]}\n')), /damaged/);
  await assert.rejects(decodeLink(linkOf('{"words":[],"files":[["a",5]]}\nab')), /damaged/);
  await assert.rejects(decodeLink(linkOf(Buffer.alloc(65e6))), /more than 64 MB/);
  await assert.rejects(decodeLink("v2.abc"), /newer version/);
});

test("a shown command line means the same to a shell and to the page", () => {
  const words = ["count", "a b", "", "it's", '"$(x)" `y` \\', "a|b", "x != 1", "*", "~", "#", "→"];
  const piped = "-1 100%\n'\\n\t$x\r\n";
  const line = joinLine({ words, piped });
  assert.deepEqual(splitLine(line), { words, piped });
  const printed = execFileSync("sh", ["-c", `gridpaths() { printf '%s\\0' "$@"; cat; }; ${line}`], {
    encoding: "utf8",
  });
  assert.deepEqual(printed.split("\0"), [...words, piped]);
  assert.throws(() => splitLine("count --allow 'row"), /quote is not closed/);
});

test("long numbers are shortened to fit a cell", () => {
  const cases = [
    ["1234", 4, "1234"],
    ["137846528820", 6, "1.4e11"],
    ["0.333333333333", 5, "0.333"],
    ["1.5432109876e+1803", 8, "1.5e1803"],
    ["2.5e-07", 6, "2.5e-7"],
    ["1000/3000", 4, "0.33"],
    ["123456789012", 2, ""],
  ] as const;
  for (const [text, room, short] of cases) assert.equal(shortened(text, room), short);
});
