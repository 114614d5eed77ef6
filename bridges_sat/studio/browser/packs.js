// Downloading the packs of code, with progress, and keeping them for the next visit.

import { showProgress } from "../page/progress.js";
import { BUILD } from "./build.js";

const STALL_MS = 30_000;
const downloads = new Map();
/** The bytes so far of each download that overlaps those running, and which of them are over. */
const progress = new Map();
const finished = new Set();
/** The packs whose next download must pass by the browser's HTTP cache. */
const failed = new Set();

export const urlOf = (name) => new URL(`../../${BUILD.packs[name].file}`, import.meta.url).href;
/** The same name as in `service-worker.js`. */
export const CACHE = `bridges-sat ${new URL("../../", import.meta.url)} ${BUILD.id}`;

/** Without a cache, as on plain http or with storage blocked, the site works but isn't kept. */
async function inCache(use) {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return null;
  }
}

export const isKept = (name) => inCache((cache) => cache.match(urlOf(name)));

const unzipped = (stream) =>
  new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** The pack's bytes, unzipped. gzip's checksum finds a download that is damaged or cut short. */
export async function unpacked(name) {
  const kept = await isKept(name);
  const pack = kept && (await unzipped(kept.body).catch(() => null));
  if (pack) return pack;
  if (!downloads.has(name)) downloads.set(name, download(name, { isDamaged: Boolean(kept) }));
  try {
    const file = await downloads.get(name);
    const bytes = await unzipped(file.stream());
    const store = async (cache) => (await cache.put(urlOf(name), new Response(file)), true);
    if (await inCache(store)) downloads.delete(name);
    return bytes;
  } catch (error) {
    downloads.delete(name);
    failed.add(name);
    throw error;
  }
}

/** The host no longer has this build. */
export class Outdated extends Error {}

async function download(name, { isDamaged }) {
  if (isDamaged) await inCache((cache) => cache.delete(urlOf(name)));
  const stall = new AbortController();
  let timer;
  const advance = (bytes) => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_MS);
    progress.set(name, (progress.get(name) ?? 0) + bytes);
    report();
  };
  try {
    progress.delete(name);
    finished.delete(name);
    advance(0);
    const cache = failed.has(name) || isDamaged ? "reload" : "default";
    const response = await fetch(urlOf(name), { signal: stall.signal, cache });
    if (!response.ok) throw response.status === 404 ? new Outdated() : new Error();
    const counter = new TransformStream({
      transform: (chunk, out) => (advance(chunk.length), out.enqueue(chunk)),
    });
    return new Blob([await new Response(response.body.pipeThrough(counter)).arrayBuffer()]);
  } finally {
    clearTimeout(timer);
    finish(name);
  }
}

function finish(name) {
  finished.add(name);
  if (finished.size < progress.size) return;
  finished.clear();
  progress.clear();
  showProgress(null);
}

/** Downloads that overlap are shown as one. */
function report() {
  const packs = [...progress.keys()].map((name) => BUILD.packs[name]);
  const total = packs.reduce((sum, { bytes }) => sum + bytes, 0);
  const done = [...progress.values()].reduce((sum, bytes) => sum + bytes, 0);
  showProgress(`Loading ${packs[0].title} (${(total / 1e6).toFixed(1)} MB)`, done / total);
}
