// A page that cannot start tries again, and then says so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { replay, until } from "../support/profile.mjs";

const CANNOT_START = "Dobbar 2048 could not start";

/** Reloads the page with a shell that never answers its first `count` calls. */
async function reloadUnheard(phone, count) {
  const [{ call }, unheard] = [phone.bridge, []];
  phone.bridge.call = (command, body) =>
    unheard.length < count ? new Promise(() => unheard.push(command)) : call(command, body);
  await phone.page.reload();
  return unheard;
}

test("a page whose first request is lost asks again, and plays", async (t) => {
  const phone = await Phone.open(t);
  const unheard = await reloadUnheard(phone, 1);
  await phone.shows(replay(""));
  assert.deepEqual(unheard, ["act"]);
  await phone.play("DR");
});

test("a page that gets no first view says so, and Try again starts it", async (t) => {
  const phone = await Phone.open(t);
  const unheard = await reloadUnheard(phone, 3);
  await phone.sees(CANNOT_START);
  assert.equal(unheard.length, 3);
  await phone.press("Try again");
  await phone.page.locator(".game .board").waitFor();
  assert.ok(!(await phone.text()).includes(CANNOT_START));
});

test("a page whose code will not load reloads twice, and then says so", async (t) => {
  const phone = await Phone.open(t);
  let loads = 0;
  await phone.page.route("**/*.wasm", (route) => {
    loads += 1;
    return route.fulfill({ contentType: "application/wasm", body: "cut short" });
  });
  await phone.page.reload({ waitUntil: "commit" });
  await until(() => loads === 3);
  await phone.page.getByText(CANNOT_START).waitFor();
  assert.equal(loads, 3);
  assert.match(await phone.run(() => pageErrors.join()), /CompileError/);
});
