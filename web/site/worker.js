// Lets the game be played offline. It holds one whole release, and never touches a save.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const APP = "%APP%";
const CACHE = worker.registration.scope + APP;
const FILES = [
  ...["boot.js", "host.js", "burrowfield.js", "burrowfield_bg.wasm"].map((file) => `${APP}/${file}`),
  ...["icon.svg", "icon-192.png", "manifest.webmanifest"],
];

async function install() {
  const page = await fetch("index.html", { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(APP)) throw new Error("the site is in the middle of an update");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("index.html", new Response(html, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function forgetOlderReleases() {
  const isOlder = (/** @type {string} */ name) => name !== CACHE && name.startsWith(`${worker.registration.scope}app-`);
  await Promise.all((await caches.keys()).filter(isOlder).map((name) => caches.delete(name)));
}

/**
 * The page comes from the network when there is one, so updates arrive. It names its release's folder,
 * and what is in such a folder never changes.
 * @param {Request} request
 */
async function answer(request) {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") return (await cache.match(request)) ?? fetch(request);
  return fetch(request).catch(async () => (await cache.match("index.html")) ?? Response.error());
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
