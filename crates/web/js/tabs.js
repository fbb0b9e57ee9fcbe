// One tab plays at a time. The newest takes over, because that is where a tapped link opens.

const NAME = "dobbar";
/** A tab that has not given way by now is frozen, and loses its turn all the same. */
const HANDOVER_MILLIS = 2000;

/**
 * Resolves once this tab may play.
 * @param {() => Promise<void>} giveWay Saves and stops, when another tab wants to play.
 * @returns {Promise<void>}
 */
export async function takeTurn(giveWay) {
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
      await new Promise((wanted) => {
        channel.onmessage = wanted;
      });
      await giveWay();
    };
    // A request fails if its lock is stolen later, or if storage is refused. With no storage
    // there is nothing for tabs to share.
    const failed = () => (hasBegun ? giveWay() : begin());
    channel.postMessage("wanted");
    navigator.locks
      .request(NAME, { signal: AbortSignal.timeout(HANDOVER_MILLIS) }, hold)
      .catch(() => (hasBegun ? giveWay() : navigator.locks.request(NAME, { steal: true }, hold)))
      .catch(failed);
  });
}
