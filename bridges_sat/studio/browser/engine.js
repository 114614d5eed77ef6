// One worker with Python in it, as the page sees it.

import { showProgress } from "../page/progress.js";
import { showBanner } from "./banner.js";
import { BUILD } from "./build.js";
import { Outdated, unpacked } from "./packs.js";

const RETRY_MS = 5000;
const NO_DOWNLOAD = "The solver could not be downloaded. Check the connection.";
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
      showProgress(null);
      if (!failure) {
        if (tries) showBanner(null);
        return engine;
      }
      engine.stop();
      await new Promise((again) => {
        if (typeof failure === "string") return showBanner(UNFIT, { "Try again": again });
        if (failure instanceof Outdated) showBanner(OUTDATED, { Reload: () => location.reload() });
        else showBanner(NO_DOWNLOAD, { "Try again": again });
        addEventListener("online", again, { once: true });
        setTimeout(again, RETRY_MS * (tries + 1));
      });
    }
  }

  /** Gives the fault, if Python can't run here. Throws if a download fails. */
  async #start() {
    const packs = BUILD.core.map(unpacked);
    const downloaded = Promise.all(packs);
    downloaded.then(
      () => showProgress("Starting the solver", 1),
      () => {},
    );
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
      this.#listen = (data) => (data.end ? resolve(data.end) : onPiece(data));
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
