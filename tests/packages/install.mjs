// Installs the app both ways from a fresh clone, removes the clone, and plays. It installs the deb
// on this machine and then removes it, so it runs only when asked: scripts/test packages.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Profile, ROOT, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const home = new Profile().home;
const asRoot = process.getuid() === 0 ? "" : "sudo";
const shell = (command) =>
  execSync(command, { cwd: home, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });

/** From a data folder of version 1, and by way of a link. */
async function playsAMove(t, binary) {
  const profile = new Profile("2001-01-01T00:00:00Z");
  fs.mkdirSync(profile.data, { recursive: true });
  for (const name of ["save.json", "history.jsonl"]) {
    fs.copyFileSync(path.join(ROOT, "tests/formats/1", name), profile.file(name));
  }
  const app = await Window.open(t, profile, binary);
  const { today, best } = await app.view();
  assert.notEqual(today.year, 2001, "a release must ignore the test clock");
  assert.ok(!fs.readFileSync(binary).includes("DOBBAR_TEST_CLOCK"));
  assert.equal(best, 1404);
  await app.press("New game");
  const { moves } = (await app.view()).game;
  await app.keys("LURD");
  await until(async () => (await app.view()).game.moves > moves);

  const XDG_DATA_DIRS = path.join(binary, "../../share");
  execSync("gio open 'dobbar://open/#page1/history'", {
    env: { ...profile.env, XDG_DATA_DIRS },
    stdio: "ignore",
  });
  await app.press("Games");
  await app.sees("1,404");
}

test("both ways of installing build from a clone", () => {
  shell(`git clone --quiet "file://${ROOT}" clone`);
  shell(
    `PREFIX="${home}/local" clone/scripts/install && clone/scripts/package && mv clone/gen/release . && rm -rf clone`,
  );
  assert.match(
    fs.readFileSync(`${home}/local/share/applications/dobbar.desktop`, "utf8"),
    /Icon=dobbar/,
  );
  assert.match(shell("ls release"), /^dobbar-.*\.deb\ndobbar-.*\.rpm\n$/);
});

test("the user's installation plays", (t) => playsAMove(t, `${home}/local/bin/dobbar`));

test("the deb installs and plays", async (t) => {
  shell(`${asRoot} dpkg --install release/*.deb`);
  t.after(() => shell(`${asRoot} dpkg --remove dobbar-2048`));
  assert.match(shell("dpkg --listfiles dobbar-2048"), /\.desktop$/m);
  assert.match(shell("dpkg --listfiles dobbar-2048"), /org\.dobbar\.game\.metainfo\.xml$/m);
  await playsAMove(t, "/usr/bin/dobbar");
});

test("cargo install --git gives the command line and the server", () => {
  shell(
    `cargo install --quiet --debug --git "file://${ROOT}" --root cargo dobbar-cli dobbar-server`,
  );
  assert.match(shell("cargo/bin/dobbar-cli today"), /daily\//);
  assert.match(shell("cargo/bin/dobbar-server --version"), /^dobbar-server/);
});
