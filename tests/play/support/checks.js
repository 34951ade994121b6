// Checks that are the same in a window and on a page.
import assert from "node:assert/strict";

import { DOOM, INK, until } from "./player.js";

/** One rabbit that all but stands still, in the middle of the field. */
export const IDLE_RABBIT = "[rules]\nwander_speed = 0.001\n[[rabbit]]\nat = [640, 360]\nheading = 0\n";

/** The part of a 1280 × 720 Meadow that no panel covers. */
const OPEN_FIELD = [340, 150, 1180, 600];

export async function rabbitFleesFromPointer(player) {
  const rabbit = () => player.find(INK, OPEN_FIELD);
  await until("the rabbit to show where it was put", async () => Math.abs((await rabbit())?.[0] - 640) < 12);

  await player.move(590, 360);
  await player.move(600, 360);
  // It stops at the safe distance: 200 from the circle's centre.
  await until("the rabbit to flee", async () => Math.abs((await rabbit())?.[0] - 800) < 20);
  const [circleX, circleY] = await player.find(DOOM, OPEN_FIELD);
  assert.ok(Math.hypot(circleX - 600, circleY - 360) < 8, `the circle is at ${circleX}, ${circleY}`);
}

/** Where the middle of a tile is, in a window of this size. */
export function tile(column, row, [width, height] = [1280, 720]) {
  const scale = Math.min(width / 1920, height / 1080);
  return [width / 2 + (column + 0.5 - 16) * 60 * scale, height / 2 + (row + 0.5 - 9) * 60 * scale];
}

/** One straight, fast stroke along the first plots. */
export const harvest = (player, size) => player.swipe(tile(11, 7, size), tile(15, 7, size));

export const sow = (player, size) => player.swipe(...[[12, 7], [14, 7], [14, 8], [12, 8]].map((at) => tile(...at, size)));
