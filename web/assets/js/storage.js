export const storageKey = "toolmerge";

/** Storage may be turned off or full. The engine then remembers until the page closes. */
export function readStorage() {
  try {
    return localStorage.getItem(storageKey) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} text
 * @returns {boolean} whether the browser kept it
 */
export function writeStorage(text) {
  try {
    localStorage.setItem(storageKey, text);
    return true;
  } catch {
    return false;
  }
}

/** @returns {string} */
export function storedTheme() {
  try {
    return JSON.parse(readStorage()).theme ?? "";
  } catch {
    return "";
  }
}
