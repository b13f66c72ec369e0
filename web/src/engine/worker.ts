// Runs the engine off the page's thread. The first message is the compiled module, and each later one a call.
import create from "gridpaths-module";
import { Engine } from "./engine";

export type Request = { name: keyof Engine; values: unknown[] };
export type Reply = { progress: number } | { result: unknown } | { failure: string };

function reply(message: Reply): void {
  postMessage(message);
}

onmessage = (first: MessageEvent<WebAssembly.Module>): void => {
  const started = Engine.start(create, first.data, (progress) => reply({ progress }));
  onmessage = async ({ data: { name, values } }: MessageEvent<Request>): Promise<void> => {
    try {
      const engine = await started;
      reply({ result: (engine[name] as (...values: unknown[]) => unknown).apply(engine, values) });
    } catch (error) {
      reply({ failure: String(error) });
    }
  };
};
