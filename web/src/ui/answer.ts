// The headline that answers the problem, and the place of each refusal.
import type { Transcript } from "../engine/types";
import type { Command } from "../problem/command";
import { find } from "./dom";

/** Longer output is left to the fold-out, and to Save. */
const LONGEST_HEADLINE = 60;
const LONGEST_OUTPUT = 20_000;

export function grouped(text: string): string {
  return /^\d{5,400}$/.test(text) ? text.replace(/\B(?=(\d{3})+$)/g, "\u202F") : text;
}

export function setHeadline(value: string, unit: string): void {
  const isLong = value.length > LONGEST_HEADLINE;
  const isWhole = /^\d+$/.test(value);
  const lead = `${value.charAt(0)}.${value.slice(1, 7)}… × 10`;
  find("value").textContent = !isLong ? grouped(value) : isWhole ? lead : `${value.slice(0, 24)}…`;
  find("power").textContent = isLong && isWhole ? String(value.length - 1) : "";
  find("unit").textContent = unit;
  find("answer").classList.toggle("long", !isLong && value.length > 18);
  find("answer").classList.remove("stale");
}

function unitOf(command: Command, value: string): string {
  const modulo = command.has("mod") ? `, modulo ${command.get("mod")}` : "";
  if (command.has("reachable")) return value === "1" ? "start has a path" : "starts have a path";
  if (command.has("total")) return `in total over all paths${modulo}`;
  if (command.has("weight")) return `is the weight of all paths${modulo}`;
  const kind = command.has("longest") ? "longest " : command.has("shortest", "overall", "bottleneck") ? "best " : "";
  return `${kind}${command.has("cycles") ? "cycle" : "path"}${value === "1" ? "" : "s"}${modulo}`;
}

export function showCount(command: Command, value: string): void {
  setHeadline(value, unitOf(command, value));
}

/** Shows what the command printed. For `paths`, `table` and sequences, their views go on to give a headline. */
export function showAnswer(command: Command, done: Transcript): void {
  const output = done.output.trimEnd();
  const isOneValue = /^\S+$/.test(output) && !command.has("json");
  const [metric = ""] = output.split(/\s/, 1);
  const isRoute = command.name === "route" && /^(-?[\d.]+|none|unbounded)$/.test(metric) && !command.has("scenarios");
  const isCount = isOneValue && command.name === "count";
  if (done.status !== 0) setHeadline("", "No answer");
  else if (isCount) showCount(command, output);
  else if (isRoute && /\d/.test(metric))
    setHeadline(
      String(metric.replace(/\.0+$|(\.\d*?)0+$/, "$1")),
      command.has("cost", "bottleneck") || /cost|friction/.test(command.get("metric") ?? "")
        ? "is the cost of the best route"
        : "is the length of the best route",
    );
  else if (isRoute) setHeadline("", metric === "none" ? "There is no route" : "The best route is unbounded");
  else if (command.name !== "paths" && command.name !== "series")
    setHeadline(
      "",
      command.name === "table" && !command.has("help") ? "A value for each cell" : "See the output below",
    );

  const isCut = done.truncated || output.length > LONGEST_OUTPUT;
  find("output").textContent = output.slice(0, LONGEST_OUTPUT) + (isCut ? "\n… Save the result to get all of it." : "");
  const isShownElsewhere =
    (isCount && output.length <= LONGEST_HEADLINE) || isRoute || ["paths", "table", "series"].includes(command.name);
  if (done.status === 0 && (!isShownElsewhere || command.has("help", "json")))
    find<HTMLDetailsElement>("printed").open = true;
  find("remark").textContent = done.status === 0 ? done.messages.trim() : "";
}

export function clearRefusals(): void {
  for (const place of document.querySelectorAll(".refusal")) place.textContent = "";
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

/** Puts a refusal beside the option that it names, or the input whose line it gives, or else under the answer. */
export function showRefusal(message: string, command: Command): void {
  const [cause = ""] = message.split(";", 1);
  const named = Array.from(cause.matchAll(/--([a-z0-9-]+)/g), ([, name = ""]) => name).filter((name) =>
    command.has(name),
  );
  const isInInput = /\bline \d+/.test(cause) && !cause.startsWith("--");
  const rows = (isInInput ? ["input"] : named).map((name) => document.querySelector(`[data-options~="${name}"]`));
  const isBeingTyped = document.activeElement === find("line") && !isInInput;
  const row = isBeingTyped ? find("line").parentElement : rows.find((one) => one?.closest("[hidden]") === null);
  const place = row?.querySelector(".refusal") ?? find("refusal");
  place.textContent = message;
  row?.querySelector("input, select, textarea")?.setAttribute("aria-invalid", "true");
  if (row instanceof HTMLDetailsElement) row.open = true;
  // On a phone the cause may be far down the page, so the headline says where to look.
  if (row)
    find("unit").textContent =
      `No answer: see ${isInInput ? "the input" : isBeingTyped ? "the command line" : (row.querySelector("label")?.textContent ?? "the options")}`;
}
