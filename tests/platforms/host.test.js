// The real page around a stand-in for the game, so that a test can make the game's calls itself.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { launch, serve } from "../play/support/browser.js";
import { scratchFolder } from "../play/support/desktop.js";
import { until } from "../play/support/player.js";

const STAND_IN = `export default () => {
  const canvas = document.querySelector("canvas");
  Object.assign(canvas.style, { width: "100%", height: "100%" });
  Object.assign(window, { host: burrowfieldHost, wheels: [], load: Math.random() });
  canvas.addEventListener("wheel", ({ deltaY }) => wheels.push(deltaY));
  host.ready();
};`;

const folder = scratchFolder();
cpSync("web/site", folder, { recursive: true });
const index = readFileSync("web/site/index.html", "utf8").replace("%APP%", ".");
const pictures = readFileSync("web/site/pictures.js", "utf8").replace("%PICTURE_BYTES%", 1);
const files = { "index.html": index, "pictures.js": pictures, "pictures.bin": "-", "burrowfield.js": STAND_IN, "burrowfield_bg.wasm": "-" };
for (const [name, text] of Object.entries({ ...files, "before.html": "before" })) {
  writeFileSync(join(folder, name), text);
}
const [site, browser] = await Promise.all([serve(folder), launch()]);
after(() => Promise.all([site.stop(), browser.close()]));

async function visit(t, query = "") {
  const page = await browser.newPage({ viewport: { width: 844, height: 390 }, serviceWorkers: "block" });
  t.after(() => page.close());
  await page.goto(`${site.address}before.html`);
  await page.goto(site.address + query);
  await page.waitForFunction(() => window.load);
  return page;
}

/** Does something in the page, and waits for the history to come to rest. */
async function act(page, action) {
  await page.evaluate(action);
  await sleep(700);
}

const pressBack = (page) => act(page, "history.back()");

async function backLeaves(page) {
  await pressBack(page);
  await until("the page before", () => page.url().endsWith("before.html"), 10);
}

test("each Back closes one panel, and the one after the last leaves", async (t) => {
  const page = await visit(t, "?farm");
  for (const hasMore of [true, true, false]) {
    await act(page, "host.holdBack(true), host.holdBack(true)");
    await pressBack(page);
    assert.deepEqual(await page.evaluate("[host.takeBack(), host.takeBack(), wheels.splice(0)]"), [true, false, [0]]);
    await act(page, `host.holdBack(${hasMore})`);
  }
  await backLeaves(page);
});

test("a panel that the game closes leaves no entry, no press and no reload, whatever the address becomes", async (t) => {
  for (const frame of [
    "host.holdBack(false), host.showQuery('?trial#new')",
    "host.showQuery('?trial#new'), host.holdBack(false)",
    "host.holdBack(false), host.holdBack(true), host.showQuery('?trial#new'), host.holdBack(false)",
  ]) {
    const page = await visit(t, "?meadow#old");
    const load = await page.evaluate("load");
    await act(page, "host.holdBack(true)");
    await act(page, frame);
    assert.deepEqual(await page.evaluate("[load, location.href, host.takeBack()]"), [load, `${site.address}?trial#new`, false]);
    await backLeaves(page);
  }
});

test("a panel opened while the last one's entry is going still holds Back, and keeps the address", async (t) => {
  const page = await visit(t, "#old");
  await act(page, "host.holdBack(true)");
  await act(page, "host.holdBack(false), host.holdBack(true)");
  await act(page, "host.showQuery('?trial#new')");
  await pressBack(page);
  assert.deepEqual(await page.evaluate("[host.takeBack(), location.href]"), [true, `${site.address}?trial#new`]);
  await backLeaves(page);
});

test("a reload with a panel open comes back to the same address, and one Back then leaves", async (t) => {
  const page = await visit(t);
  await act(page, "host.holdBack(true), host.showQuery('?trial#new')");
  await page.reload();
  await page.waitForFunction(() => window.load);
  await sleep(700);
  assert.deepEqual(await page.evaluate("[host.takeBack(), location.href]"), [false, `${site.address}?trial#new`]);
  await backLeaves(page);
});

test("a link that differs only after the # loads the game again, even with a panel open", async (t) => {
  const page = await visit(t, "?trial#old");
  await act(page, "host.holdBack(true)");
  await Promise.all([page.waitForEvent("load"), page.evaluate("location.hash = 'new'")]);
  await page.waitForFunction(() => window.load);
  assert.equal(await page.evaluate("host.parameters()"), "trial&new");
});

test("frames in which nothing changes write no history, and a write that is refused is made later", async (t) => {
  const page = await visit(t, "?farm");
  const tries = await page.evaluate(() => {
    let tries = 0;
    history.pushState = history.replaceState = () => {
      tries++;
      throw new DOMException("too many", "SecurityError");
    };
    for (let frame = 0; frame < 200; frame++) window.host.holdBack(false);
    const whileIdle = tries;
    window.host.holdBack(true);
    window.host.showQuery("?trial#new");
    delete history.pushState;
    delete history.replaceState;
    return whileIdle;
  });
  await act(page, "host.holdBack(true)");
  await pressBack(page);
  assert.deepEqual([tries, await page.evaluate("host.takeBack()"), page.url()], [0, true, `${site.address}?trial#new`]);
});

test("a pinch zooms the game and not the page, and a plain wheel is left alone", async (t) => {
  const page = await visit(t);
  const session = await page.context().newCDPSession(page);
  await session.send("Input.synthesizePinchGesture", { x: 400, y: 200, scaleFactor: 2, gestureSourceType: "mouse" });
  const [zoom, next, pageZoom, wheels] = await page.evaluate("[host.takePinch(), host.takePinch(), visualViewport.scale, [...new Set(wheels.splice(0))]]");
  assert.ok(Math.abs(zoom - 2) < 0.1, `it zoomed by ${zoom}`);
  assert.deepEqual([next, pageZoom, wheels], [1, 1, [0]]);

  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction("wheels.length");
  assert.deepEqual(await page.evaluate("[host.takePinch(), wheels]"), [1, [100]]);
});

test("Safari's gesture zooms by its scale, unless it is made by fingers on the screen", async (t) => {
  const page = await visit(t);
  const gesture = (touches) => {
    const send = (type, more) => document.querySelector("canvas").dispatchEvent(Object.assign(new Event(type, { cancelable: true }), more));
    send("touchstart", { touches });
    const steps = [["gesturestart", 1], ["gesturechange", 2], ["gesturechange", 3], ["gestureend", 3]];
    return { zoomsPage: steps.map(([type, scale]) => send(type, { scale })).includes(true), zoom: window.host.takePinch() };
  };
  assert.deepEqual(await page.evaluate(gesture, []), { zoomsPage: false, zoom: 3 });
  assert.deepEqual(await page.evaluate(gesture, [1, 2]), { zoomsPage: false, zoom: 1 });
});

test("the canvas fills what a notch and a home bar leave", async (t) => {
  const page = await visit(t);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 5, left: 47, right: 40, bottom: 21 } });
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 47, y: 5, width: 844 - 87, height: 390 - 26 });
});
