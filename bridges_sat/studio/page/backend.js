// The back end of `bridges-sat studio`: its server. The static site has `browser/backend.js` in
// this file's place.

export const backend = JSON.parse(document.querySelector("meta[name=backend]").content);
backend.gone = `The studio’s server is not answering. Start it again with “${backend.command}”.`;

export const prepare = () => {};

const LOCKED = "This page needs the studio’s token. Open the address that the studio printed.";
const given = takeToken();
let key = keyFor(backend.run);

/**
 * Move the token from the address to the browser's storage, so that no copied link has it.
 * A cookie would go to every other port of this machine too.
 */
function takeToken() {
  const address = new URL(location);
  const token = address.searchParams.get("token");
  if (!token) return null;
  try {
    localStorage.setItem("token", token);
  } catch {
    return token; // with storage blocked, a reload needs it in the address
  }
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
  return token;
}

function storedToken() {
  try {
    return localStorage.getItem("token");
  } catch {
    return null;
  }
}

/** What the page sends in place of the token: see `Door` in guards.py. */
async function keyFor(run, token = given ?? storedToken()) {
  const bytes = (text) => new TextEncoder().encode(text);
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const secret = await crypto.subtle.importKey("raw", bytes(token || "-"), hmac, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign(hmac, secret, bytes(run)));
  return [...signature].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Like `fetch`, for a path under /api/. */
export async function send(path, options) {
  const attempt = async () =>
    fetch(`/api/${path}`, { ...options, headers: { Authorization: `Bearer ${await key}` } });
  let response = await attempt();
  // The server has been started again, perhaps with a new token that another tab has stored.
  for (const token of new Set([given, storedToken()])) {
    if (response.status !== 401) return response;
    key = keyFor(response.headers.get("Studio-Run"), token);
    response = await attempt();
  }
  return response.status === 401 ? Response.json({ error: LOCKED }, { status: 401 }) : response;
}
