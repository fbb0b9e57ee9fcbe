// A browser may clear a site's storage. This finds what would make the player's games last.

import { isInAnotherApp } from "./leaving.js";

/** @typedef {"Install" | "AddByHand" | "OpenInBrowser" | "BackUp"} Keeping */

const OFFERED = "dobbar-offered";

/** @type {(Event & { prompt?: () => Promise<unknown> }) | undefined} */
let installer;
let isLasting = false;
let hasOffered = false;

addEventListener("beforeinstallprompt", (event) => {
  // Otherwise the browser's own banner would cover a first game.
  event.preventDefault();
  installer = event;
});

/** @param {Promise<boolean> | undefined} answer */
async function noteLasting(answer) {
  isLasting = (await answer?.catch(() => false)) ?? false;
}
noteLasting(navigator.storage?.persisted?.());

/** @returns {Keeping | undefined} */
export function advice() {
  if (isInAnotherApp) return "OpenInBrowser";
  if (matchMedia("(display-mode: standalone)").matches) return undefined;
  if (installer) return "Install";
  if ("standalone" in navigator && navigator.maxTouchPoints > 0) return "AddByHand";
  return isLasting ? undefined : "BackUp";
}

/**
 * Call once there is a streak to lose.
 * @returns {Keeping | undefined} The advice, the first time that there is any.
 */
export function offer() {
  if (hasOffered) return undefined;
  hasOffered = true;
  try {
    if (localStorage.getItem(OFFERED)) return undefined;
    noteLasting(navigator.storage?.persist?.());
    localStorage.setItem(OFFERED, "yes");
  } catch {
    // Storage is refused or full, which the player has been told.
    return undefined;
  }
  return advice();
}

export function install() {
  installer?.prompt?.();
  installer = undefined;
}
