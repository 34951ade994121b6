// Three browsers, each in a real window under Xvfb with a real pointer. They share no remote control, so
// the server adds a script to the page that reports what the page holds.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";

import { FARM_KEY, serve } from "../../play/support/browser.js";
import { Desktop, scratchFolder, startDisplay } from "../../play/support/desktop.js";
import { until } from "../../play/support/player.js";

const SCREEN = [1280, 800];

const FIREFOX_SETTINGS = {
  "webgl.force-enabled": true,
  "network.dns.disabled": true,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "termsofuse.bypassNotification": true,
  "datareporting.policy.dataSubmissionEnabled": false,
};

/** Each gives the command that opens a window, with its profile in `home`. */
export const BROWSERS = {
  Chromium: (home) => [
    process.env.CHROMIUM ?? "chromium",
    ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run", `--user-data-dir=${home}`],
    ...["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
    ...["--window-position=0,0", `--window-size=${SCREEN}`],
    ...(process.getuid() === 0 ? ["--no-sandbox", "--test-type"] : []),
  ],
  Firefox(home) {
    const lines = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    writeFileSync(join(home, "user.js"), lines.join(""));
    return [process.env.FIREFOX ?? "firefox-esr", "--no-remote", "--profile", home, "--width", SCREEN[0], "--height", SCREEN[1]];
  },
  WebKit: () => [
    process.env.MINIBROWSER ?? execFileSync("find", ["/usr/lib", "-name", "MiniBrowser", "-print", "-quit"], { encoding: "utf8" }).trim(),
    `--geometry=${SCREEN.join("x")}`,
  ],
};

/** Runs in the page, and changes nothing there. */
function report(key) {
  const seen = { errors: [], frames: 0 };
  addEventListener("error", ({ message }) => seen.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.errors.push(String(reason)));
  addEventListener("pointermove", ({ clientX, clientY }) => (seen.pointer = [clientX, clientY]), { capture: true });
  (function count() {
    seen.frames++;
    requestAnimationFrame(count);
  })();
  (async function send() {
    const body = JSON.stringify({
      ...seen,
      loadedAt: performance.timeOrigin,
      size: [innerWidth, innerHeight],
      isCovered: !document.querySelector("#cover").hidden,
      message: document.querySelector("#message").textContent,
      save: JSON.parse(localStorage.getItem(key)),
    });
    await fetch("/report", { method: "POST", body }).catch(() => {});
    setTimeout(send, 300);
  })();
}

/** The site, with the page's latest report in `page`. */
export async function serveWatched(t) {
  const site = await serve(process.env.SITE);
  t.after(site.stop);
  const index = readFileSync(join(site.folder, "index.html"), "utf8").replace("</body>", `<script>(${report})("${FARM_KEY}")</script></body>`);
  site.fault = (request, response) => {
    if (request.url === "/report") return json(request).then((page) => (site.page = page), () => {}).then(() => response.end());
    return /\/(index\.html)?(\?|$)/.test(request.url) && response.writeHead(200, { "Content-Type": "text/html" }).end(index);
  };
  return site;
}

export class BrowserWindow extends Desktop {
  /** Where the game's page starts on the screen. */
  corner = [0, 0];

  static async open(t, name, site, address) {
    const [browser, home] = [new BrowserWindow(), scratchFolder()];
    Object.assign(browser, { site, display: await startDisplay(SCREEN.join("x")) });
    const [command, ...args] = BROWSERS[name](home);
    const env = { ...browser.display.env, HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
    const child = spawn(command, [...args.map(String), address], { env, stdio: "ignore", detached: true });
    const exited = new Promise((resolve) => child.once("exit", resolve));
    t.after(async () => {
      // The whole group, as a browser is many processes.
      if (child.pid && child.exitCode === null && process.kill(-child.pid, "SIGKILL")) await exited;
      browser.display.stop();
    });
    await once(child, "spawn");
    return browser;
  }

  /** Waits for a report that `look` finds something in. */
  see(what, look) {
    return until(what, () => this.site.page && look(this.site.page), 180).catch((error) => {
      throw new Error(`${error.message}; the page says: ${this.site.page?.message}`);
    });
  }

  async waitForGame(since = 0) {
    await this.see("the game", ({ loadedAt, isCovered }) => loadedAt > since && !isCovered);
    const middle = SCREEN.map((side) => side / 2);
    this.xdotool("mousemove", middle[0] + 1, middle[1], "mousemove", ...middle);
    await this.see("the pointer", ({ pointer }) => pointer);
    await this.waitForFrames();
    this.corner = this.site.page.pointer.map((inPage, axis) => Math.round(middle[axis] - inPage));
    await this.waitForPanels();
  }

  async waitForFrames() {
    const { page } = this.site;
    const { frames } = await this.see("a report", (next) => next !== page && next);
    await this.see("frames", (next) => next.frames > frames + 5);
  }

  move(x, y) {
    return super.move(x + this.corner[0], y + this.corner[1]);
  }

  /** Presses F5, and returns the farm as the new page saves it. */
  async reload() {
    const since = Date.now();
    this.xdotool("search", "--onlyvisible", "--name", ".", "windowfocus");
    await this.key("F5");
    await this.waitForGame(since);
    const started = Date.now();
    return this.see("a save", ({ save }) => save?.saved_at > started && save.farm);
  }
}
