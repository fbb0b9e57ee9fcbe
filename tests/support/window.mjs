// The real binary, driven through WebKit's WebDriver. Linux only.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { built, Profile, sleep, until } from "./profile.mjs";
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

export class Window extends Screen {
  /** Opens the app, and kills it when the test ends. */
  static async open(test, profile = new Profile(), binary = built("dobbar")) {
    const app = Object.assign(new Window(), { profile, binary });
    test?.after(() => app.kill());
    await app.launch();
    return app;
  }

  async launch() {
    const port = await freePort();
    const env = {
      ...this.profile.env,
      TAURI_WEBVIEW_AUTOMATION: "true",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    this.driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env,
      detached: true,
      stdio: "ignore",
    });
    this.url = `http://127.0.0.1:${port}`;
    await until(() => fetch(`${this.url}/status`).catch(() => false), "the driver");
    const options = { "webkitgtk:browserOptions": { binary: this.binary, args: [] } };
    const session = await this.send("/session", { capabilities: { alwaysMatch: options } });
    this.url += `/session/${session.sessionId}`;
    this.pid = Number(execFileSync("pgrep", ["-P", String(this.driver.pid)]));
    await this.ready();
  }

  async send(route, body) {
    const request = {
      method: "POST",
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(120_000),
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

  /** Makes moves by keyboard, from their letters in a record. */
  keys(moves, gap = 0) {
    return this.strike(
      [...moves].map((move) => KEYS[move]),
      { gap },
    );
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

  fill(text) {
    return this.run((text) => {
      document.activeElement.value = text;
      document.activeElement.dispatchEvent(new Event("input", { bubbles: true }));
    }, text);
  }

  windowId() {
    return xdotool("search", "--onlyvisible", "--name", "^Dobbar 2048$").split("\n").at(-1);
  }

  async resize(width, height) {
    xdotool("windowsize", this.windowId(), width, height);
    await until(() =>
      this.run((size) => `${innerWidth},${innerHeight}` === size, `${width},${height}`),
    );
  }

  /** Answers the system's file dialog. */
  async pickFile(file) {
    const search = ["search", "--onlyvisible", "--pid", String(this.pid)];
    const others = () =>
      String(spawnSync("xdotool", search).stdout)
        .split("\n")
        .filter((id) => id && id !== this.windowId());
    const dialog = await until(() => others()[0], "the file dialog");
    await until(async () => {
      spawnSync("xdotool", ["windowfocus", dialog, "key", "ctrl+l", "ctrl+a", "type", file]);
      await sleep(500);
      spawnSync("xdotool", ["key", "Return"]);
      await sleep(700);
      return others().length === 0;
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

  screenshot(file) {
    execFileSync("import", ["-window", this.windowId(), file]);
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
    await this.kill();
    await this.launch();
  }
}
