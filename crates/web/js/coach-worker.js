// The coach's worker. It fetches each file of weights when a board first needs it, and keeps it.

import { connect } from "./calls.js";
import init, { judge, provideWeights } from "./dobbar-coach.js";
import { WEIGHTS } from "./version.js";

/** @typedef {(typeof WEIGHTS)[number]} Weights */

const site = new URL("../../", import.meta.url);
/** A download that has stalled for this long is given up. */
const PATIENCE_MILLIS = 30_000;

const page = connect(self, {
  async judge(/** @type {string} */ job) {
    await init();
    for (;;) {
      const [kind, text] = judge(job);
      const weights = WEIGHTS.find(({ name }) => kind === "wanted" && name === text);
      if (!weights) return text;
      provideWeights(text, new Uint8Array(await keptOrFetched(weights)));
    }
  },
});

/** @type {(weights: Weights) => string} */
const address = (weights) => new URL(weights.path, site).href;

/**
 * @param {Weights} weights
 * @returns {Promise<ArrayBuffer>}
 */
async function keptOrFetched(weights) {
  // Where storage is refused or full, they are fetched each time.
  const cache = await caches.open(`dobbar weights ${site}`).catch(() => undefined);
  const kept = await cache?.match(address(weights));
  if (kept) return kept.arrayBuffer();
  const file = await download(weights);
  for (const request of (await cache?.keys()) ?? []) {
    if (!WEIGHTS.map(address).includes(request.url)) await cache?.delete(request);
  }
  await cache?.put(address(weights), new Response(file)).catch(console.warn);
  return file;
}

/**
 * @param {Weights} weights
 * @returns {Promise<ArrayBuffer>}
 */
async function download(weights) {
  const [pieces, stop] = [/** @type {BlobPart[]} */ ([]), new AbortController()];
  let [bytes, timer] = [0, 0];
  const noteProgress = () => {
    page("progress", bytes / weights.bytes);
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), PATIENCE_MILLIS);
  };
  noteProgress();
  const response = await fetch(address(weights), { signal: stop.signal, cache: "no-store" });
  if (!response.ok || !response.body) throw new Error(`the site answered ${response.status}`);
  const reader = response.body.getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    bytes += piece.value.length;
    noteProgress();
  }
  clearTimeout(timer);
  const file = await new Blob(pieces).arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", file));
  if (btoa(String.fromCharCode(...hash)) !== weights.hash) throw new Error("a damaged download");
  return file;
}
