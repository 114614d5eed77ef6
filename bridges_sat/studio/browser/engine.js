// One worker with Python in it, as the page sees it.

import { showProgress } from "../page/progress.js";
import { BUILD } from "./build.js";
import { Outdated, unpacked } from "./packs.js";

const RETRY_MS = 3000;
const NO_DOWNLOAD = "The solver could not be downloaded. Check the connection. Trying again…";
export const OUTDATED = "This site has been updated, or lacks a file. Reload the page.";
const UNFIT =
  "The solver could not start. It needs a browser from mid-2024 or later, with WebAssembly " +
  "allowed, and some free memory.";

export class Engine {
  installed = new Set();
  isStopped = false;
  #worker;
  #listen;

  /** Start one, however many tries that takes. The user is told meanwhile. */
  static async started() {
    for (let tries = 0; ; tries++) {
      const engine = new Engine();
      const failure = await engine.#start().catch((error) => error);
      if (!failure) {
        showProgress(null);
        return engine;
      }
      engine.stop();
      const cause = failure instanceof Outdated ? OUTDATED : NO_DOWNLOAD;
      showProgress(typeof failure === "string" ? UNFIT : cause, 0);
      await new Promise((again) => {
        addEventListener("online", again, { once: true });
        setTimeout(again, RETRY_MS * 2 ** tries);
        addEventListener("pointerdown", again, { once: true });
      });
    }
  }

  /** Gives the fault, if Python can't run here. Throws if a download fails. */
  async #start() {
    const packs = BUILD.core.map(unpacked);
    const settled = Promise.allSettled(packs).then((all) => {
      if (all.every(({ value }) => value)) showProgress("Starting the solver", 1);
    });
    try {
      return await this.#load(packs);
    } finally {
      await settled; // or a download that goes on would write over the word of a failure
    }
  }

  async #load(packs) {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#listen?.(data);
    const lost = new Promise((_, reject) => (this.#worker.onerror = reject));
    lost.catch(() => {});
    for (const [index, name] of BUILD.core.entries()) {
      const pack = await packs[index];
      const { fault } = await Promise.race([this.install(name, pack), lost]);
      if (fault) return fault;
    }
    return (await this.ask({ task: "start" })).fault;
  }

  install(name, pack) {
    this.installed.add(name);
    return this.ask({ task: "install", name, pack }, { transfer: [pack] });
  }

  /** How the task ended. Each piece of a reply that comes before goes to `onPiece`. */
  ask(message, { transfer = [], onPiece } = {}) {
    return new Promise((resolve) => {
      this.#listen = (data) => {
        if (!data.end) return onPiece(data);
        resolve(data.end);
        this.#listen = null;
        if (data.end.fault) this.stop(); // Python's state is unknown
      };
      this.#worker.postMessage(message, transfer);
    });
  }

  /** The task under way ends as interrupted. */
  stop() {
    this.isStopped = true;
    this.#worker?.terminate();
    this.#listen?.({ end: { interrupted: true } });
    this.#listen = null;
  }
}
