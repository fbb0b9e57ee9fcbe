// The site installs, opens with no network, updates between games, and keeps what it can.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { playOut } from "../support/chat.mjs";
import { startHost } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import {
  cli,
  GAMES,
  MOVES,
  movesOf,
  Profile,
  ROOT,
  replay,
  SITE,
  TARGET,
  until,
} from "../support/profile.mjs";

const DEAL = "seed/0000000000000001";
const PAST_2048 = movesOf(cli(["autoplay", "--seed", "1", "--max-moves", "2000"]));

const isKeptOffline = (phone) =>
  until(() => phone.run(() => navigator.serviceWorker.controller !== null));
const versionOf = (phone) => phone.run(() => document.scripts[0].src.split("/").at(-2));
const keptVersions = (phone) =>
  phone.run(async () =>
    (await caches.keys()).filter((it) => it.includes(" site ")).map((it) => it.split(" ").at(-1)),
  );

/** Only a board past 2048 needs the coach's weights. */
async function askForAHint(phone) {
  await phone.paste(`dobbar1 classic ${DEAL} ${PAST_2048} [${PAST_2048.length}]`);
  await phone.press("Play on from here");
  await phone.sees("Practice");
  await phone.press("Hint");
}

const showsAdvice = (phone) => phone.page.locator(".hint").waitFor();

test("after one visit to a sub-path it opens with no network, and the coach does after one hint", async (t) => {
  const host = await startHost(t);
  const phone = await Phone.open(t, { site: host.address });
  const game = await phone.play(MOVES.slice(0, 9));
  await phone.hasSaved(9);
  await isKeptOffline(phone);
  assert.ok(!host.asked.some((address) => address.includes("weights")));
  assert.deepEqual(
    (await phone.devtools.send("Page.getInstallabilityErrors")).installabilityErrors,
    [],
  );

  host.isDown = true;
  await phone.visit(`${host.address}?fbclid=anything`);
  await phone.shows(game);
  await askForAHint(phone);
  await phone.sees("needs a connection the first time");

  host.isDown = false;
  await phone.run(() => {
    window.shown = "";
    const note = () =>
      Object.assign(window, { shown: shown + document.querySelector(".line").textContent });
    new MutationObserver(note).observe(document.querySelector(".line"), {
      childList: true,
      subtree: true,
    });
  });
  await phone.press("Hint");
  await showsAdvice(phone);
  assert.match(await phone.run(() => shown), /Fetching the coach, just once: \d+%/);

  host.isDown = true;
  await phone.reload();
  await phone.press("Hint");
  await showsAdvice(phone);
});

test("hints and reviews up to 2048 need no network after the first visit", async (t) => {
  const host = await startHost(t);
  const phone = await Phone.open(t, { site: host.address });
  await phone.play(MOVES.slice(0, 30));
  await isKeptOffline(phone);
  host.isDown = true;
  await phone.press("Help", "Hint");
  await showsAdvice(phone);
  await phone.paste(GAMES[3].record);
  await phone.sees("swipes were good");
});

test("a review whose coach cannot be fetched shows its habits and no chance, and can be tried again", async (t) => {
  const host = await startHost(t);
  const phone = await Phone.open(t, { site: host.address });
  await isKeptOffline(phone);
  host.isDown = true;
  await phone.paste(`dobbar1 classic ${DEAL} ${PAST_2048} [${PAST_2048.length}]`);
  await phone.press("Review");
  await phone.sees("needs a connection the first time");
  assert.doesNotMatch(await phone.text(), /Chance of/);
  await phone.sees("The biggest tile was in a corner");
  host.isDown = false;
  await phone.press("Try again");
  await phone.sees("swipes were good");
});

test("a puzzle that waits for the coach's download holds up no swipe", async (t) => {
  const phone = await Phone.open(t, { serviceWorkers: "block" });
  const asked = new Promise((done) => phone.context.route("**/weights/*", done));
  await phone.play(MOVES.slice(0, 9));
  await askForAHint(phone);
  await asked;
  await phone.press("Menu", "Learn", "Today’s puzzle", "Back", "Back", "Back");
  const next = movesOf(cli(["autoplay", "--seed", "1", "--max-moves", "2004"]));
  await phone.play(next, { deal: DEAL, from: PAST_2048.length });
});

/** The same site with another title, which makes it another version. */
function nextVersion(title) {
  const [built, site] = ["interface", "site"].map((name) => path.join(new Profile().home, name));
  fs.cpSync(path.join(ROOT, "dist"), built, { recursive: true });
  const page = path.join(built, "index.html");
  fs.writeFileSync(page, fs.readFileSync(page, "utf8").replace("<title>", `<title>${title} `));
  const pack = [path.join(ROOT, "crates/web/pack.mjs"), built, path.join(TARGET, "workers"), site];
  execFileSync(process.execPath, [...pack, "--quick"]);
  return site;
}

