// The real page in Chromium, served from a sub-path on loopback.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { Player } from "./player.js";

const SUB_PATH = "/games/burrowfield/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
export const FARM_KEY = "burrowfield/farm.json";

export async function serve(folder = "web/dist") {
  const site = { folder };
  const server = createServer(async (request, response) => {
    if (site.fault?.(request, response)) return;
    const path = new URL(request.url, "http://site").pathname;
    const file = path.slice(SUB_PATH.length) || "index.html";
    const body = path.startsWith(SUB_PATH) && (await readFile(join(site.folder, file)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(body || "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  site.address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  site.stop = () => server.close().closeAllConnections();
  return site;
}

export function launch(...args) {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"];
  return chromium.launch({ executablePath, args: [...software, ...args] });
}

/** The page's text, once it matches. */
export async function messageAt(context, address, pattern) {
  const page = await context.newPage();
  await page.goto(address, { waitUntil: "commit" });
  return page.locator("#message", { hasText: pattern }).textContent({ timeout: 180_000 });
}

export class Tab extends Player {
  static async open(context, address) {
    const tab = new this();
    tab.page = await context.newPage();
    tab.errors = [];
    tab.page.on("console", (message) => message.type() === "error" && tab.errors.push(message.text()));
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    await tab.page.goto(address);
    await tab.waitForGame();
    return tab;
  }

  async waitForGame() {
    await this.page.locator("#cover").waitFor({ state: "hidden", timeout: 120_000 });
    await this.waitForPanels();
  }

  move(x, y) {
    return this.page.mouse.move(x, y);
  }

  press() {
    return this.page.mouse.down();
  }

  release() {
    return this.page.mouse.up();
  }

  async key(name) {
    await this.page.keyboard.press(name);
    await sleep(300);
  }

  png() {
    return this.page.screenshot({ scale: "css" });
  }

  /** Saves now, and returns the save's text. */
  save() {
    return this.page.evaluate((key) => window.burrowfieldHost.save() ?? localStorage.getItem(key), FARM_KEY);
  }

  async farm() {
    return JSON.parse(await this.save()).farm;
  }
}

/** A tab that is played with one finger. */
export class Phone extends Tab {
  async touch(type) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [this.finger] });
  }

  async move(x, y) {
    this.finger = { x, y };
    if (this.isDown) await this.touch("touchMove");
  }

  press() {
    this.isDown = true;
    return this.touch("touchStart");
  }

  release() {
    this.isDown = false;
    return this.touch("touchEnd");
  }
}
