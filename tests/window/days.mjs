// Today's game, yesterday's and midnight, in the real window.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playTheNewGame, roundAndRound } from "../support/long-game.mjs";
import { GAMES, MOVES, Profile, replay, TODAY, until } from "../support/profile.mjs";
import { clipboard, Window } from "../support/window.mjs";

const SATURDAY = "daily/2026-12-26";

/** Midnight in Kathmandu then passes with no further event. */
const wakeJustBeforeMidnight = (app, date) => app.wakeAt(`${date}T18:14:58Z`);

test("yesterday's unfinished game waits behind one line, and stays ranked while today's is played", async (t) => {
  const app = await Window.open(t);
  const unfinished = await app.skip(MOVES.slice(0, 148));
  await app.profile.hasSaved(148);
  await app.kill();
  app.profile.setClock("2026-12-26T06:00:00Z");
  await app.launch();
  await app.shows(replay("", SATURDAY));
  const todays = await app.play(roundAndRound(1, SATURDAY), { deal: SATURDAY });

  await app.press("Finish yesterday’s game");
  await app.shows(unfinished);
  assert.equal(await app.run(() => document.querySelector(".choice [aria-pressed=true]")), null);
  await app.play(MOVES, { from: 148 });
  await app.sees("Score 1,404");
  await app.press("Today");
  await app.shows(todays);
  await app.stopsSeeing("Finish yesterday’s game");
  const view = await app.view();
  assert.deepEqual([view.game.ranked, view.streak], [true, 2]);
});

test("a game that is being played at midnight goes on, and the new day's is offered", async (t) => {
  const app = await Window.open(t, new Profile("2026-12-25T18:00:00Z"));
  await app.play(MOVES.slice(0, 5));
  await app.wakeAt("2026-12-25T18:14:00Z");
  await app.sees("Next game in 1 min");
  await wakeJustBeforeMidnight(app, "2026-12-25");
  await app.sees("Play today’s game");
  await app.play(MOVES.slice(0, 10), { from: 5 });
  assert.equal((await app.view()).game.ranked, true);
  await app.press("Play today’s game");
  await app.sees("26 December Finish yesterday’s game");
  await app.shows(replay("", SATURDAY));
  assert.equal((await app.view()).game.ranked, true);
});

test("a hint before the first move is given on another deal, and today's try is kept", async (t) => {
  const app = await Window.open(t);
  await app.press("New game");
  await playTheNewGame(app, 1);
  await app.press("Today", "Help");
  await app.sees("Try hints in a practice game?");
  await app.press("Practise");
  await app.locate("Autoplay");
  assert.equal((await app.view()).game.date, null);
  await app.press("Today");
  await app.sees("Everybody has this same game today");
  const { score } = await app.play(MOVES.slice(0, 10));
  const view = await app.view();
  assert.deepEqual([view.game.ranked, view.streak, view.game.score], [true, 1, score]);
});

test("a friend's game of today can be put off until after one's own", async (t) => {
  const app = await Window.open(t);
  await app.paste(`dobbar1 classic ${TODAY} ${MOVES.slice(0, 30)} [30]`);
  await app.sees("counts as help");
  await app.press("Play first");
  await app.shows(replay(""));
  await app.skip(MOVES);
  await app.sees("You won by");
  await app.press("Watch", "2 Your friend");
  await app.sees("After move 30");
});

test("the ranked result stays through undo and redo, and past midnight", async (t) => {
  const app = await Window.open(t, new Profile("2026-12-25T18:00:00Z"));
  await app.skip(MOVES);
  await app.press("Close", "Undo");
  await app.shows(replay(MOVES.slice(0, -1)));
  await app.sees("Today’s result 1,404");
  await app.press("Redo");
  await app.sees("Score 1,404");

  await wakeJustBeforeMidnight(app, "2026-12-25");
  await app.sees("Friday’s game Score");
  await app.locate("Today’s game");
  await app.shows(GAMES[0]);
  await app.press("Share", "Skip");
  await app.sees("Link copied");
  const message = "Dobbar 2048 · 25 December · 10 Poush\nCan you beat 1,404";
  await until(() => clipboard().startsWith(message));
});

test("a finished day says so after a relaunch, to a challenge and in the calendar", async (t) => {
  const app = await Window.open(t);
  const saysItIsDone = async () => {
    await app.shows(GAMES[0]);
    await app.sees("Today’s game Score");
    await app.sees("Score 1,404");
  };
  const leave = async () => {
    await app.press("New game");
    await app.sees("Start again");
  };
  await app.skip(MOVES);
  await app.profile.hasSaved(MOVES.length);
  await app.relaunch();
  await saysItIsDone();

  await leave();
  await app.paste(`dobbar1 classic ${TODAY} [0]`);
  await saysItIsDone();

  await leave();
  await app.press("Menu", "History", "Friday 25 December");
  await app.sees("Today’s game is done 128 Today’s game");
  await app.press("Open");
  await saysItIsDone();
});

test("the calendar turns to the new month when midnight passes", async (t) => {
  const app = await Window.open(t, new Profile("2027-01-31T18:00:00Z"));
  const calendar = () =>
    app.run(() => ({
      month: document.querySelector(".month h2").textContent,
      days: document.querySelectorAll(".calendar button").length,
      today: document.querySelector(".calendar [aria-current] .unseen").textContent,
    }));
  await app.press("Menu", "History");
  await app.sees("Longest streak");
  assert.deepEqual(await calendar(), {
    month: "January 2027",
    days: 31,
    today: "Sunday 31 January · 17 Magh",
  });
  await wakeJustBeforeMidnight(app, "2027-01-31");
  await app.sees("February 2027");
  assert.deepEqual(await calendar(), {
    month: "February 2027",
    days: 28,
    today: "Monday 1 February · 18 Magh",
  });
});
