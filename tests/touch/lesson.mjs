// Why 2048 must end, step by step.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { MOVES, until } from "../support/profile.mjs";

async function openStep(t, number, options) {
  const phone = await Phone.open(t, options);
  await phone.press("Menu", "More games", "Why 2048 must end", ...Array(number - 1).fill("Next"));
  await phone.sees(`${number} of 5`);
  return phone;
}

const slideTo = (phone, value) => phone.page.getByRole("slider").fill(String(value));

test("a total is an example until there is a game, and its ones become tiles", async (t) => {
  const phone = await openStep(t, 1);
  await phone.sees("An example total 366");
  await slideTo(phone, 38);
  await phone.sees("Binary ones: 3");
  assert.deepEqual(await phone.page.locator(".digits .face").allTextContents(), ["32", "4", "2"]);
  await phone.press("Back", "Back", "Back");
  const { cells } = await phone.skip(MOVES.slice(0, 40));
  await phone.press("Menu", "More games", "Why 2048 must end");
  await phone.sees(`(Today’s game) ${cells.reduce((sum, tile) => sum + tile)}`);
});

test("sixteen cells stop at 262,140, and 5D's would take centuries", async (t) => {
  const phone = await openStep(t, 2);
  await slideTo(phone, 16);
  await phone.sees("No game passes 262,140");
  await phone.press("5D");
  await phone.sees("No game passes 17,179,869,180");
  await phone.sees("years");
});

test("greedy takes three coins for 13, where its even and odd bits take two", async (t) => {
  const phone = await openStep(t, 3);
  await phone.sees("Fewest: 2 8 5");
  await phone.sees("Even bits 0101 5 Odd bits 1000 8");
  await phone.press("Take the largest");
  await phone.sees("Still to pay: 3");
  await phone.press("Take the largest", "Take the largest");
  await phone.sees("Greedy: 3 10 2 1");
  await phone.sees("more coins than it needs");
});

test("one's own coins are shown as read, refused once, and go through to the free game", async (t) => {
  const phone = await openStep(t, 3);
  await phone.choose("Coins", "Your own list");
  await phone.type("Coin values", "1, 10, 100, 2,500");
  await phone.sees("1 10 100 2,500");
  for (const [list, why] of [
    ["1, -5", "“-5” is not a coin"],
    ["abc", "“abc” is not a coin"],
    ["2, 5", "must include 1"],
  ]) {
    await phone.type("Coin values", list);
    await phone.sees(why);
    assert.equal((await phone.text()).split(why).length, 2);
  }
  await phone.type("Coin values", "१, ५, १०, २५");
  await phone.press("Next");
  await phone.sees("7 after 25 44");
  await phone.press("Next");
  await phone.sees("Target g(6) = 19");
  await phone.press("Show me", "Fast");
  await phone.sees("Target reached!");
  await phone.press("Slow", "Watch");
  await phone.stopsSeeing("Target reached!");
  await phone.locate("Pause");
});

test("Back and a reload keep the step, the list and the amount, whose field stays still", async (t) => {
  const phone = await openStep(t, 3, { size: [360, 640] });
  await phone.choose("Coins", "Your own list");
  await phone.type("Coin values", "1, 3, 4");
  await phone.type("Amount", "6");
  await phone.sees("Fewest: 2 3 3");
  const field = phone.page.getByLabel("Amount");
  const place = await field.boundingBox();
  await phone.fill("");
  await phone.stopsSeeing("Fewest");
  assert.deepEqual(await field.boundingBox(), place);
  await phone.fill("6");

  await phone.press("Next");
  await phone.sees("4 of 5");
  await phone.page.goBack();
  await phone.sees("Fewest: 2 3 3");
  await phone.page.reload();
  await phone.sees("Fewest: 2 3 3");
  await phone.page.goBack();
  await phone.sees("2 of 5");
  await phone.page.goForward();
  await phone.sees("Fewest: 2 3 3");
  await phone.press("Back");
  await phone.sees("Today · 10 Poush");
});

test("an unfinished free game does not replace a new list, and the offer to start again shows", async (t) => {
  const phone = await openStep(t, 5, { size: [360, 640] });
  await phone.press("Drop a 1", "Previous step", "Previous step");
  await phone.choose("Coins", "Your own list");
  await phone.type("Coin values", "1, 3, 7");
  await phone.press("Next", "Next");
  const offer = phone.page.getByRole("button", { name: "Start again with these coins" });
  const [box, bar] = [await offer.boundingBox(), await phone.page.locator(".onward").boundingBox()];
  assert.ok(box.y > 0 && box.y + box.height <= bar.y);
  assert.equal(await phone.page.getByLabel("Coin values").inputValue(), "1, 3, 7");
  await phone.press("Start again with these coins", "Start again");
  await phone.sees("Total 0");
});

test("each g(k) comes from a gap, and agrees with the formulas of A302757", async (t) => {
  const phone = await openStep(t, 4);
  await phone.sees("g(3) = 10 + g(2) = 10 + 3 = 13");
  await slideTo(phone, 5);
  await phone.sees("g(5) = 170 + g(4) = 170 + 55 = 225");
  assert.deepEqual(
    await phone.page.locator(".formulas td").allTextContents(),
    Array(3).fill("225"),
  );
  await phone.sees("954,437,167");
});

test("the free game explains itself, Show me steps beside greedy, and a board follows", async (t) => {
  const phone = await openStep(t, 5);
  const cells = phone.page.locator(".free-cells button");
  await phone.choose("Cells", "2");
  await until(async () => (await cells.count()) === 2);
  await phone.press("empty: drop a 1", "Drop a 1");
  await phone.sees("Total 2");
  await cells.first().tap();
  await phone.sees("Pick at least one more");
  await cells.last().tap();
  await phone.sees("These join to make 2");
  await phone.press("Join", "Drop a 1");
  await phone.sees("Target reached! Nobody can beat 3.");

  await phone.choose("Cells", "4");
  await phone.press("Show me", "Pause");
  const shown = await phone.text();
  await phone.press("Step forward");
  await until(async () => (await phone.text()) !== shown);
  await phone.press("Watch", "Fast");
  await phone.sees("Greedy change for 55: 42 10 2 1");
  await phone.sees("Nobody can beat 55.");
  await phone.press("Play these coins");
  await until(async () => (await phone.view()).game.rules.family === "A126684");
});
