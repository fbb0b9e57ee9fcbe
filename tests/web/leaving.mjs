// Out of Messenger's web view, into the app, and onto a calendar.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { GROUP_LINK, MESSENGER, playOut, sent } from "../support/chat.mjs";
import { startHost } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import { Profile, SITE } from "../support/profile.mjs";

const FRAGMENT = GROUP_LINK.slice(GROUP_LINK.indexOf("#")).trim();

/** The address that the page asks the system to open. Nothing here opens it. */
async function leavesFor(phone, button) {
  await phone.run(() => {
    window.asked = new Promise((done) => {
      navigation.addEventListener("navigate", (event) => {
        if (!event.destination.url.startsWith("intent:")) return;
        event.preventDefault();
        done(event.destination.url);
      });
    });
  });
  await phone.press(button);
  return phone.run(() => window.asked);
}

test("one tap carries the games, the name and the group from Messenger to the browser", async (t) => {
  const inside = await Phone.launch(t, { userAgent: MESSENGER });
  await inside.visit(inside.site + FRAGMENT);
  await inside.press("I’m Dai");
  await inside.sees("Beat आमा");
  const score = (await playOut(inside, 1)).toLocaleString("en");
  const intent = await leavesFor(inside, "Open in your browser");
  await inside.sees("If your browser did not open");

  const [, address] = intent.match(/^intent:(.*)#Intent;scheme=http;end$/);
  const outside = await Phone.launch(t, { site: inside.site });
  await outside.visit(`http:${address}`);
  await outside.sees("Dai 🐐 made this backup");
  await outside.press("Mine");
  await outside.sees(`You ${score}`);
  await outside.locate("Send to परिवार");
});

test("the app is offered only where one is published, with a way back if it is not installed", async (t) => {
  const [host, profile] = [await startHost(t), new Profile()];
  host.folder = path.join(profile.home, "site");
  fs.cpSync(SITE, host.folder, { recursive: true });
  const [version] = fs.readdirSync(`${host.folder}/v`);
  const settings = `${host.folder}/v/${version}/version.js`;
  fs.writeFileSync(
    settings,
    fs.readFileSync(settings, "utf8").replace("APPS = []", 'APPS = ["android"]'),
  );
  const open = async (userAgent) => {
    const phone = await Phone.launch(t, { site: host.address, userAgent, serviceWorkers: "block" });
    await phone.visit(phone.site + FRAGMENT);
    await phone.sees("Which one are you?");
    return phone;
  };
  assert.doesNotMatch(await (await open("Mozilla/5.0 (iPhone) Safari/605")).text(), /Open in/);
  assert.equal(
    await leavesFor(await open("Mozilla/5.0 (Linux; Android 13)"), "Open in the app"),
    `intent://open/${FRAGMENT}#Intent;scheme=dobbar;package=org.dobbar.game;S.browser_fallback_url=${encodeURIComponent(host.address)};end`,
  );
});

test("in a browser the reminder is a calendar entry", async (t) => {
  const phone = await Phone.open(t, { timezoneId: "Asia/Qatar" });
  await playOut(phone, 1);
  await phone.press("Remind me");
  await phone.sees("which is 21:15 where you are");
  await phone.choose("Every day at", "7:00");
  const [download] = await Promise.all([
    phone.page.waitForEvent("download"),
    phone.press("Set the reminder"),
  ]);
  assert.match(download.suggestedFilename(), /\.ics$/);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /DTSTART:20261225T070000\r\n/);
});

test("a member who types their own name in a blank browser is asked, and not added twice", async (t) => {
  const dai = await Phone.open(t);
  await playOut(dai, 1);
  await dai.press("Start a group");
  await dai.type("Your name", "Dai");
  const { link } = await sent(dai, () => dai.press("Start it"));
  const blank = await Phone.launch(t, { site: dai.site });
  await blank.visit(link);
  await blank.type("Your name", " dai");
  await blank.press("Join the group");
  await blank.sees("Are you Dai?");
  await blank.press("Yes, that’s me");
  await blank.sees("This week");
  assert.equal(await blank.page.locator(".group-week tbody tr").count(), 1);
});
