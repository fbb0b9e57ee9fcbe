// Calls between the page and a worker, in either direction.

/** @typedef {Record<string, (...args: any[]) => unknown>} Handlers */
/** @typedef {(name: string, ...args: unknown[]) => Promise<any>} Call */
/** @typedef {{ postMessage(message: unknown): void, onmessage: any }} Port */

/**
 * Answers the other side's calls with `handlers`.
 * @param {Port} port
 * @param {Handlers} handlers
 * @returns {Call} Calls one of the other side's handlers.
 */
export function connect(port, handlers) {
  /** @type {Map<number, { resolve: (value: unknown) => void, reject: (why: string) => void }>} */
  const waiting = new Map();
  let calls = 0;

  port.onmessage = async (/** @type {MessageEvent} */ { data }) => {
    const { id, name, args, value, error } = data;
    if (name === undefined) {
      if (error === undefined) waiting.get(id)?.resolve(value);
      else waiting.get(id)?.reject(error);
      waiting.delete(id);
      return;
    }
    try {
      port.postMessage({ id, value: await handlers[name](...args) });
    } catch (thrown) {
      port.postMessage({ id, error: String(thrown) });
    }
  };

  return (name, ...args) =>
    new Promise((resolve, reject) => {
      calls += 1;
      waiting.set(calls, { resolve, reject });
      port.postMessage({ id: calls, name, args });
    });
}
