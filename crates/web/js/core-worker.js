// The core's worker. src/bin/core/host.rs describes `host` and `database` from the other side.

import { connect } from "./calls.js";
import init, { expectALink, request, start, suspend } from "./core/dobbar-core.js";
import { Database } from "./database.js";

const page = connect(self, {
  async start(/** @type {WebAssembly.Module} */ code, /** @type {string[]} */ [server, site]) {
    await init({ module_or_path: code });
    start(server, site);
  },
  expectALink,
  request,
  suspend,
});

/**
 * @param {string} url
 * @param {string | undefined} token
 * @param {string | undefined} body
 * @param {number} millis
 * @returns {Promise<{ status: number, body: Uint8Array }>}
 */
async function send(url, token, body, millis) {
  const headers = new Headers();
  if (token) headers.set("authorization", `Bearer ${token}`);
  if (body) headers.set("content-type", "application/json");
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers,
    body,
    cache: "no-store",
    credentials: "omit",
    // A redirect could lead a password off HTTPS.
    redirect: "error",
    signal: AbortSignal.timeout(millis),
  });
  return { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
}

/** @param {string} name */
const onThePage =
  (name) =>
  (/** @type {unknown[]} */ ...args) =>
    page(name, ...args);

Object.assign(self, {
  database: new Database(onThePage("overtaken")),
  host: {
    random: (/** @type {Uint8Array<ArrayBuffer>} */ bytes) => crypto.getRandomValues(bytes),
    sleep: (/** @type {number} */ millis) => new Promise((wake) => setTimeout(wake, millis)),
    send,
    tell: page,
    reply: onThePage("reply"),
    event: onThePage("event"),
    judge: onThePage("judge"),
    share: onThePage("share"),
    saveFile: onThePage("saveFile"),
    savePicture: onThePage("savePicture"),
    pickFile: onThePage("pickFile"),
    readText: onThePage("readText"),
  },
});
