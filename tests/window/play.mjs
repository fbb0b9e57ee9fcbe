// Playing in the real window.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { atEnd } from "../support/ending.mjs";
import { playTheNewGame } from "../support/long-game.mjs";
import {
  cli,
  GAMES,
  MOVES,
  movesOf,
  replay,
  until,
  useWholeBrowsers,
} from "../support/profile.mjs";
import { CONTROL, ESCAPE, Window } from "../support/window.mjs";

useWholeBrowsers();

test("keys and drags give the engine's board, and a whole game ends", async (t) => {
  const app = await Window.open(t);
  await app.sees("Today · 10 Poush");
  await app.keys(MOVES.slice(0, 50), 30);
  await app.shows(replay(MOVES.slice(0, 50)));

  // Long and wobbly, starting far from the board.
  const steps = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };
  for (const move of MOVES.slice(50, 58)) {
    const [x, y] = steps[move];
    const points = [
      [0, 0],
      [30 * x, 30 * y],
      [25 * y, 25 * x],
      [60 * x, 60 * y],
    ];
    await app.drag(...points.map(([dx, dy]) => [80 + dx, 700 + dy]));
  }
  await app.shows(replay(MOVES.slice(0, 58)));
  assert.equal(await app.run(() => String(getSelection())), "");

  await app.keys(MOVES.slice(58));
  await app.shows(GAMES[0]);
  await app.sees("Today’s game Score");
  const [x, y] = await app.locate("New game");
  await app.drag([x - 30, y], [x + 30, y]);
  assert.equal((await app.view()).game.over, true);
  await app.press("Close", "Start again");
  await app.shows(replay(""));
  await app.sees("Practice");
  assert.equal(await app.figure("best"), GAMES[0].score);
});

test("WASD play, but not with Ctrl or behind a dialog, and starting again asks first", async (t) => {
  const app = await Window.open(t);
  await app.strike(["s", "d", "D", "w", "a"]);
  await app.strike(["s"], { holding: CONTROL });
  await app.shows(replay("DRRUL"));
  await app.press("New game");
  await playTheNewGame(app, 1);
  await app.press("Start again");
  await app.sees("End this game?");
  const before = await app.view();
  await app.keys("LURD");
  await app.strike([ESCAPE]);
  await app.stopsSeeing("End this game?");
  assert.deepEqual((await app.view()).stamp, before.stamp);
  await app.press("Start again", "Start again");
  await until(async () => (await app.view()).game.moves === 0);
  await app.press("Today");
  await app.shows(replay("DRRUL"));
});

test("2048 is celebrated once, and play goes on", async (t) => {
  const moves = movesOf(cli(["autoplay", "--seed", "1", "--max-moves", "1150"]));
  const deal = "seed/0000000000000001";
  // The number of moves that first makes 2048, by halving the range.
  let [short, won] = [0, moves.length];
  while (won - short > 1) {
    const middle = (short + won) >> 1;
    if (replay(moves.slice(0, middle), deal).cells.includes(2048)) won = middle;
    else short = middle;
  }
  const app = await Window.open(t);
  await app.paste(`dobbar1 classic ${deal} ${moves.slice(0, won - 1)} [${won - 1}]`);
  await app.press("Play on from here");
  await app.shows(replay(moves.slice(0, won - 1), deal));
  await app.keys(moves.slice(won - 1, won + 2));
  await app.sees("You made 2048!");
  await app.profile.hasSaved(won + 2, "visit");
  await app.relaunch();
  await app.keys(moves[won + 2]);
  await app.shows(replay(moves.slice(0, won + 3), deal));
  assert.doesNotMatch(await app.text(), /You made/);
});

test("the layout follows the window as it is resized, and so do the boxes of 5D", async (t) => {
  const app = await Window.open(t);
  const isBeside = () =>
    app.run(() => {
      const box = (name) => document.querySelector(name).getBoundingClientRect();
      return [
        box(".board").left > box(".scores").right,
        box(".board").width > 1.5 * box(".board").height,
      ];
    });
  for (const is5d of [false, true]) {
    if (is5d) await app.press("Menu", "More games", "5D", "Got it");
    for (const [width, height] of [
      [380, 780],
      [990, 560],
      [380, 780],
      [800, 400],
    ]) {
      await app.resize(width, height);
      const wanted = String([width > height, is5d && width > height]);
      await until(async () => String(await isBeside()) === wanted, `the layout at ${width} px`);
    }
  }
});

test("a second launch leaves the first to it, and closing keeps the game and the window", async (t) => {
  const manager = spawn("openbox", { stdio: "ignore" });
  atEnd(t, () => manager.kill() && once(manager, "exit"));
  const app = await Window.open(t);
  await app.keys("DR");
  assert.equal(spawnSync(app.binary, { env: app.profile.env, timeout: 30_000 }).status, 0);
  await app.resize(700, 500);
  await app.keys("R");
  await app.shows(replay("DRR"));
  await app.close();
  await app.launch();
  await app.shows(replay("DRR"));
  await until(() => app.run(() => innerWidth === 700 && innerHeight === 500));
});

test("the page can reach neither a plugin, nor the network, nor inline script", async (t) => {
  const app = await Window.open(t);
  for (const command of [
    "store|load",
    "clipboard-manager|read_text",
    "window|close",
    "event|emit",
  ]) {
    await assert.rejects(app.invoke(`plugin:${command}`), /not allowed/i);
  }
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => server.close());
  await app.run(async (port) => {
    window.blocked = [];
    addEventListener("securitypolicyviolation", (event) =>
      blocked.push(event.effectiveDirective.split("-")[0]),
    );
    document.head.append(Object.assign(document.createElement("script"), { text: "0" }));
    await fetch(`http://127.0.0.1:${port}/`).catch(() => {});
  }, server.address().port);
  await until(() => app.run(() => String(blocked.toSorted()) === "connect,script"));
  assert.deepEqual(requests, []);
});
