// The real binary, driven through WebKit's WebDriver. Linux only.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import readline from "node:readline";
import { atEnd, watchForErrors } from "./ending.mjs";
import { convert } from "./pixels.mjs";
import { built, Profile, until } from "./profile.mjs";
import { Screen } from "./screen.mjs";

const KEYS = {
  L: "\uE012",
  U: "\uE013",
  R: "\uE014",
  D: "\uE015",
  W: "a",
  E: "d",
  N: "w",
  S: "s",
  I: "q",
  O: "e",
};
export const X_KEYS = { L: "Left", U: "Up", R: "Right", D: "Down" };
const TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))";
export const CONTROL = "\uE009";
export const ESCAPE = "\uE00C";

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const xdotool = (...args) =>
  execFileSync("xdotool", args.map(String), { encoding: "utf8" }).trim();

function visibleWindows(pid, ...filters) {
  const search = ["search", "--onlyvisible", "--pid", String(pid), ...filters];
  return spawnSync("xdotool", search, { encoding: "utf8" }).stdout.split("\n").filter(Boolean);
}

/** The id of the app's own window, or nothing while it has none. */
export const windowOf = (pid) => visibleWindows(pid, "--all", "--name", "^Dobbar 2048$").at(-1);

/** Of the whole screen, since the window may be missing or have a system dialog beside it. */
export const photographScreen = (file) =>
  execFileSync("import", ["-window", "root", file], { timeout: 20_000 });

export const clipboard = () =>
  spawnSync("xclip", ["-o", "-selection", "clipboard"], { encoding: "utf8" }).stdout;

export function childrenOf(pid, name = ".") {
  const found = spawnSync("pgrep", ["-P", String(pid), name], { encoding: "utf8" });
  return found.stdout.split("\n").filter(Boolean).map(Number);
}

/** A session bus allows one window of the app, so a second device needs a bus of its own. */
export async function giveOwnBus(test, profile) {
  const options = { stdio: ["ignore", "pipe", "ignore"] };
  const bus = spawn("dbus-daemon", ["--session", "--nofork", "--print-address"], options);
  atEnd(test, () => bus.kill());
  [profile.env.DBUS_SESSION_BUS_ADDRESS] = await once(readline.createInterface(bus.stdout), "line");
}

export class Window extends Screen {
  args = [];

  /** Opens the app, and kills it when the test ends. Any error in its page fails the test. */
  static async open(test, profile = new Profile(), binary = built("dobbar")) {
    const app = Object.assign(new this(), { profile, binary });
    atEnd(test, () => app.kill());
    watchForErrors(test, app);
    await app.launch();
    return app;
  }

