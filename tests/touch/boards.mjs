// Every other game can be read on a small phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { until } from "../support/profile.mjs";

const LEAST_PIXELS = 24;
const BOXED = [
  [3, 3, 3],
  [2, 2, 2, 2],
  [2, 2, 2, 2, 2],
];

async function start(phone, rules) {
  const { stamp } = await phone.view();
  const { view } = await phone.invoke("act", { stamp, action: { ChooseNew: rules } });
  assert.deepEqual(view.game.rules, rules);
  await phone.refresh();
  const cells = rules.sides.reduce((product, side) => product * side);
  await until(async () => (await phone.cells()).length === cells);
}

// Runs in the page. The board takes its room, and may turn, over the next frames.
async function smallestCell() {
  for (const _ of Array(4)) await new Promise(requestAnimationFrame);
  const cells = [...document.querySelectorAll(".game [role=cell]")];
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const isCutOff = (box) => box.left < 0 || box.right > innerWidth || box.bottom > innerHeight;
  return boxes.some(isCutOff) ? 0 : Math.min(...boxes.map((box) => box.width));
}

for (const arrows of [false, true]) {
  test(`every game's tiles can be read at 360x640, ${arrows ? "with" : "without"} arrows`, async (t) => {
    const phone = await Phone.open(t, { size: [360, 640] });
    await phone.prefer({ arrows, demonstrated: [3, 4, 5] });
    const gallery = (await phone.invoke("gallery")).map((card) => card.rules);
    const families = new Set(gallery.map((rules) => rules.family));
    for (const special of ["Fifths", "Numberwang"]) assert.ok(families.delete(special));
    const own = [...BOXED, [8, 8], [8, 2], [2, 8]]
      .flatMap((sides) => [...families].map((family) => ({ sides, family })))
      .filter(({ sides, family }) => family !== "Mersenne" || Math.max(...sides) > 2);
    const small = [];
    for (const rules of [...gallery, ...own]) {
      await start(phone, rules);
      const pixels = await phone.run(smallestCell);
      if (pixels < LEAST_PIXELS) small.push(`${rules.sides.join("x")} ${rules.family}: ${pixels}`);
    }
    assert.deepEqual(small, []);
  });
}

test("tiles that could never join on a board are not offered there, and it says why", async (t) => {
  const phone = await Phone.open(t);
  await phone.press("Menu", "More games", "Make a game", "4D");
  await phone.choose("Tiles", "Mersenne");
  await phone.sees("These tiles join three at a time");
  assert.equal(await phone.page.getByRole("button", { name: "Play", exact: true }).count(), 0);
  await phone.press("3D", "Play");
  await phone.sees("Mersenne");
});

for (const [size, colorScheme] of [
  [[320, 568], "light"],
  [[640, 360], "dark"],
]) {
  test(`5D's tour and its pad's captions are whole at ${size}`, async (t) => {
    const phone = await Phone.open(t, { size, colorScheme });
    const isWhole = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return x >= 0 && y >= 0 && x + width <= size[0] && y + height <= size[1] && height > 8;
    };
    await phone.press("Menu", "More games", "5D");
    await phone.sees("other framed half");
    await phone.locate("Got it");
    for (const part of [".board", ".main"])
      assert.ok(await isWhole(phone.page.locator(`dialog[open] ${part}`)), part);
    await phone.press("Got it");
    const captions = await phone.page.locator(".pad > .keys > span").all();
    assert.ok(captions.length > 0);
    for (const caption of captions) assert.ok(await isWhole(caption));
  });
}
