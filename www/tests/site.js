// Serves the built site from a sub-path.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

const SUB_PATH = "/some/where/";

export async function serveSite() {
  const files = sirv(fileURLToPath(new URL("../../dist", import.meta.url)));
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
