// Several people on one phone: the questions that keep their games apart, as they are shown.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { startHost } from "../support/host.mjs";
import { roundAndRound } from "../support/long-game.mjs";
import { Phone } from "../support/phone.mjs";
import { MOVES, Profile, ROOT, replay } from "../support/profile.mjs";
import { serversDeal, signIn, writeDownTheCode } from "../support/server.mjs";

test("a game played while signed out is named at sign-in, and can stay with another player", async (t) => {
  const deal = await serversDeal();
  const phone = await Phone.open(t, { profile: new Profile(new Date().toISOString()) });
  await phone.press("Menu", "Settings", "Account");
  await signIn(phone, "Sita", "Sign up");
  await writeDownTheCode(phone);
  await phone.sees("Up to date");
  await phone.press("Sign out", "Back", "Back", "Back");
  const friends = await phone.play(roundAndRound(4, deal), { deal });

  await phone.press("Menu", "Settings", "Account");
  await signIn(phone, "Sita");
  await phone.sees(`with a score of ${friends.score}.`);
  await phone.press("No, somebody else’s");
  await phone.sees("Up to date");
  await phone.visit();
  await phone.shows(replay("", deal));
  await phone.skip(roundAndRound(250, deal), { deal });
  await phone.sees("Today’s game Score");
  assert.doesNotMatch(await phone.text(), /only in this browser|Install Dobbar/);
  await phone.press("Playing as Sita", "Player 2");
  await phone.shows(friends);
});

test("removing a player says what goes and offers a backup, which brings them back", async (t) => {
  const phone = await Phone.open(t);
  await phone.press("Menu", "Settings", "Share with your family");
  await phone.type("Your name", "Aama");
  await phone.type("The new player", "aama");
  await phone.press("Add, and give");
  await phone.sees("Somebody here is called aama already.");
  await phone.type("The new player", "Didi");
  await phone.press("Add, and give");
  await phone.locate("Playing as Didi");
  const didis = await phone.play(MOVES.slice(0, 12));

  await phone.press("Playing as Didi", "Remove Didi");
  await phone.sees(`One game, on 25 December 2026, with a score of ${didis.score}.`);
  const backup = await phone.backUp();
  await phone.press("Remove for good");
  await phone.sees("Didi has been removed.");
  await phone.visit();
  assert.equal((await phone.view()).turn_of, null);
  await phone.play(MOVES.slice(0, 3));

  await phone.paste(backup);
  await phone.sees("Didi made this backup.");
  await phone.press("Somebody else’s");
  await phone.sees("New here: 1");
  await phone.visit();
  await phone.locate("Playing as Didi");
  await phone.shows(didis);

  await phone.press("Playing as Didi", "Aama");
  await phone.paste(backup);
  await phone.press("Aama");
  await phone.sees("Give these games to Aama?");
  await phone.press("Cancel");
  assert.equal((await phone.invoke("own_games")).count, 1);
});

test("the owner and the guests of the released site become players", async (t) => {
  const sample = (...names) => path.join(ROOT, "tests/formats/2/shared", ...names);
  const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");
  // It answers as a server that is too old would, which signs nobody out.
  const [phone, host] = [await Phone.open(t), await startHost(t)];
  // A guest's key comes from their server's address.
  const haris = (server) => crc32(`${server} Hari`).toString(16).padStart(8, "0");
  const address = host.address.slice(0, -1);
  for (const key of ["device", ...fs.readdirSync(sample("guests")).map((id) => `guests/${id}`)]) {
    const folder = sample(key.replace("device", ""));
    const here = key.replace(haris("https://dobbar.example"), haris(address));
    await phone.store(here, read(`${folder}/save.json`), read(`${folder}/history.jsonl`));
  }
  await phone.store(
    "account",
    read(sample("account.json")).replace("https://dobbar.example", address),
  );
  await phone.visit();
  assert.equal((await phone.invoke("account", "Refresh")).name, "Hari");
  await phone.sees("Today’s game Score");
  await phone.press("Playing as Hari", "Sita");
  await phone.locate("Playing as Sita");
  assert.equal((await phone.invoke("own_games")).count, 2);
  assert.equal((await phone.invoke("players")).length, 3);
});
