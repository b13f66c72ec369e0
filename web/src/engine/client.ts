// The page's side of the worker. WebAssembly cannot be interrupted, so to cancel is to replace the worker.
import type { Call } from "./engine";
import type { Files } from "./types";
import type { Reply, Request } from "./worker";

/** A new worker takes about as long as this to start, so work that may end sooner is waited for. */
const GRACE_MS = 40;

/** What the calls of a session end with once another has begun. */
export class Cancelled extends Error {}

interface Waiting {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

export class Client {
  private worker?: Worker;
  private files?: Files;
  private waiting?: Waiting;
  private queue: Promise<unknown> = Promise.resolve();
  private session = 0;

  constructor(
    private readonly code: WebAssembly.Module,
    private readonly onProgress: (done: number) => void,
  ) {}

  /** Cancels all earlier work, and returns the way to call the engine on these files. */
  begin(files: Files): Call {
    const session = ++this.session;
    const stale = this.waiting;
    setTimeout(() => {
      if (stale && this.waiting === stale) this.stop(new Cancelled());
    }, GRACE_MS);

    const check = (): void => {
      if (session !== this.session) throw new Cancelled();
    };
    const call = async (request: Request): Promise<unknown> => {
      check();
      if (this.files !== files) {
        await this.send({ name: "setFiles", values: [files] });
        this.files = files;
        check();
      }
      const result = await this.send(request);
      check();
      return result;
    };
    return ((name: Request["name"], ...values: unknown[]) => {
      const result = this.queue.then(() => call({ name, values }));
      this.queue = result.catch(() => undefined);
      return result;
    }) as Call;
  }

  /** Frees the worker's memory. */
  stop(reason: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.files = undefined;
    this.waiting?.reject(reason);
    this.waiting = undefined;
  }

  private send(request: Request): Promise<unknown> {
    this.worker ??= this.startWorker();
    this.worker.postMessage(request);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  private startWorker(): Worker {
    const worker = new Worker("worker.js");
    worker.postMessage(this.code);
    worker.onerror = () => this.stop(new Error("the engine could not start; reload the page"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) return this.onProgress(data.progress);
      if ("failure" in data) {
        return this.stop(new Error(`the engine stopped, most likely for lack of memory (${data.failure})`));
      }
      this.waiting?.resolve(data.result);
      this.waiting = undefined;
    };
    return worker;
  }
}
