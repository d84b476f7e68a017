// Names files for their contents, so that no cache can mix two releases. Trunk does so for the page.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { sep } from "node:path";

const HASHED = /-[0-9a-f]{8,}[/._]/;

/** @param {string} folder */
function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(`${folder}/${path}`).isFile());
  return files.map((path) => path.replaceAll(sep, "/"));
}

/** @param {string} folder */
function digest(folder) {
  const hash = createHash("sha256");
  for (const path of filesIn(folder)) hash.update(path).update(readFileSync(`${folder}/${path}`));
  return hash.digest("hex").slice(0, 10);
}

/**
 * Renames each folder, and fills in `PART-VERSION` in every page.
 * @param {string[]} parts
 */
export function versionParts(parts) {
  const names = new Map(parts.map((part) => [part, `${part}-${digest(part)}`]));
  for (const [part, name] of names) renameSync(part, name);
  for (const page of filesIn(".").filter((path) => path.endsWith(".html"))) {
    const html = readFileSync(page, "utf8");
    writeFileSync(
      page,
      html.replace(/([a-z-]+)-VERSION/g, (whole, part) => names.get(part) ?? whole),
    );
  }
}

/** What the service worker stores. A page is known by its folder. */
export function release() {
  const files = filesIn(".");
  const changing = files.filter((path) => !HASHED.test(path));
  return {
    version: digest("."),
    fixed: files.filter((path) => HASHED.test(path)),
    changing: changing.map((path) => path.replace(/index\.html$/, "")),
  };
}
