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
  ".svg": "image/svg+xml",
};

/** Set `folder` to upload another site, and `isDown` to cut the network. */
export async function startHost(test) {
  const host = { folder: SITE, isDown: false, asked: [] };
  const server = http.createServer((request, response) => {
    if (host.isDown) return request.socket.destroy();
    host.asked.push(request.url);
    const { pathname } = new URL(request.url, host.address);
    const file = path.join(host.folder, pathname.slice(SUB_PATH.length) || "index.html");
    if (!pathname.startsWith(SUB_PATH) || !fs.existsSync(file))
      return response.writeHead(404).end();
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "cache-control": "no-store" });
    response.end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(test, () => server.close().closeAllConnections());
  host.address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return host;
}
