import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { harvest } from "../play/support/checks.js";
import { BINARY, Desktop, nextSavedFarm, scratchFolder, startDisplay } from "../play/support/desktop.js";
import { GRASS, until } from "../play/support/player.js";

test("on Wayland the window draws, and the pointer harvests", async (t) => {
  // Weston runs inside Xvfb, which gives it a screen to look at and a pointer.
  const player = Object.assign(new Desktop(), { display: await startDisplay() });
  const env = { ...player.display.env, XDG_RUNTIME_DIR: scratchFolder() };
  const running = [];
  t.after(async () => {
    for (const child of running.reverse()) if (child.kill()) await once(child, "exit");
    player.display.stop();
  });

  const options = ["--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman", "--no-config", "--width=1280", "--height=720"];
  delete env.WAYLAND_DISPLAY;
  running.push(spawn("weston", [...options, "--socket=test"], { env, stdio: "ignore" }));
  await until("Weston", () => existsSync(join(env.XDG_RUNTIME_DIR, "test")));

  // With no DISPLAY, the game cannot fall back on X11.
  const save = join(scratchFolder(), "farm.json");
  running.push(spawn(BINARY, ["--farm", "--save", save], { env: { ...env, DISPLAY: undefined, WAYLAND_DISPLAY: "test" }, stdio: ["ignore", "ignore", "inherit"] }));
  await player.waitForPanels();
  assert.ok(await player.find(GRASS, undefined, 2000));
  await harvest(player);
  assert.equal((await nextSavedFarm(save)).estate.stock.wheat, 15);
});
