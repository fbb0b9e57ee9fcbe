// The figures of docs/performance.md, from the release build.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { typeMoves } from "../support/long-game.mjs";
import { Phone } from "../support/phone.mjs";
import { built, cli, movesOf, Profile, ROOT, sleep, TARGET, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const LAUNCHES = 9;
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];
const median = (values) => quantile(values, 0.5);
const report = (name, figure) => console.log(`${name}: ${figure}`);
const coached = (moves) => cli(["autoplay", "--seed", "1", "--max-moves", String(moves)]);
const MOVES = movesOf(coached(5000));

async function startTheCoachsGame(app) {
  await app.paste("dobbar1 classic seed/0000000000000001 [0]");
  await app.sees("Practice");
  await sleep(500);
}

/** A profile whose history has this many games of 1,000 moves. */
function withHistory(count) {
  const [profile, { record, score, top }] = [new Profile(), coached(1000)];
  const entry = (_, index) => {
    const [id, started] = [index.toString(16).padStart(16, "0"), new Date(1.79e12 + index * 6e5)];
    const game = JSON.stringify({ id, started, ranked: true, record, score, top, over: false });
    return `{"v":1,"sum":"${zlib.crc32(game).toString(16).padStart(8, "0")}","game":${game}}\n`;
  };
  fs.mkdirSync(profile.data, { recursive: true });
  fs.writeFileSync(profile.file("history.jsonl"), Array.from({ length: count }, entry).join(""));
  return profile;
}

class Timed extends Window {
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
    const pids = [
      this.pid,
      ...String(execFileSync("pgrep", ["-P", String(this.pid)]))
        .trim()
        .split("\n"),
    ];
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

  /** From each keydown until the first animation that it causes has started. */
  async slideDelays() {
    await startTheCoachsGame(this);
    await this.run(() => {
      window.delays = [];
      let pressed;
      addEventListener(
        "keydown",
        () => {
          pressed = performance.now();
        },
        true,
      );
      const play = Animation.prototype.play;
      Animation.prototype.play = function () {
        const since = pressed;
        play.call(this);
        if (since) this.ready.then(() => delays.push(performance.now() - since));
        pressed = undefined;
      };
    });
    await this.keys(MOVES.slice(0, 60), 300);
    return this.run(() => window.delays);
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

async function launchesAndSwipes() {
  const subjects = [0, 1000, 10_000].map((games) => [
    `${games} kept games`,
    withHistory(games),
    built("dobbar"),
  ]);
  subjects.push(["empty window", new Profile(), built("examples/empty")]);
  const times = subjects.map(() => []);
  // In turn, so that all see the same machine. The first round only warms caches.
  for (let round = 0; round <= LAUNCHES; round += 1) {
    for (const [index, [, profile, program]] of subjects.entries()) {
      const app = await Timed.launch(profile, program);
      await sleep(round === 0 ? 1000 : 0);
      await app.kill();
      if (round > 0) times[index].push(app.launchMillis);
    }
  }
  for (const [index, [name, profile, program]] of subjects.entries()) {
    const ratio = median(times[index]) / median(times.at(-1));
    report(
      `Launch, ${name}`,
      `${median(times[index]).toFixed(0)} ms, ${ratio.toFixed(2)} times empty`,
    );
    const app = await Timed.launch(profile, program);
    if (program === built("dobbar")) {
      const delays = await app.slideDelays();
      report(
        "  key to slide",
        `median ${median(delays).toFixed(1)} ms, p95 ${quantile(delays, 0.95).toFixed(1)} ms`,
      );
      report("  memory", `${app.megabytes()} MB`);
      report("  history opens in", `${await app.historyMillis()} ms`);
    } else {
      await sleep(5000);
      report("  memory", `${app.megabytes()} MB`);
    }
    await app.kill();
  }
}

async function longPlayThenIdle() {
  const app = await Timed.launch(new Profile(), built("dobbar"));
  const memory = [];
  for (let game = 0; game < 4; game += 1) {
    await startTheCoachsGame(app);
    for (const moves of MOVES.match(/.{1000}/g)) {
      await app.run(typeMoves, [moves, 0]);
    }
    await until(async () => (await app.view()).about.moves === MOVES.length);
    await sleep(2000);
    memory.push(app.megabytes());
  }
  report("Memory after each 5,000 of 20,000 moves", `${memory.join(", ")} MB`);
  await sleep(8000);
  const before = app.cpuSeconds();
  await sleep(30_000);
  report("Idle", `${(((app.cpuSeconds() - before) / 30) * 100).toFixed(2)}% of a core`);
  await app.press("Hint");
  await until(() => app.run(() => document.querySelector(".advice") !== null));
  report("Memory with the coach loaded", `${app.megabytes()} MB`);
  await app.kill();
}

async function slowPhone() {
  const phone = await Phone.open();
  await startTheCoachsGame(phone);
  await phone.devtools.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  await phone.run(() => {
    window.tasks = [];
    new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map((task) => task.duration)),
    ).observe({ type: "longtask" });
  });
  for (const move of MOVES.slice(0, 500)) await phone.swipe(move);
  await until(async () => (await phone.view()).about.moves === 500);
  const tasks = await phone.run(() => window.tasks);
  report("Chromium slowed six times, tasks over 50 ms in 500 swipes", `${tasks.length} [${tasks}]`);
  await sleep(2000);
  await phone.browser.startTracing(phone.page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline.frame"],
  });
  await sleep(10_000);
  const { traceEvents } = JSON.parse(await phone.browser.stopTracing());
  report(
    "Frames drawn in 10 idle seconds",
    traceEvents.filter(({ name }) => name === "DrawFrame").length,
  );
  await phone.close();
}

function sizes() {
  const wasm = fs.readFileSync(path.join(ROOT, "dist/dobbar-ui_bg.wasm"));
  const kilobytes = (bytes) => `${Math.round(bytes.length / 1000)} KB`;
  report(
    "Wasm",
    `${kilobytes(wasm)}; ${kilobytes(zlib.gzipSync(wasm, { level: 9 }))} with gzip, ${kilobytes(zlib.brotliCompressSync(wasm))} with Brotli`,
  );
  const folder = path.join(TARGET, "release/bundle/deb");
  const deb = fs.existsSync(folder) && fs.readdirSync(folder).find((name) => name.endsWith(".deb"));
  report(
    "Deb",
    deb
      ? `${(fs.statSync(path.join(folder, deb)).size / 1e6).toFixed(1)} MB`
      : "run scripts/package first",
  );
}

const parts = { sizes, launchesAndSwipes, slowPhone, longPlayThenIdle };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
  await parts[name]();
