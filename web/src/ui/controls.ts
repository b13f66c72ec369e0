// The options as controls. The common ones have plain names; any other that is in use gets a row from the engine's list.
import type { OptionInfo } from "../engine/types";
import type { Command } from "../problem/command";
import type { App } from "./app";
import { button, find, html, onTyping, setValue } from "./dom";

type Choice = [label: string, value: string];

interface Control {
  label: string;
  /** The options that it sets. */
  options: string[];
  /** A menu. Without one, it is a text field. */
  choices?: Choice[];
  placeholder?: string;
  /** Whether each choice is a list of settings, as `name=value` between spaces, in the place of one value. */
  combines?: boolean;
}

const NUMBERS: Control = {
  label: "Count",
  options: ["mod", "approx", "exact"],
  combines: true,
  choices: [
    ["Exactly", ""],
    ["Modulo 10⁹ + 7", "mod=1e9+7"],
    ["Modulo 998244353", "mod=998244353"],
    ["Approximately", "approx="],
  ],
};

const GRID_CONTROLS: Control[] = [
  {
    label: "Cells are",
    options: ["rule"],
    choices: [
      ["Free or walls", ""],
      ["Arrows", "arrows"],
      ["Heights, going down", "downhill"],
      ["Heights, going up", "uphill"],
      ["Jump lengths", "jump"],
      ["Numbers", "numbers"],
    ],
  },
  {
    label: "Moves",
    options: ["moves"],
    choices: [
      ["The usual ones", ""],
      ["East, south", "E,S"],
      ["East, south, diagonal", "E,S,SE"],
      ["Four neighbours", "4"],
      ["Eight neighbours", "8"],
      ["A knight's", "knight"],
      ["Sixteen directions", "16"],
    ],
  },
  {
    label: "Keep",
    options: ["shortest", "longest", "self-avoiding", "hamiltonian"],
    combines: true,
    choices: [
      ["All paths", ""],
      ["The shortest", "shortest="],
      ["The longest", "longest="],
      ["Never revisiting a cell", "self-avoiding="],
      ["Visiting every cell once", "hamiltonian="],
    ],
  },
  { label: "Length", options: ["length"], placeholder: "any; or 12, or 4..9" },
  { label: "Most turns", options: ["max-turns"], placeholder: "any" },
  { label: "Move only if", options: ["allow"], placeholder: "always; or row <= col" },
  NUMBERS,
];

const SERIES_CONTROLS: Control[] = [
  { label: "Steps", options: ["steps"], placeholder: "E,N or 1,1 1,-1" },
  { label: "Staying within", options: ["within"], placeholder: "anywhere; or y <= x" },
  { label: "Ending at", options: ["goal"], placeholder: "anywhere; or n,n" },
  { label: "Length", options: ["length"], placeholder: "any; or 2n" },
  { label: "Terms", options: ["terms"], placeholder: "10" },
  NUMBERS,
];

/** These have controls elsewhere on the page. */
const ELSEWHERE = ["size", "nth", "sample", "seed", "of"];

interface Row {
  element: HTMLElement;
  show(command: Command): void;
}

export class Controls {
  private rows = new Map<string, Row>();
  private menuFor = "";

  constructor(
    private readonly app: App,
    private readonly setRule: (rule: string) => void,
  ) {
    const menu = find<HTMLSelectElement>("add-option");
    menu.onchange = () => {
      const name = menu.value;
      const option = app.command.offered.find((one) => one.name === name);
      menu.value = "";
      app.setCommand(app.command.add(name, option?.choices[0] ?? ""));
      [...document.querySelectorAll<HTMLElement>(`[data-options~="${name}"] :is(input, select)`)].at(-1)?.focus();
    };
  }

  /** Rows that stay are not made again, so that they keep the focus. */
  show(command: Command): void {
    const { offered } = command;
    const common = (command.isSequence ? SERIES_CONTROLS : GRID_CONTROLS).filter((control) =>
      offered.some((option) => option.name === control.options[0]),
    );
    const wanted = new Map<string, () => Row>();
    for (const control of common) wanted.set(`${command.isSequence} ${control.label}`, () => this.commonRow(control));
    const seen = new Map<string, number>();
    for (const [name] of command.settings) {
      const index = seen.get(name) ?? 0;
      seen.set(name, index + 1);
      const isShown = ELSEWHERE.includes(name) || common.some((control) => control.options.includes(name));
      const option = offered.find((one) => one.name === name);
      if (!isShown || index > 0)
        wanted.set(`${command.isSequence} ${name} ${index}`, () => this.optionRow(name, index, option));
    }

    const list = find("controls");
    for (const [key, row] of this.rows) if (!wanted.has(key)) row.element.remove();
    // Hundreds of --wall options are better read on the command line.
    const rows = [...wanted].slice(0, 40).map(([key, make]) => [key, this.rows.get(key) ?? make()] as const);
    this.rows = new Map(rows);
    for (const [place, [, row]] of rows.entries()) {
      if (list.children[place] !== row.element) list.insertBefore(row.element, list.children[place] ?? null);
      row.show(command);
    }
    while (list.children.length > rows.length) list.lastElementChild?.remove();
    this.fillMenu(command);
  }

