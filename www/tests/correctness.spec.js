import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { SMALL, numberIn } from "./playground.js";

const MATRIX = { ...SMALL, shape: "6,20,333" };

test("a pass states its tolerance and accounts for every element", async ({ playground, page }) => {
  await playground.open(MATRIX);
  await playground.showTab("Correctness");
  const summary = playground.panel("Output y");
  await expect(summary).toContainText("Every element matches");
  await expect(summary).toContainText("0.001 + 0.001 × |reference|");
  const maxAbs = runNatively(page.url()).accuracy.max_abs;
  const shown = summary.locator("dt:text-is('Max absolute error') + dd");
  expect(Number(await shown.innerText())).toBe(Number(maxAbs.toPrecision(3)));

  const counts = await page.locator(".column span").allInnerTexts();
  expect(counts.map(numberIn).reduce((sum, count) => sum + count)).toBe(6 * 20);
  await expect(page.locator(".map path.matched").first()).toBeVisible();
  await expect(page.locator(".map path.mismatched")).toHaveCount(0);
});

test("with no tolerance, rounding is wrong in every view", async ({ playground, page }) => {
  await playground.open({ ...MATRIX, rtol: "0", atol: "0" });
  await expect(playground.verdict).toHaveText("Wrong");
  await expect(playground.panel("Verdict")).toContainText("of 120 values are outside");
  await playground.showTab("Correctness");
  await expect(page.locator(".column .mismatched").first()).toBeVisible();
  await expect(page.locator(".map path.mismatched").first()).toBeVisible();
  await expect(page.getByRole("rowheader").first()).toContainText("mismatch");
});

test("an element leads to its last writer, and that to its line", async ({ playground, page }) => {
  await playground.open(MATRIX);
  await playground.showTab("Correctness");
  const writer = playground.panel("Last writer");
  const worst = page.getByRole("rowheader").first();
  await worst.click();
  await expect(writer).toContainText(await worst.innerText());
  await expect(writer).toContainText("DataCopy");

  await expect(writer).toContainText("last computed by");
  const location = writer.locator(".location").last();
  const line = (await location.innerText()).split(":")[1];
  await location.click();
  await expect(page.locator(".line.marked")).toHaveAttribute("data-line", line);
  await expect(page.locator(".line.marked")).toBeInViewport();
});

test("an element can be chosen on the map or by its index", async ({ playground, page }) => {
  await playground.open(MATRIX);
  await playground.showTab("Correctness");
  const writer = playground.panel("Last writer");
  await page.getByRole("img", { name: "Error map" }).click({ position: { x: 2, y: 2 } });
  await expect(writer.getByRole("status")).toContainText("y[0, 0]");

  await writer.getByRole("textbox").fill("6, 0");
  await playground.button("Find").click();
  await expect(writer.getByRole("alert")).toHaveText("Use an index from [0, 0] to [5, 19].");
  await writer.getByRole("textbox").fill("-1, 3");
  await playground.button("Find").click();
  await expect(writer.getByRole("status")).toContainText("y[5, 3]");
});

test("each output has its own view, and integers have no ulps", async ({ playground, page }) => {
  const rows = { shape: "2,3", axes: "-1", "in.x": "1,9,4,2,3,7" };
  await playground.open({ operator: "reduce", "set.op": "max", "set.indices": "true", ...rows });
  await playground.showTab("Correctness");
  await expect(playground.panel("Output y")).toContainText("Max error, ulp");

  await playground.choice("indices · matches").check();
  await expect(playground.panel("Output indices")).toContainText("Every element matches");
  await expect(page.getByRole("tabpanel")).not.toContainText("ulp");
  const row = page.getByRole("row").filter({ hasText: "indices[1]" });
  await expect(row.getByRole("cell")).toHaveText(["2", "2"]);
  await row.click();
  await expect(playground.panel("Last writer")).toContainText("DataCopy");
});

test("a pattern of mismatches is named, and an unwritten element", async ({ workbench, page }) => {
  const kernel = `#include "kernel_operator.h"
    extern "C" __global__ __aicore__ void copy(GM_ADDR x, GM_ADDR y) {
      AscendC::GlobalTensor<float> xGm, yGm;
      xGm.SetGlobalBuffer((__gm__ float*)x + 32 * AscendC::GetBlockIdx());
      yGm.SetGlobalBuffer((__gm__ float*)y + 32 * AscendC::GetBlockIdx());
      for (int i = 0; i < 28; i++) yGm.SetValue(i, xGm.GetValue(i));
    }`;
  const { playground } = workbench;
  // Only the tensors' declarations say that they hold floats.
  await workbench.open({ "copy.cpp": kernel }, { shape: "4,32", cores: "4", "expect.y": "x" });
  await playground.showTab("Correctness");
  const patterns = page.getByRole("list", { name: "What the mismatches have in common" });
  await expect(patterns).toContainText("the last 4 elements of each row: 16 of those 16.");
  await expect(patterns).toContainText("at core borders");

  const writer = playground.panel("Last writer");
  await page.getByRole("rowheader").first().click();
  await expect(writer).toContainText("No instruction wrote y[");
  await writer.getByRole("textbox").fill("2, 5");
  await playground.button("Find").click();
  await expect(writer.getByRole("definition")).toHaveText(["y[2, 5]", "AIV 2", "2", "SetValue"]);
  await expect(writer).toContainText("copy.cpp:6");
});
