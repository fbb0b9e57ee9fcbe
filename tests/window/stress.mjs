// Abuse of the real binary, seeded. `scripts/bench stress` runs it at full size on the release.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { longGame, typeMoves } from "../support/long-game.mjs";
import { built, Profile, replay, seeded, sleep, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const FULL = process.env.DOBBAR_STRESS === "full";
const [KILLS, DAMAGES, INPUTS] = FULL ? [200, 30, 20_000] : [4, 3, 800];

test(`${KILLS} kills during fast play each leave a true prefix`, async (t) => {
  const [app, game, random] = [await Window.open(t), longGame(20_000), seeded(1)];
  await game.start(app);
  await until(() => app.profile.saved()?.choice === "visit");
  let [kept, oldestLost] = [0, 0];
  for (let kill = 0; kill < KILLS; kill += 1) {
    await app.run(
      `(moves) => void (${typeMoves})([moves, 20])`,
      game.moves.slice(kept, kept + 200),
    );
    const seen = [];
    for (const end = performance.now() + 100 + 600 * random(); performance.now() < end; ) {
      seen.push({ moves: (await app.view()).about.moves, at: performance.now() });
    }
    const killedAt = performance.now();
    await app.relaunch();
    const before = kept;
    kept = (await app.view()).about.moves;
    assert.ok(kept >= before);
    await app.shows(game.after(kept));
    assert.doesNotMatch(await app.text(), /damaged/);
    const lost = seen.find(({ moves }) => moves > kept);
    oldestLost = Math.max(oldestLost, lost ? killedAt - lost.at : 0);
  }
  t.diagnostic(`${kept} moves kept; the oldest move ever lost was ${oldestLost.toFixed(0)} ms old`);
  if (FULL) assert.ok(oldestLost <= 250);
});

test(`${DAMAGES} cuts and flips of the save and the history each cost one entry at most`, async (t) => {
  const [app, random] = [await Window.open(t), seeded(2)];
  await app.press("New game");
  for (let game = 0; game < 3; game += 1) {
    await app.keys("LURDLURD");
    await app.press("Deal again", "End it");
  }
  await app.keys("LURD");
  const { best, about } = await app.view();
  await until(() =>
    app.profile.saved()?.games["new/classic"].game.record.endsWith(`[${about.moves}]`),
  );
  await app.kill();
  const files = ["save.json", "history.jsonl", "save.previous.json"].map((name) =>
    app.profile.file(name),
  );
  const whole = files.map((file) => fs.readFileSync(file));
  for (let round = 0; round < DAMAGES; round += 1) {
    const damaged = whole.map((bytes) => Buffer.from(bytes));
    const [inSave, inHistory] = damaged.map((bytes) => Math.floor(random() * bytes.length));
    if (round % 2) {
      damaged[0][inSave] ^= 1 << (round % 8);
      damaged[1][inHistory] ^= 1 << (round % 8);
    } else {
      damaged[0] = damaged[0].subarray(0, inSave);
      damaged[1] = damaged[1].subarray(0, -1 - (inHistory % 100));
    }
    for (const [index, file] of files.entries()) fs.writeFileSync(file, damaged[index]);
    await app.launch();
    assert.equal((await app.view()).best, best);
    assert.ok((await app.invoke("games", { skip: 0, count: 9 })).total >= 2);
    await app.kill();
  }
});

test("on a full disk play goes on, and is saved when there is room", async (t) => {
  const profile = new Profile();
  fs.mkdirSync(profile.data, { recursive: true });
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=4m", "tmpfs", profile.data]).status !== 0) {
    return t.skip("a small disk can only be mounted by root");
  }
  t.after(() => spawnSync("umount", ["-l", profile.data]));
  const app = await Window.open(t, profile);
  await app.press("New game");
  await app.keys("LURD");
  assert.throws(() => fs.writeFileSync(profile.file("filler"), Buffer.alloc(8 << 20)), /ENOSPC/);
  await app.press("Deal again", "End it");
  await app.keys("LURD");
  await app.sees("cannot be saved");
  fs.rmSync(profile.file("filler"));
  await until(async () => !(await app.text()).includes("cannot be saved"));
  const cells = await app.cells();
  await app.relaunch();
  await app.shows({ cells });
  const { total, unreadable } = await app.invoke("games", { skip: 0, count: 9 });
  assert.deepEqual([total, unreadable], [1, 0]);
});

