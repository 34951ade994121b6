// Lets the game be played offline. It holds one whole release, and never touches a save.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const APP = "%APP%";
const CACHE = worker.registration.scope + APP;
const FILES = [
  ...["boot.js", "host.js", "farm-lock.js", "history.js", "pictures.js", "pinch.js", "storage.js", "burrowfield.js", "burrowfield_bg.wasm", "pictures.bin"].map((file) => `${APP}/${file}`),
  ...["icon.svg", "icon-192.png", "icon-512.png", "icon-maskable.png", "icon-touch.png", "manifest.webmanifest"],
];

async function install() {
  const page = await fetch("index.html", { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(APP)) throw new Error("the site is in the middle of an update");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  for (const [file, bytes] of [["burrowfield_bg.wasm", "%BYTES%"], ["pictures.bin", "%PICTURE_BYTES%"]]) {
    const held = await (await cache.match(`${APP}/${file}`))?.blob();
    if (held?.size !== Number(bytes)) throw new Error("the game was cut off");
  }
  await cache.put("index.html", new Response(html, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function forgetOlderReleases() {
  const isOlder = (/** @type {string} */ name) => name !== CACHE && name.startsWith(`${worker.registration.scope}app-`);
  await Promise.all((await caches.keys()).filter(isOlder).map((name) => caches.delete(name)));
}

/**
 * What is held is never waited for, so no fault of the server can stop the game. The browser looks for a
 * new worker on each visit, and that takes over only once it holds the whole of its release.
 * @param {Request} request
 */
async function answer(request) {
  const path = request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  const isPage = request.mode === "navigate" && ["", "index.html"].includes(path);
  return (await caches.match(isPage ? "index.html" : request, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
