// Makes the fragment of a link from fields and files, and reads them back.

/** @typedef {import("./types.js").Case} Case */

export const FILE_PREFIX = "file.";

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

/**
 * The fields of a link, with each source file as a field of its own.
 * @param {string} link
 */
export async function unpackedFields(link) {
  const { source, ...fields } = Object.fromEntries(fieldsOf(link));
  const parts = source ? (await unpacked(source)).split("\0") : [];
  for (let at = 0; at + 1 < parts.length; at += 2) fields[FILE_PREFIX + parts[at]] = parts[at + 1];
  return fields;
}

/** @param {string} base64url */
function unpacked(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate-raw"))).text();
}

/** @param {string[]} parts */
async function packed(parts) {
  const deflated = new Blob(parts).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
