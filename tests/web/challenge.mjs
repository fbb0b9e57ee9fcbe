// One Share, and the friend who taps it.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { sent } from "../support/chat.mjs";
import { roundAndRound } from "../support/long-game.mjs";
import { Phone } from "../support/phone.mjs";
import { convert } from "../support/pixels.mjs";
import { cli, GAMES, MOVES, replay, TODAY } from "../support/profile.mjs";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const grouped = (number) => number.toLocaleString("en");

test("a friend plays the shared luck against the score, sends it back, and both see who won", async (t) => {
  const sender = await Phone.open(t, CLIPBOARD);
  await sender.skip(MOVES);
  await sender.press("Share");
  await sender.type("Your name", "<b>Dai</b>");
  const { text, link, picture } = await sent(sender, () => sender.press("Keep this name"));
  assert.deepEqual(text.split("\n").slice(0, 2), [
    "Dobbar 2048 · 25 December · 10 Poush",
    "Can you beat 1,404 with the same luck?",
  ]);
  const pixels = convert(["png:-", "-depth", "8", "rgb:-"], picture);
  const colours = Array.from({ length: 16 }, (_, cell) => {
    const at = 3 * (85 + 150 * (cell % 4) + 720 * (205 + 150 * (cell >> 2)));
    return `rgb(${pixels.subarray(at, at + 3).join(", ")})`;
  });
  const onScreen = await sender.run(() =>
    Array.from(document.querySelectorAll(".resting .top"), (tile) => getComputedStyle(tile).fill),
  );
  assert.deepEqual(colours, onScreen);
  await sender.sees("paste it: it is copied");
  assert.equal(await sender.run(() => navigator.clipboard.readText()), text);

  const friend = await Phone.launch(t, { site: sender.site });
  await friend.visit(link);
  await friend.sees("Beat <b>Dai</b> 1,404 to go Swipe anywhere");
  await friend.shows(replay(""));
  const moves = roundAndRound(150, TODAY);
  const early = await friend.play(moves.slice(0, 12));
  await friend.sees(`${grouped(1404 - early.score)} to go`);
  assert.doesNotMatch(await friend.text(), /Watch|Practice/);
  const { score } = await friend.skip(moves, { from: 12 });
  const margin = grouped(Math.abs(score - 1404));
  await friend.sees(score > 1404 ? `You won by ${margin}!` : `<b>Dai</b> won by ${margin}.`);
  await friend.locate("Review");
  await friend.press("Watch", `${score > 1404 ? 2 : 1} <b>Dai`);
  await friend.shows(GAMES[0]);
  await friend.press("Back", "Back", "Send it back");

  await sender.visit((await sent(friend, () => friend.press("Skip"))).link);
  await sender.sees(score > 1404 ? `Your friend won by ${margin}.` : `You won by ${margin}!`);
  await sender.sees(grouped(score));
});

test("with no share sheet the link is copied, and the picture can be saved", async (t) => {
  const phone = await Phone.open(t, CLIPBOARD);
  await phone.skip(MOVES);
  await phone.press("Share", "Skip");
  await phone.sees("Link copied");
  assert.equal(cli(["replay"], await phone.run(() => navigator.clipboard.readText())).score, 1404);
  const [download] = await Promise.all([
    phone.page.waitForEvent("download"),
    phone.press("Save the picture"),
  ]);
  assert.equal(download.suggestedFilename(), "dobbar-2026-12-25.png");
  assert.equal(fs.readFileSync(await download.path(), "latin1").slice(1, 4), "PNG");
});

test("a result that the browser will neither share nor copy can be copied with a button", async (t) => {
  const phone = await Phone.open(t);
  await phone.run(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
    addEventListener("copy", ({ target }) => {
      window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
    });
  });
  await phone.skip(MOVES);
  await phone.press("Share", "Skip", "Copy");
  await phone.sees("Copied.");
  assert.match(await phone.run(() => window.copied), /^Dobbar 2048 .*#beat2\S+$/s);
});
