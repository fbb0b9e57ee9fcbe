// The coach's worker. It fetches the weights for its first classic board, and keeps them.

import { connect } from "./calls.js";
import init, { judge, provideWeights } from "./dobbar-coach.js";
import { WEIGHTS } from "./version.js";

const site = new URL("../../", import.meta.url);
const address = new URL(WEIGHTS.path, site);
/** A download that has stalled for this long is given up. */
const PATIENCE_MILLIS = 30_000;

const page = connect(self, {
  async judge(/** @type {string} */ job) {
    await init();
    const answer = judge(job);
    if (answer !== undefined) return answer;
    provideWeights(new Uint8Array(await weights()));
    return judge(job);
  },
});

/** @returns {Promise<ArrayBuffer>} */
async function weights() {
  // Where storage is refused or full, they are fetched each time.
  const cache = await caches.open(`dobbar weights ${site}`).catch(() => undefined);
  const kept = await cache?.match(address);
  if (kept) return kept.arrayBuffer();
  const file = await download();
  for (const older of (await cache?.keys()) ?? []) await cache?.delete(older);
  await cache?.put(address, new Response(file)).catch(console.warn);
  return file;
}

/** @returns {Promise<ArrayBuffer>} */
async function download() {
  const [pieces, stop] = [/** @type {BlobPart[]} */ ([]), new AbortController()];
  let [bytes, timer] = [0, 0];
  const noteProgress = () => {
    page("progress", bytes / WEIGHTS.bytes);
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), PATIENCE_MILLIS);
  };
  noteProgress();
  const response = await fetch(address, { signal: stop.signal, cache: "no-store" });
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
  if (btoa(String.fromCharCode(...hash)) !== WEIGHTS.hash) throw new Error("a damaged download");
  return file;
}
