// The browser's figures of docs/performance.md. Name some parts to run only those.

import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { Phone } from "../support/phone.mjs";
import { cli, movesOf, ROOT, SITE, sleep, until } from "../support/profile.mjs";
import { startServer } from "../support/server.mjs";
import { describeDelays, median, report, spread } from "./figures.mjs";
import { MOVES, slideDelays, startTheCoachsGame } from "./timed.mjs";

const VISITS = 5;
const [BYTES_PER_MILLI, ROUND_TRIP_MILLIS] = [200, 150];
const server = await startServer(undefined, ["--site", SITE]);
const site = `${server.address}/`;

/** One slow line that all connections share. Chromium's own throttling misses workers. */
async function slowLine() {
  const line = { bytes: 0, freeAt: 0 };
  const proxy = net.createServer((near) => {
    const far = net.connect(Number(new URL(site).port), "127.0.0.1");
    const connected = sleep(ROUND_TRIP_MILLIS);
    near.on("data", (bytes) =>
      connected.then(() => sleep(ROUND_TRIP_MILLIS)).then(() => far.write(bytes)),
    );
    const passOn = async () => {
      for await (const bytes of far) {
        for (let at = 0; at < bytes.length; at += 4000) {
          const piece = bytes.subarray(at, at + 4000);
          line.freeAt =
            Math.max(line.freeAt, performance.now() - 2) + piece.length / BYTES_PER_MILLI;
          await sleep(line.freeAt - performance.now());
          line.bytes += piece.length;
          near.write(piece);
        }
      }
    };
    passOn()
      .catch(String)
      .then(() => near.end());
    near.on("error", String).on("close", () => far.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(line, { address: `http://127.0.0.1:${proxy.address().port}/` });
}

/** Both of these wait until the frame has been drawn. */
const whenPlayable = () =>
  new Promise((done) => {
    const observer = new PerformanceObserver(() => setTimeout(() => done(performance.now())));
    observer.observe({ type: "mark", buffered: true });
  });

/** A group's link shows its invitation, and the board follows one tap later. */
const whenInvited = () =>
  new Promise((done) => {
    const look = () =>
      document.querySelector("dialog[open]")
        ? setTimeout(() => done(performance.now()))
        : requestAnimationFrame(look);
    look();
  });

async function visit(name, { locale, link = "", isReady = whenPlayable }) {
  const [first, again, sizes] = [[], [], []];
  for (let visit = 0; visit < VISITS; visit += 1) {
    const line = await slowLine();
    const phone = await Phone.launch(undefined, { site: line.address, locale });
    await phone.devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await phone.page.goto(line.address + link, { waitUntil: "commit" });
    first.push(await phone.run(isReady));
    sizes.push(line.bytes);
    await until(() => phone.run(() => navigator.serviceWorker.controller !== null));
    await phone.page.goto("about:blank");
    await phone.page.goto(line.address, { waitUntil: "commit" });
    again.push(await phone.run(whenPlayable));
    await phone.close();
  }
  const [bytes, millis, later] = [sizes, first, again].map(median);
  report(
    name,
    `${Math.round(bytes / 1000)} KB, ${Math.round(millis)} ms, and ${Math.round(later)} ms on a return`,
  );
}

async function visits() {
  const [link] = fs
    .readFileSync(`${ROOT}/tests/formats/3/group-link.txt`, "utf8")
    .match(/#beat\S+/);
  await visit("A first visit", {});
  await visit("In Nepali", { locale: "ne-NP" });
  await visit("From a group's link", { link, isReady: whenInvited });
}

async function slides() {
  const phone = await Phone.open(undefined, { site });
  report("Key to slide", describeDelays(await slideDelays(phone)));
  // Apart, because asking for a frame brings one forward, and puts off the next.
  await phone.run(() => {
    window.waits = [];
    addEventListener("keydown", () => {
      const pressed = performance.now();
      requestAnimationFrame(() => waits.push(performance.now() - pressed));
    });
  });
  await phone.keys(MOVES.slice(60, 120), 300);
  report("Key to the first frame that could show anything", spread(await phone.run(() => waits)));
  await phone.close();
}

/** The same game, played by the command line and through the page's autoplay. */
async function hints() {
  const count = 300;
  const timeNative = (moves) => {
    const started = performance.now();
    const game = cli(["autoplay", "--seed", "1", "--max-moves", String(moves)]);
    return { millis: performance.now() - started, moves: movesOf(game) };
  };
  const [loading, native] = [timeNative(1), timeNative(count + 1)];
  const phone = await Phone.open(undefined, { site });
  await startTheCoachsGame(phone);
  const web = await phone.run(async (count) => {
    const ask = (command, request) => dobbarShell.invoke(command, { request });
    let { stamp } = (await ask("act", { stamp: { game: "", turn: 0 }, action: "Refresh" })).view;
    let [millis, moves] = [0, ""];
    for (let move = 0; move <= count; move += 1) {
      const started = performance.now();
      const swipe = await ask("coachs_move", null);
      if (move > 0) millis += performance.now() - started;
      moves += swipe[0];
      ({ stamp } = (await ask("act", { stamp, action: { InGame: { Swipe: swipe } } })).view);
    }
    return { millis, moves };
  }, count);
  if (web.moves !== native.moves) throw new Error("the coach plays differently in a browser");
  const [here, there] = [web.millis / count, (native.millis - loading.millis) / count];
  report(
    "A move of the coach's",
    `${here.toFixed(1)} ms, ${(here / there).toFixed(1)} times its native ${there.toFixed(1)} ms`,
  );
  await phone.close();
}

async function slowPhone() {
  const phone = await Phone.open(undefined, { site });
  await startTheCoachsGame(phone);
  await phone.devtools.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  await phone.run(() => {
    window.tasks = [];
    new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map((task) => task.duration)),
    ).observe({ type: "longtask" });
  });
  for (const move of MOVES.slice(0, 500)) await phone.swipe(move);
  await until(async () => (await phone.view()).game.moves === 500);
  const tasks = await phone.run(() => window.tasks);
  report("Slowed six times, tasks over 50 ms in 500 swipes", `${tasks.length} [${tasks}]`);
  await sleep(2000);
  const browser = phone.context.browser();
  await browser.startTracing(phone.page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline.frame"],
  });
  await sleep(10_000);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const frames = traceEvents.filter(({ name }) => name === "DrawFrame");
  report("Frames drawn in 10 idle seconds", frames.length);
  await phone.close();
}

const parts = { visits, slides, hints, slowPhone };
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    await parts[name]();
  }
} finally {
  await server.kill();
}
