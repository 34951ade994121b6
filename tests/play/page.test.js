import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { FARM_KEY, Phone, Tab, launch, messageAt, serve } from "./support/browser.js";
import { IDLE_RABBIT, harvest, rabbitFleesFromPointer, sow } from "./support/checks.js";
import { cli, scratchFolder } from "./support/desktop.js";
import { BARN, CREAM, DOOM, GRASS, until } from "./support/player.js";

const FIXTURE = "tests/fixtures/format-1.json";
const [site, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([site.stop(), browser.close()]));

async function visitor(t, options) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  t.after(() => context.close());
  return context;
}

const message = (context, query, pattern) => messageAt(context, site.address + query, pattern);

async function midRaid(context) {
  const save = { ...JSON.parse(readFileSync(FIXTURE)), saved_at: Date.now() + 1e9 };
  await context.addInitScript(([key, text]) => localStorage[key] ?? localStorage.setItem(key, text), [FARM_KEY, JSON.stringify(save)]);
  return Tab.open(context, `${site.address}?farm`);
}

test("a rabbit flees from the pointer, with no error on the console", async (t) => {
  const tab = await Tab.open(await visitor(t), `${site.address}?meadow#${new URLSearchParams({ scenario: IDLE_RABBIT })}`);
  await rabbitFleesFromPointer(tab);
  assert.deepEqual(tab.errors, []);
});

test("the same commands give the same hash here as on the desktop", async (t) => {
  const context = await visitor(t);
  const here = async (query) => JSON.parse(await message(context, query, /"hash"/)).hash;
  assert.equal(await here("?bench&rabbits=20000&ticks=100"), cli("bench", "--rabbits", 20000, "--ticks", 100).hash);
  for (const style of ["herder", "chaos"]) {
    assert.equal(await here(`?autoplay&style=${style}&seed=5&minutes=25`), cli("autoplay", "--style", style, "--seed", 5, "--minutes", 25).hash);
  }
});

test("without WebGL2, or with a bad link, the page says what is wrong", async (t) => {
  const context = await visitor(t);
  assert.match(await message(context, "?meadow&rabbits=9999999", /cannot be opened/), /2,000,000/);
  await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await message(context, "", /needs/), /WebGL2/);
});

test("a reload in mid-raid finds everything as it was, and the save opens on the desktop", async (t) => {
  const tab = await midRaid(await visitor(t));
  await tab.key("p");
  const before = await until("the pause", async () => {
    const [first, second] = [await tab.farm(), (await tab.png()) && (await tab.farm())];
    return first.clock.tick === second.clock.tick && second;
  });
  // The first thing that a page saves is the farm as it found it.
  await tab.page.addInitScript((key) => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (name, text) {
      if (name === key) window.firstSave ??= text;
      setItem.call(this, name, text);
    };
  }, FARM_KEY);
  await tab.page.reload();
  await tab.waitForGame();
  const found = await tab.page.evaluate(() => window.firstSave);
  const lively = ({ rabbits, dog, nights, vehicles, estate }) => ({ rabbits, dog, nights, vehicles, stock: estate.stock.wheat });
  assert.ok(before.nights.raid && before.rabbits.length > 0);
  assert.deepEqual(lively(JSON.parse(found).farm), lively(before));

  const file = join(scratchFolder(), "from-the-browser.json");
  writeFileSync(file, found);
  assert.equal(cli("inspect", file).rabbits, before.rabbits.length);
});

test("a second tab cannot write over the first one's farm", async (t) => {
  const context = await visitor(t);
  const first = await Tab.open(context, `${site.address}?farm`);
  await harvest(first);
  await until("the harvest", async () => (await first.farm()).estate.stock.wheat === 15);
  await first.key("p");
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => (window.hasWritten = true);
  });
  const second = await Tab.open(context, `${site.address}?farm`);
  await harvest(second);
  assert.equal((await second.farm()).estate.stock.wheat, 15);
  assert.equal(await second.page.evaluate(() => window.hasWritten), undefined);
});

test("when storage is full, the player is told and the last save stays whole", async (t) => {
  const tab = await Tab.open(await visitor(t), `${site.address}?farm`);
  const warning = () => tab.find(BARN, [1000, 55, 1280, 66], 200);
  assert.equal(await warning(), undefined);
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  // Sown plots and their records make the save longer than the one that it would replace.
  await harvest(tab);
  await sow(tab);
  await until("the warning", async () => (await tab.save()) && warning());
  assert.ok((await tab.farm()).units.length > 6);

  await tab.page.evaluate(() => Object.keys(localStorage).forEach((key) => /^\d+$/.test(key) && localStorage.removeItem(key)));
  await until("the warning to go", async () => (await tab.save()) && !(await warning()));
});

test("a lost WebGL context saves the farm and comes back to it", async (t) => {
  const tab = await Tab.open(await visitor(t), `${site.address}?farm`);
  await harvest(tab);
  await until("the harvest to show", async () => !(await tab.find([0xf2, 0xc5, 0x44], [480, 300, 600, 360], 100)));
  const reloaded = tab.page.waitForEvent("load", { timeout: 60_000 });
  await tab.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await reloaded;
  await tab.waitForGame();
  assert.equal((await tab.farm()).estate.stock.wheat, 15);
});

