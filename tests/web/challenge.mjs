// One Share, and the friend who taps it.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { toBeat } from "../support/link.mjs";
import { roundAndRound } from "../support/long-game.mjs";
import { Phone } from "../support/phone.mjs";
import { GAMES, MOVES, replay, TODAY, until } from "../support/profile.mjs";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const grouped = (number) => number.toLocaleString("en");

/** Presses a button on a phone that has a share sheet, and returns what the sheet was given. */
async function sent(phone, button) {
  await phone.run(() => {
    window.sent = undefined;
    navigator.canShare = () => true;
    navigator.share = async ({ text, files: [file] }) => {
      const picture = await createImageBitmap(file);
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      canvas.drawImage(picture, 0, 0);
      const colourAt = (cell) => {
        const [x, y] = [85 + 150 * (cell % 4), 205 + 150 * (cell >> 2)];
        return `rgb(${canvas.getImageData(x, y, 1, 1).data.slice(0, 3).join(", ")})`;
      };
      window.sent = { text, colours: Array.from({ length: 16 }, (_, cell) => colourAt(cell)) };
    };
  });
  await phone.press(button);
  return until(() => phone.run(() => window.sent));
}

test("a friend plays the shared luck against the score, sends it back, and both see who won", async (t) => {
  const sender = await Phone.open(t, CLIPBOARD);
  await sender.skip(MOVES);
  const { text, colours } = await sent(sender, "Share");
  assert.deepEqual(text.split("\n"), [
    "Dobbar 2048 · 25 December · 10 Poush",
    "Can you beat 1,404 with the same luck?",
    sender.site + toBeat(MOVES, TODAY),
  ]);
  const onScreen = await sender.run(() =>
    Array.from(document.querySelectorAll(".resting .top"), (tile) => getComputedStyle(tile).fill),
  );
  assert.deepEqual(colours, onScreen);
  await sender.sees("paste the link: it is copied");
  assert.equal(await sender.run(() => navigator.clipboard.readText()), text);

  const friend = await Phone.launch(t, { site: sender.site });
  await friend.visit(text.split("\n")[2]);
  await friend.sees("Beat 1,404 your friend’s score Swipe anywhere");
  await friend.shows(replay(""));
  const moves = roundAndRound(150, TODAY);
  const early = await friend.play(moves.slice(0, 12));
  await friend.sees(`${grouped(1404 - early.score)} to go`);
  assert.doesNotMatch(await friend.text(), /Watch|Practice/);
  const { score } = await friend.skip(moves, { from: 12 });
  const margin = grouped(Math.abs(score - 1404));
  const verdicts = [`You won by ${margin}!`, `Your friend won by ${margin}.`];
  await friend.sees(verdicts[score > 1404 ? 0 : 1]);
  await friend.press("Watch their game");
  await friend.shows(GAMES[0]);
  await friend.press("Back");

  await sender.visit((await sent(friend, "Send it back")).text.split("\n")[2]);
  await sender.sees(`${verdicts[score > 1404 ? 1 : 0]} You 1,404`);
  await sender.sees(`Your friend ${grouped(score)}`);
  assert.equal(await sender.page.locator(".versus .board").count(), 2);
});

test("with no share sheet the link is copied, and the picture can be saved", async (t) => {
  const phone = await Phone.open(t, CLIPBOARD);
  await phone.skip(MOVES);
  await phone.press("Share");
  await phone.sees("Link copied");
  assert.ok((await phone.run(() => navigator.clipboard.readText())).endsWith(toBeat(MOVES, TODAY)));
  const [download] = await Promise.all([
    phone.page.waitForEvent("download"),
    phone.press("Save the picture"),
  ]);
  assert.equal(download.suggestedFilename(), "dobbar-2026-12-25.png");
  assert.equal(fs.readFileSync(await download.path(), "latin1").slice(1, 4), "PNG");
});
