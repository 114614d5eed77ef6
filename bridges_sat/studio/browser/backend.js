// The back end of the static site: the page's calls, queued for one worker.
//
// A more urgent call interrupts the one that is running, which starts again afterwards. So an edit
// never waits for a solve.

import { showProgress } from "../page/progress.js";
import { BUILD } from "./build.js";
import { Engine, OUTDATED } from "./engine.js";
import { Job } from "./job.js";
import { keepDrafts, keepOffline } from "./offline.js";
import { Outdated, unpacked } from "./packs.js";

export const backend = { kind: "browser", gone: "The solver is not answering. Reload the page." };

/** A worker that has not heeded an interruption by then is replaced. */
const PATIENCE_MS = 3000;
/** After an edit the page drops the verdict that it interrupted, so don't restart that at once. */
const RESTART_MS = 50;

const waiting = [];
/** Packs by name: on their way, waiting for the worker to be free, and too much for it. */
const fetching = new Map();
const arrived = new Map();
const faults = new Map();
let running = null;
let engine = null;
let canInterrupt = true;
let wake = () => {};

/** Like `fetch`, for a path of studio/calls.py. */
export function send(path, options) {
  return new Promise((resolve, reject) => {
    options.signal?.throwIfAborted();
    const job = new Job(path, options, resolve, reject);
    options.signal?.addEventListener("abort", () => running?.job === job && running.interrupt());
    enqueue(job);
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
  if (faults.has(name)) {
    job.fail(sentenceFor(faults.get(name)));
    return faults.delete(name);
  }
  const { title } = BUILD.packs[name];
  const offline = `${title} could not be downloaded. Check the connection, and try again.`;
  fetchPack(name).then(
    () => enqueue(job, { first: true }),
    (error) => job.fail(error instanceof Outdated ? OUTDATED : offline),
  );
}

async function run(job) {
  const isStoppable = !job.message.usesDrafts;
  const wanted = isStoppable && canInterrupt ? URL.createObjectURL(new Blob(["?"], { type: "text/plain" })) : null;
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
    setTimeout(() => wake(), RESTART_MS + 10);
    enqueue(job, { first: true });
  } else if (end.pack) retryWith(end.pack, job);
  else if (end.fault) job.fail(sentenceFor(end.fault));
  else job.finish();
  if (job.isSave) keepDrafts();
}

const sentenceFor = (fault) =>
  /memory/i.test(fault)
    ? "this device ran out of memory."
    : "a fault in bridges-sat. The browser’s console has the details.";

function next() {
  const isDue = (job) => job.notBefore <= performance.now();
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
      showProgress(`Starting ${BUILD.packs[name].title}`, 1);
      const end = await engine.install(name, pack);
      showProgress(null);
      if (end.fault) faults.set(name, end.fault);
    } else if (job) await run(job);
    else await new Promise((resolve) => (wake = resolve));
  }
}

serve();
