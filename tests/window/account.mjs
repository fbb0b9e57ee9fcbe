// Two installations, two players and the real server.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { roundAndRound } from "../support/long-game.mjs";
import { cli, Profile, replay, until } from "../support/profile.mjs";
import {
  PASSWORD,
  serversDeal,
  signIn,
  startServer,
  useServer,
  writeDownTheCode,
} from "../support/server.mjs";
import { giveOwnBus, Window } from "../support/window.mjs";

const NAME = "<img src=x>राम";

/** A new device, at its Account page. */
async function install(t, server) {
  const profile = new Profile(new Date().toISOString());
  await giveOwnBus(t, profile);
  const app = await Window.open(t, profile);
  await useServer(app, server);
  return app;
}

async function signUp(app, name) {
  await signIn(app, name, "Sign up");
  return writeDownTheCode(app);
}

async function signOut(app) {
  // The standings move the buttons as they arrive.
  await app.sees("Players");
  await app.press("Sign out");
}

async function syncsAndReturns(app) {
  await app.sees("Up to date");
  await app.press("Back", "Back", "Back");
}

test("a best score follows the player, through a server that hangs and then is down", async (t) => {
  const [deal, server] = [await serversDeal(), await startServer(t)];
  const first = await install(t, server);
  await signUp(first, NAME);
  await first.press("List my name");
  await until(async () => (await first.invoke("account", "Refresh")).listed);
  await syncsAndReturns(first);

  server.process.kill("SIGSTOP");
  const { score } = await first.skip(roundAndRound(250, deal), { deal });
  await first.press("Menu", "Settings", "Account", "Sync now");
  await first.sees("Waiting for the server");
  await server.kill();
  await first.sees("Dobbar will try again");
  await first.sees("Games waiting to be sent: 1");
  await server.start();
  await first.sees("Up to date");
  await first.sees(`1 ${NAME} ${score.toLocaleString("en")}`);
  assert.equal(await first.run(() => document.images.length), 0);

  const { token } = JSON.parse(fs.readFileSync(first.profile.file("account.json"))).signed_in;
  const seen = [
    await first.invoke("account", "Refresh"),
    await first.view(),
    first.profile.saved(),
  ];
  assert.ok(token.length === 64 && !JSON.stringify(seen).includes(token));

  const second = await install(t, server);
  await signIn(second, NAME.toUpperCase());
  await second.sees("Up to date");
  await until(async () => (await second.figure("best")) === score);
  await second.press("Delete account");
  await second.type("Password", PASSWORD);
  await second.press("Delete for good");
  await second.sees("Your account has been deleted");
  assert.equal((await second.view()).best, score);

  await first.wake();
  await first.sees("You have been signed out");
});

test("a second account is asked about the device's games, and by default gets none", async (t) => {
  const [deal, server] = [await serversDeal(), await startServer(t)];
  const app = await install(t, server);
  await signUp(app, "Sita");
  await syncsAndReturns(app);
  const sitas = await app.play(roundAndRound(4, deal), { deal });
  await app.press("Menu", "Settings", "Account");
  await app.sees("Up to date");
  await app.profile.hasSaved(sitas.moves, deal.replace("daily", "day"));
  const { backup } = cli(["export", "--data", app.profile.data]);
  await signOut(app);

  await signUp(app, "Hari");
  await app.sees("They belong to the account “Sita”");
  const main = await app.run(
    () => document.querySelector(".layer:not(.covered) .main").textContent,
  );
  assert.equal(main, "No, keep them apart");
  await app.press("Cancel");
  await app.sees("Change the server");
  await signIn(app, "Hari");
  await app.press("No, keep them apart");
  await app.sees("You are a guest here");
  await syncsAndReturns(app);
  await app.shows(replay("", deal));
  assert.equal(await app.figure("best"), 0);

  await app.paste(backup);
  await app.sees("Restore another account’s games?");
  await app.press("Cancel", "Back", "Settings", "Account");
  await signOut(app);
  await app.sees("Change the server");
  await app.press("Back", "Back", "Back");
  await app.shows(sitas);
});

test("a lost recovery code is replaced for the password, and only the new one works", async (t) => {
  const name = "कृष्णप्रसाद भट्टराई शर्मा";
  const app = await install(t, await startServer(t));
  const lost = await signUp(app, name);
  await app.press("New recovery code");
  await app.type("Password", "not the password");
  await app.press("Get a new code");
  await app.sees("That is not your password");
  await app.type("Password", PASSWORD);
  await app.press("Get a new code");
  const fresh = await writeDownTheCode(app);

  await signOut(app);
  await app.press("Recover");
  await app.type("Name", name);
  await app.type("New password", "another long password");
  const recoverWith = async (code) => {
    await app.type("Recovery code", code);
    await app.run(() => document.querySelector("form").requestSubmit());
  };
  await recoverWith(lost);
  await app.sees("The name or the recovery code is wrong");
  await recoverWith(fresh);
  await writeDownTheCode(app);
  await app.sees(`${name} Up to date`);
});
