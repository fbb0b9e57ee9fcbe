// For everybody: screen readers, contrast, targets, small screens and Nepali.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { replay, until } from "../support/profile.mjs";
import { tour } from "../support/tour.mjs";

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const SIZES = [
  [320, 480],
  [360, 800],
  [800, 360],
  [820, 1180],
  [1280, 800],
];

// These run in the page.
async function faults() {
  const ending = document.getAnimations().filter((one) => one.effect.getTiming().iterations === 1);
  await Promise.allSettled(ending.map((animation) => animation.finished));
  const { violations } = await window.axe.run();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  for (const node of document.querySelectorAll("button, input, select, textarea")) {
    const { width, height, left, right } = node.getBoundingClientRect();
    const shown =
      node.checkVisibility({ visibilityProperty: true }) && !node.closest(".unseen-until-focus");
    if (shown && Math.min(width, height) < 43.9) found.push(`small: ${node.outerHTML}`);
    if (shown && (left < 0 || right > innerWidth)) found.push(`cut off: ${node.outerHTML}`);
  }
  return found;
}

function boardBox() {
  return document.querySelector(".game .board").getBoundingClientRect().toJSON();
}

for (const [colorScheme, size] of [
  ["light", [320, 480]],
  ["dark", [360, 800]],
]) {
  test(`every screen passes axe and has full-sized targets, ${colorScheme} at ${size}`, async (t) => {
    const phone = await Phone.open(t, { colorScheme, size });
    await phone.run(AXE);
    const found = [];
    await tour(phone, async (name) => {
      found.push(...(await phone.run(faults)).map((fault) => `${name}: ${fault}`));
    });
    assert.deepEqual(found, []);
    assert.equal(await phone.run(() => document.documentElement.dataset.theme), colorScheme);
  });
}

test("a blind player finishes a game from names and announcements alone", async (t) => {
  const { page } = await Phone.open(t);
  const heard = () => page.getByRole("log").textContent();
  const read = async () => {
    const names = (await page.getByRole("table").ariaSnapshot()).matchAll(
      /cell "(\w+), row \d, column \d"/g,
    );
    return [...names].map(([, tile]) => Number(tile) || 0);
  };
  let [moves, transcript] = ["", ""];
  for (let turn = 0; !transcript.includes("No moves left"); turn += 1) {
    const [name, before] = [["Left", "Left", "Down", "Right", "Up"][turn % 5], await heard()];
    await page.getByRole("button", { name, exact: true }).press("Enter");
    const said = await until(async () => (await heard()) !== before && heard());
    transcript += said;
    const [, tile, row, column] = said.match(/New (\d) at row (\d), column (\d)/) ?? [];
    if (tile) moves += name[0];
    if (tile && turn % 10 === 0)
      assert.equal((await read())[4 * row + Number(column) - 5], Number(tile));
  }
  const end = replay(moves);
  assert.deepEqual([await read(), end.over], [end.cells, true]);
  assert.match(transcript, /Joined to make 16/);
  assert.match(transcript, /Left: nothing moves/);
});

test("a whole game can be played by taps", async (t) => {
  const phone = await Phone.open(t);
  await phone.press("Menu", "Settings", "On-screen arrows", "Back", "More games", "3×3");
  await phone.sees("2048 · 3×3");
  const arrows = [];
  for (const name of ["Left", "Up", "Right", "Down"]) arrows.push(await phone.locate(name));
  for (let turn = 0; !(await phone.view()).game.over; turn += 1) await phone.tap(arrows[turn % 4]);
  await phone.sees("No moves left");
});

for (const [locale, words] of [
  ["en-GB", "Today · 10 Poush"],
  ["ne-NP", "आज · १० पुस"],
]) {
  test(`in ${locale} the board is whole, large and still at every size`, async (t) => {
    const phone = await Phone.open(t, { locale });
    await phone.sees(words);
    for (const [width, height] of SIZES) {
      await phone.resize(width, height);
      const box = await phone.run(boardBox);
      assert.ok(box.top >= 0 && box.bottom <= height && box.left >= 0 && box.right <= width);
      assert.ok(box.width >= 0.72 * Math.min(width, height), `${box.width} at ${width}x${height}`);
    }
    await phone.resize(360, 640);
    assert.ok((await phone.run(boardBox)).width >= 328);
    await phone.resize(320, 480);
    const before = await phone.run(boardBox);
    await phone.run(() => {
      const { invoke } = dobbarShell;
      dobbarShell.invoke = async (...call) => {
        const reply = await invoke(...call);
        if (reply?.view) reply.view.best = reply.view.game.score = 99_999_999;
        return reply;
      };
    });
    await phone.wake();
    await phone.sees(locale === "en-GB" ? "99,999,999" : "९,९९,९९,९९९");
    assert.deepEqual(await phone.run(boardBox), before);
  });
}

test("every classic tile fits, in both scripts, with the font at 200%", async (t) => {
  const phone = await Phone.open(t, { size: [320, 480] });
  await phone.press("How to play", "Try the last moves");
  await phone.sees("Practice");
  await phone.run(() => document.documentElement.style.setProperty("font-size", "200%"));
  for (const [language, top] of [
    ["en", "65536"],
    ["ne", "६५५३६"],
  ]) {
    await phone.prefer({ language, local_digits: true });
    await phone.sees(top);
    const widths = await phone.run(async () => {
      await document.fonts.ready;
      const labels = document.querySelectorAll(".resting .face text");
      return Array.from(labels, (label) => label.getBBox().width);
    });
    assert.equal(widths.length, 16);
    assert.ok(Math.max(...widths) <= 94, String(widths));
  }
});
