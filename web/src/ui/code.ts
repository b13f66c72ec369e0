// The command line, which can be edited, and the equal Python call.
import type { Files } from "../engine/types";
import { fileOf, fromLine, textOf } from "../problem/problem";
import { pythonCall, pythonProgram } from "../problem/python";
import { joinLine } from "../problem/shell";
import type { App } from "./app";
import { copy, find, onTyping, setValue } from "./dom";

/** A copy holds its grid if that is text of at most this size, so that it runs anywhere. */
const MOST_INLINE_BYTES = 8000;

export class Code {
  private readonly line = find<HTMLTextAreaElement>("line");

  constructor(
    private readonly app: App,
    library: Files,
  ) {
    onTyping(this.line, (text, gesture) => {
      try {
        app.change(fromLine(text, app.problem, library), gesture);
      } catch (error) {
        find("line-refusal").textContent = (error as Error).message;
      }
    });
    this.line.onkeydown = (event) => {
      if (event.key === "Enter") event.preventDefault();
    };
    find("copy-line").onclick = () => {
      const piped = this.inlineInput();
      const words = piped === undefined ? app.problem.words : app.typed.withFile(undefined).words;
      void copy(
        joinLine({ words: [...words], piped }),
        piped === undefined ? "The command" : "The command, with its grid,",
      );
    };
    find("copy-python").onclick = () => void copy(pythonProgram(app.typed, this.inlineInput()), "The Python program");
  }

  show(): void {
    setValue(this.line, joinLine({ words: [...this.app.problem.words] }));
    find("python").textContent = pythonCall(this.app.typed);
  }

  private inlineInput(): string | undefined {
    const bytes = fileOf(this.app.problem, this.app.typed.file);
    return bytes && bytes.length <= MOST_INLINE_BYTES ? textOf(bytes) : undefined;
  }
}
