// What a site's owner sets, and what the stores ask of them.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ownersFiles } from "../../crates/web/owners-files.mjs";
import { startHost } from "../support/host.mjs";
import { roundAndRound } from "../support/long-game.mjs";
import { Phone } from "../support/phone.mjs";
import { Profile, ROOT, SITE, until } from "../support/profile.mjs";
import {
  PASSWORD,
  serversDeal,
  signIn,
  startServer,
  writeDownTheCode,
} from "../support/server.mjs";

async function hostWithACopy(t) {
  const host = await startHost(t);
  host.folder = path.join(new Profile().home, "site");
  fs.cpSync(SITE, host.folder, { recursive: true });
  host.write = (text) => fs.writeFileSync(path.join(host.folder, "server.txt"), text);
  return host;
}

const serverOf = async (phone) => (await phone.invoke("account", "Refresh")).server;

test("with no server nobody is offered an account, and an edit of server.txt reaches a returning player", async (t) => {
  const host = await hostWithACopy(t);
  const phone = await Phone.open(t, { site: host.address });
  await until(() => phone.run(() => navigator.serviceWorker.controller !== null));
  await phone.press("Menu", "Settings");
  await phone.sees("Your own server");
  assert.doesNotMatch(await phone.text(), /Account/);

  const server = await startServer(t, ["--allow-origin", host.address]);
  fs.appendFileSync(path.join(host.folder, "server.txt"), server.address);
  await until(async () => (await serverOf(await phone.visit())) === server.address);
  host.isDown = true;
  await phone.visit();
  await phone.press("Menu", "Settings", "Account");
  await signIn(phone, "Sita", "Sign up");
  await writeDownTheCode(phone);
});

test("server.txt is read as any editor saves it, and a bad one stops no game", async (t) => {
  const host = await hostWithACopy(t);
  const phone = await Phone.launch(t, { site: host.address, serviceWorkers: "block" });
  for (const text of [
    "\ufeff# A note\r\n\r\n https://api.example/ \r\n",
    Buffer.from("\ufeffhttps://api.example\r\n", "utf16le"),
    "api.example",
  ]) {
    host.write(text);
    assert.equal(await serverOf(await phone.visit()), "https://api.example");
  }
  for (const text of ["<!doctype html>", "http://api.example", "https://[", "my server"]) {
    host.write(text);
    assert.equal(await serverOf(await phone.visit()), "");
    assert.match(phone.errors.splice(0).join(), /server.txt needs an address/);
  }
});

test("the privacy page names the owner, and leads to deleting an account", async (t) => {
  const flags = ["--site", SITE, "--owner", "Games <Ltd>", "--contact", "help@games.example"];
  const { address } = await startServer(t, flags);
  const phone = await Phone.open(t, { site: `${address}/` });
  await phone.press("Menu", "Settings", "Privacy");
  await phone.page.goto(
    await phone.page.getByText("Who runs Dobbar").evaluate((it) => it.closest("a").href),
  );
  const text = await phone.page.innerText("main");
  for (const part of ["Games <Ltd> · help@games.example", "no trackers", "विज्ञापन छैन"]) {
    assert.ok(text.includes(part), part);
  }
  await phone.page.getByRole("link", { name: "Sign in" }).click();
  await phone.ready();
  await signIn(phone, "Sita", "Sign up");
  await writeDownTheCode(phone);
  await phone.sees("Delete account");
});

test("a build puts the owner on the privacy page as text", () => {
  Object.assign(process.env, { DOBBAR_OWNER: "A & $& <B>", DOBBAR_CONTACT: "a@games.example" });
  const page = ownersFiles(ROOT)["privacy.html"];
  assert.ok(page.includes('<p id="owner">A &amp; $&amp; &lt;B> · a@games.example</p>'));
});

async function post(server, route, body, token) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const answer = await fetch(`${server.address}/${route}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  assert.equal(answer.status, 200, route);
  return answer.json();
}

test("a name in the standings takes one line, and can be hidden, shown and reported", async (t) => {
  const [server, WIDE] = [await startServer(t, ["--site", SITE]), "\ufdfd".repeat(24)];
  const deal = await serversDeal();
  const moves = roundAndRound(3, deal);
  const record = `dobbar1 classic ${deal} ${moves} [${moves.length}]`;
  const game = { id: "00000000000000ff", started: new Date(), kind: "closed", record };
  for (const name of ["Rude", WIDE]) {
    const { token } = await post(server, "v1/sign-up", { name, password: PASSWORD });
    await post(server, "v1/account/listed", { listed: true }, token);
    await post(server, "v2/games/send", { games: [game] }, token);
  }
  const profile = new Profile(new Date().toISOString());
  const phone = await Phone.open(t, { site: `${server.address}/`, size: [320, 568], profile });
  await phone.press("Menu", "Settings", "Account");
  await signIn(phone, "Sita", "Sign up");
  await writeDownTheCode(phone);
  await phone.press("Back", "Back", "Friends");
  await phone.sees("Rude");
  const boxes = await phone.run(() =>
    [...document.querySelectorAll(".leader")].map((it) => it.getBoundingClientRect().toJSON()),
  );
  assert.deepEqual(
    boxes.map((it) => it.height < 60 && it.right <= 320),
    [true, true],
  );

  await phone.press("1 Rude", "Hide it");
  await phone.sees("Hidden name");
  await phone.visit();
  await phone.press("Menu", "Friends");
  await phone.sees("Hidden name");
  assert.doesNotMatch(await phone.text(), /Rude/);
  await phone.press("1 Hidden name", "Show it", "1 Rude", "Report it");
  await phone.sees("Reported");
  await phone.sees("Hidden name");
  assert.match(server.command("reports"), /1 +Rude\n/);
});
