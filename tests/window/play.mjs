// Playing in the real window.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cli, GAMES, movesOf, Profile, replay, until } from "../support/profile.mjs";
import { CONTROL, ESCAPE, Window } from "../support/window.mjs";

const MOVES = movesOf(GAMES[0]);

test("keys and drags give the engine's board, and a whole game ends", async (t) => {
  const app = await Window.open(t);
  await app.sees("Friday 25 December · next in 12 h 15 min");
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
  await app.sees("No moves left");
  const [x, y] = await app.locate("Practice try");
  await app.drag([x - 30, y], [x + 30, y]);
  assert.equal((await app.view()).about.over, true);
  await app.press("Practice try");
  await app.shows(replay(""));
  await app.sees("Practice");
  assert.equal(await app.figure("best"), GAMES[0].score);
});

test("WASD play, but not with Ctrl or behind a dialog, and dealing again asks first", async (t) => {
  const app = await Window.open(t);
  await app.strike(["s", "d", "D", "w", "a"]);
  await app.strike(["s"], { holding: CONTROL });
  await app.shows(replay("DRRUL"));
  await app.press("New game");
  await app.keys("LURD");
  await app.press("Deal again");
  await app.sees("End this game?");
  const before = await app.view();
  await app.keys("LURD");
  await app.strike([ESCAPE]);
  assert.deepEqual((await app.view()).stamp, before.stamp);
  await app.press("Deal again", "End it");
  await until(async () => (await app.view()).about.moves === 0);
  await app.press("Today’s game");
  await app.shows(replay("DRRUL"));
});

test("a kill and a relaunch restore the game, with the web view's storage gone", async (t) => {
  const app = await Window.open(t);
  await app.keys(MOVES.slice(0, 40));
  await until(() => app.profile.saved()?.games["day/2026-12-25"].game.record.endsWith("[40]"));
  await app.kill();
  for (const name of fs.readdirSync(app.profile.data).filter((name) => !name.startsWith("save"))) {
    fs.rmSync(path.join(app.profile.data, name), { recursive: true });
  }
  await app.launch();
  await app.shows(replay(MOVES.slice(0, 40)));
  await app.keys(MOVES[40]);
  const next = replay(MOVES.slice(0, 41));
  await app.shows(next);
  assert.deepEqual([await app.figure("score"), await app.figure("best")], [next.score, next.score]);

  await until(() => app.profile.saved()?.games["day/2026-12-25"].game.record.endsWith("[41]"));
  await app.kill();
  fs.truncateSync(app.profile.file("save.json"), 100);
  await app.launch();
  await app.sees("Your save was damaged");
  await app.shows(replay(MOVES.slice(0, 40)));
  fs.mkdirSync(app.profile.file("save.next.json"), { recursive: true });
  await app.press("Close");
  await app.keys(MOVES[40]);
  await app.sees("cannot be saved");
  await app.shows(next);
});

test("midnight passes: a game in progress is left alone, and the new day is offered", async (t) => {
  const app = await Window.open(t, new Profile("2026-12-25T18:00:00Z"));
  await app.keys(MOVES.slice(0, 100));
  await app.shows(replay(MOVES.slice(0, 100)));
  app.profile.setClock("2026-12-25T18:14:56Z");
  await app.wake();
  await app.sees("next in 1 min");
  await app.sees("Play today’s game");
  await app.keys(MOVES.slice(100));
  await app.shows(GAMES[0]);
  await app.press("Play today’s game");
  await app.sees("Saturday 26 December");
  await app.shows(replay("", "daily/2026-12-26"));
  assert.equal((await app.view()).about.ranked, true);
});

test("2048 is celebrated once, and play goes on", async (t) => {
  const moves = movesOf(cli(["autoplay", "--seed", "1", "--max-moves", "1150"]));
  const deal = "seed/0000000000000001";
  let won = 900;
  while (!replay(moves.slice(0, won), deal).cells.includes(2048)) won += 1;
  const app = await Window.open(t);
  await app.paste(`dobbar1 classic ${deal} ${moves.slice(0, won - 1)} [${won - 1}]`);
  await app.press("Play on from here");
  await app.shows(replay(moves.slice(0, won - 1), deal));
  await app.keys(moves.slice(won - 1, won + 2));
  await app.sees("You made 2048!");
  await until(() => app.profile.saved()?.games.visit.game.record.endsWith(`[${won + 2}]`));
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
      [1100, 720],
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
  t.after(() => manager.kill());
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
  const blocked = await app.run(async () => {
    const directives = [];
    addEventListener("securitypolicyviolation", (event) =>
      directives.push(event.effectiveDirective),
    );
    document.head.append(Object.assign(document.createElement("script"), { text: "0" }));
    await fetch("http://127.0.0.1:1/").catch(() => {});
    await new Promise((done) => setTimeout(done, 300));
    return directives.map((directive) => directive.split("-")[0]).sort();
  });
  assert.deepEqual(blocked, ["connect", "script"]);
});
