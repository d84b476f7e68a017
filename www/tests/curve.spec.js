import { expect, test } from "./fixtures.js";

const SPENCE = { operator: "spence", shape: "16384", dtype: "f16", "in.x": "-1..4" };

/**
 * @param {import("./playground.js").Playground} playground
 * @param {Record<string, string>} fields
 */
async function openCurve(playground, fields) {
  await playground.open(fields);
  await playground.showTab("Correctness");
  const panel = playground.panel("Values and error against x");
  await expect(panel.locator(".x-tick").first()).toBeVisible();
  return {
    panel,
    cursor: panel.getByRole("slider"),
    values: panel.locator(".graph").first(),
    /** @param {string} term */
    reading: (term) => panel.locator(`dt:text-is('${term}') + dd`),
  };
}

/** @param {import("@playwright/test").Locator} element */
async function centreOf(element) {
  const box = await element.boundingBox();
  if (!box) throw new Error("The element is not drawn.");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test("the plot has its borders where its axis says, and reads out", async ({
  playground,
  page,
}) => {
  const { values, reading } = await openCurve(playground, SPENCE);
  await expect(values.locator(".border-label")).toHaveText(["0", "0.5", "1.5", "2"]);
  const two = await centreOf(values.locator(".x-tick", { hasText: /^2$/ }));
  const border = await centreOf(values.locator("path.border").last());
  expect(Math.abs(border.x - two.x)).toBeLessThan(1.5);

  await page.mouse.move(two.x, border.y);
  await expect.poll(async () => parseFloat(await reading("x").innerText())).toBeCloseTo(2, 1);
  for (const term of ["Kernel", "Reference"]) {
    expect(parseFloat(await reading(term).innerText())).toBeCloseTo(-(Math.PI ** 2) / 12, 1);
  }
  await expect(page.locator(".graph .mismatched")).toHaveCount(0);
});

test("the keyboard walks from the NaN stretch to the far end", async ({ playground }) => {
  const { cursor, values, reading } = await openCurve(playground, SPENCE);
  await expect(values.locator("path.non-finite")).toBeVisible();
  await cursor.press("Home");
  await expect(reading("Reference")).toHaveText("NaN or inf");
  await cursor.press("End");
  await expect(reading("x")).toHaveText(/^3\.9/);
  const last = await reading("x").innerText();
  await cursor.press("ArrowLeft");
  await expect(reading("x")).not.toHaveText(last);
  await expect(cursor).toHaveAttribute("aria-valuetext", /^x 3\.9.*Mismatches 0/);
});

test("without widening, the cursor starts on a mismatch", async ({ playground }) => {
  const { panel, reading } = await openCurve(playground, { ...SPENCE, variant: "half-only" });
  await expect(panel.locator("path.mismatched")).toBeVisible();
  await expect(reading("Mismatches")).toHaveText(/^[1-9]/);
  const inUlps = await panel.locator("path.matched").getAttribute("d");
  await playground.choice("absolute").check();
  await expect(panel).toContainText("Max absolute error");
  await expect(panel.locator("path.matched")).not.toHaveAttribute("d", inUlps ?? "");
});

test("extreme inputs get a logarithmic axis", async ({ playground }) => {
  const { panel, values } = await openCurve(playground, { ...SPENCE, "in.x": "special" });
  await expect(panel).toContainText("x · symmetric log scale");
  await expect(panel).toContainText("Not drawn, as x is NaN or inf");
  await expect(values.locator(".x-tick")).toContainText(["-100", "0", "100"]);
});

test("a single element is a dot, and a reduction has no plot", async ({ playground, page }) => {
  const one = { operator: "abs", shape: "1", "in.x": "-3" };
  const { values, reading } = await openCurve(playground, one);
  await expect(reading("Kernel")).toHaveText("3");
  await expect(values.locator(".dots")).toHaveAttribute("d", /^M[\d.]+ [\d.]+h0/);
  await playground.menu("Operator").selectOption("logsumexp");
  await playground.run();
  await expect(page.locator(".graph")).toHaveCount(0);
});
