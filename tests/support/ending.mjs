// What happens when a test ends: page errors fail it, a failure leaves evidence, and all is stopped.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./profile.mjs";

export const FAILURES = path.join(ROOT, "tests/shots/failures");
const endings = new WeakMap();

// One hook for each test, because Node skips the later hooks once one has thrown.
function endingOf(test) {
  if (!endings.has(test)) {
    const ending = { screens: [], stops: [] };
    endings.set(test, ending);
    test.after(() => end(test, ending));
  }
  return endings.get(test);
}

/** Calls `stop` when the test ends, after whatever was started later has stopped. */
export function atEnd(test, stop) {
  if (test) endingOf(test).stops.unshift(stop);
}

/** The screen must have `pageErrors`, `screenshot` and `profile`. */
export function watchForErrors(test, screen) {
  if (test) endingOf(test).screens.push(screen);
}

async function end(test, { screens, stops }) {
  try {
    const errors = await Promise.all(screens.map((screen) => screen.pageErrors()));
    if (!test.passed || errors.flat().length > 0) await keepEvidence(test, screens, errors);
    assert.deepEqual(errors.flat(), []);
  } finally {
    for (const stop of stops) await stop();
  }
}

async function keepEvidence(test, screens, errors) {
  fs.mkdirSync(FAILURES, { recursive: true });
  const folder = fs.mkdtempSync(
    path.join(FAILURES, `${test.name.replace(/\W+/g, "-").slice(0, 60)}-`),
  );
  for (const [index, screen] of screens.entries()) {
    const own = path.join(folder, `device-${index + 1}`);
    screen.profile.copyFilesTo(own);
    fs.writeFileSync(path.join(own, "page-errors.txt"), errors[index].join("\n\n"));
    await screen
      .screenshot(path.join(own, "screen.png"))
      .catch((error) => test.diagnostic(`No screenshot: ${error.message}`));
  }
  test.diagnostic(`The screenshot, the page's errors, the log and the saves are in ${folder}`);
}
