// The real game in a real window under Xvfb, with a real pointer.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Player, until } from "./player.js";

export const BINARY = process.env.BURROWFIELD ?? "target/release/burrowfield";

/** Runs a subcommand, and returns its summary. */
export function cli(...args) {
  return JSON.parse(execFileSync(BINARY, args.map(String), { encoding: "utf8" }).trim().split("\n").at(-1));
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "burrowfield-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The window saves every ten seconds, so looking at its farm means waiting for the next save. */
export async function nextSavedFarm(save) {
  const [since, read] = [Date.now(), () => JSON.parse(readFileSync(save))];
  return (await until("a save", () => existsSync(save) && read().saved_at > since && read())).farm;
}

export async function startDisplay(size = "1280x720") {
  const server = spawn("Xvfb", ["-noreset", "-displayfd", "3", "-screen", "0", `${size}x24`], { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  const [number] = await once(server.stdio[3], "data");
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: "", XDG_DATA_HOME: scratchFolder() };
  return { env, stop: () => server.kill() };
}

export class Desktop extends Player {
  static async open(args, display) {
    const desktop = new Desktop();
    desktop.display = display ?? (await startDisplay());
    desktop.ownsDisplay = !display;
    // The pointer starts in the middle of the screen, where it would scare whatever is there.
    await desktop.move(2, 400);
    desktop.game = spawn(BINARY, args, { env: desktop.display.env, stdio: ["ignore", "ignore", "pipe"] });
    desktop.exited = once(desktop.game, "exit");
    desktop.stderr = "";
    desktop.game.stderr.on("data", (text) => (desktop.stderr += text));
    desktop.window = await until("the window to open", () => desktop.findWindow());
    desktop.xdotool("windowfocus", desktop.window);
    await desktop.waitForPanels();
    return desktop;
  }

  findWindow() {
    if (this.game.exitCode !== null) throw new Error(`the game quit: ${this.stderr}`);
    try {
      return this.xdotool("search", "--onlyvisible", "--pid", this.game.pid).split("\n")[0];
    } catch {
      return undefined;
    }
  }

  xdotool(...args) {
    return execFileSync("xdotool", args.map(String), { env: this.display.env, encoding: "utf8" }).trim();
  }

  async move(x, y) {
    this.xdotool("mousemove", Math.round(x), Math.round(y));
  }

  async press() {
    this.xdotool("mousedown", 1);
  }

  async release() {
    this.xdotool("mouseup", 1);
  }

  async key(name) {
    this.xdotool("key", name === " " ? "space" : name);
    await sleep(300);
  }

  async png() {
    return execFileSync("import", ["-window", "root", "png24:-"], { env: this.display.env, maxBuffer: 1e8 });
  }

  async close(signal) {
    this.game.kill(signal);
    await this.exited;
    if (this.ownsDisplay) this.display.stop();
  }
}
