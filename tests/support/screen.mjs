// What a player does and sees, the same in the real window and in Chromium. A driver supplies
// run, keys, tap and fill.

import assert from "node:assert/strict";
import { until } from "./profile.mjs";

// These two run in the page.
async function find(name) {
  // A page that has just been uncovered takes back the focus, and may scroll, at the next frame.
  await new Promise(requestAnimationFrame);
  const top = document.querySelector("dialog[open]") ?? document;
  const named = (node) =>
    (node.getAttribute("aria-label") ?? (node.querySelector("strong") ?? node).textContent).trim();
  const usable = [...top.querySelectorAll("button, label")].filter(
    (node) =>
      getComputedStyle(node).visibility === "visible" &&
      getComputedStyle(node).pointerEvents !== "none" &&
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

export class Screen {
  ready() {
    return until(() => this.run(() => document.querySelector(".game .board") !== null));
  }

  /** Where the button or field with this name, or one that starts so, is. */
  locate(name) {
    return until(() => this.run(find, name), `"${name}"`);
  }

  async press(...names) {
    for (const name of names) await this.tap(await this.locate(name));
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
    await this.press("Menu", "Paste a game");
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

  cells() {
    return this.run(readBoard);
  }

  async shows({ cells }) {
    await until(async () => String(await this.cells()) === String(cells)).catch(() => {});
    assert.deepEqual(await this.cells(), cells);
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
      ([command, request]) => __TAURI_INTERNALS__.invoke(command, { request }),
      [command, request],
    );
  }

  async view() {
    return (await this.invoke("act", { stamp: { game: "", turn: 0 }, action: "Look" })).view;
  }

  /** What a device does on waking. */
  wake() {
    return this.run(() => dispatchEvent(new Event("focus")));
  }

  async prefer(changes) {
    const action = { Prefer: { ...(await this.view()).settings, ...changes } };
    await this.invoke("act", { stamp: { game: "", turn: 0 }, action });
    await this.wake();
  }
}
