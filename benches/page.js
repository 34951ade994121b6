// The web game's size and speed in Chromium, after `web/build` and `cargo build --release`:
// node benches/page.js [download|link|million|raid|trial|list]...
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { FARM_KEY, Tab, launch, serve } from "../tests/play/support/browser.js";
import { cli, scratchFolder } from "../tests/play/support/desktop.js";

const site = await serve();
const files = readdirSync("web/dist", { recursive: true }).filter((name) => name.includes(".")).map((name) => [name, readFileSync(join("web/dist", name))]);
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** Runs in the page. It times each frame, with any save that the frame starts, and draws nothing once it is told to. */
function watchFrames() {
  const [ask, graphics] = [requestAnimationFrame, WebGL2RenderingContext.prototype];
  window.spent = [];
  window.requestAnimationFrame = (frame) =>
    ask((now) => {
      const start = performance.now();
      frame(now);
      queueMicrotask(() => window.spent.push(performance.now() - start));
    });
  window.stopDrawing = () => Object.keys(graphics).filter((name) => /^(draw(Arrays|Elements)|clearBuffer|blit)/.test(name)).forEach((name) => (graphics[name] = () => {}));
}

async function withGame(query, save, play) {
  const browser = await launch();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  await context.addInitScript(watchFrames);
  if (save) await context.addInitScript(([key, text]) => localStorage.setItem(key, text), [FARM_KEY, save]);
  const tab = await Tab.open(context, site.address + query);
  await tab.page.evaluate(() => window.stopDrawing());
  await sleep(3000);
  await play(tab);
  await browser.close();
}

async function timeFrames(tab, name, during) {
  await tab.page.evaluate(() => (window.spent = []));
  await during();
  const spent = (await tab.page.evaluate(() => window.spent)).sort((a, b) => b - a);
  const slowest = spent.slice(0, 5).map((ms) => ms.toFixed(1));
  console.log(`${name}: median ${median(spent).toFixed(1)} ms; ${spent.filter((ms) => ms > 8).length} of ${spent.length} over 8; slowest ${slowest.join(", ")}`);
}

const scenes = {
  download() {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
    const sizes = files.map(([name, bytes]) => [name, brotliCompressSync(bytes, { params }).length / 1e6]);
    const sum = (wanted) => sizes.filter(([name]) => wanted.test(name)).reduce((all, [, size]) => all + size, 0).toFixed(2);
    console.log(`download: ${sum(/^(index.html|icon.svg|app.*\.(js|wasm))$/)} MB before the first frame, ${sum(/./)} in all`);
  },

  async link() {
    const zipped = files.filter(([name]) => name.startsWith("app")).map(([name, bytes]) => [name, gzipSync(bytes)]);
    site.fault = (request, response) => {
      const [name, bytes] = zipped.find(([name]) => request.url.endsWith(name)) ?? [];
      return name && response.writeHead(200, { "Content-Encoding": "gzip", "Content-Type": "text/javascript" }).end(bytes);
    };
    for (const query of ["", "?trial=first-steps"]) {
      const times = [];
      while (times.length < 3) {
        const browser = await launch();
        const page = await browser.newPage({ viewport: { width: 844, height: 390 }, serviceWorkers: "block" });
        const session = await page.context().newCDPSession(page);
        await session.send("Network.enable");
        await session.send("Network.emulateNetworkConditions", { offline: false, latency: 20, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 });
        await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
        await page.goto(site.address + query, { waitUntil: "domcontentloaded" });
        await page.waitForFunction(() => document.querySelector("#cover").hidden, null, { polling: 50, timeout: 120_000 });
        times.push(await page.evaluate(() => performance.now() / 1000));
        await browser.close();
      }
      console.log(`link ${query || "to the title"}: ${median(times).toFixed(1)} s`);
    }
    site.fault = undefined;
  },

  million: () =>
    withGame("?meadow&rabbits=1000000", undefined, async (tab) => {
      for (let step = 0; step < 14; step++) await tab.key("-");
      await sleep(8000);
      await timeFrames(tab, "million", () => sleep(10_000));
    }),

  // A herder's farm, from just before the last raid. Nobody herds, so every rabbit stays out.
  async raid() {
    const file = join(scratchFolder(), "farm.json");
    cli("autoplay", "--style", "herder", "--seed", 1, "--minutes", 118.3, "--save", file);
    await withGame("?farm", JSON.stringify({ ...JSON.parse(readFileSync(file)), saved_at: Date.now() + 1e9 }), async (tab) => {
      await timeFrames(tab, "raid, its first 25 s", () => sleep(25_000));
      await timeFrames(tab, "raid, the next 20 s", () => sleep(20_000));
      console.log(`raid: ${(await tab.farm()).rabbits.length} rabbits at the end`);
    });
  },

  trial: () =>
    withGame("?trial=the-flood", undefined, async (tab) => {
      await tab.click(400, 360);
      await timeFrames(tab, "trial, the flood", async () => {
        for (let step = 0; step < 200; step++) await Promise.all([tab.move(500 + 200 * Math.sin(step / 20), 360 + 150 * Math.cos(step / 9)), sleep(100)]);
      });
      await timeFrames(tab, "trial, starting again", () => tab.key("r"));
    }),

  // The last trial is the largest. Its tile is at the bottom right of the last chapter.
  list: () =>
    withGame("?trial=no-way-out", undefined, async (tab) => {
      await tab.key("Escape");
      await timeFrames(tab, "list, opening it", () => tab.click(540, 310));
      await timeFrames(tab, "list, starting the largest trial", () => tab.click(900, 440));
      if (!tab.page.url().endsWith("the-flood")) throw new Error(`the clicks led to ${tab.page.url()}`);
    }),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenes)) await scenes[name]();
site.stop();
