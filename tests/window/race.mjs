// A race by real keys, through the X server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cli, sleep, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const race = async (app) => (await app.view()).race;

/** The coach's moves on the luck of the race on the board, which go well past 512. */
async function movesTo512(app) {
  const saved = await until(() => app.profile.saved()?.games.race?.game.record);
  const seed = saved.match(/seed\/(\w+)/)[1];
  return cli(["autoplay", "--seed", seed, "--max-moves", "400"]).record.split(" ")[3];
}

test("fifteen keys a second all count, splits are the keys' own times, and a relaunch keeps the clock", async (t) => {
  const app = await Window.open(t);
  await app.press("Menu", "Race");
  await app.choose("Race to", "512");
  await app.press("Start the race");
  await app.sees("The clock starts at your first move");
  const moves = await movesTo512(app);
  await app.run(() => {
    window.pressed = [];
    addEventListener("keydown", (key) => window.pressed.push(key.timeStamp));
  });
  app.realKeys(moves.slice(0, 150), 66);
  await until(async () => (await app.view()).game.moves === 150);
  const pressed = await app.run(() => window.pressed);
  const early = await race(app);
  assert.ok(Math.abs(early.millis - (pressed[149] - pressed[0])) <= 20, `${early.millis}`);
  assert.ok(early.splits[0][1] > 0);

  await until(() => app.profile.saved().games.race.game.record.endsWith("[150]"));
  await app.relaunch();
  await app.sees("Race to 512");
  await sleep(300);
  const before = Date.now() - early.started_at;
  app.realKeys(moves[150], 0);
  const later = await until(async () => {
    const now = await race(app);
    return now.millis > early.millis && now;
  });
  assert.ok(later.millis > before - 200 && later.millis < Date.now() - early.started_at + 200);
  assert.deepEqual(later.splits[0], early.splits[0]);

  app.realKey("r");
  await app.press("Back to the last race");
  await until(async () => (await app.view()).game.moves === 151);
  for (let made = 151; (await race(app)).finished_in === null; made += 10) {
    app.realKeys(moves.slice(made, made + 10), 20);
    await until(async () => (await app.view()).game.moves === made + 10);
  }
  await app.sees("Your first finish");
  await app.press("Keep playing");
  await app.locate("Help");
});
