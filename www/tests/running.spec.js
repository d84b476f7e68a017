import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

/** Far too much work to finish while a test reaches for Stop. */
const HUGE = "16384,16384";

test("a change runs by itself after a quick run", async ({ playground, page }) => {
  // With the clock held still every run is quick, however busy the machine is.
  await page.clock.setFixedTime(0);
  await playground.open(SMALL);
  const before = await playground.cycles();
  await playground.choice("vector").check();
  await expect.poll(() => playground.cycles()).toBeGreaterThan(before);
});

test("Stop ends the worker, keeps the last result, and leaves the next run to Run", async ({
  playground,
  page,
}) => {
  await playground.open(SMALL);
  const before = await playground.cycles();
  await playground.field("shape").fill(HUGE);
  await page.keyboard.press("Control+Enter");
  await expect
    .poll(() => page.getByRole("progressbar").getAttribute("value").then(Number))
    .toBeGreaterThan(0);

  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await playground.button("Stop").click();
  await ended;
  await playground.standsAt("stopped");
  expect(await playground.cycles()).toBe(before);
  await playground.button("Zoom in").click();
  await playground.chartIsDrawn();

  await playground.field("shape").fill("4,100");
  await playground.standsAt("outdated");
  await playground.button("Run").click();
  await playground.standsAt("current");
  expect(await playground.cycles()).toBeLessThan(before);
});

test("a case over a limit is refused with the way out", async ({ playground, page }) => {
  await playground.open({ ...SMALL, shape: "32768,32768" });
  await expect(playground.verdict).toHaveText("Over a limit");
  await expect(page.getByRole("list", { name: "Diagnostics" })).toContainText("timing-only");
  await expect(playground.plot).toHaveCount(0);

  await playground.button("Switch to timing only").click();
  await playground.run();
  await expect(playground.verdict).toHaveText("Unchecked");
});

test("a timing-only run gives the same cycles and no verdict", async ({ playground, page }) => {
  await playground.open(SMALL);
  const cycles = await playground.cycles();
  await page.getByRole("checkbox", { name: "Timing only" }).check();
  await playground.run();
  await expect(playground.verdict).toHaveText("Unchecked");
  expect(await playground.cycles()).toBe(cycles);
  await playground.showTab("Correctness");
  await expect(page.getByRole("tabpanel")).toContainText("computes no values");
});

test.describe("when a download fails", () => {
  test.use({ expectsErrors: true });

  test("the page offers to load the simulator again", async ({ playground, context, page }) => {
    await context.route(/worker-\w+\/.*\.wasm$/, (route) => route.abort());
    await page.goto(playground.linkTo(SMALL));
    await expect(page.getByRole("alert")).toContainText("did not load");
    await context.unrouteAll();
    await playground.button("Try again").click();
    await expect(playground.verdict).toHaveText("Pass");
  });

  test("the page is not left blank", async ({ playground, page }) => {
    await page.route(/page-.*\.wasm$/, (route) => route.abort());
    await page.goto(playground.site);
    await expect(page.getByRole("alert")).toContainText("ascope did not load");
  });
});
