// Keeps one whole version of the site, so that it opens with no network.
//
// A version's files have their own folder, and an update takes over only once it has them all. So
// a page that is open goes on with its own files, and the next one to open has the new ones.

/** @type {{ version: string, files: Record<string, string> }} Each path has its integrity. */
const SITE = JSON.parse("{{site}}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `dobbar site ${scope} `;
const SERVER_CACHE = `dobbar server ${scope}`;
const SERVER = `${scope}server.txt`;
const ESCAPED_HASH = /%(25)*23/;

async function install() {
  const cache = await caches.open(PREFIX + SITE.version);
  const requests = Object.entries(SITE.files).map(
    // The page has just fetched most of the folder, and the files in it never change.
    ([path, integrity]) =>
      new Request(path, { integrity, cache: path.startsWith("v/") ? "default" : "reload" }),
  );
  await cache.addAll(requests);
  await refreshServer().catch(String);
  await worker.skipWaiting();
}

/**
 * The owner may edit this file with no new version. A launch must not wait for the network, so it
 * uses the kept copy, and an edit arrives with the launch after.
 * @returns {Promise<Response>}
 */
async function refreshServer() {
  const response = await fetch(SERVER, { cache: "no-cache" });
  if (response.ok || response.status === 404) {
    await (await caches.open(SERVER_CACHE)).put(SERVER, response.clone());
  }
  return response;
}

/**
 * Only one tab plays, so any version but its own and the newest is finished with.
 * @param {string} running
 */
async function dropOtherVersions(running) {
  const needed = [SITE.version, running].map((version) => PREFIX + version);
  for (const name of await caches.keys()) {
    const isFinished = name.startsWith(PREFIX) && !needed.includes(name);
    if (isFinished && !worker.registration.installing && !worker.registration.waiting) {
      await caches.delete(name);
    }
  }
}

/**
 * @param {Request} request
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function answer(request, path) {
  const where = path in SITE.files ? { cacheName: PREFIX + SITE.version } : {};
  return (await caches.match(new URL(path, scope), where)) ?? fetch(request);
}

worker.oninstall = (event) => event.waitUntil(install());
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());
worker.onmessage = (event) => event.waitUntil(dropOtherVersions(event.data));
worker.onfetch = (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(scope.length).replace(/^(index\.html)?$/, "./");
  if (address === SERVER && event.request.mode !== "navigate") {
    const fresh = refreshServer();
    event.waitUntil(fresh.catch(String));
    event.respondWith(
      caches.match(SERVER, { cacheName: SERVER_CACHE }).then((kept) => kept ?? fresh),
    );
  } else if (address.startsWith(scope) && (path in SITE.files || path.startsWith("v/"))) {
    event.respondWith(answer(event.request, path));
  } else if (event.request.mode === "navigate" && ESCAPED_HASH.test(address)) {
    // As 404.html does, for a host that does not send that page, and offline.
    event.respondWith(Response.redirect(event.request.url.replace(ESCAPED_HASH, "#")));
  }
};
