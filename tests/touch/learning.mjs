// The review, learning from mistakes, the coach that stays on, puzzles and the analysis board.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { cli, GAMES, MOVES, replay, TODAY, until } from "../support/profile.mjs";

const review = cli(["review"], GAMES[0].record);
const mistakes = review.moves
  .map((move, at) => ({ ...move, at }))
  .filter((move) => "reason" in move);

async function middleOfTheBoard(phone) {
  const { x, y, width, height } = await phone.page.locator(".layer .stage").last().boundingBox();
  return [x + width / 2, y + height / 2];
}

test("a review leads with where it was lost, and every mistake is a tap or a key away", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES);
  await phone.press("Review");
  await phone.sees(`Where it was lost Move ${review.lost_at}`);
  // The page rounds to a whole number, and the command line to a tenth.
  const [, accuracy] = (await phone.text()).match(/Accuracy (\d+)/);
  assert.ok(Math.abs(accuracy - review.accuracy) <= 0.55, `${accuracy} and ${review.accuracy}`);
  await phone.sees(`Learn from your ${mistakes.length} mistakes`);
  const shows = (at) =>
    until(async () =>
      (await phone.page.locator(".story h2").textContent()).endsWith(`Move ${at + 1}`),
    );
  for (const { at } of mistakes) {
    await phone.press(`Move ${at + 1}`);
    await shows(at);
  }
  await phone.keys("R");
  await shows(mistakes[0].at);
  const plot = phone.page.locator(".plot");
  await plot.click({ position: { x: (await plot.boundingBox()).width - 1, y: 20 } });
  await shows(mistakes.at(-1).at);
});

test("each mistake is put again, gets a verdict, and leads back to the review", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES);
  await phone.press("Review", "Learn from");
  const [first, second] = mistakes;
  await phone.shows(replay(MOVES.slice(0, first.at)));
  await phone.swipe(first.played, await middleOfTheBoard(phone));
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

test("the coach that stays on speaks after a blunder, and takes it back", async (t) => {
  const phone = await Phone.open(t);
  await phone.paste("256 128 64 32 / 4 8 16 32 / 2 4 8 4 / 4 2 0 2");
  // The page scrolls to its top as it opens.
  await phone.sees("Chance of making");
  await phone.press("Play on from here", "In practice, warn me");
  await phone.sees("The coach is watching");
  const before = await phone.cells();
  await phone.keys("D");
  await phone.press("Take it back");
  await phone.shows({ cells: before });
  await phone.stopsSeeing("Take it back");
});

test("today's puzzle shows the tile that spoils a wrong swipe, is solved, and has a link", async (t) => {
  const phone = await Phone.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const puzzle = cli(["puzzle", "--date", TODAY.slice(6)]);
  await phone.press("Menu", "Learn", "Today’s puzzle");
  await phone.shows(puzzle);
  const moves = (swipe) => cli(["slide", "--cells", String(puzzle.cells), "--swipe", swipe]).moved;
  await phone.keys([..."LRUD"].find((swipe) => swipe !== puzzle.best && moves(swipe)));
  await phone.sees("cannot be done in time");
  assert.equal(await phone.page.locator(".mark").count(), 1);
  await phone.press("Start again");
  await phone.shows(puzzle);
  await phone.swipe(puzzle.best, await middleOfTheBoard(phone));
  for (let left = puzzle.swipes - 1; left > 0; left--) {
    await phone.sees(`Swipes left: ${left}`);
    await phone.press("Show me");
  }
  await phone.sees("Solved!");
  await phone.press("Share");
  const link = (await until(() => phone.run(() => navigator.clipboard.readText())))
    .split("\n")
    .at(-1);
  await phone.press("Back");
  await phone.sees("Solved. A new one");

  const friend = await Phone.launch(t, { site: phone.site });
  await friend.visit(link);
  await friend.shows(puzzle);
});

test("a board is set up by taps, stepped through, and refused if no game could have it", async (t) => {
  const phone = await Phone.open(t);
  await phone.press("Menu", "Learn", "Analysis board");
  await phone.page.getByRole("radio", { name: "64", exact: true }).check({ force: true });
  await phone.press("empty, row 1, column 2", "Analyse");
  await phone.sees("No game can come to this board");
  await phone.page.getByRole("radio", { name: "2", exact: true }).check({ force: true });
  await phone.press("empty, row 3, column 3", "Analyse", "Left", "4", "empty, row 4, column 4");
  await phone.shows({ cells: [64, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 4] });
  await phone.press("Up", "Random tile");
  await phone.sees("Chance of making");
  await phone.press("Step back", "Step back");
  await phone.shows({ cells: [0, 64, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0] });
  await phone.press("Step forward");
  await phone.shows({ cells: [64, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 4] });

  await phone.press("Edit");
  await phone.type("Or type the numbers", "1,024 512 256 128 2 4 64 64 2 0 0 0 0 0 0 0");
  await phone.press("Analyse");
  await phone.sees("2048 is sure within 5 swipes");
});

test("the board of a ranked game is help, and another program's file is opened and reviewed", async (t) => {
  const phone = await Phone.open(t);
  const { cells, score } = await phone.skip(MOVES.slice(0, 30));
  await phone.paste(cells.toReversed().join(" "));
  await phone.sees(`counts as help, and ends that game at ${score}`);
  await phone.press("Cancel", "Back");
  assert.ok((await phone.view()).game.ranked);

  const file = path.join(phone.profile.home, "game.txt");
  fs.writeFileSync(file, "\ufeffreplay_$.+)N3-_ Ü\r\n");
  const [chooser] = await Promise.all([
    phone.page.waitForEvent("filechooser"),
    phone.press("Open a file"),
  ]);
  await chooser.setFiles(file);
  await phone.sees("Imported");
  await phone.press("Review");
  await phone.sees("not played to its end");
});
