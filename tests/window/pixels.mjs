// The window paints the true board. These look at the X screen, and not at the DOM.

import { test } from "node:test";
import { playAndLook } from "../support/pixels.mjs";
import { MOVES, Profile, useWholeBrowsers } from "../support/profile.mjs";
import { Window } from "../support/window.mjs";

useWholeBrowsers();

// A player can turn the compositor back on, and other systems' web views always have one.
for (const [name, env] of [
  ["the window", {}],
  ["a window with a compositor", { WEBKIT_DISABLE_COMPOSITING_MODE: "0" }],
]) {
  test(`after quick keys, undo and a resize, ${name} paints what a fresh page paints`, async (t) => {
    const profile = new Profile();
    Object.assign(profile.env, env);
    const app = await Window.open(t, profile);
    await app.prefer({ ask_first: false });
    await playAndLook(app, MOVES, {
      press: (moves, gap) => app.realKeys(moves, gap),
      undo: () => app.realKey("ctrl+z"),
      size: [900, 640],
    });
  });
}
