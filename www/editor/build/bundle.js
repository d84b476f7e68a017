// Writes the editor as one module, to the path that is given.

import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { documentedApi } from "./help.js";

await build({
  entryPoints: [fileURLToPath(new URL("../index.js", import.meta.url))],
  outfile: process.argv[2],
  define: { DOCUMENTED_API: JSON.stringify(documentedApi()) },
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: "es2022",
});
