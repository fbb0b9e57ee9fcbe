// The site's code comes in parts, and the network may fail between any two.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { GROUP_LINK } from "../support/chat.mjs";
import { startHost } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import { MOVES, Profile, SITE, sleep, until } from "../support/profile.mjs";

const NOT_LOADED = "needs a connection the first time";
const LINK = GROUP_LINK.match(/#beat\S+/)[0];

async function launch(t, lacks, options) {
  const host = Object.assign(await startHost(t), { lacks });
  const phone = await Phone.launch(t, { site: host.address, serviceWorkers: "block", ...options });
  return { host, phone };
}

function forgiveFailedFetches(phone) {
  const others = phone.errors.splice(0).filter((it) => !it.includes("Failed to fetch"));
  assert.deepEqual(others, []);
}

// With room for another compiler. A stray call into a later part would nearly double it.
test("the code that a first visit waits for stays small", () => {
  const [version] = fs.readdirSync(path.join(SITE, "v"));
  const sizes = ["dobbar-ui_bg.wasm", "core/dobbar-core_bg.wasm"].map(
    (name) => zlib.brotliCompressSync(fs.readFileSync(path.join(SITE, "v", version, name))).length,
  );
  assert.ok(sizes[0] < 215_000 && sizes[1] < 170_000, `${sizes} bytes`);
});

test("a first game is played and saved with no other part, and its result comes when it can", async (t) => {
  const { host, phone } = await launch(t, /split_|chunk_/);
  await phone.visit();
  await phone.play(MOVES.slice(0, 3));
  await phone.press("Menu");
  await phone.sees(NOT_LOADED);
  await phone.keys(MOVES.slice(3));
  await phone.hasSaved(MOVES.length);
  await phone.sees("No moves left");

  await phone.locate("See the result");
  await sleep(1000);
  host.lacks = undefined;
  await phone.press("See the result");
  await phone.sees("Your first score");
  assert.doesNotMatch(await phone.text(), new RegExp(NOT_LOADED));
  forgiveFailedFetches(phone);
});

test("a save waits for the code that reads it, and is not taken for a damaged one", async (t) => {
  const { host, phone } = await launch(t);
  await phone.visit();
  const game = await phone.play(MOVES.slice(0, 9));
  await phone.hasSaved(9);
  host.lacks = /_rest/;
  await phone.page.reload();
  await sleep(1500);
  assert.deepEqual(await phone.cells(), []);
  host.lacks = undefined;
  await phone.shows(game);
  assert.deepEqual((await phone.view()).warnings, []);
  forgiveFailedFetches(phone);
});

test("a group's link leads to a board without the pages or the rest of the core", async (t) => {
  const { host, phone } = await launch(t, /_pages|_rest/, {
    profile: new Profile("2026-12-25T12:00:00Z"),
  });
  await phone.visit(host.address + LINK);
  await phone.sees("Join the group");
  await phone.press("Just play");
  await phone.stopsSeeing("Join the group");
  await phone.sees("to go");
  assert.doesNotMatch(await phone.text(), new RegExp(NOT_LOADED));
  assert.deepEqual(phone.errors, []);
});

test("a language that cannot be fetched leaves the game in English until it can be", async (t) => {
  const { host, phone } = await launch(t, /language_ne/, { locale: "ne-NP" });
  await phone.visit();
  await phone.sees(`नेपाली ${NOT_LOADED}`);
  await phone.play(MOVES.slice(0, 3));
  host.lacks = undefined;
  await phone.sees("नयाँ खेल");
  forgiveFailedFetches(phone);
});

test("a link whose code cannot be fetched shows no other board, and opens when it is tried again", async (t) => {
  const { host, phone } = await launch(t, /_links/);
  await phone.page.goto(host.address + LINK);
  await phone.page.getByText("check your connection").waitFor();
  assert.deepEqual(await phone.cells(), []);
  host.lacks = undefined;
  await phone.page.locator("#cannot-start button").click();
  await phone.page.getByText("Join the group").waitFor();
  forgiveFailedFetches(phone);
});

test("of the presses that wait for code only the last counts, and playing on calls it off", async (t) => {
  for (const playsOn of [false, true]) {
    const { phone } = await launch(t);
    let resolve;
    const promise = new Promise((done) => {
      resolve = done;
    });
    await phone.context.route("**/split_pages.wasm", (route) =>
      promise.then(() => route.continue()),
    );
    await phone.visit();
    await phone.play(MOVES.slice(0, 3));
    await phone.press("Help", "Menu");
    await phone.sees("Opening…");
    if (playsOn) await phone.play(MOVES.slice(0, 4), { from: 3 });
    resolve();
    await (playsOn ? sleep(1500) : phone.sees("Settings"));
    assert.equal(await phone.page.locator(".layer").count(), playsOn ? 0 : 1);
    assert.doesNotMatch(await phone.text(), /Opening…/);
  }
});

test("a result that came before the rest of the core says what waits, and then fills in", async (t) => {
  const { host, phone } = await launch(t, /core_rest/);
  await phone.visit();
  await phone.skip(MOVES);
  await phone.press("Share", "Skip");
  await phone.sees(NOT_LOADED);
  host.lacks = undefined;
  await phone.sees("Your first score");
  forgiveFailedFetches(phone);
});

test("a reload asks again about an invitation, but only until it has been answered", async (t) => {
  const { host, phone } = await launch(t, undefined, {
    profile: new Profile("2026-12-25T12:00:00Z"),
  });
  await phone.visit(host.address + LINK);
  await phone.sees("Join the group");
  await phone.page.reload();
  await phone.press("Just play");
  await phone.sees("to go");
  await until(() => phone.page.url() === host.address);
  await phone.page.reload();
  await phone.sees("to go");
  assert.doesNotMatch(await phone.text(), /Join the group/);
});
