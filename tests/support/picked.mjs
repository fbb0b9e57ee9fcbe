// Files that a player might pick, the same for the window and the site.

import fs from "node:fs";
import path from "node:path";

const REPLAY = Buffer.from("4x4-1_¾ú0¾úg683", "latin1");

/** `pick` presses "Open a file" and answers the dialog. */
export async function pickWrongAndRightFiles(app, pick) {
  await app.press("Menu", "Friends", "Paste a link");
  for (const [name, size, words] of [
    ["holiday.mp4", 3e8, "too large to be a game"],
    ["replay.txt", REPLAY.length, "not Unicode text"],
    ["replay.vrs", REPLAY.length, "After move 1"],
  ]) {
    const file = path.join(app.profile.home, name);
    fs.writeFileSync(file, REPLAY);
    fs.truncateSync(file, size);
    await pick(file);
    await app.sees(words);
  }
}
