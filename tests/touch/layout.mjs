// Nothing is cut off or printed over anything else, on small screens and in both languages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toBeat } from "../support/link.mjs";
import { Phone } from "../support/phone.mjs";
import { MOVES, TODAY } from "../support/profile.mjs";

const SIZES = [
  [320, 480],
  [320, 568],
  [360, 640],
  [390, 720],
  [568, 320],
  [800, 360],
];

// Runs in the page.
async function flaws() {
  await document.fonts.ready;
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  for (const _ of Array(3)) await new Promise(requestAnimationFrame);
  const screen = [...document.querySelectorAll("main")].at(-1);
  const isShown = (node) =>
    node.checkVisibility({ visibilityProperty: true }) &&
    !node.closest(".unseen, .unseen-until-focus, .board, .out-of-reach, .celebration");
  const pieces = [...screen.querySelectorAll(".icon, .chip, .bar")].filter(isShown).map((node) => ({
    node,
    name: node.outerHTML.slice(0, 60),
    box: node.getBoundingClientRect(),
  }));
  const texts = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [range, node] = [new Range(), texts.currentNode.parentElement];
    range.selectNodeContents(texts.currentNode);
    if (!texts.currentNode.data.trim() || !isShown(node) || node.closest("svg")) continue;
    for (const { x, y, width, height } of range.getClientRects()) {
      // This type's lines are much taller than its letters.
      const box = new DOMRect(x, y + 0.3 * height, width, 0.4 * height);
      if (width > 0) pieces.push({ node, name: texts.currentNode.data, box });
    }
  }
  const isIn = (box, { left, right, top, bottom }, scrolls) =>
    box.left > left - 1 &&
    box.right < right + 1 &&
    (scrolls || (box.top > top - 1 && box.bottom < bottom + 1));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const board = screen.querySelector(".board").getBoundingClientRect();
  return pieces.flatMap(({ node, name, box }, index) => {
    const frame = node.closest("button, a, .now, .joins")?.getBoundingClientRect();
    const isWhole =
      isIn(box, new DOMRect(0, 0, innerWidth, innerHeight), node.closest(".scroll")) &&
      (!frame || isIn(box, frame));
    // A review scrolls behind its bar of buttons, which is opaque.
    const isLevel = (other) => node.closest(".steps") === other.node.closest(".steps");
    const under = pieces.slice(0, index).filter((it) => isLevel(it) && overlap(box, it.box));
    return [
      ...(isWhole ? [] : [`cut off: ${name}`]),
      ...(overlap(box, board) ? [`over the board: ${name}`] : []),
      ...under.map((other) => `${name} is over ${other.name}`),
    ];
  });
}

async function readsEverywhere(phone) {
  const found = [];
  for (const language of ["ne", "en"]) {
    await phone.prefer({ language });
    await phone.page.locator(`html[lang=${language}]`).waitFor();
    for (const size of SIZES) {
      await phone.resize(...size);
      found.push(...(await phone.run(flaws)).map((flaw) => `${language} at ${size}: ${flaw}`));
    }
  }
  assert.deepEqual(found, []);
}

async function start(phone, sides, family) {
  const action = { ChooseNew: { sides, family } };
  await phone.invoke("act", { stamp: (await phone.view()).stamp, action });
  await phone.refresh();
}

test("the card and the tools read with Redo showing, and against a friend", async (t) => {
  const phone = await Phone.open(t);
  await phone.prefer({ ask_first: false });
  await phone.skip(MOVES.slice(0, 110));
  await phone.press("Undo");
  await phone.locate("Redo");
  await readsEverywhere(phone);
  await phone.press("Redo");
  await readsEverywhere(phone);

  const friend = await Phone.launch(t);
  await friend.visit(friend.site + toBeat(MOVES, TODAY));
  await friend.sees("1,404 to go");
  await friend.prefer({ ask_first: false });
  await friend.skip(MOVES.slice(0, 110));
  await readsEverywhere(friend);
  await friend.press("Undo");
  await friend.locate("Redo");
  await readsEverywhere(friend);
  await friend.visit(friend.site + toBeat(MOVES, TODAY).replace("beat", "game"));
  await friend.sees("After move 150");
  await readsEverywhere(friend);
});

test("the card reads early in a game, and next morning with a streak", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES.slice(0, 30));
  await readsEverywhere(phone);
  await phone.hasSaved(30);
  phone.profile.setClock("2026-12-26T06:00:00Z");
  await phone.reload();
  await phone.sees("Finish yesterday");
  await readsEverywhere(phone);
});

test("the pad, the tools and every playable join show", async (t) => {
  const phone = await Phone.open(t);
  await phone.prefer({ arrows: true, demonstrated: [5] });
  await start(phone, [2, 2, 2, 2, 2], "Fibonacci");
  await phone.sees("Between halves");
  await readsEverywhere(phone);

  await phone.prefer({ arrows: false });
  await start(phone, [4, 4], "ThreeSmooth");
  for (const count of [3, 4, 9]) {
    await phone.run((count) => {
      window.realInvoke ??= dobbarShell.invoke;
      dobbarShell.invoke = async (...call) => {
        const reply = await realInvoke(...call);
        const join = { ...reply.view.joins[0], is_out_of_reach: false };
        reply.view.joins = Array(count).fill(join);
        return reply;
      };
    }, count);
    await readsEverywhere(phone);
    assert.equal(await phone.page.locator(".joins li").count(), count);
  }
});

test("with forced colours the board has its grid, and the chosen tab differs from the other", async (t) => {
  const phone = await Phone.open(t, { forcedColors: "active" });
  const coloursIn = async (locator, part) => {
    const box = await locator.boundingBox();
    return new Set(await phone.pixels({ ...box, ...part(box) })).size;
  };
  const acrossTheMiddle = ({ y, height }) => ({ y: y + height / 2 - 20, height: 1 });
  const empty = phone.page.getByRole("cell", { name: /^empty/ });
  assert.ok((await coloursIn(empty.last(), acrossTheMiddle)) > 1);
  const fill = async (name) => {
    const { x, y, height } = await phone.page.getByRole("button", { name }).boundingBox();
    return String([...(await phone.pixels({ x: x + 10, y: y + height / 2, width: 1, height: 1 }))]);
  };
  assert.notEqual(await fill("Today"), await fill("New game"));
});
