// Serves the built site from a sub-path, and fails any test in which the page misbehaves.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import { test as base, expect } from "@playwright/test";
import sirv from "sirv";

import { Playground } from "./playground.js";

const SUB_PATH = "/some/where/";

async function serveSite() {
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

/**
 * Collects what no test should cause: a thrown or logged error, which includes a breach of the
 * Content-Security-Policy, and a request that leaves the site.
 * @param {import("@playwright/test").BrowserContext} context
 * @param {string} site
 */
function watchForTrouble(context, site) {
  /** @type {string[]} */
  const trouble = [];
  context.on("weberror", (error) => trouble.push(error.error().message));
  context.on("console", (message) => {
    if (message.type() === "error") trouble.push(message.text());
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(site)) trouble.push(`requested ${request.url()}`);
  });
  return trouble;
}

/** @typedef {{ playground: Playground, expectsErrors: boolean }} TestFixtures */
/** @typedef {{ site: string }} WorkerFixtures */

export const test = /** @type {typeof base.extend<TestFixtures, WorkerFixtures>} */ (base.extend)({
  site: [
    // Playwright reads a fixture's needs from this pattern, even if there are none.
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const { server, address } = await serveSite();
      await use(address);
      server.close();
    },
    { scope: "worker" },
  ],
  expectsErrors: [false, { option: true }],
  playground: async ({ page, context, site, expectsErrors }, use) => {
    const trouble = watchForTrouble(context, site);
    await use(new Playground(page, site));
    if (!expectsErrors) expect(trouble).toEqual([]);
  },
});

export { expect };
