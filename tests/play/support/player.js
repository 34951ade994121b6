// What a player does, whether in a window or on a page: point, click, swipe and look.
import { setTimeout as sleep } from "node:timers/promises";

import { PNG } from "pngjs";

export const INK = [0x4a, 0x32, 0x22];
export const CREAM = [0xff, 0xf6, 0xe0];
export const SAND = [0xf0, 0xe0, 0xbe];
export const GRASS = [0x8c, 0xcb, 0x52];
export const DOOM = [0x2f, 0x74, 0xf0];
export const BARN = [0xd2, 0x50, 0x3f];

/** Waits for `look` to find something. The limit is only there to end a run that has gone wrong. */
export async function until(what, look, seconds = Number(process.env.PATIENCE ?? 90)) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(150)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

export class Player {
  async click(x, y) {
    await this.swipe([x, y]);
  }

  async swipe(start, ...path) {
    await this.move(...start);
    await sleep(150);
    await this.press();
    for (const point of path) {
      await sleep(40);
      await this.move(...point);
    }
    await sleep(100);
    await this.release();
    await sleep(400);
  }

  /** Where the pixels of this colour are in a box. */
  async findAll(colour, [left, top, right, bottom] = [0, 0, Infinity, Infinity], tolerance = 14) {
    const { data, width, height } = PNG.sync.read(await this.png());
    const found = [];
    for (let y = top; y < Math.min(bottom, height); y++) {
      for (let x = left; x < Math.min(right, width); x++) {
        if (colour.every((channel, index) => Math.abs(data[(y * width + x) * 4 + index] - channel) < tolerance)) found.push([x, y]);
      }
    }
    return found;
  }

  /** The middle of them, or nothing if there are too few. */
  async find(colour, box, fewest = 12) {
    const found = await this.findAll(colour, box);
    return found.length >= fewest ? [0, 1].map((axis) => found.reduce((sum, at) => sum + at[axis], 0) / found.length) : undefined;
  }

  /** A point on each button of this colour that sits on a card, from the top. */
  async findButtons(colour, [left, top, right, bottom]) {
    const { data, width } = PNG.sync.read(await this.png());
    const is = (wanted, x, y) => wanted.every((channel, index) => Math.abs(data[(y * width + x) * 4 + index] - channel) < 8);
    const buttons = [];
    for (let y = top + 6; y < bottom; y++) {
      for (let x = left + 12; x < right - 12; x++) {
        const isTopEdge = [-8, 0, 8].every((step) => is(colour, x + step, y) && (is(CREAM, x + step, y - 4) || is(SAND, x + step, y - 4)));
        if (isTopEdge && !buttons.some((button) => Math.abs(button[1] - 18 - y) < 20)) buttons.push([x + 6, y + 18]);
      }
    }
    return buttons;
  }

  /** The top left corner of the card in front, when everything behind it is dimmed. */
  async cardCorner() {
    const { data, width } = PNG.sync.read(await this.png());
    const first = data.findIndex((_, at) => at % 4 === 0 && CREAM.every((channel, index) => Math.abs(data[at + index] - channel) < 4)) / 4;
    return [(first % width) - 12, Math.floor(first / width)];
  }

  waitForPanels() {
    return until("the first frame", () => this.find(CREAM, undefined, 2000));
  }
}
