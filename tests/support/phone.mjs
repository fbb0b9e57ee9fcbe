// The site in Chromium, as on an Android phone, with real touch events.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { atEnd, watchForErrors } from "./ending.mjs";
import { convert } from "./pixels.mjs";
import { isLight, Profile, SITE, sleep, until } from "./profile.mjs";
import { Screen } from "./screen.mjs";
import { startServer } from "./server.mjs";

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

function findChromium() {
  const names = [...(isLight() ? ["chromium-headless-shell"] : []), "chromium", "chromium-browser"];
  const found = spawnSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")]);
  return process.env.CHROMIUM ?? String(found.stdout).trim();
}

// Runs in the page. The core starts with its first message, so that waits for the test's clock.
function holdTheCore() {
  const { postMessage } = Worker.prototype;
  let clock;
  Worker.prototype.postMessage = function (message) {
    clock ??= window.setTheCoresClock();
    clock.then(() => postMessage.call(this, message));
  };
}

// Runs in the core's worker.
function shiftClock(offset) {
  self.realNow ??= Date.now;
  Date.now = () => realNow() + offset;
}

const coreOf = (page) => page.workers().findLast((it) => it.url().endsWith("core-worker.js"));

export class Phone extends Screen {
  /** A browser with an empty tab. With no `site`, dobbar-server serves one beside an account. */
  static async launch(test, { size = [360, 800], profile = new Profile(), site, ...options } = {}) {
    const address = site ?? `${(await startServer(test, ["--site", SITE])).address}/`;
    const context = await chromium.launchPersistentContext(path.join(profile.home, "chromium"), {
      executablePath: findChromium(),
      viewport: { width: size[0], height: size[1] },
      hasTouch: true,
      isMobile: true,
      ...options,
    });
    atEnd(test, () => context.close());
    const phone = Object.assign(new Phone(), { test, profile, context, site: address });
    await context.exposeBinding("setTheCoresClock", async ({ page }) => {
      const core = await until(() => coreOf(page));
      await core.evaluate(shiftClock, profile.clockOffset);
      await phone.prepareCore?.(core);
    });
    await context.addInitScript(holdTheCore);
    return phone.#attach(context.pages()[0]);
  }

  static async open(test, options) {
    return (await Phone.launch(test, options)).visit();
  }

  /** Any console error or exception fails the test when it ends. */
  async #attach(page) {
    Object.assign(this, { page, errors: [], devtools: await this.context.newCDPSession(page) });
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (line) => {
      // Chromium reports every request that fails, however well the page copes.
      const isOurs = !line.text().startsWith("Failed to load resource");
      if (line.type() === "error" && isOurs) this.errors.push(line.text());
    });
    watchForErrors(this.test, this);
    return this;
  }

  async visit(address = this.site) {
    await this.page.goto(address);
    await this.ready();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async newTab() {
    const { test, profile, context, site } = this;
    return Object.assign(new Phone(), { test, profile, context, site }).#attach(
      await context.newPage(),
    );
  }

  core() {
    return coreOf(this.page);
  }

  /** Leaves the app, and replaces the account file, or a player's save and adds to their history. */
  async store(key, json, history = "") {
    await this.page.goto(`${this.site}privacy.html`);
    await this.run(
      async ([key, json, history]) => {
        const opening = indexedDB.open("dobbar");
        await new Promise((done) => opening.addEventListener("success", done));
        const transaction = opening.result.transaction(["saves", "history", "other"], "readwrite");
        const [store, revision] = [(name) => transaction.objectStore(name), Date.now()];
        if (key === "account") store("other").put(json, key);
        else store("saves").put({ revision, json }, key);
        if (history) store("history").add(new TextEncoder().encode(history), [key, revision]);
        await new Promise((done) => transaction.addEventListener("complete", done));
      },
      [key, json, history],
    );
  }

  async visitWithStored(json, history) {
    await this.store("device", json, history);
    await this.visit();
  }

  /** Waits until the game on the board has been stored with this many moves. */
  hasSaved(moves) {
    return until(async () => {
      const { games, choice } = JSON.parse((await this.savedJson()) || "{}");
      return games?.[choice].game.record.endsWith(`[${moves}]`);
    }, `${moves} moves to be saved`);
  }

  /** From the Backup page. Returns the text of the file. */
  async backUp() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press("Back up to a file"),
    ]);
    return fs.readFileSync(await download.path(), "utf8");
  }

  async restore(file) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Restore from a file"),
    ]);
    await chooser.setFiles(file);
  }

  close() {
    return this.context.close();
  }

  pageErrors() {
    return this.errors;
  }

  run(script, argument) {
    return this.page.evaluate(script, argument);
  }

  async keys(moves, gap = 0) {
    for (const move of moves) await this.page.keyboard.press(KEYS[move], { delay: gap });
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

  async middleOfTheBoard() {
    const stage = this.page.locator(".layer .stage").last();
    await stage.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await stage.boundingBox();
    return [x + width / 2, y + height / 2];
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

  /** A box of the page, as RGB bytes. */
  async pixels(clip) {
    return convert(["png:-", "-depth", "8", "rgb:-"], await this.page.screenshot({ clip }));
  }

  async screenshot(file) {
    return this.page.screenshot({ path: file });
  }
}
