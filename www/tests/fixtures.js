// Gives each test the page, and fails any test in which the page misbehaves.

import { test as base, expect } from "@playwright/test";

import { Playground } from "./playground.js";
import { serveHost, serveSite } from "./site.js";
import { Workbench } from "./workbench.js";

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
    const isOwn =
      request.url().startsWith(site) || /^(blob:|data:|http:..localhost:)/.test(request.url());
    if (!isOwn) trouble.push(`requested ${request.url()}`);
  });
  return trouble;
}

/** @typedef {(body: string, files?: Record<string, string | Buffer>) => Promise<void>} VisitHost */
/**
 * @typedef {object} TestFixtures
 * @property {Playground} playground
 * @property {Workbench} workbench
 * @property {VisitHost} visitHost Opens a page of another origin.
 * @property {boolean} expectsErrors
 */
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
  visitHost: async ({ playground }, use) => {
    /** @type {import("node:http").Server[]} */
    const servers = [];
    await use(async (body, files) => {
      const html = `<!doctype html><html lang="en"><title>Host</title>${body}`;
      const { server, address } = await serveHost({ "index.html": html, ...files });
      servers.push(server);
      await playground.page.goto(address);
    });
    for (const server of servers) server.close();
  },
  workbench: ({ playground }, use) => use(new Workbench(playground)),
});

export { expect };
