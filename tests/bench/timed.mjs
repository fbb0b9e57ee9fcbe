// The real window, with stopwatches. It uses no command, so it can time any version of the app.

import fs from "node:fs";
import path from "node:path";
import { cli, movesOf, sleep, until } from "../support/profile.mjs";
import { childrenOf, Window } from "../support/window.mjs";

export const coached = (moves) => cli(["autoplay", "--seed", "1", "--max-moves", String(moves)]);
export const MOVES = movesOf(coached(5000));

export async function startTheCoachsGame(app) {
  await app.paste("dobbar1 classic seed/0000000000000001 [0]");
  await app.sees("Practice");
  await sleep(500);
}

/** From each keydown until the board is changed, and until the frame that draws that begins. */
export async function slideDelays(app) {
  await startTheCoachsGame(app);
  await app.run(() => {
    window.delays = [];
    let pressed;
    addEventListener(
      "keydown",
      () => {
        pressed = performance.now();
      },
      true,
    );
    const onMove = () => {
      const since = pressed;
      pressed = undefined;
      const changed = performance.now() - since;
      if (since) requestAnimationFrame(() => delays.push([changed, performance.now() - since]));
    };
    const changes = { subtree: true, attributes: true, childList: true, characterData: true };
    new MutationObserver(onMove).observe(document.querySelector(".game .board"), changes);
  });
  await app.keys(MOVES.slice(0, 60), 300);
  return app.run(() => window.delays);
}

export class Timed extends Window {
  ready() {
    return until(() => this.run(() => performance.getEntriesByName("playable").length > 0));
  }

  /** From just before the program starts to the first frame of its page. */
  static async launch(profile, program) {
    const [script, stamp] = ["launch", "started"].map((name) => path.join(profile.home, name));
    fs.writeFileSync(script, `#!/bin/sh\ndate +%s%3N > "${stamp}"\nexec "${program}"\n`, {
      mode: 0o755,
    });
    const app = Object.assign(new Timed(), { profile, binary: script });
    await app.launch();
    const drawn = await app.run(
      () => performance.timeOrigin + performance.getEntriesByName("playable")[0].startTime,
    );
    return Object.assign(app, { launchMillis: drawn - Number(fs.readFileSync(stamp)) });
  }

  sumOverProcesses(file, read) {
    const pids = [this.pid, ...childrenOf(this.pid)];
    return pids.reduce(
      (sum, pid) => sum + read(fs.readFileSync(`/proc/${pid}/${file}`, "utf8")),
      0,
    );
  }

  megabytes() {
    return Math.round(
      this.sumOverProcesses("smaps_rollup", (text) => text.match(/^Pss:\s+(\d+)/m)[1] / 1024),
    );
  }

  cpuSeconds() {
    const ticks = (text) => text.split(") ")[1].split(" ").slice(11, 13).map(Number);
    return this.sumOverProcesses("stat", (text) => (ticks(text)[0] + ticks(text)[1]) / 100);
  }

  /** From the press on History until the calendar has been drawn. */
  async historyMillis() {
    await this.press("Menu");
    await this.locate("History");
    return this.run(async () => {
      const started = performance.now();
      document.querySelector("button:has([href='#history'])").click();
      while (!document.querySelector(".calendar")) await new Promise(requestAnimationFrame);
      return Math.round(performance.now() - started);
    });
  }
}
