// The drafts in IndexedDB, as the very files that studio/drafts.py keeps on a disk.
//
// The store "files" has each file's bytes under the key [path, time in ms]. A call runs inside one
// transaction: the files are copied to a folder in memory, Python works there, and its changes are
// copied back. So a save is whole or not at all, and two tabs take turns.

export const FOLDER = "/drafts";
const DATABASE = "bridges-sat";

let database = null;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function transaction() {
  const begin = () => database.transaction("files", "readwrite", { durability: "strict" });
  try {
    if (database) return begin();
  } catch {
    // The browser has closed it, as when the site's data is cleared.
  }
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  const opened = (database = await result(request));
  opened.onversionchange = () => opened.close();
  return begin();
}

/** The keys of the files in memory. */
function keysIn(FS, folder = "") {
  return FS.readdir(`${FOLDER}/${folder}`)
    .filter((name) => name !== "." && name !== "..")
    .flatMap((name) => {
      const { mode, mtime } = FS.stat(`${FOLDER}/${folder}${name}`);
      return FS.isDir(mode) ? keysIn(FS, `${folder}${name}/`) : [[folder + name, Number(mtime)]];
    });
}

function without(keys, others) {
  const known = new Set(others.map(String));
  return keys.filter((key) => !known.has(String(key)));
}

/** Make the folder hold what is stored. `files` has the bytes of those that it lacks. */
function mirror(FS, stored, files = []) {
  for (const [path] of without(keysIn(FS), stored)) FS.unlink(`${FOLDER}/${path}`);
  for (const [[path, time], bytes] of files) {
    FS.mkdirTree(`${FOLDER}/${path}`.replace(/[^/]*$/, ""));
    FS.writeFile(`${FOLDER}/${path}`, bytes);
    FS.utime(`${FOLDER}/${path}`, time, time);
  }
}

/**
 * What `work("")` gives, once its changes are stored. If they can't be, `work(fault)` is called
 * again with the cause, on the drafts as they were.
 */
export async function withDrafts(FS, work) {
  FS.mkdirTree(FOLDER);
  let stored = keysIn(FS);
  let files, isWorking;
  try {
    files = (await transaction()).objectStore("files");
    stored = await result(files.getAllKeys());
    const read = async (key) => [key, await result(files.get(key))];
    mirror(FS, stored, await Promise.all(without(stored, keysIn(FS)).map(read)));
    isWorking = true;
    const answer = work("");
    isWorking = false;
    const keys = keysIn(FS);
    for (const key of without(keys, stored)) files.put(FS.readFile(`${FOLDER}/${key[0]}`), key);
    for (const key of without(stored, keys)) files.delete(key);
    await new Promise((resolve, reject) => {
      files.transaction.oncomplete = resolve;
      files.transaction.onabort = () => reject(files.transaction.error);
    });
    return answer;
  } catch (error) {
    try {
      files?.transaction.abort();
    } catch {
      // It has ended already.
    }
    if (isWorking) throw error;
    await restore(FS, stored);
    return work(error?.name === "QuotaExceededError" ? "it is full" : "it is blocked or broken");
  }
}

/** Take back what a failed save did to the folder, as far as the storage can still be read. */
async function restore(FS, stored) {
  mirror(FS, stored);
  try {
    const files = database.transaction("files").objectStore("files");
    const read = async (key) => [key, await result(files.get(key))];
    const found = await Promise.all(without(stored, keysIn(FS)).map(read));
    mirror(FS, stored, found.filter(([, bytes]) => bytes));
  } catch {
    // Then the drafts are out of reach until it works again.
  }
}
