// Playing a day's game and sending it, as a member of a family's chat does.

import fs from "node:fs";
import { ROOT, until } from "./profile.mjs";

export const GROUP_LINK = fs.readFileSync(`${ROOT}/tests/formats/3/group-link.txt`, "utf8");

export const MESSENGER =
  "Mozilla/5.0 (Linux; Android 13; wv) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36 [FB_IAB/Orca-Android;FBAV/480.0]";

// Runs in the page.
async function swipeAtRandom([seed, most]) {
  const act = async (stamp, action) =>
    (await dobbarShell.invoke("act", { request: { stamp, action } })).view;
  let [view, state] = [await act({ game: "", turn: 0 }, "Refresh"), seed];
  while (!view.game.over && view.game.moves < most) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const Swipe = ["Left", "Down", "Right", "Up"][[0, 1, 0, 1, 0, 1, 2, 3][state >>> 29]];
    view = await act(view.stamp, { InGame: { Swipe } });
  }
  return view.game;
}

/** Plays the game on the board to its end, or to so many moves, and returns its score. */
export async function playOut(phone, seed, most = 1e6) {
  const game = await phone.run(swipeAtRandom, [seed, most]);
  await phone.refresh();
  if (game.over) await until(() => phone.run(() => !!document.querySelector(".sheet.ready")));
  return game.score;
}

/** Does what `act` does on a phone that has a share sheet, and returns what the sheet was given. */
export async function sent(phone, act) {
  await phone.run(() => {
    window.sent = undefined;
    navigator.canShare = () => true;
    navigator.share = async ({ text, files: [file] }) => {
      const picture = btoa(
        Array.from(new Uint8Array(await file.arrayBuffer()), (it) => String.fromCharCode(it)).join(
          "",
        ),
      );
      window.sent = { text, link: text.split("\n").at(-1), picture };
    };
  });
  await act();
  const message = await until(() => phone.run(() => window.sent));
  return { ...message, picture: Buffer.from(message.picture, "base64") };
}
