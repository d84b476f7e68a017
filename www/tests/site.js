// Serves the built site from a sub-path.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

const SUB_PATH = "/some/where/";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

/** @param {string} folder */
export async function serveSite(folder = DIST) {
  const files = sirv(folder, { dev: folder !== DIST });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, address: `http://127.0.0.1:${port}${SUB_PATH}` };
}

/**
 * Serves someone else's site, from another origin.
 * @param {Record<string, string | Buffer>} files By path.
 */
export async function serveHost(files) {
  const server = createServer((request, response) => {
    const path = request.url?.slice(1) || "index.html";
    const type = path.endsWith(".html") ? "text/html; charset=utf-8" : "text/plain";
    const isKnown = path in files || path === "favicon.ico";
    response.writeHead(isKnown ? 200 : 404, { "content-type": type }).end(files[path]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, address: `http://localhost:${port}/` };
}
