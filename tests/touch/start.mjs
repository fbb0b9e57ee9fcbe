// A page that cannot start tries again, and then says so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { replay, until } from "../support/profile.mjs";

const CANNOT_START = "Dobbar 2048 could not start";

/** Reloads the page with a core that does not hear its first `count` requests. */
async function reloadUnheard(phone, count) {
  phone.prepareCore = (core) =>
    core.evaluate((count) => {
      const hear = self.onmessage;
      self.unheard = 0;
      self.onmessage = (event) =>
        event.data.name === "request" && self.unheard < count ? self.unheard++ : hear(event);
    }, count);
  await phone.page.reload();
}

const unheard = (phone) => phone.core().evaluate(() => self.unheard);

test("a page whose first request is lost asks again, and plays", async (t) => {
  const phone = await Phone.open(t);
  await reloadUnheard(phone, 1);
  await phone.shows(replay(""));
  assert.equal(await unheard(phone), 1);
  await phone.play("DR");
});

test("a page that gets no first view says so, and Try again starts it", async (t) => {
  const phone = await Phone.open(t);
  await reloadUnheard(phone, 3);
  await phone.sees(CANNOT_START);
  assert.equal(await unheard(phone), 3);
  phone.prepareCore = undefined;
  await phone.press("Try again");
  await phone.page.locator(".game .board").waitFor();
  assert.ok(!(await phone.text()).includes(CANNOT_START));
});

test("a page whose code will not load reloads twice, and then says so", async (t) => {
  const phone = await Phone.launch(t);
  let loads = 0;
  await phone.page.route("**/dobbar-ui_bg.wasm", (route) => {
    loads += 1;
    return route.fulfill({ contentType: "application/wasm", body: "cut short" });
  });
  const notice = phone.page.getByText(CANNOT_START);
  // A core that starts after the interface has failed must leave the notice up.
  await phone.page.route("**/dobbar-core_bg.wasm", async (route) => {
    await notice.waitFor().catch(String);
    await route.continue().catch(String);
  });
  await phone.page.goto(phone.site, { waitUntil: "commit" });
  await until(() => loads === 3);
  await notice.waitFor();
  await phone.run(() => dobbarShell.ready);
  assert.ok(await notice.isVisible());
  assert.equal(loads, 3);
  assert.match(await phone.run(() => pageErrors.join()), /CompileError/);
});

test("a browser that is too old, or has no scripts, is told so", async (t) => {
  const old = await Phone.launch(t);
  await old.page.addInitScript(() => delete Navigator.prototype.locks);
  await old.page.goto(old.site);
  await old.sees("This browser is too old");
  assert.ok(!(await old.text()).includes(CANNOT_START));

  const plain = await Phone.launch(t, { javaScriptEnabled: false });
  await plain.page.goto(plain.site);
  await plain.page.locator("noscript p").first().waitFor();
  assert.equal(await plain.page.locator("#loading").isVisible(), false);
});
