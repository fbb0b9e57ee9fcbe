// The figures of docs/performance.md, from the release build. Name some parts to run only those.
// With DOBBAR_BASELINE set to another build of the app, that is measured in turn with this one.

import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { typeMoves } from "../support/long-game.mjs";
import { built, Profile, ROOT, sleep, TARGET, until } from "../support/profile.mjs";
import { describeDelays, median, report } from "./figures.mjs";
import { coached, MOVES, slideDelays, startTheCoachsGame, Timed } from "./timed.mjs";

const [LAUNCHES, SLIDE_ROUNDS] = [9, 3];
const BASELINE = process.env.DOBBAR_BASELINE;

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

/** Launch times for each `[name, profile, program]`. In turn, so that all see the same machine. */
async function launchInTurn(subjects) {
  // This warms the caches, and leaves a save as a returning player has.
  for (const [, profile, program] of subjects) {
    const app = await Timed.launch(profile, program);
    await app.keys("D");
    await sleep(2000);
    await app.kill();
  }
  const times = subjects.map(() => []);
  for (let round = 0; round < LAUNCHES; round += 1) {
    for (const [index, [, profile, program]] of subjects.entries()) {
      const app = await Timed.launch(profile, program);
      await app.kill();
      times[index].push(app.launchMillis);
    }
  }
  return times;
}

async function besideBaseline() {
  if (!BASELINE) return report("Baseline", "set DOBBAR_BASELINE to compare with another build");
  const subjects = [
    ["baseline", new Profile(), BASELINE],
    ["this build", new Profile(), built("dobbar")],
  ];
  const [times, delays] = [await launchInTurn(subjects), subjects.map(() => [])];
  for (let round = 0; round < SLIDE_ROUNDS; round += 1) {
    for (const [index, [, , program]] of subjects.entries()) {
      const app = await Timed.launch(new Profile(), program);
      delays[index].push(...(await slideDelays(app)));
      await app.kill();
    }
  }
  for (const [index, [name]] of subjects.entries()) {
    const [least, most] = [Math.min(...times[index]), Math.max(...times[index])].map(Math.round);
    report(`Launch, ${name}`, `median ${median(times[index]).toFixed(0)} ms, ${least} to ${most}`);
    report("  key to slide", describeDelays(delays[index]));
  }
}

async function launchesAndSwipes() {
  const subjects = [0, 1000, 10_000].map((games) => [
    `${games} kept games`,
    withHistory(games),
    built("dobbar"),
  ]);
  const likeTheApp = new Profile();
  likeTheApp.env.WEBKIT_DISABLE_COMPOSITING_MODE = "1";
  subjects.push(["empty window with no compositor", likeTheApp, built("examples/empty")]);
  subjects.push(["empty window", new Profile(), built("examples/empty")]);
  const times = await launchInTurn(subjects);
  for (const [index, [name, profile, program]] of subjects.entries()) {
    const ratio = median(times[index]) / median(times.at(-1));
    report(
      `Launch, ${name}`,
      `${median(times[index]).toFixed(0)} ms, ${ratio.toFixed(2)} times empty`,
    );
    const app = await Timed.launch(profile, program);
    if (program === built("dobbar")) {
      report("  key to slide", describeDelays(await slideDelays(app)));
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
  await startTheCoachsGame(app);
  for (let game = 0; game < 4; game += 1) {
    if (game > 0) await app.press("Start again", "Start again");
    await until(async () => (await app.view()).game.moves === 0);
    for (const moves of MOVES.match(/.{1000}/g)) {
      await app.run(typeMoves, [moves, 0]);
    }
    await until(async () => (await app.view()).game.moves === MOVES.length);
    await sleep(2000);
    memory.push(app.megabytes());
  }
  report("Memory after each 5,000 of 20,000 moves", `${memory.join(", ")} MB`);
  await sleep(8000);
  const before = app.cpuSeconds();
  await sleep(30_000);
  report("Idle", `${(((app.cpuSeconds() - before) / 30) * 100).toFixed(2)}% of a core`);
  await app.press("Hint");
  await until(() => app.run(() => document.querySelector(".hint") !== null));
  report("Memory with the coach loaded", `${app.megabytes()} MB`);
  await app.kill();
}

function sizes() {
  const kilobytes = (bytes) => `${Math.round(bytes.length / 1000)} KB`;
  for (const name of ["dobbar-ui_bg.wasm", "split_pages.wasm"]) {
    const wasm = fs.readFileSync(path.join(ROOT, "dist", name));
    const [gzip, brotli] = [zlib.gzipSync(wasm, { level: 9 }), zlib.brotliCompressSync(wasm)];
    report(
      name,
      `${kilobytes(wasm)}; ${kilobytes(gzip)} with gzip, ${kilobytes(brotli)} with Brotli`,
    );
  }
  const folder = path.join(TARGET, "release/bundle/deb");
  const deb = fs.existsSync(folder) && fs.readdirSync(folder).find((name) => name.endsWith(".deb"));
  report(
    "Deb",
    deb
      ? `${(fs.statSync(path.join(folder, deb)).size / 1e6).toFixed(1)} MB`
      : "run scripts/package first",
  );
}

const parts = { sizes, besideBaseline, launchesAndSwipes, longPlayThenIdle };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts))
  await parts[name]();
