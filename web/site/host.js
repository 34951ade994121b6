// What the game asks of the page. The Rust side is in src/page.rs and src/storage/browser.rs.

const PREFIX = "burrowfield/";
const FARM = "farm.json";

const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const message = /** @type {HTMLElement} */ (document.querySelector("#message"));

let hasFailed = false;
let hasAskedToPersist = false;
let saveNow = () => {};

// One tab at a time owns the farm, and the next in line gets it when that one closes.
let isOwner = !navigator.locks;
navigator.locks
  ?.request(PREFIX + FARM, () => {
    isOwner = true;
    return new Promise(() => {});
  })
  // With storage blocked there is no farm to fight over, and reading it will say so.
  .catch(() => (isOwner = true));
// Plain HTTP has no locks. There, a new tab asks the others, and the owner answers.
if (!navigator.locks) {
  const tabs = new BroadcastChannel(PREFIX + FARM);
  tabs.addEventListener("message", ({ data }) => {
    if (data === "anyone?" && isOwner) tabs.postMessage("mine");
    if (data === "mine") isOwner = false;
    if (data === "free") {
      isOwner = true;
      tabs.postMessage("anyone?");
    }
  });
  tabs.postMessage("anyone?");
  addEventListener("pagehide", () => isOwner && tabs.postMessage("free"));
}

export const ownsFarm = () => isOwner;

export const parameters = () => `${location.search.slice(1)}&${location.hash.slice(1)}`;

export const address = () => location.origin + location.pathname;

/** @param {string} query */
export const showQuery = (query) => history.replaceState(null, "", address() + query);

export function ready() {
  cover.hidden = !hasFailed;
  document.querySelector("canvas")?.focus();
}

/** @param {string} text */
export function print(text) {
  document.querySelector("progress")?.remove();
  message.textContent = text;
  cover.hidden = false;
}

/** @param {string} sentence The first failure is the cause, so later ones are not shown. */
export function fail(sentence) {
  if (hasFailed) return;
  hasFailed = true;
  print(sentence);
  // The game may be in the middle of a frame.
  setTimeout(save);
}

export const save = () => saveNow();

/** @param {() => void} callback */
export function onHide(callback) {
  saveNow = callback;
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}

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

/** @param {string} key */
export const read = (key) => withStorage((storage) => storage.getItem(PREFIX + key));

/**
 * @param {string} key
 * @param {string} text
 */
export function write(key, text) {
  withStorage((storage) => storage.setItem(PREFIX + key, text));
  if (key === FARM && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist();
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {number} mostBytes One byte more is read at most, which is enough to refuse the file.
 * @param {(bytes?: Uint8Array) => void} done
 */
export function pickFile(mostBytes, done) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("cancel", () => done());
  input.addEventListener("change", async () => {
    const bytes = await input.files?.[0]?.slice(0, mostBytes + 1).arrayBuffer();
    done(bytes && new Uint8Array(bytes));
  });
  input.click();
}
