// The site paints the true board. This looks at screenshots, and not at the DOM.

import { test } from "node:test";
import { Phone } from "../support/phone.mjs";
import { playAndLook } from "../support/pixels.mjs";
import { MOVES, useWholeBrowsers } from "../support/profile.mjs";

useWholeBrowsers();

test("after quick keys, undo and a resize, the site paints what a fresh page paints", async (t) => {
  const phone = await Phone.launch(t);
  // The advice on keeping games lies over a first result, and is not there after a reload.
  await phone.page.addInitScript(() => localStorage.setItem("dobbar-offered", "yes"));
  await phone.visit();
  await phone.prefer({ ask_first: false });
  await playAndLook(phone, MOVES, {
    press: (moves, gap) => phone.keys(moves, gap),
    undo: () => phone.page.keyboard.press("Control+z"),
    size: [800, 560],
  });
});
