// Solved endings: the drills, and what a hint and a game's screen say of one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startHost } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import { until } from "../support/profile.mjs";

test("a drill grades each swipe, ends with the share kept, and needs no download", async (t) => {
  const host = await startHost(t);
  const phone = await Phone.open(t, { site: host.address, size: [360, 640] });
  await phone.press("Menu", "Learn", "Endings", "32768 in the snake");
  await phone.sees("Make another 128 beside the marked tile");
  await phone.swipe("D", await phone.middleOfTheBoard());
  await phone.sees("Down would move a big tile");
  await phone.swipe("L", await phone.middleOfTheBoard());
  await until(async () => /Left (was|gave)/.test(await phone.text()));
  while (!/You kept/.test(await phone.text())) await phone.keys("LRUD");
  assert.match(await phone.text(), /You kept [\d.]+% of the chance/);
  await phone.press("Another position");
  await phone.sees("Kept: 100%");
  await phone.press("Back");
  await phone.sees("Played: 1.");
  assert.ok(!host.asked.some((address) => address.includes("weights")));
});

test("a solved position says so, and under what assumption", async (t) => {
  const phone = await Phone.open(t, { size: [360, 640] });
  await phone.paste("#board1/db90ca8076211111");
  await phone.sees("Solved: Up has a 99.1% chance of another 64");
  await phone.sees("if the 64 and all bigger tiles stay still");
});
