// Writes the manual of diagnostics, the gallery of pitfalls and the timing model's errors as one
// JSON file, to the path that is given. crates/web/src/page/gallery/guide.rs reads it.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { fidelity } from "./fidelity.js";
import { entries } from "./manual.js";
import { topics } from "./pitfalls.js";

const path = process.argv[2];
mkdirSync(dirname(path), { recursive: true });
writeFileSync(path, JSON.stringify({ entries: entries(), topics: topics(), fidelity: fidelity() }));
