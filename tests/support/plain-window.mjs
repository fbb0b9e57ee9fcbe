// The real binary as a player starts it, with no WebDriver: real keys go in, and the save is read.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { atEnd, watchForErrors } from "./ending.mjs";
import { built, Profile, until } from "./profile.mjs";
import { childrenOf, photographScreen, windowOf, xdotool } from "./window.mjs";

export class PlainWindow {
  profile = new Profile();

  /** Opens the app, and kills it when the test ends. */
  static async open(test) {
    const app = new PlainWindow();
    const log = app.profile.openLog();
    const options = { env: app.profile.env, detached: true, stdio: ["ignore", log, log] };
    app.process = spawn(built("dobbar"), options);
    fs.closeSync(log);
    atEnd(test, () => app.kill());
    watchForErrors(test, app);
    app.id = await until(() => {
      assert.deepEqual(app.pageErrors(), []);
      return windowOf(app.pid);
    }, "the window");
    return app;
  }

  get pid() {
    return this.process.pid;
  }

  get hasEnded() {
    return this.process.exitCode !== null || this.process.signalCode !== null;
  }

  pageErrors() {
    const { exitCode, signalCode } = this.process;
    return this.hasEnded ? [`The app ended by itself, with ${signalCode ?? exitCode}`] : [];
  }

  webProcess() {
    return until(() => childrenOf(this.pid, "WebKitWeb")[0], "the web process");
  }

  /** Presses the keys again and again until the saved moves match, and returns those. */
  pressUntil(keys, wanted) {
    return until(() => {
      xdotool("windowfocus", this.id, "key", "--window", "0", ...keys);
      const moves = JSON.stringify(this.profile.saved() ?? "").match(/ ([LURD]+) \[/)?.[1] ?? "";
      return wanted.test(moves) && moves;
    }, `moves like ${wanted}`);
  }

  async screenshot(file) {
    photographScreen(file);
  }

  async kill() {
    if (this.hasEnded) return;
    process.kill(-this.pid, "SIGKILL");
    await once(this.process, "exit");
  }
}
