// Adds to the playground's drafts. docs/page.md has their format.

import { FILE_PREFIX, unpackedFields } from "../embed/links.js";
import { recallJson, remember, rememberedKeys } from "./storage.js";

const KEY_PREFIX = "ascope-draft-";

/**
 * A case with no source makes no draft, and nor does one that a draft holds already.
 * @param {string} link
 * @param {string} name
 * @returns {Promise<boolean>} False if storage refused it.
 */
export async function keepAsDraft(link, name) {
  // A link that is damaged has no code left to keep.
  const fields = await unpackedFields(link).catch(() => /** @type {Record<string, string>} */ ({}));
  delete fields.v;
  if (!Object.keys(fields).some((field) => field.startsWith(FILE_PREFIX))) return true;
  const keys = rememberedKeys().filter((key) => key.startsWith(KEY_PREFIX));
  const text = JSON.stringify(fields);
  if (keys.some((key) => JSON.stringify(recallJson(key)?.fields) === text)) return true;
  const id = Math.floor(Math.random() * 2 ** 52).toString(16);
  return remember(KEY_PREFIX + id, JSON.stringify({ version: 1, saved: Date.now(), name, fields }));
}