test("the clock jumps both ways", { skip: FULL && "a release has no test clock" }, async (t) => {
  const app = await Window.open(t);
  await app.keys("DRRU");
  const game = replay("DRRU");
  await app.shows(game);
  for (const now of ["1970-01-01", "2099-06-01", "2026-12-24", "2026-12-25"]) {
    app.profile.setClock(`${now}T06:00:00Z`);
    await app.wake();
    assert.equal((await app.view()).today.year, Number(now.slice(0, 4)));
    await app.shows(game);
  }
  assert.equal((await app.view()).streak, 1);
});

// WebDriver's session would end with the web process, so this one uses real keys and the save.
test("play goes on after the web process crashes", async (t) => {
  const profile = new Profile();
  const app = spawn(built("dobbar"), { env: profile.env, detached: true, stdio: "ignore" });
  t.after(() => process.kill(-app.pid, "SIGKILL"));
  const saved = () => JSON.stringify(profile.saved() ?? "").match(/ ([LURD]+) \[/)?.[1] ?? "";
  const playOn = (before) =>
    until(async () => {
      const focus = ["search", "--onlyvisible", "--pid", String(app.pid), "windowfocus"];
      spawnSync("xdotool", [...focus, "key", "--window", "0", "Left", "Down", "Right"]);
      await sleep(500);
      const moves = saved();
      return moves.length > before.length && moves;
    }, "a move");
  await playOn("");
  assert.equal(spawnSync("pkill", ["-KILL", "-P", String(app.pid), "WebKitWeb"]).status, 0);
  await sleep(1000);
  const before = await until(saved);
  assert.ok((await playOn(before)).startsWith(before));
});

// Runs in the page. It leaves alone the system's file dialogs and the server's address.
async function monkey(rolls) {
  if (!window.faults) {
    Object.assign(window, { faults: [], screens: new Set() });
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    console.error = (...words) => faults.push(words.join(" "));
  }
  const keys = [
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "KeyW",
    "KeyA",
    "KeyS",
    "KeyD",
    "KeyQ",
    "KeyE",
  ];
  const typed = [
    "",
    "0",
    "-1",
    "१३",
    "1,3,4",
    "<b>",
    "999999999999999999",
    "dobbar1 2x2:primes seed/0000000000000001 [0]",
  ];
  const press = (code) => dispatchEvent(new KeyboardEvent("keydown", { code, key: code }));
  for (const [kind, which, value] of rolls) {
    const pick = (list, roll) => list[Math.floor(roll * list.length)];
    const top = [...document.querySelectorAll("main:not(.covered, .covered *), dialog[open]")].at(
      -1,
    );
    screens.add(top.querySelector("h1, h2").textContent);
    const usable = [...top.querySelectorAll("button, input, select, textarea")].filter(
      (node) => !node.matches("[inputmode=url]") && !node.querySelector("[href$=load]"),
    );
    const node = pick(usable, which);
    if (kind < 0.05) press("Escape");
    else if (kind < (top.matches(".game") ? 0.8 : 0.15)) press(pick(keys, which));
    else if (node.matches("button, [type=radio], [type=checkbox]")) node.click();
    else {
      node.value = node.options
        ? pick(node.options, value).value
        : node.max
          ? value * node.max
          : pick(typed, value);
      node.dispatchEvent(new Event(node.options ? "change" : "input", { bubbles: true }));
    }
    await new Promise((done) => setTimeout(done, 6));
  }
  return { faults, screens: screens.size };
}

test(`${INPUTS} random keys and clicks bring no error and no dead end`, async (t) => {
  const [app, random] = [await Window.open(t), seeded(3)];
  await app.keys("LURD".repeat(150));
  let found;
  for (let done = 0; done < INPUTS; done += 200) {
    found = await app.run(
      monkey,
      Array.from({ length: 200 }, () => [random(), random(), random()]),
    );
    assert.deepEqual(found.faults, []);
    await until(async () => {
      await app.run(() => dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })));
      await sleep(20);
      return app.run(() => document.querySelector(".layer") === null);
    }, "the way back to the game");
    assert.equal((await app.cells()).length, (await app.view()).frame.board.cells.length);
  }
  t.diagnostic(`${found.screens} differently titled screens were visited`);
});
