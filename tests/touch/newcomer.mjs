// The first minute, the reasons to come back, and Nepali.

import assert from "node:assert/strict";
import { test } from "node:test";
import { roundAndRound } from "../support/long-game.mjs";
import { Phone } from "../support/phone.mjs";
import { MOVES, Profile, until } from "../support/profile.mjs";

const card = (phone) => phone.run(() => document.querySelector(".now b")?.textContent);
const boardBox = (phone) =>
  phone.run(() => document.querySelector(".game .board").getBoundingClientRect().toJSON());

for (const size of [
  [320, 568],
  [390, 844],
]) {
  test(`the first game teaches one line at a time, and the board stays put, at ${size}`, async (t) => {
    const phone = await Phone.open(t, { size });
    const [lines, box] = [[await card(phone)], await boardBox(phone)];
    assert.doesNotMatch(await phone.text(), /Help|Hint|Undo/);
    for (let moves = 1; lines.at(-1) !== "Next tile to make"; moves += 1) {
      await phone.swipe(MOVES[moves - 1], [150, 300]);
      await until(async () => (await phone.view()).game.moves === moves);
      await phone.run(() => new Promise(requestAnimationFrame));
      lines.push(await card(phone));
      assert.deepEqual(await boardBox(phone), box);
    }
    assert.deepEqual(Array.from(new Set(lines)).slice(0, -1), [
      "Swipe anywhere",
      "Join two equal tiles",
      "Keep doubling to make 2048",
      "Keep the big tile in a corner",
    ]);
    await phone.press("New game");
    await phone.sees("Start again");
    assert.equal(await card(phone), "Next tile to make");
  });
}

test("a first tile gets its moment, the result says how it went, and next morning shows the streak", async (t) => {
  const profile = new Profile();
  const phone = await Phone.open(t, { profile });
  await phone.skip(MOVES.slice(0, 60));
  await phone.run(() => {
    window.moments = new Set();
    const note = () => moments.add(document.querySelector(".celebration")?.textContent);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await phone.play(MOVES, { from: 60 });
  assert.deepEqual(await phone.run(() => [...moments].filter(Boolean)), ["Your first 128!"]);
  await phone.sees("Your first score");
  await phone.sees("Friday 25 December · 10 Poush, top tile 128");
  await phone.sees("Next game at 18:15");
  assert.equal((await phone.text()).match(/(?<!Score )1,404/g), null);
  assert.deepEqual(await phone.page.locator(".sheet .main").allTextContents(), ["Share"]);
  await phone.hasSaved(MOVES.length);

  profile.setClock("2026-12-26T01:00:00Z");
  await phone.reload();
  await phone.sees("Make it 2 days in a row");
  assert.equal(await phone.page.locator(".streak:not(.lit)").count(), 1);
  const deal = "daily/2026-12-26";
  const { score } = await phone.skip(roundAndRound(150, deal), { deal });
  await phone.sees("Day streak 2");
  await phone.sees(score > 1404 ? "new best" : "Short of your average, 1,404.");
});

test("Nepali is one tap away, leads with Bikram Sambat, and keeps to one script of digits", async (t) => {
  const phone = await Phone.open(t);
  await phone.press("नेपाली");
  await phone.sees("आज · १० पुस");
  await phone.keys(MOVES.slice(0, 20));
  for (const [local_digits, foreign, month] of [
    [true, /\d/, "पुस २०८३ डिसेम्बर २०२६ – जनवरी २०२७"],
    [false, /[०-९]/, "पुस 2083"],
  ]) {
    await phone.prefer({ local_digits });
    await phone.sees(local_digits ? "दोब्बर २०४८" : "दोब्बर 2048");
    assert.doesNotMatch(await phone.text(), foreign);
    for (const [presses, words] of [
      [["कसरी खेल्ने"], "दोब्बर"],
      [["पछाडि", "मेनु", "पुराना खेल"], month],
      [["पछाडि", "अरू खेल"], "नम्बरवाङ"],
    ]) {
      await phone.press(...presses);
      await phone.sees(words);
      assert.doesNotMatch((await phone.text()).replace("A126684", ""), foreign);
    }
    await phone.press("पछाडि", "पछाडि");
  }
});

test("How to play is about two screens, and names keys only once there are some", async (t) => {
  const phone = await Phone.open(t, { size: [390, 844] });
  await phone.press("How to play");
  await phone.sees("20,480");
  assert.doesNotMatch(await phone.text(), /keys/);
  const height = await phone.run(() => document.querySelector(".scroll").scrollHeight);
  assert.ok(height <= 2 * 844, `${height} px`);
  await phone.press("Back");
  await phone.keys("L");
  await phone.press("How to play");
  await phone.sees("arrow keys");
});

test("sound starts off, but for the circle of fifths, and one switch rules every game", async (t) => {
  const phone = await Phone.open(t);
  await phone.run(() => {
    window.notes = [];
    OscillatorNode.prototype.start = () => notes.push(1);
    OscillatorNode.prototype.stop = () => {};
  });
  const isHeard = async () => {
    await phone.run(() => notes.splice(0));
    const board = () => phone.page.locator(".game .board").textContent();
    const before = await board();
    await phone.keys("LURD");
    await until(async () => (await board()) !== before);
    return (await phone.run(() => notes.length)) > 0;
  };
  const flip = () => phone.press("Menu", "Settings", "Sound", "Back", "Back");
  const choose = async (name) => {
    await phone.press("Menu", "More games", name);
    await phone.stopsSeeing("More games");
  };
  assert.equal(await isHeard(), false);
  await choose("Circle of fifths");
  assert.equal(await isHeard(), true);
  await flip();
  assert.equal(await isHeard(), false);
  await flip();
  await choose("5×5");
  assert.equal(await isHeard(), true);
});

test("a replay's board and controls show together on a small phone", async (t) => {
  const phone = await Phone.open(t, { size: [320, 568] });
  await phone.paste("dobbar1 classic seed/0000000000000001 LURD [4]");
  await phone.locate("Send the replay");
  const { board, bottom, scrolled } = await phone.run(() => ({
    board: document.querySelector(".review .board").getBoundingClientRect().width,
    bottom: document.querySelector(".review .steps").getBoundingClientRect().bottom,
    scrolled: document.querySelector(".layer:not(.covered) .scroll").scrollTop,
  }));
  assert.ok(
    board >= 210 && bottom + scrolled <= 568,
    `${board} wide, down to ${bottom + scrolled}`,
  );
});
