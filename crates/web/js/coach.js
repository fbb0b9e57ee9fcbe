// Starts the coach's worker when it is needed, and ends it when idle, since wasm never gives
// memory back.

import { connect } from "./calls.js";

const IDLE_MILLIS = 60_000;

/** @type {{ worker: Worker, call: import("./calls.js").Call, failure: Promise<never> } | undefined} */
let coach;
let idleTimer = 0;

/** @param {number | null} share How much of the weights has come, while they are being fetched. */
function showProgress(share) {
  dispatchEvent(new CustomEvent("dobbar-coach", { detail: share }));
}

function start() {
  const worker = new Worker(new URL("coach-worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event.message ?? "its code did not load");
    };
  });
  return { worker, call: connect(worker, { progress: showProgress }), failure };
}

function stop() {
  coach?.worker.terminate();
  coach = undefined;
}

/**
 * The core sends one job at a time.
 * @param {string} job
 * @returns {Promise<string>}
 */
export async function judge(job) {
  clearTimeout(idleTimer);
  coach ??= start();
  try {
    return await Promise.race([coach.call("judge", job), coach.failure]);
  } catch (error) {
    stop();
    throw error;
  } finally {
    showProgress(null);
    idleTimer = setTimeout(stop, IDLE_MILLIS);
  }
}
