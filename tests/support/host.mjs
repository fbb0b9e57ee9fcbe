// A plain static host that serves the site under a sub-path, and sets no headers of note.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { atEnd } from "./ending.mjs";
import { SITE } from "./profile.mjs";

const SUB_PATH = "/games/dobbar/";
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".txt": "text/plain",
  ".svg": "image/svg+xml",
};

/**
 * Set `folder` to upload another site, `isDown` to cut the network, `lacks` to a pattern of files that fail, and `delays` to hold back
 * files with some extensions for so many milliseconds.
 */
export async function startHost(test) {
  const host = { folder: SITE, isDown: false, delays: {}, asked: [] };
  const server = http.createServer((request, response) => {
    if (host.isDown || host.lacks?.test(request.url)) return request.socket.destroy();
    host.asked.push(request.url);
    const { pathname } = new URL(request.url, host.address);
    const file = path.join(host.folder, pathname.slice(SUB_PATH.length) || "index.html");
    if (!pathname.startsWith(SUB_PATH) || !fs.existsSync(file))
      return response
        .writeHead(404, { "content-type": "text/html" })
        .end(fs.readFileSync(path.join(host.folder, "404.html")));
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "no-store" });
    const body = fs.readFileSync(file);
    setTimeout(() => response.end(body), host.delays[path.extname(file)] ?? 0);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(test, () => server.close().closeAllConnections());
  host.address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return host;
}
