// Undo, sharing, backups, streaks and the coach in the real window.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { roundAndRound } from "../support/long-game.mjs";
import { GAMES, movesOf, replay, until } from "../support/profile.mjs";
import { CONTROL, Window } from "../support/window.mjs";

const MOVES = movesOf(GAMES[0]);
const clipboard = () =>
  execFileSync("xclip", ["-o", "-selection", "clipboard"], { encoding: "utf8" });

test("undo asks first, and redo works after a restart", async (t) => {
  const app = await Window.open(t);
  await app.keys(MOVES.slice(0, 20));
  await app.press("Undo", "Cancel");
  assert.equal((await app.view()).about.ranked, true);
  await app.press("Undo", "Don’t ask again", "Carry on", "Undo");
  await app.shows(replay(MOVES.slice(0, 18)));
  await until(() => app.profile.saved()?.games["day/2026-12-25"].redo.length === 2);
  await app.relaunch();
  await app.press("Redo");
  await app.strike(["y"], { holding: CONTROL });
  await app.shows(replay(MOVES.slice(0, 20)));
  await app.sees("Practice");
  assert.equal((await app.view()).settings.ask_first, false);
});

test("a shared record is pasted on another device, watched and played on", async (t) => {
  const app = await Window.open(t);
  await app.keys(MOVES);
  await app.press("Share", "Share the result");
  await app.sees("Copied");
  assert.match(clipboard(), /25 December 2026\nScore 1,404 · top tile 128\n🟨🟧🟨⬜\n/);
  await app.press("Share", "Share the whole game");
  const message = await until(() => clipboard().includes("dobbar1") && clipboard());
  await app.kill();

  const friend = await Window.open(t);
  await friend.paste(message.slice(0, -20));
  await friend.sees("cut short");
  await friend.type(
    "Paste a friend",
    `> ${message.toLowerCase().replace(/[lrud]{30}/g, "$&\r\n> ")}`,
  );
  await friend.press("Open");
  await friend.sees("counts as help");
  await friend.press("Watch");
  await friend.shows(GAMES[0]);
  await friend.press("Step back", "Step back");
  await friend.sees("Move 148 of 150");
  await friend.press("Play on from here");
  await friend.sees("Practice");
  await friend.keys(MOVES.slice(148));
  await friend.shows(GAMES[0]);
  assert.equal((await friend.view()).best, 0);
});

test("three days make a streak, and a backup carries it to an empty profile", async (t) => {
  const app = await Window.open(t);
  await app.keys(MOVES);
  await app.shows(GAMES[0]);
  const playDay = async (day, rounds) => {
    const deal = `daily/2026-12-${day}`;
    const moves = roundAndRound(rounds, deal);
    app.profile.setClock(`2026-12-${day}T06:00:00Z`);
    await app.wake();
    await app.sees(`${day} December`);
    await app.keys(moves);
    const game = replay(moves, deal);
    await app.shows(game);
    return game;
  };
  const { moves: made } = await playDay(26, 2);
  const practice = roundAndRound(150, "daily/2026-12-26");
  await app.press("Undo", "Carry on");
  await app.keys(practice.slice(made - 1));
  await app.sees("No moves left");
  const latest = await playDay(27, 2);
  const file = path.join(app.profile.home, "backup.txt");
  await app.press("Menu", "Backup", "Back up to a file");
  await app.pickFile(file);
  await app.sees("Games in the file: 4");
  await app.kill();

  const other = await Window.open(t);
  other.profile.setClock("2026-12-27T07:00:00Z");
  fs.writeFileSync(`${file}.cut`, fs.readFileSync(file).subarray(0, 200));
  await other.wake();
  await other.press("Menu", "Backup");
  for (const [name, outcome] of [
    [`${file}.cut`, "cut short"],
    [file, "New here: 4"],
    [file, "New here: 0"],
  ]) {
    await other.press("Restore from a file");
    await other.pickFile(name);
    await other.sees(outcome);
  }
  await other.press("Back", "History");
  await other.sees("Day streak 3 Longest streak 3");
  await other.press("Friday 25 December", "Daily game");
  await other.shows(GAMES[0]);
  await other.press("Back", "Back", "Back");
  await other.shows(latest);
});

test("the coach hints, plays and reviews, and only in practice", async (t) => {
  const app = await Window.open(t);
  await assert.rejects(app.invoke("hint", "Quick"), /NotPossible/);
  await app.keys(MOVES);
  await app.press("Review");
  await app.sees("Turning points");
  await app.press("Try from here", "Hint");
  await app.sees("Best swipe:");
  await app.press("Today’s game", "New game", "Hint", "Carry on", "Autoplay", "Fast");
  await until(async () => (await app.view()).about.moves > 60);
  await app.press("Stop");
  await until(async () => !(await app.text()).includes("Stop"));
  const view = await app.view();
  assert.deepEqual([view.about.ranked, view.best], [false, GAMES[0].score]);
});
