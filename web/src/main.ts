// Starts the engine, connects the parts of the page, and answers each change of the problem.
import { Cancelled, Client } from "./engine/client";
import type { Transcript } from "./engine/types";
import { decodeLink, encodeLink } from "./problem/link";
import { withoutUnusedFiles } from "./problem/problem";
import { clearRefusals, setHeadline, showAnswer, showRefusal } from "./ui/answer";
import { App } from "./ui/app";
import { Code } from "./ui/code";
import { Controls } from "./ui/controls";
import { copy, find, notify } from "./ui/dom";
import { fillExamples, LIBRARY, OPENING } from "./ui/examples";
import { GridView } from "./ui/grid-view";
import { Input } from "./ui/input";
import { fillSaveMenu } from "./ui/saving";
import { SequenceView } from "./ui/sequence-view";
import { connectTabs, showTabs } from "./ui/tabs";

async function loadEngine(): Promise<Client> {
  // Not every host gives .wasm the type that streaming needs.
  const code = await WebAssembly.compile(await (await fetch("gridpaths.wasm")).arrayBuffer());
  return new Client(code, (done) => (find<HTMLProgressElement>("progress").value = done));
}

function connectHeader(app: App, openSaveMenu: () => void): void {
  find("undo").onclick = () => app.history.go(-1);
  find("redo").onclick = () => app.history.go(1);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    app.history.go(key === "y" || event.shiftKey ? 1 : -1);
  });
  find("share").onclick = () => {
    const { origin, pathname } = location;
    encodeLink(withoutUnusedFiles(app.problem)).then(
      (link) => copy(`${origin}${pathname}#${link}`, "A link to this problem"),
      notify,
    );
  };
  find("save").onclick = openSaveMenu;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = (event) => event.target === dialog && dialog.close();
  }
}

/** What this tab had before a reload, or else the problem of the link, or else the opening example. */
async function openAddress(app: App): Promise<void> {
  if (app.history.restore()) return;
  try {
    app.change(location.hash.length > 1 ? await decodeLink(location.hash.slice(1)) : OPENING);
  } catch (error) {
    notify(error);
    if (app.problem.words.length === 0) app.change(OPENING);
  }
}

async function start(): Promise<void> {
  const client = await loadEngine();
  const first = client.begin({});
  const app: App = new App(await first("options"), first, () => void update());
  const grid = new GridView(app);
  const sequence = new SequenceView(app);
  const controls = new Controls(app, (rule) => grid.tools.setRule(rule));
  const code = new Code(app, LIBRARY);
  const input = new Input(app, LIBRARY);

  async function update(): Promise<void> {
    const { problem, command, typed } = app;
    const call = (app.call = client.begin(problem.files));
    showTabs(command);
    controls.show(command);
    code.show();
    input.show();
    find<HTMLButtonElement>("undo").disabled = !app.history.canGo(-1);
    find<HTMLButtonElement>("redo").disabled = !app.history.canGo(1);
    find("progress").removeAttribute("value");
    find("answer").classList.add("stale");
    document.body.classList.add("busy");

    const answer = async (): Promise<Transcript> => {
      const done = await call("run", problem.words);
      clearRefusals();
      showAnswer(command, done);
      if (done.status !== 0) showRefusal(done.messages.trim(), typed);
      return done;
    };
    try {
      await (command.isSequence ? sequence : grid).update(call, command, answer);
    } catch (error) {
      if (app.call !== call) return;
      clearRefusals();
      if (find("answer").matches(".stale")) setHeadline("", error instanceof Cancelled ? "Stopped" : "No answer");
      if (!(error instanceof Cancelled)) showRefusal((error as Error).message, typed);
    }
    if (app.call === call) document.body.classList.remove("busy");
  }

  find("stop").onclick = () => client.stop();
  connectTabs(app);
  connectHeader(app, () => {
    fillSaveMenu(app, grid.board.canvas, sequence.seed);
    find<HTMLDialogElement>("save-dialog").showModal();
  });
  fillExamples((problem) => app.change(problem));
  addEventListener("popstate", () => void openAddress(app));
  await openAddress(app);
}

start().catch((error: unknown) => {
  setHeadline("", "The engine could not start");
  find("refusal").textContent = `The page needs a web server, and a browser from 2023 or later. (${String(error)})`;
});
