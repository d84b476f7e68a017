// Lists what was dropped on the page. No file's contents are read here.

/** @typedef {[path: string, file: File]} Listed */

/**
 * Every file in some files and folders. Version control is not entered.
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<Listed[]>}
 */
export async function filesIn(entries) {
  const lists = await Promise.all(entries.map(listed));
  return lists.flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Listed[]>}
 */
async function listed(entry) {
  if (entry.name === ".git") return [];
  try {
    if (entry.isDirectory) {
      return await filesIn(await children(/** @type {FileSystemDirectoryEntry} */ (entry)));
    }
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  } catch {
    // Build folders are full of broken links, which must not spoil the rest.
    return [];
  }
}

/** @param {FileSystemDirectoryEntry} folder */
async function children(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const all = [];
  for (;;) {
    // A browser hands over a hundred or so at a time.
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return all;
    all.push(...some);
  }
}
