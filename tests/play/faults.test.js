// The real page, with a browser or a server that misbehaves.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { FARM_KEY, Phone, Tab, launch, serve } from "./support/browser.js";
import { IDLE_RABBIT, harvest, rabbitFleesFromPointer, sow } from "./support/checks.js";
import { scratchFolder } from "./support/desktop.js";
import { until } from "./support/player.js";

const PAUSE = [131, 688];
const [site, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([site.stop(), browser.close()]));

async function visitor(t, options) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  t.after(() => context.close());
  return context;
}

async function reload(tab) {
  await tab.page.reload();
  await tab.waitForGame();
}

test("an installed game starts whatever the server does, and a whole update replaces every file and keeps the farm", async (t) => {
  const own = await serve();
  t.after(own.stop);
  const tab = await Tab.open(await visitor(t), `${own.address}?farm`);
  const releases = () => tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => caches.keys()));
  const lookForUpdate = () => tab.page.evaluate(() => navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {}));
  const loadsFrom = (folder) => tab.page.evaluate((folder) => performance.getEntriesByType("resource").some(({ name }) => name.includes(folder)), folder);
  const { seed } = (await tab.farm()).clock;
  await releases();

  const held = [];
  for (const fault of [(_, response) => response.writeHead(503).end(), (_, response) => held.push(response)]) {
    own.fault = fault;
    await reload(tab);
  }
  held.forEach((response) => response.destroy());

  own.folder = scratchFolder();
  cpSync("web/dist", own.folder, { recursive: true });
  const app = readdirSync(own.folder).find((name) => name.startsWith("app-"));
  renameSync(join(own.folder, app), join(own.folder, "app-next"));
  for (const file of ["index.html", "worker.js"].map((name) => join(own.folder, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(app, "app-next"));
  }
  let cutOff = false;
  own.fault = (request, response) => request.url.endsWith(".wasm") && (cutOff = response.end("\0asm"));
  await until("the update to be cut off", async () => (await lookForUpdate()) ?? cutOff);
  await reload(tab);
  assert.ok(await loadsFrom(app));

  own.fault = undefined;
  await until("the update", async () => (await lookForUpdate()) ?? String(await releases()) === `${own.address}app-next`);
  own.stop();
  await reload(tab);
  assert.ok(!(await loadsFrom(app)));
  assert.equal((await tab.farm()).clock.seed, seed);
});

test("the title starts without the later pictures, a farm waits for them, and a file that is cut off is said to be", async (t) => {
  const own = await serve();
  t.after(own.stop);
  const held = [];
  own.fault = (request, response) => request.url.endsWith("pictures.bin") && held.push(response);
  const tab = await Tab.open(await visitor(t), own.address);
  await tab.click(545, 345);
  await tab.page.locator("#message:visible", { hasText: "Fetching the pictures" }).waitFor();
  held.pop().end(readFileSync(join("web/dist", readdirSync("web/dist").find((name) => name.startsWith("app-")), "pictures.bin")));
  await tab.waitForGame();
  await until("the wheat", () => tab.find([0xf2, 0xc5, 0x44], [480, 280, 600, 360], 100));

  own.fault = (request, response) => request.url.endsWith("pictures.bin") && response.end("cut off");
  const page = await (await visitor(t)).newPage();
  await page.goto(own.address);
  await page.locator("#message", { hasText: "did not all arrive" }).waitFor({ timeout: 120_000 });
});

test("a Meadow in another tab does not keep the farm from opening", async (t) => {
  const context = await visitor(t);
  const farm = await Tab.open(context, `${site.address}?farm`);
  const meadow = await Tab.open(context, `${site.address}?meadow&rabbits=1`);
  await meadow.key("p");
  await reload(farm);
  await harvest(farm);
  await until("the harvest", async () => (await farm.farm()).estate.stock.wheat === 15);
});

test("leaving the page asks first only while saves are failing, and a first day is not asked about storage", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
  const tab = await Tab.open(context, `${site.address}?farm`);
  const asks = () => tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await harvest(tab);
  assert.equal(await asks(), false);
  await tab.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await sow(tab);
  assert.equal(await asks(), true);
  assert.equal(await tab.page.evaluate(() => window.hasAsked), undefined);
});

test("every tap on a paused game is answered", async (t) => {
  const phone = await Phone.open(await visitor(t, { hasTouch: true }), `${site.address}?farm`);
  const runs = async () => {
    const { tick } = (await phone.farm()).clock;
    await sleep(1200);
    return (await phone.farm()).clock.tick > tick;
  };
  for (const expected of [false, true, false, true, false, true]) {
    await phone.click(...PAUSE);
    await sleep(1000);
    assert.equal(await runs(), expected);
  }
});

test("an error that stops the frames is a message with a way back, and the farm is saved", async (t) => {
  const tab = await Tab.open(await visitor(t), `${site.address}?farm`);
  await tab.page.evaluate(() => {
    WebGL2RenderingContext.prototype.bindFramebuffer = () => {
      throw new Error("a broken extension");
    };
  });
  await tab.page.getByRole("button", { name: "Reload" }).click({ timeout: 60_000 });
  await tab.waitForGame();
  assert.ok(await tab.page.evaluate((key) => localStorage[key], FARM_KEY));
});

test("a browser with 2,048-pixel textures plays, and a link pasted into its tab opens", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => {
    const { getParameter, MAX_TEXTURE_SIZE } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
    };
  });
  const tab = await Tab.open(context, `${site.address}?meadow`);
  const loaded = tab.page.waitForEvent("load");
  await tab.page.evaluate((hash) => (location.hash = hash), String(new URLSearchParams({ scenario: IDLE_RABBIT })));
  await loaded;
  await tab.waitForGame();
  await rabbitFleesFromPointer(tab);
  assert.deepEqual(tab.errors, []);
});

test("a link that was cut off leads into the game", async (t) => {
  const tab = new Tab();
  tab.page = await (await visitor(t)).newPage();
  await tab.page.goto(`${site.address}?meadow#${new URLSearchParams({ scenario: IDLE_RABBIT.slice(0, 50) })}`);
  await tab.page.getByRole("button", { name: "Go to the game" }).click({ timeout: 120_000 });
  await tab.page.waitForURL(site.address);
  await tab.waitForGame();
});
