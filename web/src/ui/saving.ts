// The Save menu. Apart from the picture on show, the command itself writes each file.
import type { Command } from "../problem/command";
import { fileOf } from "../problem/problem";
import { countOf, tableToShow } from "../solve/grid";
import { walkCommand } from "../solve/sequence";
import type { App } from "./app";
import { button, find, notify } from "./dom";

function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lists what can be saved of the present problem. `seed` is that of the walk on show. */
export function fillSaveMenu(app: App, canvas: HTMLCanvasElement, seed: number): void {
  const { command, typed, problem } = app;
  const items: [label: string, save: () => unknown][] = [];
  const offer = (label: string, name: string, asked: Command, writesFile = true): void => {
    const save = async (): Promise<void> => {
      const words = (writesFile ? asked.without("json").with("output", `/tmp/${name}`) : asked.without("output")).words;
      const bytes = await app.call("save", words, writesFile ? `/tmp/${name}` : undefined);
      if (typeof bytes === "string") notify(bytes);
      else download(name, new Blob([bytes as BlobPart]));
    };
    items.push([label, () => save().catch(notify)]);
  };

  offer("The result, as text", typed.has("json") ? "result.json" : "result.txt", typed, false);
  if (command.name === "series") offer("The walk, as SVG", "walk.svg", walkCommand(command, seed));
  if (!command.isSequence) {
    const of = tableToShow(command, problem.show);
    const table = command.name === "table" ? command : countOf(command).as("table").with("of", of);
    const hasPaths = command.name === "paths" || command.name === "route";
    items.push(["The view, as PNG", () => canvas.toBlob((picture) => picture && download("view.png", picture))]);
    if (hasPaths || of !== "none") offer("A figure, as SVG", "figure.svg", hasPaths ? command : table);
    if (of !== "none") offer("The table, as CSV", "table.csv", table);
  }
  const [name, input] = [typed.file ?? "", fileOf(problem, typed.file)];
  if (input)
    items.push([`The input, ${name}`, () => download(name.replace(/.*\//, ""), new Blob([input as BlobPart]))]);

  const entries = items.map(([label, save]) =>
    button(
      {},
      () => {
        find<HTMLDialogElement>("save-dialog").close();
        save();
      },
      label,
    ),
  );
  find("save-list").replaceChildren(...entries);
}
