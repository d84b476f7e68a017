import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  reporter: "list",
  // These only end a test that is stuck. Nothing asserts how long something takes.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    locale: "en-US",
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.ASCOPE_BROWSER || undefined },
  },
});
