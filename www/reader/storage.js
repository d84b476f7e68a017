// The browser's storage, which may be full or denied. The playground reads the same keys.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 */
export function recall(key, area = "localStorage") {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/**
 * Undefined if it is missing or damaged.
 * @param {string} key
 */
export function recallJson(key) {
  try {
    return JSON.parse(recall(key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | null} text Null removes it.
 * @param {Area} [area]
 * @returns {boolean} Whether that worked.
 */
export function remember(key, text, area = "localStorage") {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function rememberedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
