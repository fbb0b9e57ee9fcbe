// One tab plays at a time, and none takes a game with it when it dies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { MOVES, replay } from "../support/profile.mjs";

const ELSEWHERE = "open in another tab";

test("a second tab takes the game over with every move, and the first can take it back", async (t) => {
  const first = await Phone.open(t);
  const second = await first.newTab();
  const game = await first.play(MOVES.slice(0, 10));
  await second.visit();
  await second.shows(game);
  await first.sees(ELSEWHERE);
  await first.keys("LURD");

  const further = await second.play(MOVES.slice(0, 20), { from: 10 });
  await Promise.all([first.page.waitForEvent("load"), first.press("Play here")]);
  await first.shows(further);
  await second.sees(ELSEWHERE);
});

test("a tab that never gives way loses its turn, and cannot save over the other's game", async (t) => {
  const frozen = await Phone.launch(t);
  await frozen.page.addInitScript(() => {
    // It hears neither that it is wanted, nor that its lock has been stolen.
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
    const request = navigator.locks.request.bind(navigator.locks);
    navigator.locks.request = (...args) => request(...args).catch(() => new Promise(() => {}));
  });
  await frozen.visit();
  await frozen.play("DR");
  await frozen.hasSaved(2);
  const second = await (await frozen.newTab()).visit();
  await second.play("DRRU", { from: 2 });
  await second.hasSaved(4);

  await frozen.keys("LULD");
  await frozen.sees(ELSEWHERE);
  await second.reload();
  await second.shows(replay("DRRU"));
});

test("a tab that is killed leaves its game for the next", async (t) => {
  const killed = await Phone.open(t);
  const next = await killed.newTab();
  const game = await killed.play(MOVES.slice(0, 30));
  await killed.hasSaved(30);
  await Promise.all([
    killed.page.waitForEvent("crash"),
    killed.page.goto("chrome://crash").catch(String),
  ]);
  await next.visit();
  await next.shows(game);
  assert.equal((await next.view()).game.ranked, true);
});

test("moves that are still queued in the page go to the second tab too", async (t) => {
  const first = await Phone.open(t);
  const second = await first.newTab();
  await first.run(() => {
    const { invoke } = dobbarShell;
    window.wanted = new Promise((done) => {
      new BroadcastChannel("dobbar").onmessage = done;
    });
    // The first swipe is held until the other tab has asked, and the rest queue behind it.
    dobbarShell.invoke = (...call) => wanted.then(() => invoke(...call));
  });
  await first.keys(MOVES.slice(0, 40));
  await second.visit();
  await second.shows(replay(MOVES.slice(0, 40)));
});

test("a tab that cannot save keeps its game, and hands it over once it can", async (t) => {
  const first = await Phone.launch(t);
  const { origin } = new URL(first.site);
  const setQuota = (quotaSize) =>
    first.devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
  await setQuota(1);
  await first.visit();
  await first.play(MOVES.slice(0, 10));
  await first.sees("cannot be saved");
  const second = await first.newTab();
  await second.page.goto(second.site);
  await second.sees("has not been able to save it");
  const game = await first.play(MOVES.slice(0, 20), { from: 10 });

  await setQuota(undefined);
  await first.stopsSeeing("cannot be saved");
  await Promise.all([second.page.waitForEvent("load"), second.press("Try again")]);
  await second.shows(game);
  await first.sees(ELSEWHERE);
});
