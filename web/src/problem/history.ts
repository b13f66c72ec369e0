// Undo and redo. The browser keeps them with the tab, so a reload loses nothing.
import { encodeLink } from "./link";
import { type Problem, withoutUnusedFiles } from "./problem";

const MOST_STEPS = 200;
/** Older steps are forgotten once the files of all take this much. */
const MOST_BYTES = 12e6;
/** A longer link would make the address bar slow. It is made only on request. */
const LONGEST_ADDRESS = 16_000;
/** Browsers refuse to store the state many times a second, so a burst of changes, or a large file, waits this long. */
const STORE_AFTER_MS = 350;
const QUICK_STORES = 20;
const QUICK_STORES_EVERY_MS = 10_000;
const QUICK_BYTES = 1e6;

interface Stored {
  version: 1;
  steps: Problem[];
  at: number;
}

export class History {
  private steps: Problem[] = [];
  private at = -1;
  private gesture?: unknown;
  private timer?: number;
  private isStored = true;
  private bytes = 0;
  private quickStores: number[] = [];

  constructor(private readonly onChange: () => void) {
    addEventListener("beforeunload", (event) => {
      // By now it is too late to store for a reload.
      if (!this.isStored) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => {
      if (!this.isStored) this.store();
    });
  }

  get problem(): Problem {
    return this.steps[this.at] ?? { words: [], files: {} };
  }

  /** Takes up what the tab has stored, and returns whether there was anything. */
  restore(): boolean {
    const stored = history.state as Stored | null;
    if (stored?.version !== 1) return false;
    clearTimeout(this.timer);
    this.steps = stored.steps;
    this.at = stored.at;
    this.onChange();
    return true;
  }

  /** Changes that share a gesture, such as one stroke, are undone together. */
  change(problem: Problem, gesture?: unknown): void {
    const continues = gesture !== undefined && gesture === this.gesture;
    this.steps = [...this.steps.slice(0, continues ? this.at : this.at + 1), problem];
    this.forgetOldSteps();
    this.go(this.steps.length - 1 - this.at);
    this.gesture = gesture;
  }

  canGo(steps: number): boolean {
    return this.steps[this.at + steps] !== undefined;
  }

  /** -1 undoes, and 1 redoes. */
  go(steps: number): void {
    if (!this.canGo(steps)) return;
    this.at += steps;
    this.gesture = undefined;
    this.isStored = false;
    clearTimeout(this.timer);
    const now = performance.now();
    this.quickStores = this.quickStores.filter((time) => now - time < QUICK_STORES_EVERY_MS);
    if (this.quickStores.length < QUICK_STORES && this.bytes < QUICK_BYTES) {
      this.quickStores.push(now);
      this.store();
    }
    this.timer = window.setTimeout(() => void this.storeWithLink(), STORE_AFTER_MS);
    this.onChange();
  }

  private forgetOldSteps(): void {
    const seen = new Set<Uint8Array>();
    let bytes = 0;
    const last = this.steps.findLastIndex((step, index) => {
      for (const file of Object.values(step.files)) {
        if (!seen.has(file)) bytes += file.length;
        seen.add(file);
      }
      const age = this.steps.length - index;
      return age > MOST_STEPS || (bytes > MOST_BYTES && age > 2);
    });
    this.steps.splice(0, last + 1);
    this.bytes = bytes;
  }

  private store(link = ""): void {
    const stored: Stored = { version: 1, steps: this.steps, at: this.at };
    try {
      history.replaceState(stored, "", location.pathname + location.search + link);
      this.isStored = true;
    } catch {
      // The files are too large for this browser, so leaving the page asks first.
    }
  }

  private async storeWithLink(): Promise<void> {
    const problem = this.problem;
    const linked = withoutUnusedFiles(problem);
    const isSmall = Object.values(linked.files).every((file) => file.length <= 20 * LONGEST_ADDRESS);
    const link = isSmall ? await encodeLink(linked) : "";
    if (problem === this.problem) this.store(isSmall && link.length <= LONGEST_ADDRESS ? `#${link}` : "");
  }
}
