// Nothing under way is replaced, and nothing is done twice, unless the player asks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { roundAndRound } from "../support/long-game.mjs";
import { MOVES, replay } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const DEAL = "seed/0000000000000001";
const CHALLENGE = `dobbar1 classic ${DEAL} [0]`;

test("a challenge that is opened again resumes, and another game asks before replacing it", async (t) => {
  const app = await Window.open(t);
  await app.paste(CHALLENGE);
  await app.sees("Practice");
  const underWay = await app.play(roundAndRound(3, DEAL), { deal: DEAL });
  await app.press("Today");
  await app.shows(replay(""));
  await app.paste(CHALLENGE);
  await app.shows(underWay);

  await app.press("How to play", "Try the last moves");
  await app.sees(`You have one under way, at ${underWay.score}.`);
  await app.press("Back to your practice game");
  await app.shows(underWay);

  await app.press("Menu", "History", "Thursday 24 December", "Play as practice", "Replace it");
  await app.shows(replay("", "daily/2026-12-24"));
  await app.press("Menu", "History", "Games");
  await app.sees(`Practice ${underWay.score}`);
});

test("a double tap on Share, on Open or on a card is one action", async (t) => {
  const app = await Window.open(t);
  const layers = () => app.run(() => document.querySelectorAll(".layer").length);
  const tapsThatLanded = () => app.run(() => window.landed.splice(0).length);
  await app.invoke("friends_act", { Name: "Dai" });
  await app.skip(MOVES);
  await app.run(() => {
    window.landed = [];
    document.addEventListener("click", (click) => landed.push(click));
  });

  await app.doubleTap("Share", () => app.sees("Link copied"));
  assert.deepEqual([await tapsThatLanded(), await layers()], [1, 1]);

  await app.press("Close", "Menu", "Friends", "Paste a link");
  await app.type("Paste a friend", `dobbar1 classic ${DEAL} ${roundAndRound(1, DEAL)[0]} [1]`);
  await tapsThatLanded();
  await app.doubleTap("Open", () => app.sees("After move 1"));
  assert.deepEqual([await tapsThatLanded(), await layers()], [1, 4]);

  await app.press("Back", "Back", "Back", "More games");
  await tapsThatLanded();
  await app.doubleTap("3×3", () => app.sees("2048 · 3×3"));
  assert.deepEqual([await tapsThatLanded(), await layers()], [1, 0]);
});
