// The game's share of localStorage.

export const PREFIX = "burrowfield/";

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @throws {string} The end of a sentence for the player.
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw isFull ? "the browser's storage is full" : "the browser blocks storage for this page";
  }
}

export const keys = () => withStorage(Object.keys).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));

/** @param {string} key */
export const read = (key) => withStorage((storage) => storage.getItem(PREFIX + key));

/**
 * @param {string} key
 * @param {string} text
 */
export const write = (key, text) => withStorage((storage) => storage.setItem(PREFIX + key, text));

/** @param {string} key */
export const remove = (key) => withStorage((storage) => storage.removeItem(PREFIX + key));

/** @type {Promise<boolean> | undefined} */
let persistence;

/** Asks, once in a visit, that storage is not cleared when space runs low. */
export function keepStorage() {
  persistence ??= navigator.storage?.persist?.();
}
