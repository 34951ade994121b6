// Checks the browser, downloads the game with a progress bar, and starts it.
import { watchHistory } from "./history.js";
import * as host from "./host.js";
import { fetchPictures } from "./pictures.js";
import { watchPinches } from "./pinch.js";

/** Surfaces larger than this many pixels stop the renderer. */
const LONGEST_SURFACE = 8192;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** A paused game draws only on input. A wheel that has not turned is input that changes nothing. */
function wake() {
  canvas.dispatchEvent(new WheelEvent("wheel"));
}

/** The game would swallow every key, F5 and Ctrl+R included. */
function keepBrowserShortcuts() {
  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key)) event.stopPropagation();
    },
    { capture: true },
  );
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * The engine makes its own audio context, which a browser keeps silent until the first gesture. A hidden page
 * runs no frames, so the game cannot stop its own music then.
 */
function tendAudio() {
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
        addEventListener(gesture, () => this.state === "running" || this.resume(), { capture: true });
      }
      document.addEventListener("visibilitychange", () => (document.hidden ? this.suspend() : this.resume()));
    }
  };
}

/** The renderer cannot rebuild itself, but a reload finds everything as it was saved. */
function recoverFromLostContext() {
  canvas.addEventListener("webglcontextlost", () => {
    host.fail("The graphics were reset. Reloading…");
    setTimeout(() => location.reload(), 1000);
  });
}

/** @param {number} pixels */
function limitSurface(pixels) {
  const limit = () => document.body.style.setProperty("--longest", `${Math.floor(pixels / devicePixelRatio)}px`);
  limit();
  addEventListener("resize", limit);
}

/** @param {() => void} flush Called once the last byte is in. */
async function download(flush) {
  const response = await fetch(new URL("burrowfield_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
    flush,
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  // The pictures wait for the code, which can then be compiled while they come.
  let onDownloaded = () => {};
  const pictures = new Promise((resolve) => (onDownloaded = () => resolve(fetchPictures())));
  const code = Promise.all([import(new URL("burrowfield.js", import.meta.url).href), download(onDownloaded)]);

  // The graphics can take a second to wake, so the download is on its way already.
  const graphics = document.createElement("canvas").getContext("webgl2");
  if (!graphics) {
    host.fail("Burrowfield needs WebGL2, which this browser does not have or has switched off.");
    return;
  }
  Object.assign(globalThis, { burrowfieldHost: host });
  keepBrowserShortcuts();
  tendAudio();
  recoverFromLostContext();
  limitSurface(Math.min(LONGEST_SURFACE, graphics.getParameter(graphics.MAX_TEXTURE_SIZE)));
  addEventListener("error", ({ message }) => host.failIfFrozen(message));
  addEventListener("unhandledrejection", ({ reason }) => host.failIfFrozen(String(reason)));
  watchHistory(wake);
  watchPinches(canvas, wake);

  const [game, module] = await code;
  await Promise.all([game.default({ module_or_path: module }), pictures]);
  // Where workers are not allowed, the game plays but not offline.
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}

start().catch((error) => host.fail(`Burrowfield could not be loaded: ${error.message}`));
