// From a new farm to eggs and bread with a real pointer, in about four minutes. It is too slow for every run:
// node tests/play/first-farm.js window|page|phone [FOLDER_FOR_SCREENSHOTS]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Phone, Tab, launch, serve } from "./support/browser.js";
import { harvest, sow, tile } from "./support/checks.js";
import { Desktop, nextSavedFarm, scratchFolder } from "./support/desktop.js";
import { GRASS } from "./support/player.js";

const [where, shots] = process.argv.slice(2);
const size = where === "phone" ? [844, 390] : [1280, 720];
const [width, height] = size;
const SITES = { mill: [9.5, 6.5], hen: [9.5, 10.5], bakery: [13.5, 10.5] };

async function open() {
  if (where === "window") {
    const save = join(scratchFolder(), "farm.json");
    const game = await Desktop.open(["--farm", "--save", save]);
    game.farm = () => nextSavedFarm(save);
    return [game, () => game.close()];
  }
  const [site, browser] = await Promise.all([serve(), launch()]);
  const context = await browser.newContext({ viewport: { width, height }, hasTouch: where === "phone" });
  const tab = await (where === "phone" ? Phone : Tab).open(context, `${site.address}?farm`);
  return [tab, () => Promise.all([browser.close(), site.stop()])];
}

const [player, close] = await open();
const at = (column, row) => tile(column, row, size);
const look = async (name) => shots && writeFileSync(join(shots, `${where}-${name}.png`), await player.png());

/** Presses the first green button on a cream card, reading from the top. */
async function pressGreen() {
  const [button] = await player.findButtons(GRASS, [0, 0, width, height - 20]);
  if (button) await player.click(...button);
  return button;
}

async function buy(design) {
  await player.click(width - 30, height - 30);
  await look(`shop-${design}`);
  // What is new and cheapest to unlock comes first.
  const [left, top] = await player.cardCorner();
  await player.click(left + 68, top + 120);
  await player.click(...at(...SITES[design]));
}

async function queue(design, recipe) {
  await player.click(...at(...SITES[design]));
  await look(`card-${design}`);
  const buttons = await player.findButtons(GRASS, [0, 0, width, height - 62]);
  if (buttons.at(recipe)) await player.click(...buttons.at(recipe));
  await player.click(...at(1, 12));
}

/** Sweeps the circle from behind the nearest rabbit to the hutch. */
async function herd({ at: [x, y] }) {
  const [hutch, rabbit] = [at(19, 7.5), at(x / 60 - 0.5, y / 60 - 0.5)];
  const distance = Math.hypot(hutch[0] - rabbit[0], hutch[1] - rabbit[1]);
  const tileSize = at(1, 0)[0] - at(0, 0)[0];
  const along = (gone) => rabbit.map((start, axis) => start + ((hutch[axis] - start) * gone) / distance);
  await player.move(...along(-tileSize * 1.6));
  if (where === "phone") await player.press();
  for (const start = Date.now(); ; await sleep(30)) {
    const gone = -tileSize * 1.3 + ((Date.now() - start) / 1000) * tileSize * 3.6;
    if (gone > distance - tileSize * 1.5) break;
    await player.move(...along(gone));
  }
  if (where === "phone") await player.release();
}

await look("start");
for (let turn = 0; ; turn++) {
  const { estate, units, nights, rabbits, board } = await player.farm();
  const [stock, made] = [estate.stock, estate.records.made];
  const unit = (design) => units.find(([{ design: name }]) => name === design);
  const stage = (design) => unit(design)?.[1].stage;
  console.log(`level ${estate.level}, ${JSON.stringify(stock)}, penned ${estate.records.deeds.pen ?? 0}`);
  if (made.egg && made.bread) break;
  if (turn > 400) throw new Error("no eggs and bread");

  if (nights.summary || nights.offer.length) {
    await sleep(800);
    await look(nights.summary ? "summary" : "dawn");
    await pressGreen();
    continue;
  }
  if (rabbits.length && where !== "window") {
    await herd(rabbits.map(([rabbit]) => rabbit).sort((a, b) => Math.abs(a.at[0] - 1000) - Math.abs(b.at[0] - 1000))[0]);
    if (nights.raid) await look("raid");
    if (turn % 3) continue;
  }
  await harvest(player, size);
  await sow(player, size);
  await player.click(...at(1, 12));
  const chest = unit("chest");
  if (chest) await player.click(...at(...chest[0].site.tile));

  const canSpare = ([good, count]) => stock[good] >= count + (good === "wheat" ? 8 : 3);
  if (stage("board") === "free" && board.orders.some(({ wants }) => Object.entries(wants).every(canSpare))) {
    await player.click(...at(4.5, 13));
    await look("orders");
    if (!(await pressGreen())) await player.click(4, height / 2);
  }
  const wanted = [["hen", 2, 20], ["mill", 2, 25], ["bakery", 3, 60]].find(([design]) => !unit(design));
  if (wanted && estate.level >= wanted[1] && stock.coins >= wanted[2]) await buy(wanted[0]);

  if (stage("mill") === "gain") await player.swipe(at(8, 6.5), at(10, 6.5));
  if (stage("mill") === "free" && !made.hen_feed) await queue("mill", 0);
  else if (stage("mill") === "free" && estate.level >= 3 && !made.flour) await queue("mill", -1);
  if (stage("hen") === "gain" || (stock.hen_feed && stage("hen") === "free")) await player.click(...at(...SITES.hen));
  if (stage("bakery") === "free" && stock.flour >= 2) await queue("bakery", 0);
  if (stage("bakery") === "gain") await player.swipe(at(12, 10.5), at(14, 10.5));
}
await look("end");
await close();
