// What a player does and sees, the same in the real window and in Chromium. A driver supplies
// run, keys, tap and fill.

import assert from "node:assert/strict";
import { replay, TODAY, until } from "./profile.mjs";

// A little more than src/double_tap.rs allows between the two taps of a double tap.
const DOUBLE_TAP = { millis: 420, pixels: 26 };
const NO_STAMP = { game: "", turn: 0 };

// These run in the page.
async function find(name) {
  // A page that has just been uncovered takes back the focus, and may scroll, at the next frame.
  await new Promise(requestAnimationFrame);
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const named = (node) =>
    (node.getAttribute("aria-label") ?? (node.querySelector("strong") ?? node).textContent).trim();
  const usable = [...top.querySelectorAll("button:not([aria-disabled]), label")].filter(
    (node) =>
      getComputedStyle(node).visibility === "visible" &&
      getComputedStyle(node).pointerEvents !== "none" &&
      !node.closest(".unseen-until-focus") &&
      node.getClientRects().length > 0,
  );
  const node =
    usable.find((node) => named(node) === name) ??
    usable.find((node) => named(node).startsWith(name));
  if (!node || document.getAnimations().some((a) => a.effect.target.contains(node))) return null;
  node.scrollIntoView({ block: "center" });
  const { x, y, width, height } = (
    node.querySelector("input, textarea") ?? node
  ).getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

function readBoard() {
  const cells = [...document.querySelectorAll("[role=cell]")];
  const shown = cells.filter((cell) => getComputedStyle(cell).visibility === "visible");
  return shown.map((cell) => Number.parseInt(cell.textContent, 10) || 0);
}

async function swipeInTheShell([moves, stamp]) {
  const swipes = { L: "Left", R: "Right", U: "Up", D: "Down" };
  let current = stamp;
  for (const move of moves) {
    const request = { stamp: current, action: { InGame: { Swipe: swipes[move] } } };
    current = (await dobbarShell.invoke("act", { request })).view.stamp;
  }
}

export class Screen {
  #lastTap = { point: [0, 0], at: Number.NEGATIVE_INFINITY };

  ready() {
    return until(() => this.run(() => document.querySelector(".game .board") !== null), "a board");
  }

  /** Where the button or field with this name, or one that starts so, is. */
  locate(name) {
    return until(() => this.run(find, name), `"${name}"`);
  }

  /** As `locate`, but waits until a tap there would not be taken for half of a double tap. */
  aim(name) {
    return until(async () => {
      const point = await this.run(find, name);
      return point && !this.#wouldBeDoubleTap(point) && point;
    }, `"${name}"`);
  }

  async press(...names) {
    for (const name of names) {
      const point = await this.aim(name);
      await this.tap(point);
      this.#lastTap = { point, at: performance.now() };
    }
  }

  #wouldBeDoubleTap(point) {
    const last = this.#lastTap;
    const isNear = point.every((at, way) => Math.abs(at - last.point[way]) <= DOUBLE_TAP.pixels);
    return isNear && performance.now() - last.at < DOUBLE_TAP.millis;
  }

  /** Plays a classic game by keyboard from move `from`, and waits for the engine's board. */
  async play(moves, { from = 0, deal = TODAY } = {}) {
    await this.keys(moves.slice(from));
    const game = replay(moves, deal);
    await this.shows(game);
    return game;
  }

  /** As `play`, but without drawing each move. For getting to where a test begins. */
  async skip(moves, { from = 0, deal = TODAY } = {}) {
    await this.run(swipeInTheShell, [moves.slice(from), (await this.view()).stamp]);
    await this.refresh();
    const game = replay(moves, deal);
    await this.shows(game);
    return game;
  }

  async type(label, text) {
    await this.press(label);
    await this.fill(text);
  }

  async choose(label, option) {
    await this.locate(label);
    await this.run(
      ([label, option]) => {
        const fields = [...document.querySelectorAll("label:has(select)")];
        const select = fields.findLast((field) => field.textContent.startsWith(label)).control;
        select.value = [...select.options].find((one) => one.text === option).value;
        select.dispatchEvent(new Event("change", { bubbles: true }));
      },
      [label, option],
    );
  }

  async paste(text) {
    await this.press("Menu", "Friends", "Paste a link");
    await this.type("Paste a friend", text);
    await this.press("Open");
  }

  text() {
    // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts
    return this.run(() => document.body.innerText.replace(/\s+/g, " "));
  }

  async sees(words) {
    const shows = async () => (await this.text()).includes(words);
    await until(shows).catch(async () => assert.fail(`no "${words}" in: ${await this.text()}`));
  }

  async stopsSeeing(words) {
    await until(async () => !(await this.text()).includes(words), `"${words}" to go`);
  }

  /** Only in a browser. */
  savedJson() {
    return this.run(async () => {
      const result = (request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      const database = await result(indexedDB.open("dobbar"));
      const save = await result(database.transaction("saves").objectStore("saves").get("device"));
      database.close();
      return save?.json ?? "";
    });
  }

  cells() {
    return this.run(readBoard);
  }

  async shows({ cells, over }) {
    await until(async () => String(await this.cells()) === String(cells)).catch(() => {});
    assert.deepEqual(await this.cells(), cells);
    // The result replaces the buttons a moment after the last move, so a press must not aim at them.
    if (over) await until(() => this.run(() => !!document.querySelector(".game.ended, .layer")));
  }

  figure(name) {
    return this.run(
      (name) => Number(document.querySelector(`.${name} strong`).textContent.replaceAll(",", "")),
      name,
    );
  }

  /** Calls a command as the interface would. */
  invoke(command, request = null) {
    return this.run(
      ([command, request]) => dobbarShell.invoke(command, { request }),
      [command, request],
    );
  }

  async view() {
    return (await this.invoke("act", { stamp: NO_STAMP, action: "Refresh" })).view;
  }

  /** What the shell does when something has changed. */
  refresh() {
    return this.run(() => dispatchEvent(new CustomEvent("dobbar", { detail: "Games" })));
  }

  /** What a device does on waking. */
  wake() {
    return this.run(() => dispatchEvent(new Event("focus")));
  }

  wakeAt(now) {
    this.profile.setClock(now);
    return this.wake();
  }

  async prefer(changes) {
    const action = { SetSettings: { ...(await this.view()).settings, ...changes } };
    await this.invoke("act", { stamp: NO_STAMP, action });
    await this.refresh();
  }
}
