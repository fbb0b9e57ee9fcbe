// A smoke test in WebKit, the engine of every browser on an iPhone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { startHost } from "../support/host.mjs";
import { Profile, until } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

const [DEAL, LINK] = ["seed/0000000000000001", "#game1/classic/seed/0000000000000001/0/4P9oNj"];

function findMiniBrowser() {
  const found = execFileSync("find", ["/usr/lib", "/usr/libexec", "-name", "MiniBrowser"]);
  return String(found).split("\n")[0];
}

class WebKit extends Window {
  args = ["--automation"];

  /** It opens with no page. */
  ready() {}

  async visit(address) {
    await this.send("/url", { url: address });
    await super.ready();
  }
}

test("WebKit follows a link, plays, hints, hands over to a second tab, and opens offline", async (t) => {
  const host = await startHost(t);
  const browser = await WebKit.open(t, new Profile(), findMiniBrowser());
  await browser.visit(host.address + LINK);
  await browser.sees("Practice");
  const game = await browser.play("LURD", { deal: DEAL });
  await browser.press("Hint");
  await until(() => browser.run(() => document.querySelector(".hint") !== null));
  await until(() => browser.run(() => navigator.serviceWorker.controller !== null));

  host.isDown = true;
  const first = await browser.send("/window");
  const { handle } = await browser.send("/window/new", { type: "window" });
  await browser.send("/window", { handle });
  await browser.visit(host.address);
  await browser.shows(game);
  await browser.send("/window", { handle: first });
  await browser.sees("open in another tab");
});

test("WebKit draws no board before it has the font, however late the styles come", async (t) => {
  const host = await startHost(t);
  host.delays = { ".css": 1000, ".woff2": 2000 };
  const browser = await WebKit.open(t, new Profile(), findMiniBrowser());
  await browser.visit(host.address);
  const { drawn, font } = await until(() =>
    browser.run(() => {
      const [mark] = performance.getEntriesByName("playable");
      const font = performance.getEntriesByType("resource").find((it) => it.name.includes("latin"));
      return mark && font && { drawn: mark.startTime, font: font.responseEnd };
    }),
  );
  assert.ok(font <= drawn, `the board came at ${drawn} ms, and the font at ${font} ms`);
});
