// Builds the static server, installs its deb on this machine and then removes it. A machine with
// no systemd cannot run the service, so its commands are run here as the service's user.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { test } from "node:test";
import { read, VERSION } from "../support/checkout.mjs";
import { atEnd } from "../support/ending.mjs";
import { Phone } from "../support/phone.mjs";
import { ROOT, until } from "../support/profile.mjs";
import { signIn, writeDownTheCode } from "../support/server.mjs";

const [SITE, DATA] = ["http://127.0.0.1:2048/", "/var/lib/dobbar"];
const FILE = `gen/release/dobbar-${VERSION}-server-linux-${os.machine()}`;
const asRoot = process.getuid() === 0 ? "" : "sudo";
const shell = (command) =>
  execSync(command, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
const commandOf = (unit) =>
  `${asRoot} runuser -u dobbar -- ${read(`crates/server/deb/lib/systemd/system/${unit}`).match(/^ExecStart=(.+)$/m)[1]}`;

test("the server is one static file", () => {
  shell("DOBBAR_OWNER=Builder scripts/package server");
  assert.doesNotMatch(shell(`objdump -p ${FILE}`), /NEEDED|INTERP/);
});

test("its deb serves the game with accounts, backs up, and keeps the data when it is purged", async (t) => {
  assert.ok(!fs.existsSync(DATA), "this machine has a server's data, which must not be touched");
  shell(`${asRoot} dpkg --install ${FILE}.deb`);
  atEnd(t, () =>
    shell(`${asRoot} sh -c 'pkill -u dobbar; dpkg --purge dobbar-server; rm -r ${DATA}'`),
  );
  const units = "dobbar-server.service dobbar-backup.service dobbar-backup.timer";
  assert.equal(shell(`systemd-analyze verify --recursive-errors=no ${units} 2>&1`), "");
  assert.equal(
    shell("systemctl is-enabled dobbar-server dobbar-backup.timer"),
    "enabled\nenabled\n",
  );
  if (!fs.existsSync("/run/systemd/system")) {
    spawn(commandOf("dobbar-server.service"), { shell: true, stdio: "ignore" });
  }
  await until(() => fetch(`${SITE}health`).catch(() => false), "the server");
  assert.doesNotMatch(await (await fetch(`${SITE}privacy.html`)).text(), /Builder/);

  const phone = await Phone.open(t, { site: SITE });
  await phone.press("Menu", "Settings", "Account");
  await signIn(phone, "Sita", "Sign up");
  await writeDownTheCode(phone);
  await until(() => phone.run(() => navigator.serviceWorker.controller !== null));
  await phone.visit();
  await phone.keys("LURD");
  await until(async () => (await phone.view()).game.moves > 0);
  shell(`${asRoot} dobbar-server backup --keep 14 ${DATA}/backups`);
  assert.match(shell(`${asRoot} dobbar-server stats`), /^Players: 1$/m);
  assert.match(shell(commandOf("dobbar-backup.service")), /^Wrote \/var\/lib\/dobbar\/backups\//);

  shell(`${asRoot} dpkg --purge dobbar-server`);
  assert.equal(
    shell(`${asRoot} stat -c '%U %a' ${DATA} ${DATA}/dobbar.sqlite`),
    "dobbar 700\ndobbar 600\n",
  );
});
