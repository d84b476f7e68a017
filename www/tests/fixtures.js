// Gives each test the page, and fails any test in which the page misbehaves.

import { test as base, expect } from "@playwright/test";

import { Playground } from "./playground.js";
import { serveSite } from "./site.js";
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
    if (!request.url().startsWith(site)) trouble.push(`requested ${request.url()}`);
  });
  return trouble;
}

/** @typedef {{ playground: Playground, workbench: Workbench, expectsErrors: boolean }} TestFixtures */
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
  workbench: ({ playground }, use) => use(new Workbench(playground)),
});

export { expect };