  async launch() {
    const port = await freePort();
    const env = { ...this.profile.env, TAURI_WEBVIEW_AUTOMATION: "true" };
    const log = this.profile.openLog();
    this.driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env,
      detached: true,
      stdio: ["ignore", log, log],
    });
    fs.closeSync(log);
    this.url = `http://127.0.0.1:${port}`;
    await until(() => fetch(`${this.url}/status`).catch(() => false), "the driver");
    const options = { "webkitgtk:browserOptions": { binary: this.binary, args: this.args } };
    const session = await this.send("/session", { capabilities: { alwaysMatch: options } });
    this.url += `/session/${session.sessionId}`;
    [this.pid] = childrenOf(this.driver.pid);
    await this.ready();
  }

  async send(route, body, millis = 120_000) {
    const request = {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(millis),
    };
    const { value } = await (await fetch(this.url + route, request)).json();
    if (value?.error) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  }

  async run(script, argument = null) {
    const source = `const done = arguments[1];
      Promise.resolve(arguments[0]).then(${script}).then(
        (ok) => done({ ok }), (thrown) => done({ thrown: thrown.message ?? JSON.stringify(thrown) }));`;
    const { ok, thrown } = await this.send("/execute/async", { script: source, args: [argument] });
    if (thrown) throw new Error(thrown);
    return ok;
  }

  /** What src/boot.js has collected since the last launch. */
  async pageErrors() {
    if (!this.driver) return [];
    const script = "return window.pageErrors ?? ['boot.js did not run']";
    return this.send("/execute/sync", { script, args: [] }, 20_000).catch((error) => [
      `The page did not answer: ${error.message}`,
    ]);
  }

  /** Makes moves by keyboard, from their letters in a record. */
  keys(moves, gap = 0) {
    return this.strike(
      [...moves].map((move) => KEYS[move]),
      { gap },
    );
  }

  /** As `keys`, but through the X server, as a keyboard's come. */
  realKeys(moves, gap) {
    this.realKey("--delay", gap, ...[...moves].map((move) => X_KEYS[move]));
  }

  realKey(...keys) {
    xdotool("windowfocus", "--sync", this.windowId(), "key", ...keys);
  }

  strike(keys, { gap = 0, holding } = {}) {
    const down = (value) => ({ type: "keyDown", value });
    const up = (value) => ({ type: "keyUp", value });
    const pause = gap ? [{ type: "pause", duration: gap }] : [];
    const strokes = keys.flatMap((key) => [down(key), up(key), ...pause]);
    const actions = holding ? [down(holding), ...strokes, up(holding)] : strokes;
    return this.send("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  drag(first, ...rest) {
    const to = ([x, y]) => ({ type: "pointerMove", x, y });
    const actions = [
      to(first),
      { type: "pointerDown", button: 0 },
      ...rest.map(to),
      { type: "pointerUp", button: 0 },
    ];
    return this.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  tap(point) {
    return this.drag(point);
  }

  /**
   * The second click waits until `hasActed`, but bears the time of the first. Real clicks would
   * drift apart on a busy machine.
   */
  async doubleTap(name, hasActed) {
    const clickNext = () => {
      const click = window.clicks.shift();
      document.elementFromPoint(click.clientX, click.clientY).dispatchEvent(click);
    };
    await this.run(
      ([clientX, clientY]) => {
        const options = { clientX, clientY, bubbles: true, cancelable: true, composed: true };
        window.clicks = [1, 2].map((detail) => new MouseEvent("click", { ...options, detail }));
      },
      await this.aim(name),
    );
    await this.run(clickNext);
    await hasActed();
    await this.run(clickNext);
  }

  fill(text) {
    return this.run((text) => {
      document.activeElement.value = text;
      document.activeElement.dispatchEvent(new Event("input", { bubbles: true }));
    }, text);
  }

  windowId() {
    return windowOf(this.pid) || assert.fail("the app has no window");
  }

  async resize(width, height) {
    xdotool("windowsize", this.windowId(), width, height);
    await until(() =>
      this.run((size) => `${innerWidth},${innerHeight}` === size, `${width},${height}`),
    );
  }

  /** Answers the system's file dialog. */
  async pickFile(file) {
    const others = () => visibleWindows(this.pid).filter((id) => id !== this.windowId());
    const dialog = await until(() => others()[0], "the file dialog");
    const inDialog = (...args) => spawnSync("xdotool", ["windowfocus", dialog, ...args]);
    const hasClosed = () => others().length === 0;
    // GTK ignores keys while it is still reading the folder, so this may take several tries.
    await until(() => {
      inDialog("key", "ctrl+l", "ctrl+a", "type", file);
      inDialog("key", "Return");
      return until(hasClosed, "the file dialog to close", 1500).catch(() => false);
    }, "the file dialog to close");
  }

  /** As the window's own close button does. It needs a window manager. */
  async close() {
    xdotool("windowactivate", "--sync", this.windowId(), "key", "--window", "0", "alt+F4");
    await this.ended();
    await this.kill();
  }

  ended() {
    const lock = this.profile.file("lock");
    return until(() => spawnSync("flock", ["-n", lock, "true"]).status !== 1, "the app to end");
  }

  async screenshot(file) {
    try {
      xdotool("windowraise", this.windowId());
      await this.send("/execute/async", { script: TWO_FRAMES, args: [] }, 3000);
    } catch {
      // A window that is missing or stuck is just what the picture should show.
    }
    photographScreen(file);
  }

  /** A box of the page, as RGB bytes from the X server. */
  pixels({ x, y, width, height }) {
    const crop = ["-crop", `${width}x${height}+${x}+${y}`, "+repage"];
    return convert([`x:${this.windowId()}`, ...crop, "-depth", "8", "rgb:-"]);
  }

  /** Loads the page again, and leaves the core running. */
  async reload() {
    assert.deepEqual(await this.pageErrors(), []);
    await this.send("/refresh", {});
    await this.ready();
  }

  /** No warning, as when a phone reclaims memory. */
  async kill() {
    if (!this.driver) return;
    const ended = once(this.driver, "exit");
    process.kill(-this.driver.pid, "SIGKILL");
    this.driver = undefined;
    await ended;
    await this.ended();
  }

  async relaunch() {
    assert.deepEqual(await this.pageErrors(), []);
    await this.kill();
    await this.launch();
  }
}
