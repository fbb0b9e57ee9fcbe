// dobbar: links, opened as the desktop opens them: through the app's desktop entry.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { toBeat } from "../support/link.mjs";
import { roundAndRound } from "../support/long-game.mjs";
import { pickWrongAndRightFiles } from "../support/picked.mjs";
import { built, GAMES, MOVES, movesOf, Profile, ROOT } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const ONE = GAMES.find(({ record }) => record.includes(" classic seed/"));
const [, , DEAL] = ONE.record.split(" ");
const OTHER_DEAL = "seed/0000000000000001";
const LINK = `dobbar://open/${toBeat(movesOf(ONE), DEAL)}`;
const BEAT = `Beat ${ONE.score.toLocaleString("en")}`;

function click(link, { env }) {
  const folder = path.join(env.XDG_DATA_HOME, "applications");
  const entry = fs.readFileSync(path.join(ROOT, "src-tauri/linux/dobbar.desktop"), "utf8");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/dobbar.desktop`, entry.replace("{{exec}}", built("dobbar")));
  execFileSync("update-desktop-database", [folder]);
  execFileSync("gio", ["open", link], { env, stdio: "ignore" });
}

test("a link starts the app at its challenge", async (t) => {
  class ByLink extends Window {
    args = [LINK];
  }
  const app = await ByLink.open(t, new Profile());
  await app.sees(BEAT);
  assert.ok(!(await app.text()).includes("Open in the app"));
});

test("a link reaches the running app, and asks before it replaces a game", async (t) => {
  const app = await Window.open(t);
  const todays = await app.play(MOVES.slice(0, 8));
  await app.press("Menu");
  click(LINK, app.profile);
  await app.sees(BEAT);
  const practice = await app.play(movesOf(ONE).slice(0, 8), { deal: DEAL });

  click(`dobbar://open/${toBeat(roundAndRound(5, OTHER_DEAL), OTHER_DEAL)}`, app.profile);
  await app.sees("Replace your practice game?");
  await app.press("Cancel");
  await app.shows(practice);

  click(LINK.slice(0, -3), app.profile);
  await app.sees("cut short");
  await app.press("Go to the game", "Today");
  await app.shows(todays);
});

test("a file is read in the encoding of its kind, and a huge wrong one is refused", async (t) => {
  const app = await Window.open(t);
  await pickWrongAndRightFiles(app, async (file) => {
    await app.press("Open a file");
    await app.pickFile(file);
  });
});
