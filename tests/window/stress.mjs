// Abuse of the real binary, seeded. `scripts/bench stress` runs it at full size on the release.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { atEnd } from "../support/ending.mjs";
import { longGame, playTheNewGame, typeMoves } from "../support/long-game.mjs";
import { monkey } from "../support/monkey.mjs";
import { PlainWindow } from "../support/plain-window.mjs";
import { Profile, seeded, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const FULL = process.env.DOBBAR_STRESS === "full";
const [KILLS, DAMAGES, INPUTS] = FULL ? [200, 30, 20_000] : [3, 2, 600];

test(`${KILLS} kills during fast play each leave a true prefix`, async (t) => {
  const [app, game, random] = [await Window.open(t), longGame(20_000), seeded(1)];
  await game.start(app);
  await until(() => app.profile.saved()?.choice === "visit");
  const savedMoves = () => Number(app.profile.saved()?.games.visit.game.record.match(/(\d+)]$/)[1]);
  let [kept, oldestLost] = [0, 0];
  for (let kill = 0; kill < KILLS; kill += 1) {
    await app.run(
      `(moves) => void (${typeMoves})([moves, 20])`,
      game.moves.slice(kept, kept + 200),
    );
    const saved = await until(() => savedMoves() > kept && savedMoves(), "a move to be saved");
    const seen = [];
    for (const end = performance.now() + 100 + 600 * random(); performance.now() < end; ) {
      seen.push({ moves: (await app.view()).game.moves, at: performance.now() });
    }
    const killedAt = performance.now();
    await app.kill();
    await app.launch();
    kept = (await app.view()).game.moves;
    assert.ok(kept >= saved, `${saved} moves were saved, and ${kept} came back`);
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
    await playTheNewGame(app, 4);
    await app.press("Start again", "Start again");
  }
  await playTheNewGame(app, 1);
  const { best } = await app.view();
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

/** Gives a function that fills the disk, and returns the file to remove for room. */
function fillableDisk(t, profile) {
  fs.mkdirSync(profile.data, { recursive: true });
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=4m", "tmpfs", profile.data]).status !== 0) {
    // Only root can mount a small disk. For anybody else, the save alone finds no room.
    return () => {
      fs.symlinkSync("/dev/full", profile.file("save.next.json"));
      return profile.file("save.next.json");
    };
  }
  atEnd(t, () => spawnSync("umount", ["-l", profile.data]));
  return () => {
    assert.throws(() => fs.writeFileSync(profile.file("filler"), Buffer.alloc(8 << 20)), /ENOSPC/);
    return profile.file("filler");
  };
}

test("on a full disk play goes on, and is saved when there is room", async (t) => {
  const profile = new Profile();
  const fill = fillableDisk(t, profile);
  const app = await Window.open(t, profile);
  await app.press("New game");
  await playTheNewGame(app, 1);
  const filler = fill();
  await app.press("Start again", "Start again");
  await app.sees("cannot be saved");
  await app.sees("No space left");
  // Up moves something, unless both tiles are in the top row.
  const dealt = await app.cells();
  await app.keys(dealt.slice(0, 4).filter(Boolean).length === 2 ? "D" : "U");
  const cells = await until(async () => {
    const now = await app.cells();
    return String(now) !== String(dealt) && now;
  });
  fs.rmSync(filler);
  await app.stopsSeeing("cannot be saved");
  await app.profile.hasSaved(1, "new/classic");
  await app.relaunch();
  await app.shows({ cells });
  const { total, unreadable } = await app.invoke("games", { skip: 0, count: 9 });
  assert.deepEqual([total, unreadable], [1, 0]);
});

// WebDriver's session would end with the web process, so these two use real keys and the save.
test("play goes on after the web process crashes", async (t) => {
  const app = await PlainWindow.open(t);
  const before = await app.pressUntil(["Left", "Right"], /[LR]/);
  process.kill(await app.webProcess(), "SIGKILL");
  // These keys were not pressed before, so only the new page can have made such a move.
  assert.ok((await app.pressUntil(["Up", "Down"], /[UD]/)).startsWith(before));
});

test("play begins though the web process crashes before it has a page", async (t) => {
  const app = await PlainWindow.open(t);
  const webProcess = await app.webProcess();
  // While the app is stopped, it cannot hand over the page.
  process.kill(app.pid, "SIGSTOP");
  // WebKit ends the whole app if the process dies before it has started up and said who it is.
  await until(() => fs.readdirSync(`/proc/${webProcess}/task`).length > 3, "its threads");
  process.kill(webProcess, "SIGKILL");
  process.kill(app.pid, "SIGCONT");
  await app.pressUntil(["Left", "Right"], /[LR]/);
});

test(`${INPUTS} random keys and clicks bring no error and no dead end`, async (t) => {
  const [app, random, titles] = [await Window.open(t), seeded(3), new Set()];
  await app.keys("LURD".repeat(FULL ? 150 : 10));
  for (let done = 0; done < INPUTS; done += 200) {
    const rolls = Array.from({ length: 200 }, () => [random(), random(), random()]);
    for (const title of await app.run(monkey, rolls)) titles.add(title);
    assert.deepEqual(await app.pageErrors(), []);
    await until(async () => {
      await app.run(() => dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })));
      const isAtGame = await app.run(() => document.querySelector(".layer") === null);
      return isAtGame && (await app.cells()).length === (await app.view()).frame.board.cells.length;
    }, "the way back to the game");
  }
  t.diagnostic(`${titles.size} differently titled screens were visited`);
  assert.ok(titles.size >= 3, "it must reach some pages");
});