test("an update in mid-game waits for the next visit, and a half-uploaded one is not taken", async (t) => {
  const host = await startHost(t);
  const phone = await Phone.open(t, { site: host.address });
  await isKeptOffline(phone);
  const [first, next] = [await versionOf(phone), nextVersion("Next")];
  const update = () =>
    phone.run(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!["redundant", "activated"].includes(installing.state)) {
        await new Promise((changed) => installing.addEventListener("statechange", changed));
      }
      return installing.state;
    });
  await phone.play(MOVES.slice(0, 5));

  const page = fs.readFileSync(path.join(next, "index.html"));
  fs.copyFileSync(path.join(SITE, "index.html"), path.join(next, "index.html"));
  host.folder = next;
  assert.equal(await update(), "redundant");
  fs.writeFileSync(path.join(next, "index.html"), page);
  assert.equal(await update(), "activated");

  // The host no longer has the first version's coach.
  const game = await phone.play(MOVES.slice(0, 10), { from: 5 });
  await askForAHint(phone);
  await showsAdvice(phone);
  assert.equal(await versionOf(phone), first);

  host.isDown = true;
  await phone.reload();
  assert.equal(await phone.page.title(), "Next Dobbar 2048");
  await phone.press("Today");
  await phone.shows(game);
  const second = await versionOf(phone);
  await until(async () => String(await keptVersions(phone)) === second);
});

test("installing is offered once, after a finished game", async (t) => {
  const phone = await Phone.open(t);
  const mayInstall = () =>
    phone.run(() => {
      const prompt = () => Object.assign(window, { hasPrompted: true });
      dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
    });
  await mayInstall();
  await playOut(phone, 1);
  assert.doesNotMatch(await phone.text(), /Install/);
  await phone.hasSaved((await phone.view()).game.moves);
  phone.profile.setClock("2026-12-26T06:00:00Z");
  await phone.reload();
  await mayInstall();
  await playOut(phone, 1);
  await phone.press("Install");
  assert.equal(await phone.run(() => window.hasPrompted), true);

  await phone.hasSaved((await phone.view()).game.moves);
  await phone.reload();
  await mayInstall();
  await phone.sees("Today’s game Score");
  assert.doesNotMatch(await phone.text(), /Install/);
  await phone.press("Menu", "Settings", "Backup");
  await phone.sees("Installed, Dobbar keeps them");
});

test("with storage full play goes on, a backup can be made, and all is saved when there is room", async (t) => {
  const phone = await Phone.launch(t);
  const { origin } = new URL(phone.site);
  const setQuota = (quotaSize) =>
    phone.devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
  await setQuota(1);
  await phone.visit();
  await phone.skip(MOVES);
  await phone.sees("cannot be saved");
  await phone.sees("QuotaExceededError");
  await phone.press("Backup");
  assert.ok((await phone.backUp()).includes(MOVES));

  await setQuota(undefined);
  await phone.hasSaved(MOVES.length);
  await phone.visit();
  await phone.shows(replay(MOVES));
  assert.equal((await phone.invoke("games", { skip: 0, count: 9 })).total, 1);
});

test("a write that throws leaves the game in play, and the player is told", async (t) => {
  const phone = await Phone.launch(t);
  phone.prepareCore = (core) =>
    core.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("broken", "UnknownError");
      };
    });
  await phone.visit();
  await phone.play(MOVES.slice(0, 10));
  await phone.sees("cannot be saved");
  await phone.play(MOVES.slice(0, 20), { from: 10 });
});

test("with storage refused, today's game is played and backed up, and the player is told", async (t) => {
  const phone = await Phone.launch(t);
  phone.prepareCore = (core) =>
    core.evaluate(() => {
      indexedDB.open = () => {
        throw new DOMException("denied", "SecurityError");
      };
    });
  await phone.visit();
  await phone.sees("This browser is not keeping your games");
  await phone.skip(MOVES);
  assert.equal((await phone.view()).game.ranked, true);
  await phone.press("Backup");
  assert.ok((await phone.backUp()).includes(MOVES));
});

test("a damaged save is set aside, and a newer version's is left alone", async (t) => {
  const phone = await Phone.open(t);
  await phone.skip(MOVES);
  await phone.hasSaved(MOVES.length);
  await phone.visitWithStored('{"checksum":"wrong"}');
  await phone.sees("Your save was damaged");
  assert.equal((await phone.view()).best, 1404);

  await phone.hasSaved(MOVES.length);
  await phone.visitWithStored('{"version":99}');
  await phone.sees("from a newer version");
  await phone.keys("LURD");
  await until(async () => (await phone.view()).game.moves > 0);
  assert.equal(await phone.savedJson(), '{"version":99}');
});

test("a save that cannot be read gives today no second try, and all comes back", async (t) => {
  const phone = await Phone.open(t);
  const game = await phone.play("DRRU");
  await phone.hasSaved(4);
  phone.prepareCore = (core) =>
    core.evaluate(() => {
      IDBObjectStore.prototype.get = () => {
        throw new DOMException("the disk is busy", "UnknownError");
      };
    });
  await phone.reload();
  await phone.sees("Your save cannot be read");
  assert.equal((await phone.view()).game.date, null);
  await phone.keys("LURD");

  phone.prepareCore = undefined;
  await phone.reload();
  await phone.shows(game);
});
