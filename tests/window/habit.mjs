// Undo, sharing, backups, streaks and the coach in the real window.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { roundAndRound } from "../support/long-game.mjs";
import { GAMES, MOVES, Profile, replay, TODAY, until } from "../support/profile.mjs";
import { CONTROL, clipboard, Window } from "../support/window.mjs";

test("undo asks first, and redo works after a restart", async (t) => {
  const app = await Window.open(t);
  await app.keys(MOVES.slice(0, 20));
  await app.shows(replay(MOVES.slice(0, 20)));
  await app.press("Help");
  await app.sees(`This ends today’s one ranked try, at ${replay(MOVES.slice(0, 20)).score}.`);
  await app.press("Keep my ranked game");
  assert.equal((await app.view()).game.ranked, true);
  await app.press("Help", "Don’t ask again", "Undo", "Undo");
  await app.shows(replay(MOVES.slice(0, 18)));
  await until(() => app.profile.saved()?.games["day/2026-12-25"]?.redo?.length === 2);
  await app.relaunch();
  await app.press("Redo");
  await app.strike(["y"], { holding: CONTROL });
  await app.shows(replay(MOVES.slice(0, 20)));
  await app.sees("Practice");
  assert.equal((await app.view()).settings.ask_first, false);
});

test("a shared record is pasted on another device, watched and played on", async (t) => {
  const app = await Window.open(t);
  await app.skip(MOVES);
  await app.press("Share", "Skip", "Save the picture");
  const picture = path.join(app.profile.home, "picture.png");
  await app.pickFile(picture);
  await app.sees("The picture is saved");
  assert.equal(fs.readFileSync(picture, "latin1").slice(1, 4), "PNG");
  assert.ok(clipboard().includes(`\ndobbar://open/#beat2/classic/${TODAY}/150/`));
  await app.press("Menu", "History", "Games", "Today’s game", "Send the replay");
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
  await friend.press("Watch now");
  await friend.shows(GAMES[0]);
  await friend.press("Step back", "Step back");
  await friend.sees("Move 149 of 150");
  await friend.sees("Chance of making 256");
  await friend.press((await friend.text()).includes("Try it again") ? "Try it again" : "Play on");
  await friend.sees("Practice");
  await friend.keys(MOVES.slice(148));
  await friend.shows(GAMES[0]);
  assert.equal((await friend.view()).best, 0);
});

test("three days make a streak, and a backup carries it to an empty profile", async (t) => {
  const app = await Window.open(t);
  await app.skip(MOVES);
  const playDay = async (day, rounds) => {
    const deal = `daily/2026-12-${day}`;
    const moves = roundAndRound(rounds, deal);
    await app.wakeAt(`2026-12-${day}T06:00:00Z`);
    await app.sees(`${day} December`);
    return app.play(moves, { deal });
  };
  const { moves: made } = await playDay(26, 2);
  const practice = roundAndRound(150, "daily/2026-12-26");
  await app.press("Help", "Undo");
  await app.sees("Practice");
  await app.skip(practice, { from: made - 1, deal: "daily/2026-12-26" });
  await app.sees("Practice Score");
  const latest = await playDay(27, 2);
  const file = path.join(app.profile.home, "backup.txt");
  await app.press("Menu", "Settings", "Backup", "Back up to a file");
  await app.pickFile(file);
  await app.sees("Games in the file: 4");
  await app.kill();

  const other = await Window.open(t, new Profile("2026-12-27T07:00:00Z"));
  fs.writeFileSync(`${file}.cut`, fs.readFileSync(file).subarray(0, 200));
  await other.press("Menu", "Settings", "Backup");
  for (const [name, outcome] of [
    [`${file}.cut`, "cut short"],
    [file, "New here: 4"],
  ]) {
    await other.press("Restore from a file");
    await other.pickFile(name);
    await other.sees(outcome);
  }
  await other.press("Back", "Back", "Back");
  await other.paste(fs.readFileSync(file, "utf8"));
  await other.sees("New here: 0");
  await other.press("Back", "Back", "History");
  await other.sees("Day streak 3 Longest streak 3");
  await other.press("Friday 25 December", "Friday’s game");
  await other.shows(GAMES[0]);
  await other.press("Back", "Back", "Back");
  await other.shows(latest);
});

test("the coach hints, plays and reviews, and only in practice", async (t) => {
  const app = await Window.open(t);
  await assert.rejects(app.invoke("hint"), /NotPossible/);
  await app.skip(MOVES);
  await app.press("Review");
  await app.sees("Where it was lost");
  await app.press("Try it again", "Hint");
  await app.locate("Autoplay");
  await app.press("New game");
  await app.stopsSeeing("Practice");
  await app.press("Help", "Hint", "Autoplay", "Fast");
  await until(async () => (await app.view()).game.moves > 60);
  await app.press("Stop");
  await app.stopsSeeing("Stop");
  const view = await app.view();
  assert.deepEqual([view.game.ranked, view.best], [false, GAMES[0].score]);
});
