// Python, off the page's thread. It takes one message of `backend.js` at a time, and ends its
// answer to each with {end}.

import { BUILD } from "./build.js";
import * as codecs from "./codecs.js";
import { lastBoxes, loadOpenCV, opencv } from "./opencv.js";
import { paint } from "./painting.js";
import { FOLDER, withDrafts } from "./storage.js";

const POLL_MS = 20;
const MAX_POLL_MS = 500;
const SCRIPTS = {
  "opencv.js": loadOpenCV,
  "jpeg.js": codecs.loadJpegEncoder,
  "heif.js": codecs.loadHeifDecoder,
};
const installed = new Set();
let pyodide, engine;
let wanted, nextPoll, emit;

/** A pack is the length of its index, the index of [path, size] in JSON, and the files. */
function filesIn(pack) {
  let start = 4 + new DataView(pack).getUint32(0);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, start - 4)));
  return index.map(([path, size]) => [path, new Uint8Array(pack, (start += size) - size, size)]);
}

async function startPyodide(files) {
  const imported = async (name) => {
    const url = URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" }));
    return import(url).finally(() => URL.revokeObjectURL(url));
  };
  // Pyodide fetches its own files, which are here already. Nothing else in this worker may fetch.
  globalThis.fetch = async (url) => {
    const name = String(url).split("/").at(-1);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(imported),
  );
  // Pyodide would only log a failure to compile, and wait for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiateStreaming(...given);
    instance.catch(endWithFault);
    return instance;
  };
  const indexURL = new URL(".", import.meta.url).href;
  pyodide = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: BUILD.lock });
  pyodide.registerJsModule("host", {
    draftsFolder: FOLDER,
    has: (pack) => installed.has(pack),
    emit: (head, chunk) => emit({ head, chunk: chunk.toJs() }),
    takePicture: codecs.takePicture,
    forgetPicture: codecs.forgetPicture,
    jpeg: codecs.jpeg,
    isWanted,
    lastBoxes,
    opencv,
    paint,
  });
}

async function install({ name, pack }) {
  const files = filesIn(pack);
  await (name === "python" ? startPyodide(Object.fromEntries(files)) : addFiles(files));
  installed.add(name);
  codecs.free(pack);
}

async function addFiles(files) {
  for (const [path, bytes] of files) {
    if (SCRIPTS[path]) await SCRIPTS[path](new TextDecoder().decode(bytes));
    else {
      pyodide.FS.mkdirTree(`${BUILD.library}/${path}`.replace(/[^/]*$/, ""));
      pyodide.FS.writeFile(`${BUILD.library}/${path}`, bytes);
    }
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

function start() {
  pyodide.runPython("import gc; gc.disable()"); // imports make no garbage; `engine.start` ends this
  engine = pyodide.pyimport("bridges_sat.studio.browser.engine");
  engine.start(JSON.stringify(BUILD.packOf));
}

/**
 * While Python runs, no message can arrive, and a plain host allows no shared memory. So each call
 * comes with a blob URL, which the page revokes to stop it, and which can be read synchronously.
 */
function isWanted() {
  const start = performance.now();
  if (!wanted || start < nextPoll) return true;
  const request = new XMLHttpRequest();
  request.open("GET", wanted, false);
  request.responseType = "text";
  try {
    request.send();
  } catch {
    return false;
  }
  // On a busy device a poll is slow, and polling may take a tenth of the time.
  nextPoll = start + Math.min(Math.max(POLL_MS, 10 * (performance.now() - start)), MAX_POLL_MS);
  return request.status === 200;
}

async function call(message) {
  const { method, path, usesDrafts } = message;
  const body = new Uint8Array(await new Blob([message.body ?? ""]).arrayBuffer());
  [wanted, nextPoll] = [message.wanted, performance.now() + POLL_MS];
  const answer = (fault = "") => JSON.parse(engine.answer(method, path, body, fault));
  if (usesDrafts) {
    let pieces;
    emit = (piece) => pieces.push(piece);
    const end = await withDrafts(pyodide.FS, (fault) => ((pieces = []), answer(fault)));
    pieces.forEach((piece) => postMessage(piece)); // only now is it saved
    return end;
  }
  emit = (piece) => postMessage(piece);
  try {
    let end;
    while ((end = answer()).decode) if (!(await codecs.decode())) return { pack: "heif" };
    return end;
  } finally {
    codecs.forgetPicture();
    codecs.free(body.buffer);
  }
}

function endWithFault(error) {
  console.error(error);
  postMessage({ end: { fault: error.type ?? String(error) } });
}

onmessage = async ({ data }) => {
  try {
    postMessage({ end: (await { install, start, call }[data.task](data)) ?? {} });
  } catch (error) {
    endWithFault(error);
  }
};
