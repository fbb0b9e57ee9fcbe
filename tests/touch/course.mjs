// The course: its levels, the ways into it, the game with the coach, and a first 2048.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { playOut, sent } from "../support/chat.mjs";
import { startHost } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import { MOVES, ROOT, until } from "../support/profile.mjs";

test("levels are won and failed by touch, with no network after the first visit", async (t) => {
  const host = await startHost(t);
  const phone = await Phone.open(t, { site: host.address, size: [360, 640] });
  await until(() => phone.run(() => navigator.serviceWorker.controller !== null));
  host.isDown = true;
  await phone.press("Menu", "Learn", "Pick a corner");
  await phone.sees("Swipe the way that the arrow points");
  const swipe = async (way) => phone.swipe(way, await phone.middleOfTheBoard());
  await swipe("L");
  await phone.sees("Well done!");
  await phone.press("Another corner");
  await phone.shows({ cells: [2, 0, 0, 0, 4, 0, 0, 0, 8, 2, 0, 0, 4, 16, 32, 0] });
  await phone.press("Level 3");
  await phone.sees("Join the two 16s");
  await swipe("U");
  await phone.sees("That swipe pulled the 64 out of its corner");
  assert.equal(await phone.page.locator(".level :is(.mark, .pointer.worse)").count(), 2);
  await phone.press("Try again");
  await phone.sees("Swipes: 0 of 4");
  await swipe("D");
  await phone.locate("Level 3, stars: 3");
  await phone.press("Back", "Play with the coach");
  await phone.sees("Pick a corner, and swipe toward it");
  assert.ok(!host.asked.some((address) => address.includes("weights")));
});

test("a review's habit and a third short game lead to the course, and Statistics show the habits", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES);
  await phone.press("Review", "Practise it");
  await phone.sees("Slide your biggest tile");
  await phone.press("Back", "Back", "New game");
  await playOut(phone, 1);
  assert.doesNotMatch(await phone.text(), /Stuck\?/);
  await phone.press("Start again");
  await until(async () => (await phone.view()).game.moves === 0);
  await playOut(phone, 2);
  await phone.press("Stuck? Learn the way to 2048");
  await phone.sees("Your first 2048");
  await phone.press("Back", "Menu", "History", "Statistics");
  await phone.sees("Habits in your latest games The biggest tile was in a corner");
});

test("a first ranked 2048 is celebrated, with a picture to share", async (t) => {
  const phone = await Phone.open(t, { size: [360, 640] });
  const moves = fs.readFileSync(`${ROOT}/tests/vectors/first-2048.txt`, "utf8").split(" ")[3];
  await phone.skip(moves.slice(0, -1));
  await phone.keys(moves.at(-1));
  await phone.sees("You did it with no undo and no hint");
  const { text, picture } = await sent(phone, () => phone.press("Share a picture", "Skip"));
  assert.ok(text.includes("My first 2048") && picture.length > 10_000);
  await phone.press("Menu", "Learn");
  await phone.sees("You have made 2048 with no help!");
});
