import { readFileSync } from "node:fs";

import { expect, test } from "./fixtures.js";
import { Playground, SMALL } from "./playground.js";

/** @type {{ id: string, standing: string, total: { predicted: number } }[]} */
const ROWS = JSON.parse(readFileSync(new URL("../guide/fidelity.json", import.meta.url), "utf8"));

test("the model's errors are plotted, and a row runs to its predicted time", async ({
  playground,
  page,
  context,
  site,
}) => {
  await playground.open(SMALL);
  await playground.button("How close?").click();
  const dialog = page.getByRole("dialog", { name: "The model against real devices" });
  const plotted = ROWS.filter(({ standing }) => standing !== "order");
  await expect(dialog.getByRole("img").locator("circle")).toHaveCount(plotted.length);

  const opened = context.waitForEvent("page");
  await dialog.getByRole("link", { name: "48 cores, double buffered" }).click();
  const workload = new Playground(await opened, site);
  await workload.standsAt("current");
  const predicted = ROWS.find(({ id }) => id === "a2-add-4")?.total.predicted ?? 0;
  expect((await workload.cycles()) / 1850).toBeCloseTo(predicted, 2);
});

for (const [locale, question, lead] of [
  ["en-US", "How close?", "On kernels that other people wrote, the median error is 29%"],
  ["zh-CN", "误差有多大？", "对其他人编写的核函数，误差中位数为 29%"],
]) {
  test.describe(locale, () => {
    test.use({ locale });

    test("the error on other people's kernels is given first", async ({ playground, page }) => {
      await playground.open(SMALL);
      await expect(page.locator(".tab-row .hint")).toContainText("29%");
      await playground.button(question).click();
      const first = page.locator(".fidelity-summary p").first();
      await expect(first).toContainText(lead);
      await expect(first).toContainText("125");
    });
  });
}
