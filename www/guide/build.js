// Writes the manual of diagnostics and the gallery of pitfalls as one JSON file, to the path that
// is given. crates/web/src/page/gallery/guide.rs reads it.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { entries } from "./manual.js";
import { topics } from "./pitfalls.js";

const path = process.argv[2];
mkdirSync(dirname(path), { recursive: true });
writeFileSync(path, JSON.stringify({ entries: entries(), topics: topics() }));
