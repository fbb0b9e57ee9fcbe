// A short visit in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Firefox } from "../support/firefox.mjs";
import { startHost } from "../support/host.mjs";
import { toBeat } from "../support/link.mjs";
import { roundAndRound } from "../support/long-game.mjs";
import { until } from "../support/profile.mjs";
import { serversDeal } from "../support/server.mjs";

const DEAL = "seed/0000000000000001";

test("Firefox plays Today's game, has it after a reload with no network, and follows a link", async (t) => {
  const [host, deal] = [await startHost(t), await serversDeal()];
  const browser = await Firefox.launch(t);
  await browser.visit(host.address);
  const moves = roundAndRound(6, deal);
  const game = await browser.play(moves, { deal });
  await until(async () => (await browser.savedJson()).includes(`[${moves.length}]`));
  await until(() => browser.run(() => navigator.serviceWorker.controller !== null));

  host.isDown = true;
  await browser.visit(host.address);
  await browser.shows(game);

  const theirs = roundAndRound(10, DEAL);
  await browser.visit(host.address + toBeat(theirs, DEAL));
  await browser.sees("A friend’s challenge");
  await browser.play(theirs.slice(0, 8), { deal: DEAL });
  assert.deepEqual(await browser.run(() => window.pageErrors), []);
});
