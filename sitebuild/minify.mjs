// Minifies scripts and styles, each by itself: node minify.mjs ESBUILD_FOLDER. Standard input and
// output are a JSON object of texts by path.

import { createRequire } from "node:module";
import { extname } from "node:path";
import { json } from "node:stream/consumers";

const { transform } = createRequire(import.meta.url)(process.argv[2]);
const files = await json(process.stdin);
for (const [path, text] of Object.entries(files)) {
  const loader = extname(path).slice(1);
  const format = loader === "js" ? "esm" : undefined;
  const options = { loader, format, sourcefile: path, minify: true, charset: "utf8" };
  files[path] = (await transform(text, options)).code;
}
process.stdout.write(JSON.stringify(files));
