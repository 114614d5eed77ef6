// Serves the site from the device. The build writes this as sw.js, after a line that defines
// BUILD: its `id`, the files of its `page`, and its `packs`.
//
// Each build has a cache of its own, and takes over only once that is complete. All its files but
// index.html have a hash in their path, so a page never gets a file of another build.

const PREFIX = `bridges-sat ${registration.scope} `;
const CACHE = PREFIX + BUILD.id;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** Copy a file from an earlier build that has the same, or else download it and check it. */
async function keep({ file, integrity }) {
  const cache = await caches.open(CACHE);
  if (await cache.match(file)) return;
  const response =
    (await caches.match(file)) ?? (await fetch(file, { integrity, cache: "no-cache" }));
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  await cache.put(file, response);
}

/** Hosts rewrite and redirect HTML, so this is checked by the build that it names. */
async function keepIndex() {
  const html = await (await fetch("./index.html", { cache: "no-cache" })).text();
  if (!html.includes(BUILD.id)) throw new Error("index.html is of another build");
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(CACHE)).put("./", new Response(html, { headers }));
}

/** The packs that came on demand, and that worked offline, must do so after an upgrade too. */
async function packsInUse() {
  const kept = await Promise.all((await ownCaches()).map(async (n) => (await caches.open(n)).keys()));
  const names = kept.flat().map(({ url }) => url.match(/\/packs\/(\w+)-\w+\.pack$/)?.[1]);
  return Object.entries(BUILD.packs)
    .filter(([name, { offline }]) => offline || names.includes(name))
    .map(([, pack]) => pack);
}

async function install() {
  await Promise.all([keepIndex(), ...[...BUILD.page, ...(await packsInUse())].map(keep)]);
  await skipWaiting();
}

/** Delete the builds that no open page runs. */
async function sweep() {
  const { held } = await navigator.locks.query();
  for (const name of await ownCaches()) {
    const isNeeded = name === CACHE || held.some((lock) => lock.name === name);
    if (!isNeeded && !registration.installing && !registration.waiting) await caches.delete(name);
  }
}

async function activate() {
  await clients.claim();
  for (const page of await clients.matchAll()) page.postMessage({ build: BUILD.id });
}

async function respond(request) {
  const path = request.url.split(/[?#]/)[0];
  const isIndex = [registration.scope, `${registration.scope}index.html`].includes(path);
  const kept = await (isIndex ? caches.match("./", { cacheName: CACHE }) : caches.match(request));
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  // The page keeps the packs itself, to show their progress.
  if (method !== "GET" || !url.startsWith(registration.scope) || url.endsWith(".pack")) return;
  event.respondWith(respond(event.request).catch(() => fetch(event.request)));
});
addEventListener("message", (event) => {
  event.source.postMessage({ build: BUILD.id });
  const packs = event.data.everything ? Object.values(BUILD.packs) : [];
  event.waitUntil(Promise.allSettled([sweep(), ...packs.map(keep)]));
});
