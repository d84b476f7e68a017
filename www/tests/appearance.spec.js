import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page is in Chinese until the reader switches", async ({ playground, page }) => {
    await playground.open(SMALL);
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await expect(playground.verdict).toHaveText("通过");
    await playground.field("shape").fill("8,0");
    await expect(playground.note("shape")).toContainText("张量为空");

    await playground.button("English").click();
    await expect(playground.note("shape")).toContainText("empty tensor");
    await page.reload();
    await expect(playground.verdict).toHaveText("Cannot run");
  });
});

test("the theme follows the system until the reader switches", async ({ playground, page }) => {
  const root = page.locator("html");
  const chartBackground = () =>
    page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
      return canvas.getContext("2d")?.getImageData(canvas.width - 3, 5, 1, 1).data[0];
    });
  await playground.open(SMALL);
  await playground.chartIsDrawn();
  const light = await chartBackground();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(root).toHaveAttribute("data-theme", "dark");
  await expect.poll(chartBackground).not.toBe(light);

  await playground.button("Switch to the light theme").click();
  await page.reload();
  await playground.standsAt("current");
  await expect(root).toHaveAttribute("data-theme", "light");
});

test("on a phone the form folds, and nothing spills sideways", async ({ playground, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await playground.open(SMALL);
  await expect(playground.field("shape")).toBeHidden();
  await expect(playground.verdict).toBeInViewport();
  await page.getByRole("button", { name: /^Case/ }).click();
  await expect(playground.field("shape")).toBeVisible();
  for (const tab of ["Cycles", "Correctness"]) {
    await playground.showTab(tab);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(390);
  }
});
