import assert from "node:assert/strict";
import { test } from "node:test";

import { serve } from "../play/support/browser.js";
import { harvest } from "../play/support/checks.js";
import { cli } from "../play/support/desktop.js";
import { BROWSERS, BrowserWindow, serveWatched } from "./support/browsers.js";

/** A new farm's wheat, once its first plots are harvested. */
const HARVESTED = 15;

/** A page of another site, with the game in a frame. */
async function embed(t, address) {
  const portal = await serve();
  t.after(portal.stop);
  const html = `<!doctype html><iframe src="${address}" width="1024" height="576" style="margin: 20px 90px"></iframe>`;
  portal.fault = (_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(html);
  return portal.address.replace("127.0.0.1", "localhost");
}

async function harvestIsKept(browser) {
  const { site } = browser;
  await browser.waitForGame();
  await harvest(browser, site.page.size);
  await browser.waitForFrames();
  assert.deepEqual(site.page.errors, []);
  assert.equal((await browser.reload()).estate.stock.wheat, HARVESTED);
  assert.deepEqual(site.page.errors, []);
}

for (const name of Object.keys(BROWSERS)) {
  test(`in ${name}, a new farm's harvest is still there after a reload`, async (t) => {
    const site = await serveWatched(t);
    await harvestIsKept(await BrowserWindow.open(t, name, site, `${site.address}?farm`));
  });

  test(`in ${name}, the same commands give the same hash as on the desktop`, async (t) => {
    const site = await serveWatched(t);
    const browser = await BrowserWindow.open(t, name, site, `${site.address}?autoplay&style=herder&seed=5&minutes=3`);
    const { hash } = await browser.see("the result", ({ message }) => message.includes('"hash"') && JSON.parse(message));
    assert.equal(hash, cli("autoplay", "--style", "herder", "--seed", 5, "--minutes", 3).hash);
  });
}

for (const name of ["Chromium", "Firefox"]) {
  test(`in ${name}, the farm is harvested and kept inside another site's frame`, async (t) => {
    const site = await serveWatched(t);
    await harvestIsKept(await BrowserWindow.open(t, name, site, await embed(t, `${site.address}?farm`)));
  });
}

test("in WebKit, which would forget a farm inside another site's frame, a tab of its own is offered", async (t) => {
  const site = await serveWatched(t);
  const browser = await BrowserWindow.open(t, "WebKit", site, await embed(t, `${site.address}?farm`));
  await browser.see("the offer", ({ message }) => message.includes("In a tab of its own"));
  await browser.waitForFrames();
  assert.deepEqual([site.page.isCovered, site.page.save, site.page.errors], [true, null, []]);
});
