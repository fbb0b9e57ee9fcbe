// Taking a link out of this page: from another app's web view to the real browser, or to the app.

import { APPS } from "./version.js";

/** @typedef {"Browser" | "App"} Exit */

const PATIENCE_MILLIS = 1500;
const site = new URL("../../", import.meta.url).href;

/** Facebook, Messenger and Instagram name themselves, and Android marks any web view "wv". */
export const isInAnotherApp = /FBAN|FBAV|FB_IAB|Instagram|; wv\)/.test(navigator.userAgent);

/** @returns {"android" | "ios" | "desktop"} */
function system() {
  if (/Android/.test(navigator.userAgent)) return "android";
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent);
  return isApple && navigator.maxTouchPoints > 0 ? "ios" : "desktop";
}

/** @returns {Exit[]} */
export function exits() {
  /** @type {Exit[]} */
  const found = isInAnotherApp ? ["Browser"] : [];
  return APPS.includes(system()) ? [...found, "App"] : found;
}

/**
 * Only Android can try an app's link and come back here if there is no app. Anywhere else that
 * would show an error, or replace the game with one.
 * @param {Exit} exit
 * @param {string} fragment
 * @returns {string | undefined}
 */
function wayOut(exit, fragment) {
  const [scheme, place] = site.split("://");
  const fallback = `S.browser_fallback_url=${encodeURIComponent(site)}`;
  if (system() === "android") {
    return exit === "App"
      ? `intent://open/${fragment}#Intent;scheme=dobbar;package=org.dobbar.game;${fallback};end`
      : `intent://${place}${fragment}#Intent;scheme=${scheme};end`;
  }
  return exit === "Browser" && system() === "ios" ? `x-safari-${site}${fragment}` : undefined;
}

/**
 * @param {Exit} exit
 * @param {string} fragment
 * @returns {Promise<{ hasLeft: boolean, isCopied: boolean }>}
 */
export async function leave(exit, fragment) {
  // First, since a page that has lost the focus may not copy.
  const isCopied = await navigator.clipboard?.writeText(site + fragment).then(
    () => true,
    () => false,
  );
  const address = wayOut(exit, fragment);
  if (address) location.assign(address);
  const hasLeft = await new Promise((done) => {
    addEventListener("visibilitychange", () => done(true), { once: true });
    setTimeout(() => done(false), address ? PATIENCE_MILLIS : 0);
  });
  return { hasLeft, isCopied: isCopied ?? false };
}
