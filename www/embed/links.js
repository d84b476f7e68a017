// Makes the fragment of a link from fields and files.

/** @typedef {import("./types.js").Case} Case */

const FILE_PREFIX = "file.";

/**
 * A link's own fields stay as they are, so one that is cut off is still known to be.
 * @param {Case} subject
 * @returns {URLSearchParams}
 */
export function fieldsOf(subject) {
  const given =
    typeof subject === "string"
      ? new URLSearchParams(subject.slice(subject.indexOf("#") + 1).trim())
      : new URLSearchParams(Object.entries(subject).map(([name, it]) => [name, String(it)]));
  if (given.has("v") || (typeof subject === "string" && subject.includes("://"))) return given;
  if (!given.has("mode")) given.set("mode", "full");
  return new URLSearchParams([["v", "1"], ...given]);
}

/**
 * Source files are packed, as a browser limits the length of an address.
 * @param {URLSearchParams} fields
 */
export async function fragmentOf(fields) {
  const files = [...fields].filter(([name]) => name.startsWith(FILE_PREFIX));
  const rest = new URLSearchParams([...fields].filter(([name]) => !name.startsWith(FILE_PREFIX)));
  if (files.length > 0) {
    const parts = files.map(([name, text]) => `${name.slice(FILE_PREFIX.length)}\0${text}\0`);
    rest.set("source", await packed(parts));
  }
  return String(rest);
}

/** @param {string[]} parts */
async function packed(parts) {
  const deflated = new Blob(parts).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
