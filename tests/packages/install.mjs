// Installs the app both ways from a fresh clone, removes the clone, and plays. It installs the deb
// on this machine and then removes it, so it runs only when asked: scripts/test packages.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Profile, ROOT, TARGET, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const home = new Profile().home;
const asRoot = process.getuid() === 0 ? "" : "sudo";
const shell = (command) =>
  execSync(command, { cwd: home, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });

async function playsAMove(t, binary) {
  const app = await Window.open(t, new Profile("2001-01-01T00:00:00Z"), binary);
  assert.notEqual((await app.view()).today.year, 2001, "a release must ignore the test clock");
  assert.ok(!fs.readFileSync(binary).includes("DOBBAR_TEST_CLOCK"));
  await app.keys("LURD");
  await until(async () => (await app.view()).game.moves > 0);
}

test("both ways of installing build from a clone", () => {
  shell(`git clone --quiet "file://${ROOT}" clone`);
  shell(`PREFIX="${home}/local" clone/scripts/install && clone/scripts/package && rm -rf clone`);
  assert.match(
    fs.readFileSync(`${home}/local/share/applications/dobbar.desktop`, "utf8"),
    /Icon=dobbar/,
  );
  assert.ok(
    fs.readdirSync(path.join(TARGET, "release/bundle/rpm")).some((name) => name.endsWith(".rpm")),
  );
});

test("the user's installation plays", (t) => playsAMove(t, `${home}/local/bin/dobbar`));

test("the deb installs and plays", async (t) => {
  shell(`${asRoot} dpkg --install "${TARGET}"/release/bundle/deb/*.deb`);
  t.after(() => shell(`${asRoot} dpkg --remove dobbar-2048`));
  assert.match(shell("dpkg --listfiles dobbar-2048"), /\.desktop$/m);
  await playsAMove(t, "/usr/bin/dobbar");
});

test("cargo install --git gives the command line and the server", () => {
  shell(
    `cargo install --quiet --debug --git "file://${ROOT}" --root cargo dobbar-cli dobbar-server`,
  );
  assert.match(shell("cargo/bin/dobbar-cli today"), /daily\//);
  assert.match(shell("cargo/bin/dobbar-server --version"), /^dobbar-server/);
});
