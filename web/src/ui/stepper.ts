// The controls that step through the paths, or draw random ones.
import type { Command } from "../problem/command";
import type { App } from "./app";
import { find, onTyping, setValue } from "./dom";

const MANY = 10;

function withoutChoice(command: Command): Command {
  return command.without("all", "limit", "nth", "rank", "sample", "seed");
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e6);
}

export class Stepper {
  /** How many paths there are, once that is known. */
  total?: bigint;

  constructor(private readonly app: App) {
    find("previous").onclick = () => this.step(-1n);
    find("next").onclick = () => this.step(1n);
    find("random").onclick = () => this.sample(1);
    find("random-many").onclick = () => this.sample(MANY);
    onTyping(find<HTMLInputElement>("nth"), (value, gesture) =>
      app.setCommand(withoutChoice(app.command).with("nth", value), gesture),
    );
  }

  show(command: Command): void {
    find("stepper").hidden = command.name !== "paths";
    setValue(find<HTMLInputElement>("nth"), command.get("nth") ?? "");
  }

  /** After the last path comes the first. */
  private step(by: bigint): void {
    const { command } = this.app;
    const nth = command.get("nth") ?? "";
    const next = /^\d+$/.test(nth) ? BigInt(nth) + by : 0n;
    const held = this.total ? (next + this.total) % this.total : next < 0n ? 0n : next;
    this.app.setCommand(withoutChoice(command).with("nth", String(held)), this);
  }

  private sample(count: number): void {
    this.app.setCommand(
      withoutChoice(this.app.command).with("sample", String(count)).with("seed", String(randomSeed())),
      this,
    );
  }
}
