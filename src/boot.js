// Starts the interface. If no board comes of it, loads the page again, and in the end says so.

const RELOADS = 2;
const PATIENCE_MILLIS = 20_000;
const ERRORS_KEPT = 50;
const RETRY_KEY = "dobbar-retry";

/** @typedef {{ reloads: number, errors: string[] }} Retry */

/** @typedef {{ ready?: Promise<void> }} Shell Only a browser's has to get ready. */

/** @typedef {{ ui: Promise<Response> }} Code A browser has begun to fetch it already. */

const globals =
  /** @type {{ dobbarShell?: Shell, __TAURI_INTERNALS__?: Shell, dobbarCode?: Code }} */ (window);
globals.dobbarShell ??= globals.__TAURI_INTERNALS__;
const ready = globals.dobbarShell?.ready;
const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** @returns {Retry} What the last load left for this one, if it failed. */
function takeRetry() {
  try {
    const left = sessionStorage.getItem(RETRY_KEY);
    sessionStorage.removeItem(RETRY_KEY);
    if (left !== null) return JSON.parse(left);
  } catch {
    // Without storage, every load counts as the first.
  }
  return { reloads: 0, errors: [] };
}

const { reloads, errors } = takeRetry();
let hasFailed = false;

/**
 * @param {string} name
 * @returns {Promise<string | undefined>}
 */
async function dobbarFile(name) {
  const response = await fetch(new URL(name, here));
  return response.ok ? response.text() : undefined;
}

// Tests, and anybody with an inspector, read the page's errors here.
Object.assign(window, { pageErrors: errors, dobbarFile });

/** @param {unknown} error */
function record(error) {
  const stack = error instanceof Error ? `\n${error.stack}` : "";
  if (errors.length < ERRORS_KEPT) errors.push(`${error}${stack}`);
}

/** @returns {boolean} Whether the player has a board, or has been told why not. */
function showsSomething() {
  return document.querySelector(".game .board, div.stopper:not([hidden])") !== null;
}

/** @returns {boolean} False if the reloads could not be counted, and so might never end. */
function reload() {
  try {
    sessionStorage.setItem(RETRY_KEY, JSON.stringify({ reloads: reloads + 1, errors }));
  } catch {
    return false;
  }
  location.reload();
  return true;
}

/** @param {unknown} error */
function fail(error) {
  record(error);
  if (hasFailed || showsSomething()) return;
  hasFailed = true;
  if (reloads < RELOADS && reload()) return;
  document.getElementById("cannot-start")?.removeAttribute("hidden");
}

/**
 * Text that is laid out before its font has arrived is laid out twice, and makes WebKitGTK search
 * the system's fonts. Over a network only the first font, the Latin one, is worth waiting for.
 * @returns {Promise<void>}
 */
async function loadFonts() {
  // WebKit may run a deferred script before it has the styles, which declare the fonts.
  const styles = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=stylesheet]"));
  if (!styles.sheet) await new Promise((done) => styles.addEventListener("load", done));
  const fonts = Array.from(document.fonts).slice(0, ready ? 1 : undefined);
  await Promise.allSettled(fonts.map((font) => font.load()));
}

/** @returns {Promise<void>} */
async function start() {
  if (!globals.dobbarShell) throw new Error("the shell did not load");
  if (!CSS.supports("container-type", "size")) throw new Error("no container queries");
  /** @type {[WebAssembly.Module, { default: (options: object) => Promise<unknown> }, ...unknown[]]} */
  const [wasm, ui] = await Promise.all([
    WebAssembly.compileStreaming(
      globals.dobbarCode?.ui ?? fetch(new URL("dobbar-ui_bg.wasm", here)),
    ),
    import(new URL("dobbar-ui.js", here).href),
    loadFonts(),
    ready,
  ]);
  await ui.default({ module_or_path: wasm });
}

const logError = console.error;
console.error = (...parts) => {
  record(parts.join(" "));
  logError(...parts);
};
addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));
document.querySelector("#cannot-start button")?.addEventListener("click", () => location.reload());
// A slow download is no failure, so the wait begins once the shell has its own code.
Promise.resolve(ready).then(() => {
  setTimeout(() => showsSomething() || fail("no board was drawn in time"), PATIENCE_MILLIS);
}, String);
start().catch(fail);
