// The built interface in Chromium with touch emulation, under the app's own content policy, with
// every invoke forwarded to the real commands in tests/bridge.rs.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import readline from "node:readline";
import { chromium } from "playwright-core";
import { atEnd, watchForErrors } from "./ending.mjs";
import { built, Profile, ROOT, sleep } from "./profile.mjs";
import { Screen } from "./screen.mjs";

const KEYS = {
  L: "ArrowLeft",
  R: "ArrowRight",
  U: "ArrowUp",
  D: "ArrowDown",
  W: "KeyA",
  E: "KeyD",
  N: "KeyW",
  S: "KeyS",
  I: "KeyQ",
  O: "KeyE",
};
const STEPS = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};
const POLICY = JSON.parse(fs.readFileSync(path.join(ROOT, "tauri.conf.json"))).app.security.csp;

function findChromium() {
  const found = spawnSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]);
  return process.env.CHROMIUM ?? String(found.stdout).trim();
}

/** Serves the built interface on loopback. */
async function serveInterface() {
  const server = http.createServer((request, response) => {
    const file = path.join(ROOT, "dist", request.url === "/" ? "index.html" : request.url);
    const type = TYPES[path.extname(file)];
    // Such as the icon that a browser asks for, and a web view does not.
    if (!type) return response.writeHead(204).end();
    response.writeHead(200, { "content-type": type, "content-security-policy": POLICY });
    response.end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

function startBridge(profile, program) {
  const child = spawn(program, { env: profile.env, stdio: ["pipe", "pipe", profile.openLog()] });
  const waiting = [];
  readline.createInterface(child.stdout).on("line", (line) => {
    const answer = JSON.parse(line);
    waiting[answer.id](answer);
  });
  const call = (command, body) =>
    new Promise((resolve) => {
      child.stdin.write(`${JSON.stringify({ id: waiting.push(resolve) - 1, command, body })}\n`);
    });
  return { child, call };
}

export class Phone extends Screen {
  /** Any console error or exception fails the test when it ends. */
  static async open(
    test,
    {
      size = [360, 800],
      profile = new Profile(),
      bridge = built("examples/bridge"),
      ...options
    } = {},
  ) {
    const phone = Object.assign(new Phone(), {
      profile,
      errors: [],
      server: await serveInterface(),
      bridge: startBridge(profile, bridge),
    });
    phone.browser = await chromium.launch({ executablePath: findChromium() });
    atEnd(test, () => phone.close());
    watchForErrors(test, phone);
    const viewport = { width: size[0], height: size[1] };
    const context = await phone.browser.newContext({
      viewport,
      hasTouch: true,
      isMobile: true,
      ...options,
    });
    const page = await context.newPage();
    Object.assign(phone, { page, devtools: await context.newCDPSession(page) });
    page.on("pageerror", (error) => phone.errors.push(error.stack));
    page.on("console", (line) => line.type() === "error" && phone.errors.push(line.text()));
    await page.exposeFunction("forward", (command, body) => phone.bridge.call(command, body));
    await page.addInitScript(() => {
      const invoke = async (command, body) => {
        const answer = await window.forward(command, body);
        if ("error" in answer) throw answer.error;
        return answer.ok;
      };
      window.__TAURI_INTERNALS__ = { invoke };
    });
    await page.goto(`http://127.0.0.1:${phone.server.address().port}/`);
    await phone.ready();
    return phone;
  }

  async close() {
    await this.browser.close();
    this.bridge.child.kill("SIGKILL");
    this.server.close();
  }

  pageErrors() {
    return this.errors;
  }

  run(script, argument) {
    return this.page.evaluate(script, argument);
  }

  async keys(moves) {
    for (const move of moves) await this.page.keyboard.press(KEYS[move]);
  }

  tap([x, y]) {
    return this.page.touchscreen.tap(x, y);
  }

  fill(text) {
    return this.page.locator(":focus").fill(text);
  }

  resize(width, height) {
    return this.page.setViewportSize({ width, height });
  }

  /** One touch event: "Start", "Move", "End" or "Cancel", with every finger that is down. */
  touch(type, ...fingers) {
    return this.touchAt(undefined, type, ...fingers);
  }

  touchAt(timestamp, type, ...fingers) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    return this.devtools.send("Input.dispatchTouchEvent", {
      type: `touch${type}`,
      touchPoints,
      timestamp,
    });
  }

  async swipe(move, [x, y] = [180, 400]) {
    await this.touch("Start", [x, y]);
    await this.touch("Move", [x + 40 * STEPS[move][0], y + 40 * STEPS[move][1]]);
    await this.touch("End");
  }

  /** Two taps 150 ms apart by their time stamps. The second waits until `hasActed`. */
  async doubleTap(name, hasActed) {
    const [point, seconds] = [await this.aim(name), Date.now() / 1000];
    await this.touchAt(seconds, "Start", point);
    await this.touchAt(seconds + 0.03, "End");
    await hasActed();
    await this.touchAt(seconds + 0.15, "Start", point);
    await this.touchAt(seconds + 0.18, "End");
  }

  /**
   * The first finger has already gone far enough to fire when the second lands, 60 ms later.
   * Any timer longer than that is held, so that a busy machine cannot stretch the 60 ms.
   */
  async swipeWithTwo(move) {
    const at = (x, far) => [x + far * STEPS[move][0], 400 + far * STEPS[move][1]];
    await this.run(() => {
      const real = setTimeout;
      window.setTimeout = (then, millis) => real(then, millis > 60 ? millis + 30_000 : millis);
      addEventListener("pointerup", () => Object.assign(window, { setTimeout: real }), {
        once: true,
      });
    });
    const seconds = Date.now() / 1000;
    await this.touchAt(seconds, "Start", at(140, 0));
    await this.touchAt(seconds + 0.03, "Move", at(140, 25));
    await sleep(60);
    await this.touchAt(seconds + 0.06, "Start", at(140, 25), at(220, 0));
    await this.touch("Move", at(140, 60), at(220, 35));
    await this.touch("End");
  }

  async screenshot(file) {
    return this.page.screenshot({ path: file });
  }
}
