// The four questions. Each is a command on the same problem.
import { Command } from "../problem/command";
import type { App } from "./app";
import { find } from "./dom";

const TABS = ["count", "paths", "route", "series"];
const FIRST_SERIES = "series --steps NE,E,SE --within y>=0 --goal n,0 --terms 21".split(" ");
const FIRST_GRID = "count --size 6x10".split(" ");

function tabOf(command: Command): string {
  return command.isSequence ? "series" : TABS.includes(command.name) ? command.name : "count";
}

/** A route is a shortest path without saying so. Other questions must, where the paths would be endless or others. */
function needsShortest(command: Command): boolean {
  if (command.has("shortest", "longest", "bottleneck")) return false;
  const canLoop = /^(\d+|knight)$/.test(command.get("moves") ?? "") && !command.has("length", "self-avoiding", "rule");
  return canLoop || command.has("metric", "cost") || /\.(map|png|pgm)$/.test(command.file ?? "");
}

function switchTo(app: App, tab: string): void {
  const { problem } = app;
  if (tabOf(app.command) === tab) return;
  const crosses = app.command.isSequence !== (tab === "series");
  const other = Command.parse(problem.aside ?? (tab === "series" ? FIRST_SERIES : FIRST_GRID), app.known);
  const from = crosses ? other : app.command;
  let command = tabOf(from) === tab ? from : from.as(tab);
  if (from.name === "route" && tab !== "route" && needsShortest(command)) command = command.add("shortest");
  if (tab === "paths" && tabOf(from) !== tab) command = command.with("nth", "0");
  const aside = crosses ? app.command.words : problem.aside;
  app.change({ words: command.words, files: problem.files, ...(aside && { aside }) });
}

export function connectTabs(app: App): void {
  for (const tab of TABS) find(`tab-${tab}`).onclick = () => switchTo(app, tab);
}

export function showTabs(command: Command): void {
  for (const tab of TABS) find(`tab-${tab}`).setAttribute("aria-pressed", String(tab === tabOf(command)));
  find("grid-view").hidden = find("grid-controls").hidden = command.isSequence;
  find("sequence-view").hidden = !command.isSequence;
  find("input").hidden = command.name === "series";
}
