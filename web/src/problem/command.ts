// A command line, taken apart far enough for the controls. Only the engine says what it means, or refuses it.
import type { OptionInfo, Setting } from "../engine/types";

/** In the order of the engine's `Command`. */
export const COMMANDS = ["judge", "count", "table", "paths", "route", "series", "guess"];

export class Command {
  constructor(
    /** The engine's list of options. */
    readonly known: readonly OptionInfo[],
    readonly name: string,
    readonly operands: readonly string[],
    readonly settings: readonly Setting[],
  ) {}

  static parse(words: readonly string[], known: readonly OptionInfo[]): Command {
    const operands: string[] = [];
    const settings: Setting[] = [];
    for (let index = 0; index < words.length; index++) {
      const word = words[index] === "-o" ? "--output" : (words[index] ?? "");
      const [, name, attached] = /^--([^=]+)(?:=([^]*))?$/.exec(word) ?? [];
      if (name === undefined) operands.push(word);
      else settings.push([name, attached ?? (takesValue(known, name) ? (words[++index] ?? "") : "")]);
    }
    return new Command(known, operands[0] ?? "", operands.slice(1), settings);
  }

  get words(): string[] {
    const options = this.settings.flatMap(([name, value]) => {
      if (takesValue(this.known, name) && !/^-\D/.test(value)) return [`--${name}`, value];
      return [value === "" ? `--${name}` : `--${name}=${value}`];
    });
    return [this.name, ...this.operands, ...options];
  }

  get file(): string | undefined {
    return this.operands[this.name === "judge" ? 1 : 0];
  }

  get isSequence(): boolean {
    return this.name === "series" || this.name === "guess";
  }

  /** The options that this command takes. */
  get offered(): OptionInfo[] {
    return this.known.filter((option) => (option.commands >> COMMANDS.indexOf(this.name)) & 1);
  }

  has(...names: string[]): boolean {
    return this.settings.some(([name]) => names.includes(name));
  }

  all(name: string): string[] {
    return this.settings.filter((setting) => setting[0] === name).map((setting) => setting[1]);
  }

  get(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  withSettings(settings: readonly Setting[]): Command {
    return new Command(this.known, this.name, this.operands, settings);
  }

  /** Replaces an option's values, in its old place on the line. */
  with(name: string, ...values: string[]): Command {
    const place = this.settings.findIndex((setting) => setting[0] === name);
    const settings = [...this.without(name).settings];
    settings.splice(place < 0 ? settings.length : place, 0, ...values.map((value): Setting => [name, value]));
    return this.withSettings(settings);
  }

  add(name: string, value = ""): Command {
    return this.withSettings([...this.settings, [name, value]]);
  }

  without(...names: string[]): Command {
    return this.withSettings(this.settings.filter(([name]) => !names.includes(name)));
  }

  withFile(file: string | undefined): Command {
    const puzzle = this.name === "judge" ? this.operands.slice(0, 1) : [];
    return new Command(this.known, this.name, file === undefined ? puzzle : [...puzzle, file], this.settings);
  }

  /** Another command on the same problem, without the options that it does not take. */
  as(name: string): Command {
    const other = new Command(this.known, name, this.operands, this.settings);
    const offered = new Set(other.offered.map((option) => option.name));
    const kept = other.withSettings(this.settings.filter(([option]) => offered.has(option)));
    return name === "paths" || name === "route" ? kept.without("mod", "approx") : kept;
  }
}

/** `--wrap` takes a value only after an equals sign. */
function takesValue(known: readonly OptionInfo[], name: string): boolean {
  return name !== "wrap" && known.some((option) => option.name === name && !option.isFlag);
}
