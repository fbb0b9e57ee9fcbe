// Files as a browser hands them over, and links that reach it in the wrong shape.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startHost } from "../support/host.mjs";
import { toBeat } from "../support/link.mjs";
import { Phone } from "../support/phone.mjs";
import { pickWrongAndRightFiles } from "../support/picked.mjs";
import { GAMES, MOVES, TODAY, until } from "../support/profile.mjs";

test("a file is read in the encoding of its kind, and a huge wrong one is not read", async (t) => {
  const phone = await Phone.open(t);
  await phone.run(() => {
    const { readAsText } = FileReader.prototype;
    window.mostRead = 0;
    FileReader.prototype.readAsText = function (blob, encoding) {
      window.mostRead = Math.max(mostRead, blob.size);
      readAsText.call(this, blob, encoding);
    };
  });
  await pickWrongAndRightFiles(phone, async (file) => {
    const chooser = phone.page.waitForEvent("filechooser");
    await phone.press("Open a file");
    await (await chooser).setFiles(file);
  });
  assert.equal(await phone.run(() => mostRead), 4096);
});

test("a text with several games gives a list, which Back returns to", async (t) => {
  const phone = await Phone.open(t);
  await phone.paste(`${GAMES[3].record}\n2x4-1_00000g013`);
  await phone.sees("Found in that text: 2");
  await phone.press("2×4");
  await phone.shows({ cells: [0, 0, 0, 4, 2, 0, 0, 0] });
  await phone.press("Back", "Classic");
  await phone.shows({ cells: GAMES[3].cells });
});

test("a backup is not said to be made, and can leave as text", async (t) => {
  const phone = await Phone.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await phone.play(MOVES.slice(0, 5));
  await phone.press("Menu", "Settings", "Backup");
  const file = await phone.backUp();
  await phone.sees("handed to your browser");
  assert.doesNotMatch(await phone.text(), /Backed up/);
  await phone.press("Send or copy it as text");
  assert.equal(await until(() => phone.run(() => navigator.clipboard.readText())), file);
});

test("a link whose # has become %23 opens, on the server and on a static host", async (t) => {
  const fragment = toBeat(MOVES, TODAY).replace("#", "%23");
  for (const site of [undefined, (await startHost(t)).address]) {
    for (const query of ["", "?fbclid=1"]) {
      const phone = await Phone.launch(t, { site });
      await phone.page.goto(phone.site + query + fragment, { waitUntil: "commit" });
      await phone.page.getByText("1,404 to go").waitFor();
    }
  }
});
