// Saves that are killed, damaged, unreadable or unwritable, in the real window.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { MOVES, replay } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

test("a kill and a relaunch restore the game, with the web view's storage gone", async (t) => {
  const app = await Window.open(t);
  const before = await app.play(MOVES.slice(0, 20));
  await app.profile.hasSaved(20);
  await app.kill();
  for (const name of fs.readdirSync(app.profile.data).filter((name) => !name.startsWith("save"))) {
    fs.rmSync(app.profile.file(name), { recursive: true });
  }
  await app.launch();
  await app.shows(before);
  const next = await app.play(MOVES.slice(0, 21), { from: 20 });
  assert.deepEqual([await app.figure("score"), await app.figure("best")], [next.score, next.score]);
});

test("a damaged save gives way to the previous one, and play goes on while none can be written", async (t) => {
  const app = await Window.open(t);
  const previous = await app.play(MOVES.slice(0, 10));
  await app.profile.hasSaved(10);
  await app.keys(MOVES[10]);
  await app.profile.hasSaved(11);
  await app.kill();
  fs.truncateSync(app.profile.file("save.json"), 100);
  await app.launch();
  await app.sees("Your save was damaged");
  await app.shows(previous);
  await app.profile.hasSaved(10);
  fs.mkdirSync(app.profile.file("save.next.json"));
  await app.press("Close");
  await app.play(MOVES.slice(0, 11), { from: 10 });
  await app.sees("cannot be saved");
  fs.rmdirSync(app.profile.file("save.next.json"));
  await app.stopsSeeing("cannot be saved");
  await app.profile.hasSaved(11);
});

test("an unreadable save is named as such, is not written over, and comes back", async (t) => {
  const app = await Window.open(t);
  await app.play(MOVES.slice(0, 10));
  await app.profile.hasSaved(10);
  await app.keys(MOVES[10]);
  await app.profile.hasSaved(11);
  await app.kill();
  // A link to itself cannot be read even by root, whom permissions do not stop.
  const files = ["save.json", "save.previous.json"].map((name) => app.profile.file(name));
  const contents = files.map((file) => fs.readFileSync(file));
  for (const file of files) {
    fs.rmSync(file);
    fs.symlinkSync(file, file);
  }

  await app.launch();
  await app.sees("Your save cannot be read");
  await app.sees("symbolic links");
  await app.press("Close", "Today");
  await app.sees("until your save can be read");
  await app.keys("LURD");
  await app.press("Start again", "Start again");
  await app.press("Menu", "History", "Games");
  await app.sees("Classic");
  await app.kill();

  for (const [index, file] of files.entries()) {
    assert.equal(fs.readlinkSync(file), file);
    fs.unlinkSync(file);
    fs.writeFileSync(file, contents[index]);
  }
  await app.launch();
  await app.press("Today");
  await app.shows(replay(MOVES.slice(0, 11)));
  assert.equal((await app.view()).game.ranked, true);
  assert.doesNotMatch(await app.text(), /cannot be read|damaged/);
});
