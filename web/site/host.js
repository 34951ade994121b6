// What the game asks of the page. The Rust side is src/host.rs.
import { address } from "./history.js";

export * from "./farm-lock.js";
export { address, holdBack, showQuery, takeBack } from "./history.js";
export { takePictures } from "./pictures.js";
export { takePinch } from "./pinch.js";
export * from "./storage.js";

const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const message = /** @type {HTMLElement} */ (document.querySelector("#message"));
const choices = /** @type {HTMLElement} */ (document.querySelector("#choices"));

/** Safari, and every browser on an iPhone. */
const IS_WEBKIT = navigator.vendor.startsWith("Apple");
/** Even a paused game runs a frame this often. */
const LONGEST_SILENCE_MS = 5000;

let hasFailed = false;
let frames = 0;
let saveNow = () => true;

export const parameters = () => `${location.search.slice(1)}&${location.hash.slice(1)}`;

/** Takes the page's own card away, unless it is asking something. */
export function ready() {
  if (choices.childElementCount > 0) return;
  cover.hidden = true;
  document.querySelector("canvas")?.focus();
}

function dismiss() {
  if (hasFailed) return;
  choices.replaceChildren();
  ready();
}

/** Puts it back, until the pictures have come. */
export const wait = () => hasFailed || print("Fetching the pictures…");

/**
 * @param {string} text
 * @param {Record<string, () => void>} buttons
 */
export function print(text, buttons = {}) {
  document.querySelector("progress")?.remove();
  message.textContent = text;
  const button = (/** @type {[string, () => void]} */ [textContent, onclick]) => Object.assign(document.createElement("button"), { textContent, onclick });
  choices.replaceChildren(...Object.entries(buttons).map(button));
  cover.hidden = false;
}

/** @param {string} sentence The first failure is the cause, so later ones are not shown. */
export function fail(sentence) {
  if (hasFailed) return;
  hasFailed = true;
  print(sentence, { Reload: () => location.reload(), "Title screen": () => location.assign(address()) });
  // The game may be in the middle of a frame.
  setTimeout(save);
}

/** @param {string} cause */
export function refuseLink(cause) {
  print(`This link cannot be opened. It may have been cut off, or mistyped: ${cause}`, { "Go to the game": () => location.assign(address()) });
}

export const heartbeat = () => void frames++;

/** @param {string} error Many errors are harmless, or an extension's, so it counts only if the frames stop. */
export function failIfFrozen(error) {
  const before = frames;
  setTimeout(() => {
    if (document.hidden) return failIfFrozen(error);
    if (before > 0 && frames === before) fail(`Burrowfield stopped because of a fault: ${error}`);
  }, LONGEST_SILENCE_MS);
}

export const save = () => void saveNow();

/** @param {() => boolean} callback It saves, and says whether that worked. */
export function onLeaving(callback) {
  saveNow = callback;
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => saveNow() || event.preventDefault());
  document.addEventListener("visibilitychange", () => document.hidden && save());
}

export const canFillScreen = () => Boolean(document.fullscreenEnabled && document.documentElement.requestFullscreen);

export const fillsScreen = () => Boolean(document.fullscreenElement);

/** @param {boolean} wanted If the browser refuses, the game sees that nothing has changed. */
export function fillScreen(wanted) {
  if (canFillScreen()) (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/**
 * WebKit allows some things only inside a click, and the game hears of a click a frame later. There, the
 * page asks for one of its own.
 * @param {string} text
 * @param {() => void} act
 * @param {() => void} cancel
 */
function insideAClick(text, act, cancel) {
  if (!IS_WEBKIT) return act();
  print("", { [text]: () => [act(), dismiss()], Cancel: () => [cancel(), dismiss()] });
}

/**
 * @param {string} text
 * @param {(copied: boolean) => void} done
 */
export function copy(text, done) {
  const write = async () => navigator.clipboard.writeText(text);
  insideAClick("Copy the link", () => write().then(() => done(true), () => done(false)), () => done(false));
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
  insideAClick("Choose a file", () => input.click(), done);
}

/** Inside another site's page, WebKit keeps storage only until it quits. */
export const forgetsStorage = () => IS_WEBKIT && Array.from(location.ancestorOrigins ?? []).some((origin) => origin !== location.origin);

export function offerOwnTab() {
  print("Inside this page, your browser would forget your farm. In a tab of its own, it is kept.", {
    "Open the farm in a new tab": () => [open(`${address()}?farm`, "_blank", "noopener"), dismiss()],
    Back: dismiss,
  });
}

/** Whether hints should speak of a finger until something else is used. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;
