// Runs a Python script in Pyodide: node pyodide.mjs JOB.json. The script gets the job as `JOB`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const text = readFileSync(process.argv[2], "utf8");
const job = JSON.parse(text);
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: job.pyodide, stdLibURL: job.stdlib });
for (const [inside, outside] of Object.entries(job.mounts)) pyodide.mountNodeFS(inside, outside);
pyodide.globals.set("JOB", text);
try {
  pyodide.runPython(readFileSync(job.script, "utf8"), { filename: job.script });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
