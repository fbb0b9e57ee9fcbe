// The wider family in the real window.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { GAMES, movesOf, Profile, replay, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

for (const rules of ["3d", "4d", "5d"]) {
  test(`${rules} is shown once, and plays by keyboard as the engine does`, async (t) => {
    const game = GAMES.find(({ record }) => record.includes(` ${rules} `));
    const app = await Window.open(t);
    await app.press("Menu", "More games", rules.toUpperCase());
    await app.sees("What the directions do");
    await app.press("Got it");
    await app.paste(game.record.replace(/\S+ \[.*/, "[0]"));
    await app.sees("Practice");
    const moves = movesOf(game).slice(0, 50);
    assert.equal(new Set(moves).size, 2 * Number.parseInt(rules, 10), "every swipe is tried");
    await app.keys(moves);
    await app.shows(replay(moves, game.record.split(" ")[2], rules));
  });
}

test("a tile of 2^33 joins, draws, saves and loads", async (t) => {
  const app = await Window.open(t);
  await app.press("Menu", "More games", "5D", "Got it", "How to play");
  await app.sees("8,589,934,592");
  await app.press("Try the last moves");
  await app.sees("Practice");
  // The tiles lie along a reflected Gray code, and each joins the one before it.
  for (let place = 31; place > 0; place -= 1) {
    const axis = Math.log2(place & -place);
    await app.keys("RLDUEWSNOI"[2 * axis + (((place ^ (place >> 1)) >> axis) & 1)]);
  }
  await until(() => app.profile.saved()?.games.visit?.game.top === 2 ** 33);
  await app.relaunch();
  assert.equal((await app.cells())[0], 2 ** 33);
  assert.equal(await app.run(() => document.querySelector(".resting tspan").textContent), "33");
});

test("the lesson's sources open in the system's browser, and the app stays where it is", async (t) => {
  const profile = new Profile();
  const opened = path.join(profile.home, "opened.txt");
  const script = `#!/bin/sh\nprintf %s "$1" >"${opened}"\n`;
  fs.writeFileSync(path.join(profile.home, "xdg-open"), script, { mode: 0o755 });
  profile.env.PATH = `${profile.home}:${process.env.PATH}`;
  const app = await Window.open(t, profile);
  await app.press("Menu", "More games", "The free game", "Last");
  await app.sees("Eppstein");
  await app.run(() => document.querySelector(".sources a").click());
  const read = () => fs.existsSync(opened) && fs.readFileSync(opened, "utf8");
  assert.equal(await until(read), "https://arxiv.org/abs/1804.07396");
  await app.press("Previous step");
  await app.sees("Nobody beats greedy");
});
