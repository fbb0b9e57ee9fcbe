// Puzzles, the analysis board, and other programs' games.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { cli, MOVES, TODAY, until } from "../support/profile.mjs";

test("today's puzzle shows the tile that spoils a wrong swipe, is solved, and has a link", async (t) => {
  const phone = await Phone.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const puzzle = cli(["puzzle", "--date", TODAY.slice(6)]);
  await phone.press("Menu", "Learn", "Today’s puzzle");
  await phone.shows(puzzle);
  const moves = (swipe) => cli(["slide", "--cells", String(puzzle.cells), "--swipe", swipe]).moved;
  await phone.keys([..."LRUD"].find((swipe) => swipe !== puzzle.best && moves(swipe)));
  await phone.sees("cannot be done in time");
  await phone.keys("LR");
  await phone.press("Share");
  assert.match(await phone.text(), /After this new [24],/);
  assert.equal(await phone.page.locator(".mark").count(), 1);
  await phone.press("Back", "Today’s puzzle");
  await phone.shows(puzzle);
  await phone.swipe(puzzle.best, await phone.middleOfTheBoard());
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
  await phone.resize(320, 568);
  await phone.type("Or type the numbers", "1,024 512 256 128 2 4 64 64 2 0 0 0 0 0 0 0");
  await phone.press("Analyse");
  await until(() =>
    phone.run(() => document.querySelector(".review")?.closest(".scroll").scrollTop === 0),
  );
  await phone.sees("2048 is sure within 5 swipes");
  await phone.press("Left");
  await phone.sees("Random tile");
  await until(() =>
    phone.run(() => document.querySelector(".review .board").getBoundingClientRect().top > 0),
  );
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
  await phone.sees("not played to its end");
});
