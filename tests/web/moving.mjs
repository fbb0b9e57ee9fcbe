// Games move between a browser and the app, by backup and by account.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startHost } from "../support/host.mjs";
import { roundAndRound } from "../support/long-game.mjs";
import { Phone } from "../support/phone.mjs";
import { cli, MOVES, Profile, ROOT, until } from "../support/profile.mjs";
import {
  serversDeal,
  signIn,
  startServer,
  useServer,
  writeDownTheCode,
} from "../support/server.mjs";
import { Window } from "../support/window.mjs";

test("a backup goes from a browser to the app, and back with more in it", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES.slice(0, 40));
  await phone.press("Menu", "Settings", "Backup");
  const app = await Window.open(t);
  await app.paste(await phone.backUp());
  await until(async () => (await app.view()).game.moves === 40, "the restored game");
  await app.press("Back", "Back", "Back");
  const game = await app.skip(MOVES, { from: 40 });
  await app.profile.hasSaved(MOVES.length);

  const file = path.join(app.profile.home, "backup.txt");
  // As Notepad may save it.
  const { backup } = cli(["export", "--data", app.profile.data]);
  fs.writeFileSync(file, `\ufeff“${backup.replaceAll("2026", "२०२६")}”`, "utf16le");
  await phone.restore(file);
  await phone.sees("New here: 1");
  await phone.visit();
  await phone.shows(game);
  await phone.press("Review");
  await phone.sees("swipes were good");
});

test("the samples of each version restore in a browser, and its own stored sample opens", async (t) => {
  const phone = await Phone.open(t);
  const sample = (version, name) => path.join(ROOT, `tests/formats/${version}/${name}`);
  const texts = ["save.json", "history.jsonl"].map((it) => fs.readFileSync(sample(2, it), "utf8"));
  await phone.hasSaved(0);
  await phone.visitWithStored(...texts);
  await phone.press("Menu", "Settings", "Backup");
  const expected = fs.readFileSync(sample(2, "backup-as-written-now.txt"), "utf8");
  // The player's id is made afresh, and changes the checksum.
  const entries = (backup) => backup.replace(/^(player|end),.*\n/gm, "");
  assert.equal(entries(await phone.backUp()), entries(expected));
  await phone.restore(sample(1, "backup.txt"));
  await phone.sees("Games in the backup: 4. New here: 0");
});

test("an open game follows its player to a site that the server allows, and back", async (t) => {
  const [deal, host] = [await serversDeal(), await startHost(t)];
  const server = await startServer(t, ["--allow-origin", host.address]);
  const now = () => new Profile(new Date().toISOString());
  const app = await Window.open(t, now());
  const moves = roundAndRound(6, deal);
  const game = await app.play(moves.slice(0, 10), { deal });
  await useServer(app, server);
  await signIn(app, "Sita", "Sign up");
  await writeDownTheCode(app);
  await app.press("Yes, they are mine");
  await app.sees("Up to date");

  const phone = await Phone.open(t, { site: host.address, profile: now() });
  await useServer(phone, server);
  await signIn(phone, "Sita");
  await phone.sees("Up to date");
  await phone.visit();
  await phone.shows(game);
  assert.equal((await phone.invoke("account", "Refresh")).name, "Sita");

  const further = await phone.play(moves, { from: 10, deal });
  await phone.press("Menu", "Settings", "Account");
  await phone.sees("Up to date");
  await app.press("Back", "Back", "Back");
  await app.wake();
  await app.sees("Carried on from your other device");
  await app.shows(further);
});
