import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { IDLE_RABBIT, harvest, rabbitFleesFromPointer, tile } from "./support/checks.js";
import { BINARY, Desktop, nextSavedFarm, scratchFolder, startDisplay } from "./support/desktop.js";
import { CREAM, DOOM, until } from "./support/player.js";

test("a rabbit flees from the pointer, and the circle goes when the pointer leaves the window", async (t) => {
  const scenario = join(scratchFolder(), "idle.toml");
  writeFileSync(scenario, IDLE_RABBIT);
  const display = await startDisplay("1400x720");
  t.after(display.stop);
  const game = await Desktop.open(["--meadow", "--scenario", scenario], display);
  t.after(() => game.close());
  await rabbitFleesFromPointer(game);
  await game.move(1350, 360);
  await until("the circle to go", async () => !(await game.find(DOOM)));
});

test("one swipe harvests the first six plots, and the farm saves itself", async (t) => {
  const save = join(scratchFolder(), "farm.json");
  const game = await Desktop.open(["--farm", "--save", save]);
  t.after(() => game.close());
  await until("the first save", () => existsSync(save));
  await sleep(1000);
  await harvest(game);
  await until("the harvest to be saved", () => JSON.parse(readFileSync(save)).farm.estate.stock.wheat === 15);
});

test("SIGTERM and SIGHUP save what has happened since the last save", async () => {
  for (const signal of ["SIGTERM", "SIGHUP"]) {
    const save = join(scratchFolder(), "farm.json");
    const game = await Desktop.open(["--farm", "--save", save]);
    await nextSavedFarm(save);
    await harvest(game);
    await sleep(1000);
    await game.close(signal);
    assert.equal(JSON.parse(readFileSync(save)).farm.estate.stock.wheat, 15, signal);
    assert.ok(!existsSync(`${save}.lock`));
  }
});

test("neither a click on a panel nor a drag that ended outside the window harvests anything", async (t) => {
  const [save, display] = [join(scratchFolder(), "farm.json"), await startDisplay("1400x720")];
  t.after(display.stop);
  const game = await Desktop.open(["--farm", "--save", save], display);
  t.after(() => game.close());
  await game.swipe(tile(24, 7), [1350, 300]);
  for (const column of [15, 13, 11]) {
    await game.move(...tile(column, 7));
    await sleep(200);
  }
  await game.key("Escape");
  await sleep(1000);
  await game.click(...tile(13, 7));

  const farm = await nextSavedFarm(save);
  assert.ok(farm.clock.held, "the menu is still open");
  assert.equal(farm.estate.stock.wheat, 3);
});

test("the controls card fits in the window, with a line for each control", async (t) => {
  const game = await Desktop.open(["--meadow"]);
  t.after(() => game.close());
  await game.key("Escape");
  await until("the menu", () => game.find(CREAM, [600, 290, 760, 330], 3000));
  await game.click(740, 360);
  await until("the card", () => game.find(CREAM, [600, 500, 800, 540], 3000));
  await sleep(500);
  assert.equal(await game.find(CREAM, [400, 640, 880, 720]), undefined);
});

test("with no graphics driver, the game says so in a sentence", async (t) => {
  const display = await startDisplay();
  t.after(display.stop);
  const env = { ...display.env, VK_ICD_FILENAMES: "/nowhere", VK_DRIVER_FILES: "/nowhere" };
  const { status, stderr } = spawnSync(BINARY, [], { env, encoding: "utf8", timeout: 60_000 });
  assert.equal(status, 1);
  assert.match(stderr, /found no graphics driver/);
  assert.doesNotMatch(stderr, /panicked/);
});
