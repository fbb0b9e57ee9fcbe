// One tab plays at a time. The newest takes over, because that is where a tapped link opens, unless
// the other has moves that it cannot save.

const NAME = "dobbar";
const KEEP = "dobbar keep";
/** A tab that has not given way by now is frozen, and loses its turn unless it has asked to keep it. */
const HANDOVER_MILLIS = 2000;

/**
 * Stops other tabs from taking the turn by force. It is a lock, so it holds while this tab is frozen.
 * @returns {() => void} Lets them again.
 */
export function keepTurn() {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  navigator.locks.request(KEEP, { mode: "shared" }, () => released).catch(String);
  return release;
}

/**
 * Resolves once this tab may play.
 * @param {object} tab
 * @param {() => Promise<boolean>} tab.giveWay Saves and stops for another tab. False if it cannot.
 * @param {() => void} tab.overtaken Another tab has taken the turn by force.
 * @param {() => void} tab.refused Another tab is keeping the turn, so this one goes on waiting.
 * @returns {Promise<void>}
 */
export async function takeTurn({ giveWay, overtaken, refused }) {
  // A tab that opens in the background must not stop the game that is being played.
  while (document.hidden) {
    await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
  }
  return new Promise((begin) => {
    let hasBegun = false;
    const channel = new BroadcastChannel(NAME);
    const hold = async () => {
      hasBegun = true;
      begin();
      do {
        await new Promise((wanted) => {
          channel.onmessage = wanted;
        });
      } while (!(await giveWay()));
    };
    const insist = async () => {
      const isKept = (await navigator.locks.query()).held?.some(({ name }) => name === KEEP);
      if (isKept) refused();
      return navigator.locks.request(NAME, { steal: !isKept }, hold);
    };
    channel.postMessage("wanted");
    navigator.locks
      .request(NAME, { signal: AbortSignal.timeout(HANDOVER_MILLIS) }, hold)
      .catch(() => (hasBegun ? overtaken() : insist()))
      // A request fails if its lock is stolen later, or if storage is refused. With no storage
      // there is nothing for tabs to share.
      .catch(() => (hasBegun ? overtaken() : begin()));
  });
}
