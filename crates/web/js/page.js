// The page's part of the browser's shell. It gives the interface `dobbarShell`, and passes its
// requests to the core's worker.

import { connect } from "./calls.js";
import { judge } from "./coach.js";
import { pickFile, readText, saveFile, savePicture, share, vibrate } from "./device.js";
import * as keeping from "./keeping.js";
import * as leaving from "./leaving.js";
import { keepTurn, takeTurn } from "./tabs.js";
import { VERSION } from "./version.js";

/** @type {{ core: Promise<Response>, link: Promise<unknown> | false, fetchTheRest: () => Promise<unknown> }} From early.js. */
const dobbarCode = Reflect.get(window, "dobbarCode");
const site = new URL("../../", import.meta.url);

/** @type {Map<number, { resolve: (answer: unknown) => void, reject: (error: unknown) => void }>} */
const unanswered = new Map();
let requests = 0;
let hasStopped = false;
/** @type {(() => void) | undefined} Set while the core has games that it cannot save. */
let releaseUnsaved;

/** @type {import("./calls.js").Call} */
let core;

/** @param {string} id One of the notices in index.html and notices.html. */
function showNotice(id) {
  document.getElementById("loading")?.remove();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.getElementById(id)?.removeAttribute("hidden");
  document.body.classList.add("stopped");
}

/** @param {string} id */
function hideNotice(id) {
  document.getElementById(id)?.setAttribute("hidden", "");
  document.body.classList.remove("stopped");
}

/**
 * @param {number} id
 * @param {boolean} isOk
 * @param {string} json
 */
function reply(id, isOk, json) {
  document.getElementById("loading")?.remove();
  unanswered.get(id)?.[isOk ? "resolve" : "reject"](JSON.parse(json));
  unanswered.delete(id);
}

/**
 * @param {string} command
 * @param {{ request: unknown }} body
 * @returns {Promise<unknown>}
 */
function invoke(command, { request }) {
  return new Promise((resolve, reject) => {
    if (hasStopped) return;
    requests += 1;
    unanswered.set(requests, { resolve, reject });
    core("request", requests, command, JSON.stringify(request)).catch(crashed);
  });
}

/** @param {unknown} error */
function crashed(error) {
  console.error(error);
  showNotice("cannot-start");
}

/** @param {Event} event */
function reloadInstead(event) {
  event.stopImmediatePropagation();
  location.reload();
}

/**
 * The site's owner writes this file by hand, in any editor.
 * @returns {Promise<string>} The account's server, if the site names one.
 */
async function defaultServer() {
  const response = await fetch(new URL("server.txt", site)).catch(() => undefined);
  if (!response?.ok) return "";
  const text = await readText(new File([await response.blob()], "server.txt"), 4096);
  const lines = String(text).split(/[\r\n]+/);
  const line = lines.map((it) => it.trim()).find((it) => it && !it.startsWith("#")) ?? "";
  if (/^\.{0,2}\/\S*$/.test(line)) return new URL(line, site).href;
  const address = line.includes("://") ? line : `https://${line}`;
  if (/^(https:\/\/[\w.-]+|http:\/\/(localhost|127\.0\.0\.1))(:\d{1,5})?(\/\S*)?$/i.test(address)) {
    return address;
  }
  if (line)
    console.error(`server.txt needs an address that starts with https://, and has: ${line}`);
  return "";
}

/** The interface sends each swipe only when the last is answered, so some may still be queued. */
async function saveEveryMove() {
  for (let sent = -1; sent !== requests; ) {
    sent = requests;
    // A core that has not started yet refuses, and has nothing to save.
    await core("suspend").catch(String);
  }
}

/** @returns {Promise<void>} */
async function start() {
  const worker = new Worker(new URL("core-worker.js", import.meta.url), { type: "module" });
  const stop = () => {
    if (hasStopped) return;
    hasStopped = true;
    releaseUnsaved?.();
    worker.terminate();
    showNotice("other-tab");
    addEventListener("visibilitychange", () => document.hidden || location.reload());
    // A link that is followed here must not go to an interface that has no core.
    addEventListener("popstate", reloadInstead, { capture: true });
  };
  core = connect(worker, {
    reply,
    event(/** @type {string} */ json) {
      dispatchEvent(new CustomEvent("dobbar", { detail: JSON.parse(json) }));
    },
    overtaken: stop,
    judge,
    share,
    saveFile,
    savePicture,
    pickFile,
    readText,
    vibrate,
    unsaved() {
      releaseUnsaved ??= keepTurn();
    },
    saved() {
      releaseUnsaved?.();
      releaseUnsaved = undefined;
    },
  });
  const failure = new Promise((_, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "the core did not load"));
  });
  const [code, server] = await Promise.all([
    WebAssembly.compileStreaming(dobbarCode.core),
    defaultServer(),
    dobbarCode.link,
  ]);
  const giveWay = async () => {
    const release = keepTurn();
    if (!hasStopped) await saveEveryMove();
    if (!releaseUnsaved) stop();
    release();
    return hasStopped;
  };
  await takeTurn({ giveWay, overtaken: stop, refused: () => showNotice("kept-elsewhere") });
  hideNotice("kept-elsewhere");
  await Promise.race([core("start", code, [server, site.href]), failure]);
  failure.catch(crashed);
  if (dobbarCode.link) core("expectALink").catch(crashed);
}

/** Waits until the game is playable, so that it takes none of a slow connection before then. */
async function workOffline() {
  await new Promise((playable) => {
    new PerformanceObserver(playable).observe({ type: "mark", buffered: true });
  });
  // The result of a game needs it, and some browsers have no service worker to fetch it.
  if (!navigator.serviceWorker?.controller) await dobbarCode.fetchTheRest().catch(String);
  const registration = await navigator.serviceWorker?.register(new URL("service-worker.js", site));
  registration?.active?.postMessage(VERSION);
  // An installed app may stay open for weeks.
  addEventListener(
    "visibilitychange",
    () => document.hidden || registration?.update().catch(String),
  );
}

/** @returns {string | undefined} The notice for a browser that cannot run the app. */
function obstacle() {
  if (!isSecureContext) return "needs-https";
  let hasModuleWorkers = false;
  // A browser reads this option only if it knows it. The address is refused, so nothing starts.
  try {
    new Worker("http://", {
      /** @returns {"module"} */
      get type() {
        hasModuleWorkers = true;
        return "module";
      },
    });
  } catch {}
  const hasEnough = "WebAssembly" in window && "locks" in navigator && hasModuleWorkers;
  return hasEnough && CSS.supports("container-type", "size") ? undefined : "too-old";
}

const notice = obstacle();
if (notice) showNotice(notice);
const ready = notice ? new Promise(() => {}) : start();
Object.assign(window, { dobbarShell: { invoke, ready, keeping, leaving } });
for (const button of document.querySelectorAll("#other-tab button, #kept-elsewhere button")) {
  button.addEventListener("click", () => location.reload());
}
workOffline().catch(console.warn);
