// Two installations, two players and the real server.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { roundAndRound } from "../support/long-game.mjs";
import { Profile, replay, until } from "../support/profile.mjs";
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
  await first.press("Back", "Back", "Back", "Rank 1 of 1 today");
  await first.sees(`1 ${NAME} ${score.toLocaleString("en")}`);
  assert.equal(await first.run(() => document.images.length), 0);

  const { token } = JSON.parse(fs.readFileSync(first.profile.file("account.json"))).sessions[0];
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

  await first.press("Back", "Menu", "Settings", "Account");
  await first.wake();
  await first.sees("has ended, so nothing is being synced");
  await first.press("Back", "Back", "Back");
  await first.sees("Sign in to sync");
});

test("three people share a phone for three days, one with an account and a laptop", async (t) => {
  const [deal, server] = [await serversDeal(), await startServer(t)];
  // The server refuses a day that has not begun, so these are the three that end with today.
  const days = [2, 1, 0].map((back) => {
    const date = new Date(Date.parse(deal.slice(6)) - back * 86_400_000).toISOString().slice(0, 10);
    return { now: `${date}T00:00:00Z`, deal: `daily/${date}` };
  });
  const [phone, laptop] = [await install(t, server), await install(t, server)];
  for (const device of [phone, laptop]) await device.wakeAt(days[0].now);
  await signUp(phone, "Sita");
  await syncsAndReturns(phone);
  await signIn(laptop, "Sita");
  await syncsAndReturns(laptop);
  await phone.press("Menu", "Settings", "Share with your family");
  await phone.type("The new player", "आमा");
  await phone.press("Add, and give");
  await phone.press("Playing as आमा", "Add a player");
  await phone.type("The new player", "<b>Hari");
  await phone.press("Add, and give");
  await phone.locate("Playing as <b>Hari");

  const scores = { Sita: [], आमा: [], "<b>Hari": [] };
  for (const [day, { now, deal }] of days.entries()) {
    for (const device of [phone, laptop]) await device.wakeAt(now);
    for (const [turn, name] of Object.keys(scores).entries()) {
      if (name === "आमा" && day === 1) continue;
      const device = name === "Sita" && day === 1 ? laptop : phone;
      if (device === phone) await phone.press("Playing as", name);
      await until(async () => device === laptop || (await phone.view()).turn_of.name === name);
      await device.shows(replay("", deal));
      const moves = roundAndRound(3 + 2 * turn, deal);
      scores[name].unshift((await device.skip(moves, { deal })).score);
    }
  }
  await until(
    async () => (await laptop.invoke("account", "SyncNow")) && (await laptop.view()).streak === 3,
  );
  for (const [name, streak] of [
    ["आमा", 1],
    ["<b>Hari", 3],
    ["Sita", 3],
  ]) {
    await phone.press("Playing as", name);
    await phone.locate(`Playing as ${name}`);
    await until(async () => (await phone.view()).streak === streak, `${name}'s streak`);
    const { count, best } = await phone.invoke("own_games");
    assert.deepEqual([count, best], [scores[name].length, Math.max(...scores[name])]);
  }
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