test("on a phone one finger harvests and sows, and the circle lingers and goes", async (t) => {
  const size = [844, 390];
  const context = await visitor(t, { viewport: { width: size[0], height: size[1] }, hasTouch: true });
  const phone = await Phone.open(context, `${site.address}?farm`);
  await harvest(phone, size);
  await until("the harvest", async () => (await phone.farm()).estate.stock.wheat === 15);
  await sow(phone, size);
  await until("the sowing", async () => (await phone.farm()).estate.stock.wheat === 9);

  await phone.move(600, 230);
  await phone.press();
  await until("the circle", () => phone.find(DOOM, [560, 190, 640, 270]));
  await phone.release();
  await until("the circle to go", async () => !(await phone.find(DOOM, [560, 190, 640, 270])));
});

test("upright, at a pixel ratio of 3, one finger harvests, and Back closes the menu before it leaves", async (t) => {
  const sharp = await launch("--force-device-scale-factor=3");
  t.after(() => sharp.close());
  const context = await sharp.newContext({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 3, hasTouch: true });
  const phone = await Phone.open(context, `${site.address}?farm`);
  const wheat = await until("the wheat", () => phone.find([0xf2, 0xc5, 0x44], [100, 220, 260, 420], 200));
  await phone.swipe([110, wheat[1] - 15], [250, wheat[1] - 15], [250, wheat[1] + 25], [110, wheat[1] + 25]);
  await until("the harvest", async () => (await phone.farm()).estate.stock.wheat === 15);

  const isHeld = async () => (await phone.farm()).clock.held;
  await phone.click(30, 610);
  await until("the menu", isHeld);
  await phone.page.evaluate(() => history.back());
  await until("the menu to close", async () => !(await isHeld()));
  assert.deepEqual([phone.page.url(), phone.errors], [`${site.address}?farm`, []]);
});

test("a gamepad alone starts a farm and harvests it", async (t) => {
  const context = await visitor(t, { viewport: { width: 800, height: 450 } });
  await context.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
    window.pad = { id: "A pad", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  const tab = await Tab.open(context, site.address);
  const hold = async (pressed, across = 0, down = 0) => {
    await tab.page.evaluate((now) => Object.assign(window.pad, { axes: now.axes }).buttons.splice(0, 1, now.a), { axes: [across, down, 0, 0], a: { pressed, value: Number(pressed) } });
    await sleep(700);
  };
  await until("the farm", async () => (await hold(true), await hold(false), tab.save()));
  await until("the harvest", async () => (await hold(true, -1, -0.35), await hold(false), (await tab.farm()).estate.stock.wheat > 3));
  assert.deepEqual(tab.errors, []);
});

test("the browser keeps its shortcuts, the right button opens no menu, and a gesture starts the sound", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => {
    window.swallowed = {};
    // Looked at a moment later, when every other listener has had its turn.
    const note = (event) => setTimeout(() => (window.swallowed[event.key ?? event.type] = event.defaultPrevented));
    for (const type of ["keydown", "contextmenu"]) addEventListener(type, note, { capture: true });
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        window.sound = this;
      }
    };
  });
  const tab = await Tab.open(context, `${site.address}?meadow`);
  await tab.page.evaluate(() => window.sound.suspend());
  await tab.page.mouse.click(600, 400, { button: "right" });
  for (const key of ["F5", "Control+r", "l"]) await tab.key(key);
  assert.deepEqual(await tab.page.evaluate(() => window.swallowed), { contextmenu: true, F5: false, Control: false, r: false, l: true });
  await until("the sound", () => tab.page.evaluate(() => window.sound.state === "running"));
});

test("music reaches the speakers, and stops while the game is paused or the page is hidden", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.peaks = [];
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.sound = this.context;
      window.peaks.push(Math.max(...this.buffer.getChannelData(0)));
      start.apply(this, when);
    };
  });
  const tab = await Tab.open(context, `${site.address}?meadow&rabbits=1`);
  const loudest = () => tab.page.evaluate(() => Math.max(...window.peaks.slice(-20)));
  await tab.key("1");
  await until("the music", async () => (await loudest()) > 0.02);
  await tab.key("p");
  await until("silence", async () => (await loudest()) === 0);

  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await until("the sound to stop", () => tab.page.evaluate(() => window.sound.state === "suspended"));
});

test("a farm exported from the page opens on the desktop, and can be imported again", async (t) => {
  const tab = await Tab.open(await visitor(t), `${site.address}?farm`);
  await tab.key("Escape");
  await until("the menu", () => tab.find(CREAM, [600, 290, 760, 330], 3000));
  await sleep(500);
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.click(740, 360)]);
  assert.equal(cli("inspect", await download.path()).level, 1);

  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click(540, 410)]);
  await chooser.setFiles(FIXTURE);
  await tab.move(100, 400);
  const agree = await until("the question", async () => (await tab.findButtons(GRASS, [400, 300, 900, 500]))[0]);
  assert.equal((await tab.farm()).estate.level, 1);
  await sleep(500);
  await tab.click(...agree);
  await until("the imported farm", async () => (await tab.farm()).estate.level === cli("inspect", FIXTURE).level);
  assert.equal(await tab.page.evaluate((key) => JSON.parse(localStorage[`${key}.kept-1`]).farm.estate.level, FARM_KEY), 1);
});
