// The input as text, and the ways to bring one in: by pasting, dropping or opening a file.
import { MOST_BYTES } from "../problem/link";
import { bytesOf, fileOf, fromLine, GRID_FILE, textOf } from "../problem/problem";
import type { Files } from "../engine/types";
import type { Command } from "../problem/command";
import type { App } from "./app";
import { find, notify, onTyping, setValue } from "./dom";
import { withoutCellOptions } from "./tools";

const MOST_EDITED_BYTES = 200_000;
const MOST_FILE_BYTES = 4 * MOST_BYTES;

export class Input {
  private readonly text = find<HTMLTextAreaElement>("input-text");

  constructor(
    private readonly app: App,
    library: Files,
  ) {
    onTyping(this.text, (text, gesture) => {
      const name = app.typed.file ?? GRID_FILE;
      const { words } = app.typed.without("size").withFile(name);
      app.change({ ...app.problem, words, files: { ...app.problem.files, [name]: bytesOf(text) } }, gesture);
    });
    const picker = find<HTMLInputElement>("picker");
    find("open").onclick = () => picker.click();
    picker.onchange = () => void this.open([...(picker.files ?? [])]).then(() => (picker.value = ""));

    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void this.open([...event.dataTransfer.files]);
    });
    addEventListener("paste", (event) => {
      if (event.target instanceof Element && event.target.matches("input, textarea")) return;
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (text.trim() === "") return void this.open([...(event.clipboardData?.files ?? [])]);
      try {
        if (/(^|\| |^\$ )gridpaths /.test(text)) app.change(fromLine(text, app.problem, library));
        else void this.take(GRID_FILE, bytesOf(text)).catch(notify);
      } catch (error) {
        notify(error);
      }
    });
  }

  show(): void {
    const name = this.app.typed.file;
    const bytes = fileOf(this.app.problem, name);
    const text = !bytes ? "" : bytes.length <= MOST_EDITED_BYTES ? textOf(bytes) : undefined;
    find("input-name").textContent = name ?? "";
    this.text.hidden = text === undefined;
    setValue(this.text, text ?? "");
  }

  private async open(files: File[]): Promise<void> {
    // Queries go with the map that came with them.
    for (const file of files.sort(
      (one, other) => Number(one.name.endsWith(".scen")) - Number(other.name.endsWith(".scen")),
    )) {
      if (file.size > MOST_FILE_BYTES) return notify(`${file.name} is larger than 256 MB; use the command itself.`);
      await file
        .arrayBuffer()
        .then((bytes) => this.take(file.name.replace(/^[-@]+/, "_"), new Uint8Array(bytes)))
        .catch(notify);
    }
  }

  private async take(name: string, bytes: Uint8Array): Promise<void> {
    const { app } = this;
    const { typed, problem } = app;
    const use = (command: Command, files: Files): void => app.change({ ...problem, words: command.words, files });
    const isNamed = typed.settings.some(([, value]) => value === `@${name}`);
    if (isNamed) return use(typed, { ...problem.files, [name]: bytes });
    if (name.endsWith(".scen")) {
      const route = app.command.as("route").without("start", "goal", "output");
      return use(route.with("scenarios", name), { ...problem.files, [name]: bytes });
    }
    const files = { [name]: bytes };
    if (typed.name === "judge" && textOf(bytes) !== undefined) return use(typed.withFile(name), files);
    if (typed.isSequence) return use(typed.as("guess").withSettings([]).withFile(name), files);

    // The question stays if the new grid can be read for it. Places in the old grid mean nothing in the new one.
    const places = ["start", "goal", "wall", "via", "close", "rank", "scenarios", "size"];
    const asked = app.command.withFile(name);
    const kept = asked.withSettings(
      asked.settings.filter(
        ([option, value]) => !places.includes(option) || /^(all|value:|where:|highest|lowest)/.test(value),
      ),
    );
    const plain = withoutCellOptions(kept).without("rule");
    use(kept, files);
    const { call } = app;
    const reads = async (command: Command): Promise<boolean> => {
      const anywhere = command.add("start", "all").add("goal", "all");
      return (
        typeof (await call("cells", name, (anywhere.has("metric") ? anywhere.add("shortest") : anywhere).settings)) !==
        "string"
      );
    };
    if (await reads(kept)) return;
    for (const other of [plain, plain.with("rule", "downhill"), plain.with("rule", "arrows")]) {
      if (!(await reads(other))) continue;
      notify(`This grid is read by the rule “${other.get("rule") ?? "open"}”. “Cells are” picks another.`);
      return use(other, files);
    }
  }
}
