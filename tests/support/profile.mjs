// A throwaway player's folder with a clock of its own, and the built programs.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export { sleep };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target");
export const built = (name) => path.join(TARGET, process.env.DOBBAR_PROFILE ?? "debug", name);

export const SITE = path.join(TARGET, "site");

/**
 * `scripts/test` asks for browsers that take half the CPU: Chromium's headless shell, and WebKit
 * with no wasm compiler.
 */
export const isLight = () => process.env.DOBBAR_LIGHT === "1";
/** For a file of tests that need the browser just as a player has it. */
export const useWholeBrowsers = () => delete process.env.DOBBAR_LIGHT;
const LIGHT_WEBKIT = {
  JSC_useBBQJIT: "0",
  JSC_useOMGJIT: "0",
};

export const TODAY = "daily/2026-12-25";
export const GAMES = JSON.parse(fs.readFileSync(path.join(ROOT, "tests/vectors/games.json")));
export const movesOf = (game) => game.record.split(" ")[3];
/** A whole game on the deal of `TODAY`. It scores 1,404. */
export const MOVES = movesOf(GAMES[0]);

export function cli(args, input = "") {
  return JSON.parse(
    execFileSync(built("dobbar-cli"), [...args, "--json"], { input, stdio: "pipe" }),
  );
}

export function replay(moves, deal = TODAY, rules = "classic") {
  return cli(["replay"], `dobbar1 ${rules} ${deal} ${moves} [${moves.length}]`);
}

/** Waits until `look` gives something truthy, and returns it. */
export async function until(look, what = String(look), millis = 30_000) {
  const deadline = performance.now() + millis;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(25);
  }
}

/** The same numbers from 0 to 1 for the same seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export class Profile {
  constructor(now = "2026-12-25T06:00:00Z") {
    this.home = fs.mkdtempSync(path.join(os.tmpdir(), "dobbar-"));
    this.data = path.join(this.home, "data/org.dobbar.game");
    this.log = path.join(this.home, "log.txt");
    this.env = {
      ...process.env,
      ...(isLight() && LIGHT_WEBKIT),
      XDG_DATA_HOME: path.join(this.home, "data"),
      XDG_CONFIG_HOME: path.join(this.home, "config"),
      XDG_CACHE_HOME: path.join(this.home, "cache"),
      DOBBAR_TEST_CLOCK: path.join(this.home, "clock"),
      LANG: "C.UTF-8",
      NO_AT_BRIDGE: "1",
    };
    this.setClock(now);
    process.once("exit", () => fs.rmSync(this.home, { recursive: true, force: true }));
  }

  setClock(now) {
    const clock = this.env.DOBBAR_TEST_CLOCK;
    this.clockOffset = Date.parse(now) - Date.now();
    fs.writeFileSync(`${clock}.next`, String(this.clockOffset));
    fs.renameSync(`${clock}.next`, clock);
  }

  file(name) {
    return path.join(this.data, name);
  }

  /** The save as it is on disk, or nothing between its two renames. */
  saved() {
    try {
      return JSON.parse(fs.readFileSync(this.file("save.json")));
    } catch {
      return undefined;
    }
  }

  /** Waits until the save has a game of this many moves in a slot, and returns it. */
  hasSaved(moves, slot = "day/2026-12-25") {
    return until(() => {
      const held = this.saved()?.games[slot];
      return held?.game.record.endsWith(`[${moves}]`) && held;
    }, `${moves} moves to be saved in ${slot}`);
  }

  /** For a child process: whatever it prints goes to the log. */
  openLog() {
    return fs.openSync(this.log, "a");
  }

  /** Copies the log and the data files, but not the web view's folders. */
  copyFilesTo(folder) {
    fs.mkdirSync(folder, { recursive: true });
    const names = fs.existsSync(this.data) ? fs.readdirSync(this.data) : [];
    for (const file of [this.log, ...names.map((name) => this.file(name))]) {
      try {
        fs.copyFileSync(file, path.join(folder, path.basename(file)));
      } catch {
        // It is a folder, or the app has just renamed it.
      }
    }
  }
}

process.setMaxListeners(200);
