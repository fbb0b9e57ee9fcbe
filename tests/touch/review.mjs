// The one screen for a game, retrying its mistakes, hints, and the coach that stays on.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { cli, GAMES, MOVES, ROOT, replay, until } from "../support/profile.mjs";

const review = cli(["review"], GAMES[0].record);
const mistakes = review.moves
  .map((move, at) => ({ ...move, at }))
  .filter((move) => "reason" in move);
const WAYS = { L: "left", R: "right", U: "up", D: "down" };

/** The swipes that are drawn on the board in view: the better, and then any worse. */
function drawn(phone, swipes) {
  const read = () =>
    [...document.querySelectorAll(".pointer svg")]
      .filter((arrow) => getComputedStyle(arrow).visibility === "visible")
      .map((arrow) => arrow.classList[1]);
  const wanted = String([...swipes].map((swipe) => WAYS[swipe]));
  return until(async () => String(await phone.run(read)) === wanted, `arrows ${wanted}`);
}

async function faces(phone, { at, best, played }) {
  await phone.sees(`Move ${at + 1} of 150`);
  await phone.shows(replay(MOVES.slice(0, at)));
  await drawn(phone, best + played);
}

test("a review leads with praise and a habit, at the position where the game was lost", async (t) => {
  const phone = await Phone.open(t, { size: [360, 640] });
  await phone.skip(MOVES);
  await phone.press("Review");
  await phone.sees("Where it was lost");
  await faces(phone, { ...review.moves[review.lost_at - 1], at: review.lost_at - 1 });
  const share = Math.round(100 * review.habits.corner);
  await phone.sees("Review Share Well played: this game made 128.");
  await phone.sees(`The biggest tile was in a corner ${share}% of the time. Next game, pick one`);
  const { y, height } = await phone.page.locator(".steps").boundingBox();
  assert.ok(y + height <= 640, `the buttons end at ${y + height}`);
  // The page rounds to a whole number, and the command line to a tenth.
  const [, accuracy] = (await phone.text()).match(/Accuracy: (\d+)/);
  assert.ok(Math.abs(accuracy - review.accuracy) <= 0.55, `${accuracy} and ${review.accuracy}`);

  await phone.page.locator(".timeline input").fill("0");
  for (const mistake of mistakes.filter(({ at }) => at > 0)) {
    await phone.press("Later mistake");
    await faces(phone, mistake);
  }
  await phone.keys("U");
  await faces(phone, mistakes.at(-2));
  await phone.keys("R");
  await phone.shows(replay(MOVES.slice(0, mistakes.at(-2).at + 1)));
});

test("a swipe branches from a game, gets the command line's chances, and leads back", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES);
  await phone.press("Review");
  const lost = { ...review.moves[review.lost_at - 1], at: review.lost_at - 1 };
  await faces(phone, lost);
  await phone.swipe(lost.best, await phone.middleOfTheBoard());
  await phone.press("Random tile");
  await phone.stopsSeeing("Random tile");
  const { best, chances } = cli(["hint", "--cells", String(await phone.cells())]);
  await drawn(phone, best);
  const percent = Math.min(99, Math.max(1, Math.round(100 * chances[best])));
  const shown = await phone.page.locator(".option > b").first().textContent();
  assert.equal(shown, { 0: "0%", 1: "Sure" }[chances[best]] ?? `${percent}%`);
  await phone.press("Edit", "Back", "Back to the game");
  await faces(phone, lost);
  await phone.press("Try it again");
  await phone.sees("Practice");
  await phone.press("Hint");
  await drawn(phone, lost.best);
  assert.match(await phone.page.locator(".hint").textContent(), /^(Left|Right|Up|Down) \w+ /);
});

test("a game that one swipe threw away says which, and at what risk", async (t) => {
  const phone = await Phone.open(t);
  await phone.paste(
    fs.readFileSync(path.join(ROOT, "tests/vectors/lost-by-one-swipe.txt"), "utf8"),
  );
  await phone.press("It was lost at move 800");
  await phone.sees("With Left, the game ends within 3 moves 91% of the time. Right was safer.");
});

test("each mistake is put again, gets a verdict, and leads back to the review", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES);
  await phone.press("Review", "Practise the mistakes");
  const [first, second] = mistakes;
  await phone.sees("Find a better swipe");
  await phone.shows(replay(MOVES.slice(0, first.at)));
  await phone.swipe(first.played, await phone.middleOfTheBoard());
  await phone.sees("That’s what you played");
  await phone.press("Try again");
  await phone.shows(replay(MOVES.slice(0, first.at)));
  await phone.keys(first.best);
  await phone.sees("that’s the best");
  await phone.press("Next");
  await phone.shows(replay(MOVES.slice(0, second.at)));
  await phone.keys(second.best);
  await phone.press("Next");
  for (const _ of mistakes.slice(2)) await phone.press("Skip");
  await phone.sees(`You found 1 of ${mistakes.length}`);
  await phone.press("Back to the review");
  await phone.sees("Where it was lost");
  assert.notEqual((await phone.invoke("training")).next_own, null);
});

test("the coach that stays on warns of a forced swipe, and of a blunder that ends the game", async (t) => {
  const phone = await Phone.open(t);
  await phone.paste("#board1/001043107654a876");
  await phone.sees("Chance of making");
  await phone.press("Play on from here", "In practice, warn me");
  await phone.sees("The coach is watching");
  const before = await phone.cells();
  await phone.keys("D");
  await phone.sees("you must pull the 1024 from its corner 18% of the time");
  await phone.press("Take it back");
  await phone.shows({ cells: before });
  await phone.stopsSeeing("Take it back");

  // Whichever tile follows Right here, it ends the game.
  const cells = [512, 256, 128, 64, 16, 8, 32, 8, 32, 4, 16, 32, 16, 2, 2, 64];
  await phone.paste(String(cells));
  await phone.sees("Chance of making");
  await phone.press("Play on from here", "Replace it");
  await phone.stopsSeeing("Chance of making");
  await phone.keys("R");
  await phone.locate("Start again");
  await phone.press("Take it back");
  await phone.shows({ cells });
});
