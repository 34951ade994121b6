import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BINARY, cli, scratchFolder } from "./support/desktop.js";

const KILLS = 200;

test(`${KILLS} kills in the middle of a save lose no farm`, async (t) => {
  const folder = scratchFolder();
  const save = join(folder, "farm.json");
  copyFileSync("tests/fixtures/format-1.json", save);
  const { hash } = cli("inspect", save);
  // An unfinished write leaves its temporary file behind, which proves that the kill came in the middle.
  const unfinished = () => readdirSync(folder).filter((name) => name.startsWith(".farm.json")).length;

  let attempts = 0;
  for (; unfinished() < KILLS; attempts++) {
    assert.ok(attempts < KILLS * 50, `only ${unfinished()} kills landed in a save`);
    const game = spawn(BINARY, ["autoplay", "--style", "farmer", "--minutes", "0", "--save", save], { stdio: "ignore" });
    const watcher = watch(folder, (_, name) => name.startsWith(".farm.json") && game.kill("SIGKILL"));
    await once(game, "exit");
    watcher.close();
    assert.equal(cli("inspect", save).hash, hash);
  }
  t.diagnostic(`${KILLS} of ${attempts} kills landed in a save`);
});
