// What the parts of the page share: the problem, and the ways to change it.
import type { Call } from "../engine/engine";
import type { OptionInfo } from "../engine/types";
import { Command } from "../problem/command";
import { History } from "../problem/history";
import type { Problem } from "../problem/problem";
import { spelledOut } from "../problem/puzzles";

export class App {
  readonly history: History;

  constructor(
    readonly known: readonly OptionInfo[],
    /** The engine, until the next edit. */
    public call: Call,
    onChange: () => void,
  ) {
    this.history = new History(onChange);
  }

  get problem(): Problem {
    return this.history.problem;
  }

  /** The command line as it stands. */
  get typed(): Command {
    return Command.parse(this.problem.words, this.known);
  }

  /** The same, with a puzzle spelt out as a count. The controls and the picture work on this. */
  get command(): Command {
    return spelledOut(this.problem, this.typed);
  }

  change(problem: Problem, gesture?: unknown): void {
    this.history.change(problem, gesture);
  }

  setCommand(command: Command, gesture?: unknown): void {
    this.change({ ...this.problem, words: command.words }, gesture);
  }
}
