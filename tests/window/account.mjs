// Two installations and the real server.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Profile, until } from "../support/profile.mjs";
import { PASSWORD, signIn, startServer } from "../support/server.mjs";
import { Window } from "../support/window.mjs";

const NAME = "<img src=x>राम";

// The server goes by the real clock.
const install = (t) => Window.open(t, new Profile(new Date().toISOString()));

async function finishAGame(app) {
  while (!(await app.view()).about.over) await app.keys("LURD".repeat(25));
  return (await app.view()).best;
}

test("a best score follows the player, through a server that is slow and then down", async (t) => {
  const [server, first] = [await startServer(t), await install(t)];
  await signIn(first, server, NAME, "Sign up");
  await first.sees("shown only once");
  await first.press("I have written it down", "List my name");
  await until(async () => (await first.invoke("account", "Look")).listed);
  await first.press("Back", "Back");

  server.process.kill("SIGSTOP");
  const best = await finishAGame(first);
  await server.kill();
  await first.press("Menu", "Account");
  await first.sees("Dobbar will try again");
  await server.start();
  await first.sees("Up to date");
  await first.sees(`1 ${NAME} ${best.toLocaleString("en")}`);
  assert.equal(await first.run(() => document.images.length), 0);

  const { token } = JSON.parse(fs.readFileSync(first.profile.file("account.json"))).signed_in;
  const seen = [await first.invoke("account", "Look"), await first.view(), first.profile.saved()];
  assert.ok(token.length === 64 && !JSON.stringify(seen).includes(token));
  await first.kill();

  const second = await install(t);
  await signIn(second, server, NAME.toUpperCase());
  await second.sees("Up to date");
  await until(async () => (await second.figure("best")) === best);
  await second.press("Delete account");
  await second.type("Password", PASSWORD);
  await second.press("Delete for good");
  await second.sees("It is optional");
  assert.equal((await second.view()).best, best);
  await second.kill();

  await first.launch();
  await first.press("Menu", "Account");
  await first.sees("You have been signed out");
});
