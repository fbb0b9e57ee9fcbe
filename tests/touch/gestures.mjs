// Real touch, in the engine that Android's web view uses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { GAMES, MOVES, movesOf, replay, until } from "../support/profile.mjs";

test("a swipe fires before the finger lifts, and only once", async (t) => {
  const phone = await Phone.open(t);
  await phone.touch("Start", [100, 620]);
  await phone.touch("Move", [100, 637]);
  assert.equal((await phone.view()).game.moves, 0);
  await phone.touch("Move", [100, 643]);
  await phone.shows(replay("D"));
  await phone.touch("Move", [300, 643]);
  await phone.touch("End");
  assert.equal((await phone.view()).game.moves, 1);
});

test("a cancelled touch makes no move, and a second finger no second one", async (t) => {
  const phone = await Phone.open(t);
  await phone.touch("Start", [2, 400]);
  await phone.touch("Move", [12, 400]);
  await phone.touch("Cancel");
  await phone.swipeWithTwo("D");
  await phone.swipe("R");
  await phone.shows(replay("DR"));
  const still = await phone.run(() => [
    scrollX,
    scrollY,
    visualViewport.scale,
    String(getSelection()),
  ]);
  assert.deepEqual(still, [0, 0, 1, ""]);
});

test("a thumb that still rests on the screen does not hold up the other", async (t) => {
  const phone = await Phone.open(t);
  const seconds = Date.now() / 1000;
  await phone.touchAt(seconds - 0.3, "Start", [60, 600]);
  await phone.touchAt(seconds - 0.2, "Move", [60, 640]);
  await phone.shows(replay("D"));
  await phone.touch("Start", [60, 640], [200, 600]);
  await phone.touch("Move", [60, 640], [240, 600]);
  await phone.touch("End");
  await phone.shows(replay("DR"));
});

test("fast swipes all count, through rotation in mid-slide", async (t) => {
  const phone = await Phone.open(t);
  for (const [index, move] of [...MOVES.slice(0, 50)].entries()) {
    await phone.swipe(move, [180, 180]);
    if (index % 10 === 9) await phone.resize(...(index % 20 === 9 ? [800, 360] : [360, 800]));
  }
  await phone.shows(replay(MOVES.slice(0, 50)));
  await until(() => phone.run(() => !document.querySelector(".spot[style*=transform]")));
  const drawn = await phone.run(() =>
    [...document.querySelectorAll(".resting .spot")].map((spot) =>
      Number(spot.querySelector(".face:not(.blank)")?.textContent ?? 0),
    ),
  );
  assert.deepEqual(drawn, await phone.cells());
});

test("no tile has a layer or an animation of the browser's, which WebKitGTK can leave stale", async (t) => {
  const phone = await Phone.open(t);
  await phone.run(() => {
    window.found = new Set();
    const look = () => {
      const board = document.querySelector(".board");
      if (board.getAnimations({ subtree: true }).length > 0) found.add("an animation");
      for (const node of board.querySelectorAll("*")) found.add(getComputedStyle(node).willChange);
      requestAnimationFrame(look);
    };
    look();
  });
  await phone.keys(MOVES.slice(0, 20), 30);
  await phone.shows(replay(MOVES.slice(0, 20)));
  assert.deepEqual(await phone.run(() => [...found]), ["auto"]);
});

test("tiles slide, unless the system asks for reduced motion", async (t) => {
  const phone = await Phone.open(t);
  await phone.run(() => {
    window.styles = "";
    const note = (changes) => {
      window.styles += changes.map((change) => change.oldValue).join();
    };
    const options = { subtree: true, attributeFilter: ["style"], attributeOldValue: true };
    new MutationObserver(note).observe(document.querySelector(".board"), options);
  });
  const slidesOn = async (count) => {
    await phone.run(() => Object.assign(window, { styles: "" }) && null);
    await phone.keys(MOVES[count - 1]);
    await phone.shows(replay(MOVES.slice(0, count)));
    await until(() => phone.run(() => !document.querySelector(".spot[style*=transform]")));
    return phone.run(() => styles.includes("translate"));
  };
  assert.equal(await slidesOn(1), true);
  await phone.page.emulateMedia({ reducedMotion: "reduce" });
  await until(() => phone.run(() => document.documentElement.dataset.motion === "off"));
  assert.equal(await slidesOn(2), false);
});

test("keys go by position, on any layout, and never with Alt or Cmd", async (t) => {
  const phone = await Phone.open(t);
  await phone.run(() => {
    const keys = [
      ["KeyS", "क"],
      ["KeyW", "z", { altKey: true }],
      ["KeyA", "a", { metaKey: true }],
      ["KeyD", "म"],
    ];
    for (const [code, key, held] of keys)
      dispatchEvent(new KeyboardEvent("keydown", { code, key, ...held }));
  });
  await phone.shows(replay("DR"));
});

for (const rules of ["4d", "5d"]) {
  test(`${rules} plays with one finger, two that land 60 ms apart, and the pad`, async (t) => {
    const game = GAMES.find(({ record }) => record.includes(` ${rules} `));
    const [deal, moves] = [game.record.split(" ")[2], movesOf(game).slice(0, 30)];
    const phone = await Phone.open(t);
    await phone.paste(`dobbar1 ${rules} ${deal} [0]`);
    await phone.press("Got it");
    for (const move of moves) {
      if ("LRUD".includes(move)) await phone.swipe(move);
      else if ("WENS".includes(move)) await phone.swipeWithTwo("LRUD"["WENS".indexOf(move)]);
      else await phone.press(move === "I" ? "First half" : "Second half");
    }
    await phone.shows(replay(moves, deal, rules));
  });
}

test("a finger's double tap on a card does not reach the game beneath", async (t) => {
  const phone = await Phone.open(t);
  await phone.press("Menu", "More games");
  await phone.run(() => {
    window.clicked = [];
    document.addEventListener("click", (click) =>
      clicked.push(click.target.closest(".card, .game")),
    );
  });
  await phone.doubleTap("3×3", () => phone.sees("2048 · 3×3"));
  await phone.press("Menu");
  await phone.sees("Settings");
  assert.deepEqual(await phone.run(() => clicked.map((node) => node.classList[0])), [
    "card",
    "game",
  ]);
});

test("Back closes one screen at a time, and leaves no entry behind", async (t) => {
  const phone = await Phone.open(t);
  const depth = (wanted) =>
    until(() => phone.run((wanted) => (history.state ?? 0) === wanted, wanted));
  await phone.press("Menu", "More games", "Make a game");
  await phone.run(() => history.back());
  await depth(2);
  await phone.press("5D");
  await phone.sees("What the directions do");
  await depth(1);
  await phone.reload();
  await phone.sees("2048 · 5D");
  await depth(0);
});

test("a hidden game sets no timer", async (t) => {
  const phone = await Phone.open(t);
  const timersWhile = async (hidden, moves) => {
    await phone.run((hidden) => {
      window.timers = 0;
      window.realTimeout ??= setTimeout;
      window.setTimeout = (...args) => ++window.timers && window.realTimeout(...args);
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, hidden);
    await phone.skip(moves, { from: moves.length - 1 });
    return phone.run(() => window.timers);
  };
  assert.equal(await timersWhile(true, "D"), 0);
  assert.ok((await timersWhile(false, "DR")) > 0);
});
