// Completes what Trunk has built in the current folder: every part that is not Rust.

import { copyFileSync, mkdirSync, renameSync } from "node:fs";

import { documentedApi } from "../editor/build/help.js";
import { guide } from "../guide/build.js";
import { writeLessons } from "../reader/build/lessons.js";
import { writeManual } from "../reader/build/manual.js";
import { bundle, source, write } from "./files.js";
import { release, versionParts } from "./versions.js";

const WORKERS = ["worker", "source-worker"];
const PARTS = [
  ...WORKERS,
  "boot",
  "editor",
  "guide",
  "pictures",
  "reader",
  "runner-script",
  "styles",
];

for (const worker of WORKERS) {
  mkdirSync(worker);
  copyFileSync(source("start-worker.js"), `${worker}/start-worker.js`);
  renameSync(`${worker}.js`, `${worker}/worker.js`);
  renameSync(`${worker}_bg.wasm`, `${worker}/worker_bg.wasm`);
}
await bundle("boot/boot.js", "boot/boot.js", "iife");
await bundle("editor/index.js", "editor/editor.js", "esm", { DOCUMENTED_API: documentedApi() });
await bundle("pictures/index.js", "pictures/pictures.js", "esm");
await bundle("styles/all.css", "styles/all.css");
write("guide/guide.json", JSON.stringify(guide()));

await bundle("embed/index.js", "embed.js", "iife");
await bundle("embed/runner.js", "runner-script/runner.js", "iife");
copyFileSync(source("embed/types.d.ts"), "embed.d.ts");
mkdirSync("runner");
copyFileSync(source("embed/runner.html"), "runner/index.html");

await bundle("reader/index.js", "reader/reader.js", "iife");
await bundle("reader/reader.css", "reader/reader.css");
writeLessons();
writeManual();

versionParts(PARTS);
await bundle("offline/service-worker.js", "service-worker.js", "iife", { RELEASE: release() });
