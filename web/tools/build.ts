// Puts the site in build/web, round the module that CMake has made in build/wasm.
import { build } from "esbuild";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { examplesModule, ROOT } from "./cookbook";

const SITE = `${ROOT}build/web`;
const MODULE = `${ROOT}build/wasm/web/gridpaths`;

function licences(toolchain: string): string {
  const folder = (prefix: string, within: string): string =>
    `${within}/${readdirSync(within).findLast((name) => name.startsWith(prefix) && !name.endsWith(".log"))}`;
  const libraries = `${folder("libraries-", toolchain)}/licences`;
  const emscripten = folder("emscripten-", `${toolchain}/lib`);
  const texts = [
    ...readdirSync(libraries).map((file) => [file.replace(".txt", ""), `${libraries}/${file}`]),
    ["Highway", "/usr/share/doc/libhwy-dev/copyright"],
    ["Highway: the Apache License", "/usr/share/common-licenses/Apache-2.0"],
    ["CLI11", "/usr/share/doc/libcli11-dev/copyright"],
    ["Emscripten", `${emscripten}/LICENSE`],
    ["musl", `${emscripten}/system/lib/libc/musl/COPYRIGHT`],
    ["libc++, libc++abi, libunwind and compiler-rt", `${emscripten}/system/lib/libcxx/LICENSE.TXT`],
  ];
  const preface = `gridpaths.wasm is linked with the libraries below.

GMP is used under the GNU Lesser General Public License, version 3. Its source is Debian's package "gmp". To link with
another GMP, replace libgmp.a in the folder that scripts/web-toolchain of gridpaths prints, and run "make web".\n`;
  const rule = "=".repeat(80);
  return (
    preface + texts.map(([name, path = ""]) => `\n${rule}\n${name}\n${rule}\n\n${readFileSync(path, "utf8")}`).join("")
  );
}

rmSync(SITE, { recursive: true, force: true });
cpSync(`${ROOT}web/static`, SITE, { recursive: true });
cpSync(`${MODULE}.wasm`, `${SITE}/gridpaths.wasm`);
writeFileSync(`${SITE}/licences.txt`, licences(process.env.GRIDPATHS_TOOLCHAIN ?? ""));
writeFileSync(`${MODULE}-examples.json`, examplesModule());
await build({
  absWorkingDir: `${ROOT}web`,
  entryPoints: { main: "src/main.ts", worker: "src/engine/worker.ts" },
  alias: { "gridpaths-module": `${MODULE}.mjs`, "gridpaths-examples": `${MODULE}-examples.json` },
  // The loader would look for the module beside itself, but the page hands it over.
  define: { "import.meta.url": "location.href" },
  outdir: SITE,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
});
