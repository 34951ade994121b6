import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Tab, launch, messageAt, serve } from "./support/browser.js";
import { cli, scratchFolder } from "./support/desktop.js";
import { GRASS, until } from "./support/player.js";

const [site, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([site.stop(), browser.close()]));

async function visitor(t) {
  const context = await browser.newContext({ viewport: { width: 800, height: 450 } });
  t.after(() => context.close());
  return context;
}

const message = (context, query, pattern) => messageAt(context, site.address + query, pattern);

/** Runs in the page. While `heldAt` is set the game's clock stands there, so a slow look loses no time. */
function letClockBeHeld() {
  const now = performance.now.bind(performance);
  performance.now = () => window.heldAt ?? now();
}

/** In the first trial, gets behind the rabbit that is furthest from the hutch. */
async function driveTheHindmost(tab) {
  const [fur, hutch] = [[0xcb, 0x8b, 0x53], [646, 226]];
  const gap = ([x, y]) => Math.hypot(x - hutch[0], y - hutch[1]);
  const [hindmost] = (await tab.findAll(fur, [130, 85, 600, 360], 2)).sort((a, b) => gap(b) - gap(a));
  // With none in sight, the circle may be hiding one.
  const [x, y] = hindmost?.map((at, axis) => at + ((at - hutch[axis]) / gap(hindmost)) * 18) ?? [140, 90];
  await tab.move(x, y + 8);
  await tab.page.evaluate(async () => {
    window.heldAt += 250;
    await new Promise(requestAnimationFrame);
  });
}

test("a run recorded on the desktop replays to the same hash on the page", async (t) => {
  const [context, file] = [await visitor(t), join(scratchFolder(), "clumsy.run")];
  for (const name of ["market-day", "best-in-show", "the-flood"]) {
    const recorded = cli("trial", name, "--hand", "clumsy", "--seed", 4, "--record", file);
    assert.deepEqual(JSON.parse(await message(context, `${readFileSync(file, "utf8").trim()}&replay`, /"hash"/)), recorded);
  }
});

test("a trial won with the pointer keeps its medal, and its challenge link replays on the desktop", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await context.addInitScript(letClockBeHeld);
  const tab = await Tab.open(context, `${site.address}?trial=first-steps`);
  const medal = () => tab.page.evaluate(() => JSON.parse(localStorage["burrowfield/medals.json"] ?? "{}").medals?.["first-steps"]);
  await tab.page.evaluate(() => (window.heldAt = performance.now()));
  for (let step = 0; !(await medal()); step++) {
    assert.ok(step < 240, "the rabbits are still out");
    // A rabbit can get behind the hutch, where it is not looked for.
    if (step % 40 === 0) await tab.key("r").then(() => tab.click(180, 226));
    await driveTheHindmost(tab);
  }
  await tab.page.evaluate(() => delete window.heldAt);
  await tab.move(5, 440);
  const [, nextY] = await until("the result", async () => (await tab.findButtons(GRASS, [400, 150, 620, 400]))[0]);
  await sleep(1500);
  await tab.click(300, nextY + 50);
  const [link, file] = [await until("the link", () => tab.page.evaluate(() => window.copied)), join(scratchFolder(), "friend.run")];
  writeFileSync(file, link);
  const replayed = cli("trial", "first-steps", "--replay", file);
  assert.deepEqual([replayed.won, replayed.ticks], [true, (await medal()).ticks]);
  assert.deepEqual(JSON.parse(await message(context, `${link.slice(site.address.length)}&replay`, /"hash"/)), replayed);
  assert.deepEqual(tab.errors, []);
});

test("a damaged link names its cause as plain text, and offers a way into the game", async (t) => {
  const page = await (await visitor(t)).newPage();
  await page.goto(`${site.address}?trial=${encodeURIComponent("<b>nowhere</b>")}`);
  assert.match(await page.locator("#message", { hasText: /cannot be opened/ }).textContent({ timeout: 180_000 }), /<b>nowhere/);
  assert.equal(await page.locator("#cover b").count(), 0);
  await page.locator("#cover a:visible, #cover button:visible").first().click();
  await page.locator("#cover").waitFor({ state: "hidden", timeout: 120_000 });
});
