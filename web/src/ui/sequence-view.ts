// The view of a sequence: its terms, one of its walks, and the guessed recurrence.
import { drawWalk } from "../draw/walk";
import type { Call } from "../engine/engine";
import type { Transcript } from "../engine/types";
import type { Command } from "../problem/command";
import { readGuess, readWalk } from "../solve/sequence";
import { grouped, setHeadline } from "./answer";
import type { App } from "./app";
import { find, html } from "./dom";
import { unlessCancelled } from "./grid-view";
import { randomSeed } from "./stepper";

const MOST_ROWS = 500;

export class SequenceView {
  /** Of the walk on show. */
  seed = 1;

  constructor(private readonly app: App) {
    find("another-walk").onclick = () => {
      this.seed = randomSeed();
      if (app.command.has("seed")) app.setCommand(app.command.with("seed", String(this.seed)));
      else this.showWalk(app.call, app.command).catch(unlessCancelled);
    };
  }

  async update(call: Call, command: Command, answer: () => Promise<Transcript>): Promise<void> {
    const done = await answer();
    const isSeries = command.name === "series";
    for (const id of ["terms", "walk", "guess", "guess-remark"]) find(id).replaceChildren();
    find("sequence-view").classList.toggle("blank", done.status !== 0);
    find("sequence-view").classList.toggle("guess-only", !isSeries);
    if (done.status !== 0) return;
    if (!isSeries)
      return this.showGuess(command.has("terms") ? await call("run", command.without("terms").words) : done);

    const plain = command.without("json", "sample", "seed", "output");
    const listed = plain.settings.length === command.settings.length ? done : await call("run", plain.words);
    const lines = listed.output.split("\n", MOST_ROWS).filter((line) => /^-?\d/.test(line));
    const rows = lines.map((line) => line.split(" "));
    const cellsOf = ([n = "", ...terms]: string[]): HTMLElement[] => [
      html("th", { scope: "row" }, n),
      html("td", {}, terms.length === 1 ? grouped(terms.join("")) : terms.join("\u2002")),
    ];
    find("terms").replaceChildren(...rows.map((row) => html("tr", {}, ...cellsOf(row))));
    const isTriangle = rows.some((row) => row.length > 2);
    const terms = rows.flatMap((row) => row.slice(1));
    const first = terms.filter(
      (_, index) => index === 0 || (index < 12 && terms.slice(0, index + 1).join(", ").length < 34),
    );
    setHeadline(first.join(", ") + (first.length < terms.length ? ", …" : ""), isTriangle ? "read by rows" : "");

    await this.showWalk(call, command);
    if (isTriangle) find("guess-remark").textContent = "A triangle has no recurrence in n alone.";
    else this.showGuess(await readGuess(call, command, this.app.problem.files));
  }

  private async showWalk(call: Call, command: Command): Promise<void> {
    const walk = await readWalk(call, command, this.seed);
    const isDrawn = typeof walk !== "string" && walk.length > 0;
    find("walk").replaceChildren(isDrawn ? drawWalk(walk) : html("p", { class: "quiet" }, String(walk)));
  }

  private showGuess(guess: Transcript): void {
    find("guess").textContent = guess.status === 0 ? guess.output.trim() : "";
    find("guess-remark").textContent = guess.messages.trim();
  }
}