  private fillMenu({ name, offered }: Command): void {
    if (this.menuFor === name) return;
    this.menuFor = name;
    const addable = offered.filter((option) => ![...ELSEWHERE, "output", "threads"].includes(option.name));
    const groups = [...new Set(addable.map((option) => option.group))].map((group) => {
      const options = addable.filter((option) => option.group === group);
      return html(
        "optgroup",
        { label: group },
        ...options.map((option) => new Option(`--${option.name}: ${option.help}`, option.name)),
      );
    });
    find("add-option").replaceChildren(new Option("Add another option…", ""), ...groups);
  }

  private commonRow(control: Control): Row {
    const { app } = this;
    const [name = ""] = control.options;
    if (!control.choices) {
      const field = textField(control.placeholder ?? "");
      onTyping(field, (value, gesture) => {
        const rest = app.command.all(name).slice(1);
        app.setCommand(app.command.with(name, ...(value.trim() === "" ? rest : [value, ...rest])), gesture);
      });
      return {
        element: rowOf(control.label, control.options, field),
        show: (command) => setValue(field, command.all(name)[0] ?? ""),
      };
    }
    const menu = html("select");
    menu.onchange = () => {
      if (name === "rule") return this.setRule(menu.value || "open");
      const chosen = control.combines ? menu.value.split(" ") : [`${name}=${menu.value}`];
      let command = app.command.without(...control.options);
      for (const [option = "", ...value] of menu.value === "" ? [] : chosen.map((setting) => setting.split("="))) {
        command = command.add(option, value.join("="));
      }
      app.setCommand(command);
    };
    const show = (command: Command): void => {
      const set = command.settings.filter(
        ([option, value]) => control.options.includes(option) && option !== "exact" && value !== "open",
      );
      const value = control.combines ? set.map((setting) => setting.join("=")).join(" ") : (set[0]?.[1] ?? "");
      const own = control.combines ? set.map((setting) => setting.join(" ").trim()).join(", ") : value;
      fillSelect(menu, control.choices ?? [], [own, value]);
    };
    return { element: rowOf(control.label, control.options, menu), show };
  }

  /** For one use of any option. */
  private optionRow(name: string, index: number, option: OptionInfo | undefined): Row {
    const { app } = this;
    const replace = (values: string[], gesture?: object): void => {
      const all = app.command.all(name);
      all.splice(index, 1, ...values);
      app.setCommand(app.command.with(name, ...all), gesture);
    };
    const remove = button(
      { class: "remove", "aria-label": `Remove --${name}` },
      () => {
        replace([]);
        find("add-option").focus();
      },
      "×",
    );
    const valueIn = (command: Command): string => command.all(name)[index] ?? "";
    const row = (field: HTMLElement): HTMLElement => rowOf(html("code", {}, `--${name}`), [name], field, remove);
    if (!option || option.isFlag)
      return { element: row(html("output", { class: "quiet" }, option?.help ?? "")), show: () => undefined };
    if (option.choices.length > 0) {
      const menu = html("select", { title: option.help });
      menu.onchange = () => replace([menu.value]);
      const choices = option.choices.map((choice): Choice => [choice, choice]);
      return { element: row(menu), show: (command) => fillSelect(menu, choices, [valueIn(command), valueIn(command)]) };
    }
    const field = Object.assign(textField(option.placeholder), { title: option.help });
    onTyping(field, (value, gesture) => replace([value], gesture));
    return { element: row(field), show: (command) => setValue(field, valueIn(command)) };
  }
}

function textField(placeholder: string): HTMLInputElement {
  return html("input", { type: "text", placeholder, spellcheck: "false", autocomplete: "off", autocapitalize: "off" });
}

/** A value that the menu lacks is added to it. */
function fillSelect(menu: HTMLSelectElement, choices: Choice[], chosen: Choice): void {
  const all = choices.some(([, value]) => value === chosen[1]) ? choices : [...choices, chosen];
  if (menu.options.length !== all.length || menu.options[all.length - 1]?.value !== all.at(-1)?.[1]) {
    menu.replaceChildren(...all.map(([label, value]) => new Option(label, value)));
  }
  menu.value = chosen[1];
}

let rowsMade = 0;

function rowOf(label: Node | string, options: string[], field: HTMLElement, ...more: Node[]): HTMLElement {
  field.id = `option-${++rowsMade}`;
  field.setAttribute("aria-describedby", `${field.id}-refusal`);
  const refusal = html("p", { id: `${field.id}-refusal`, class: "refusal", role: "alert" });
  return html(
    "div",
    { class: "row", "data-options": options.join(" ") },
    html("label", { for: field.id }, label),
    html("div", { class: "field" }, field, ...more),
    refusal,
  );
}
