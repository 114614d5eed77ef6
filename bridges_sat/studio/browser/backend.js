// The back end of the static site: the page's calls, queued for one worker.
//
// A more urgent call interrupts the one that is running, which starts again afterwards. So an edit
// never waits for a solve.

import { BUILD } from "./build.js";
import { Engine, OUTDATED } from "./engine.js";
import { keepDrafts, keepOffline } from "./offline.js";
import { Outdated, unpacked } from "./packs.js";

export const backend = { kind: "browser", gone: "The solver is not answering. Reload the page." };

/** A worker that has not heeded an interruption by then is replaced. */
const PATIENCE_MS = 3000;
/** After an edit the page drops the verdict that it interrupted, so don't restart that at once. */
const RESTART_MS = 50;
const URGENCY = { poll: 0, verdict: 1, other: 2, drafts: 3 };

const waiting = [];
let running = null;
let engine = null;
let canInterrupt = true;
let wake = () => {};

class Job {
  /** How many parts the page has had, and those of this try that it has not. */
  #delivered = 0;
  #held = [];
  #count = 0;
  #head = null;
  #stream = null;

  constructor(path, { method, body, signal }, resolve, reject) {
    const usesDrafts = /^(edit|drafts)\b/.test(path);
    Object.assign(this, { resolve, message: { task: "call", method, path, body, usesDrafts } });
    if (path.endsWith("/present")) this.urgency = URGENCY.poll;
    else this.urgency = usesDrafts ? URGENCY.drafts : (URGENCY[path] ?? URGENCY.other);
    signal?.addEventListener("abort", () => {
      if (this.isOver) return;
      this.isOver = true;
      reject(signal.reason);
      this.#stream?.error(signal.reason);
      if (running?.job === this) running.interrupt();
    });
  }

  restart() {
    [this.#held, this.#count] = [[], 0];
  }

  /** A later try gives the early parts again. They wait until there is something new to add. */
  take({ head, chunk }) {
    this.#head = JSON.parse(head);
    this.#held.push(chunk);
    if (++this.#count > this.#delivered) this.#deliver();
  }

  #deliver() {
    if (this.isOver || !this.#held.length) return;
    if (!this.#stream) {
      const body = new ReadableStream({ start: (stream) => void (this.#stream = stream) });
      this.resolve(new Response(body, this.#head));
    }
    for (const chunk of this.#held.splice(0)) this.#stream.enqueue(chunk);
    this.#delivered = this.#count;
  }

  finish() {
    this.#deliver();
    if (!this.isOver) this.#stream.close();
    this.isOver = true;
  }

  fail(error) {
    if (this.#stream) this.#stream.error(new Error(error));
    else this.resolve(Response.json({ error }, { status: 500 }));
    this.isOver = true;
  }
}

/** Like `fetch`, for a path of studio/calls.py. */
export function send(path, options) {
  return new Promise((resolve, reject) => {
    options.signal?.throwIfAborted();
    enqueue(new Job(path, options, resolve, reject));
  });
}

/** Fetch a pack that is about to be needed. If that fails, the call that needs it will say so. */
export function prepare(name) {
  fetchPack(name).catch(() => {});
}

function enqueue(job, { first = false } = {}) {
  waiting[first ? "unshift" : "push"](job);
  if (running && job.urgency > running.job.urgency) running.interrupt();
  wake();
}

/** Packs that are downloaded, and wait for the worker to be free. */
const arrived = new Map();
const fetching = new Map();

function fetchPack(name) {
  if (engine?.installed.has(name) || arrived.has(name)) return Promise.resolve();
  if (!fetching.has(name)) {
    const fetched = unpacked(name).then((pack) => (arrived.set(name, pack), wake()));
    fetching.set(
      name,
      fetched.finally(() => fetching.delete(name)),
    );
  }
  return fetching.get(name);
}

/** Other calls go on during the download. */
function retryWith(name, job) {
  const { title } = BUILD.packs[name];
  const offline = `${title} could not be downloaded. Check the connection, and try again.`;
  fetchPack(name).then(
    () => enqueue(job, { first: true }),
    (error) => job.fail(error instanceof Outdated ? OUTDATED : offline),
  );
}

async function run(job) {
  const isStoppable = !job.message.usesDrafts;
  const wanted = isStoppable && canInterrupt ? URL.createObjectURL(new Blob(["?"])) : null;
  let timer = null;
  const interrupt = () => {
    if (!isStoppable || timer) return;
    URL.revokeObjectURL(wanted);
    timer = setTimeout(() => engine.stop(), PATIENCE_MS);
  };
  running = { job, interrupt };
  job.restart();
  const end = await engine.ask({ ...job.message, wanted }, { onPiece: (piece) => job.take(piece) });
  running = null;
  clearTimeout(timer);
  URL.revokeObjectURL(wanted);

  if (end.interrupted) {
    if (!timer) canInterrupt = false; // nobody asked, so this browser can't read the blob
    job.notBefore = performance.now() + RESTART_MS;
    setTimeout(() => wake(), RESTART_MS + 1);
    enqueue(job, { first: true });
  } else if (end.pack) retryWith(end.pack, job);
  else if (end.fault) fault(end.fault, job);
  else job.finish();
  if (job.message.path === "edit") keepDrafts();
}

/** After a fault Python's state is unknown, so it starts afresh. */
function fault(name, job) {
  engine.stop();
  const isMemory = /memory/i.test(name);
  job?.fail(
    isMemory
      ? "this device ran out of memory."
      : "a fault in bridges-sat. The browser’s console has the details.",
  );
}

function next() {
  const isDue = (job) => !(job.notBefore > performance.now());
  waiting.splice(0, Infinity, ...waiting.filter((job) => !job.isOver));
  const [job] = waiting.filter(isDue).sort((a, b) => b.urgency - a.urgency);
  return job && waiting.splice(waiting.indexOf(job), 1)[0];
}

async function serve() {
  engine = await Engine.started();
  keepOffline();
  for (;;) {
    if (engine.isStopped) engine = await Engine.started();
    const [[name, pack] = []] = arrived;
    const job = !name && next();
    if (name) {
      arrived.delete(name);
      const end = await engine.install(name, pack);
      if (end.fault) fault(end.fault, next());
    } else if (job) await run(job);
    else await new Promise((resolve) => (wake = resolve));
  }
}

serve();
