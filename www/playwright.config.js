import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  // A test spends much of its time waiting, so one for each processor is quicker than the default half.
  workers: "100%",
  reporter: "list",
  // These only end a test that is stuck. Nothing asserts how long something takes.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    locale: "en-US",
    viewport: { width: 1440, height: 900 },
    // It would store the whole site in every test. offline.spec.js allows it.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
  projects: [
    {
      name: "chromium",
      testIgnore: "firefox.spec.js",
      use: { launchOptions: { executablePath: process.env.ASCOPE_BROWSER || undefined } },
    },
    {
      name: "firefox",
      grep: /@firefox/,
      use: {
        browserName: "firefox",
        // This channel drives an ordinary Firefox, where the default needs Playwright's own build.
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.ASCOPE_FIREFOX },
      },
    },
  ],
});
