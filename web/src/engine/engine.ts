// The WebAssembly module, with a folder of files for it to read. It runs in the worker, and in tests under Node.
import type { Cells, Files, OptionInfo, Rectangle, Setting, Transcript } from "./types";

interface FileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
}

/** Where a string can take the place of a result, it is a refusal. */
interface Module {
  FS: FileSystem;
  run(words: readonly string[], limit: number): Transcript;
  options(): OptionInfo[];
  cells(file: string, settings: readonly Setting[]): Cells | string;
  table(file: string, settings: readonly Setting[]): Float64Array | string;
  texts(row: number, col: number, rows: number, cols: number): string;
}

export type ModuleFactory = (settings: object) => Promise<Module>;

const FOLDER = "/work";
const SHOWN_BYTES = 2e6;
const SAVED_BYTES = 4e8;

export class Engine {
  private written: string[] = [];

  private constructor(private readonly module: Module) {}

  static async start(
    create: ModuleFactory,
    code: WebAssembly.Module,
    onProgress: (done: number) => void,
  ): Promise<Engine> {
    const module = await create({
      onProgress,
      stdin: () => null,
      locateFile: (name: string) => name,
      instantiateWasm: (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
        void WebAssembly.instantiate(code, imports).then(receive);
      },
    });
    module.FS.mkdirTree(FOLDER);
    module.FS.chdir(FOLDER);
    return new Engine(module);
  }

  /** Replaces all files. */
  setFiles(files: Files): void {
    for (const name of this.written.splice(0)) this.module.FS.unlink(name);
    for (const [name, bytes] of Object.entries(files)) {
      this.module.FS.mkdirTree(`${FOLDER}/${name.replace(/[^/]*$/, "")}`);
      this.module.FS.writeFile(name, bytes);
      this.written.push(name);
    }
  }

  /** Runs the command, and keeps as much of its output as a page can show. */
  run(words: readonly string[]): Transcript {
    return this.module.run(words, SHOWN_BYTES);
  }

  /** Runs the command for the file that it writes, or without one for all of its output. */
  save(words: readonly string[], file?: string): Uint8Array | string {
    const done = this.module.run(words, SAVED_BYTES);
    if (done.status !== 0) return done.messages.trim();
    if (done.truncated) return "the result is larger than 400 MB; ask for less, or run the command itself";
    if (file === undefined) return new TextEncoder().encode(done.output);
    const bytes = this.module.FS.readFile(file);
    this.module.FS.unlink(file);
    return bytes;
  }

  options(): OptionInfo[] {
    return this.module.options();
  }

  cells(file: string, settings: readonly Setting[]): Cells | string {
    return this.module.cells(file, settings);
  }

  /** Computes a table and keeps it for `texts`. Each level is a count's logarithm, a distance, or NaN for no path. */
  table(file: string, settings: readonly Setting[]): Float64Array | string {
    return this.module.table(file, settings);
  }

  /** Some values of the last table, row by row. */
  texts(part: Rectangle): string[] {
    return this.module.texts(part.row, part.col, part.rows, part.cols).split(" ").slice(0, -1);
  }
}

/** The engine as the page reaches it. */
export type Call = <Name extends keyof Engine>(
  name: Name,
  ...values: Parameters<Engine[Name]>
) => Promise<ReturnType<Engine[Name]>>;
