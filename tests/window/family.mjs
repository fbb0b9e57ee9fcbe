// The wider family in the real window.

import assert from "node:assert/strict";
import { test } from "../support/ending.mjs";
import { GAMES, movesOf, replay, until } from "../support/profile.mjs";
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

test("the free game is played by hand to its target, and Show me reaches a far one", async (t) => {
  const app = await Window.open(t);
  await app.press("Menu", "More games", "The free game");
  await app.choose("Cells", "2");
  await until(() => app.run(() => document.querySelectorAll(".free-cells button").length === 2));
  await app.press("Drop a 1", "Drop a 1");
  await until(() => app.run(() => !document.querySelector(".free-cells :disabled")));
  await app.run(() =>
    [...document.querySelectorAll(".free-cells button")].map((tile) => tile.click()),
  );
  await until(() =>
    app.run(() => document.querySelectorAll(".buttons [aria-disabled]").length === 1),
  );
  await app.press("Join", "Drop a 1");
  await app.sees("Target reached! Nobody can beat 3.");
  await app.choose("Tiles", "A126684");
  await app.sees("Total 0");
  await app.choose("Cells", "5");
  await app.press("Show me", "Fast");
  await app.sees("Nobody can beat 225.");
});

test("making change answers, and refuses clearly", async (t) => {
  const app = await Window.open(t);
  await app.press("Menu", "More games", "Making change");
  await app.sees("add up to 4");
  await app.sees("Greedy: 3 10 2 1 Fewest: 2 8 5");
  await app.choose("Coins", "Your own list");
  await app.type("Amount", "१,०३०");
  await app.sees("Greedy: 42");
  await app.sees("no gap wide enough");
  await app.type("Amount", "-3");
  await app.sees("from 0 up");
  await app.type("Coin values", "2, 5");
  await app.sees("must include 1");
});
