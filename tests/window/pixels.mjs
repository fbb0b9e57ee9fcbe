// The window paints the true board. These look at the X screen, and not at the DOM.

import { test } from "node:test";
import { playAndLook } from "../support/pixels.mjs";
import { MOVES, useWholeBrowsers } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

useWholeBrowsers();

test("after quick keys, undo and a resize, the window paints what a fresh page paints", async (t) => {
  const app = await Window.open(t);
  await app.prefer({ ask_first: false });
  await playAndLook(app, MOVES, {
    press: (moves, gap) => app.realKeys(moves, gap),
    undo: () => app.realKey("ctrl+z"),
    size: [900, 640],
  });
});
