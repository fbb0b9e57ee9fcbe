// What is painted, which is not always what the DOM says. A driver supplies `pixels` and `reload`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { FAILURES } from "./ending.mjs";
import { replay, sleep, until } from "./profile.mjs";

/** The smoothing of an edge may differ a little between two drawings. A wrong digit differs more. */
const NOTICEABLE = 48;
const MOST_PIXELS_CHANGED = 20;
/** Longer than the slowest slide, with its pop. */
const STILL_MILLIS = 520;

export const convert = (args, input) =>
  execFileSync("convert", args, { input, maxBuffer: 2 ** 26, timeout: 20_000 });

// Runs in the page.
async function boardAtRest() {
  // Frames wait for the screen, which falls a second behind whenever it compiles a shader.
  for (const _ of Array(5)) await new Promise(requestAnimationFrame);
  if (document.querySelector(".celebration, .finger, .toast:not(:empty)")) return null;
  const { x, y, width, height } = document.querySelector(".game .board").getBoundingClientRect();
  const [left, top, across, down] = [x, y, width, height].map(Math.round);
  return { x: left, y: top, width: across, height: down };
}

/** The board's box and its RGB bytes, once they have stopped changing. */
async function stillBoard(app) {
  let last;
  return until(async () => {
    const box = await app.run(boardAtRest);
    const picture = box && { box, rgb: await app.pixels(box) };
    // A window is blank until its first frame, which may come seconds after its DOM.
    const isPainted = picture && new Set(picture.rgb).size > 50;
    if (isPainted && last?.rgb.equals(picture.rgb)) return picture;
    last = picture;
    await sleep(STILL_MILLIS);
  }, "the board to come to rest");
}

function countChanged(one, other) {
  let count = 0;
  for (let at = 0; at < one.length; at += 3) {
    if ([0, 1, 2].some((part) => Math.abs(one[at + part] - other[at + part]) > NOTICEABLE)) count++;
  }
  return count;
}

function keepSideBySide(pictures) {
  const [{ width, height }, file] = [pictures[0].box, path.join(FAILURES, `${Date.now()}.png`)];
  fs.mkdirSync(FAILURES, { recursive: true });
  const both = Buffer.concat(pictures.map(({ rgb }) => rgb));
  convert(["-size", `${width}x${height}`, "-depth", "8", "rgb:-", "+append", file], both);
  return file;
}

/** Waits for the engine's board, and checks that it is painted as a page that never moved paints it. */
export async function paintsTruly(app, game) {
  await app.shows(game);
  const played = await stillBoard(app);
  await app.reload();
  await app.shows(game);
  const fresh = await stillBoard(app);
  assert.deepEqual(played.box, fresh.box);
  const changed = countChanged(played.rgb, fresh.rgb);
  if (changed > MOST_PIXELS_CHANGED) {
    const file = keepSideBySide([played, fresh]);
    assert.fail(
      `at move ${game.moves}, ${changed} pixels differ from a fresh drawing: see ${file}`,
    );
  }
}

/**
 * Plays a game to its end at three paces, with a resize and some undos on the way, and looks at each
 * stop. `press(moves, gap)` and `undo()` use real keys.
 */
export async function playAndLook(app, moves, { press, undo, size }) {
  const third = Math.floor(moves.length / 3);
  const look = (count) => paintsTruly(app, replay(moves.slice(0, count)));
  await app.keys(moves[0]);
  await stillBoard(app);
  await press(moves.slice(1, third), 20);
  await look(third);

  await press(moves.slice(third, third + 20), 45);
  await app.resize(...size);
  await press(moves.slice(third + 20, 2 * third), 5);
  await look(2 * third);

  await press(moves.slice(2 * third, 2 * third + 10), 120);
  for (const _ of Array(3)) await undo();
  await look(2 * third + 7);

  await press(moves.slice(2 * third + 7), 30);
  await look(moves.length);
}
