import { expect, test } from "./fixtures.js";
import { floats, halfOnes } from "./npy.js";

const MATMUL = { operator: "batch-matmul" };

test("sync takes turns on the timeline, and async overlaps", async ({ playground, page }) => {
  await playground.open({ ...MATMUL, variant: "n-batch-sync" });
  const headings = page.locator(".lanes-heading");
  await expect(headings).toHaveText([/^AIC 0.*Takes turns/, /^AIV 0/]);
  for (const pipe of ["MTE1", "Cube", "Fixpipe", "MTE3"]) {
    expect(await playground.paintedOn(pipe), pipe).not.toEqual([]);
  }
  const sync = await playground.cycles();

  await playground.menu("Variant").selectOption("n-batch-async");
  await playground.run();
  await expect(headings.first()).toContainText(/Overlaps the AIV: [\d.]+%/);
  expect(await playground.cycles()).toBeLessThan(sync);
});

test("the keyboard reaches the vector core's wait for the cube", async ({ playground }) => {
  await playground.open({ ...MATMUL, variant: "all-sync" });
  await playground.chartIsDrawn();
  for (let lane = 0; lane < 5; lane++) await playground.plot.press("ArrowDown");
  await expect(playground.tooltip).toContainText("AIV 0");
  await expect(async () => {
    await playground.plot.press("ArrowRight");
    expect(await playground.tooltip.innerText()).toContain("Waiting for a flag from another core");
  }).toPass({ intervals: [0] });
});

test("both kinds of core have their totals, and come in pairs", async ({ playground, page }) => {
  await playground.open(MATMUL);
  await expect(page.locator("[data-figure=cores]")).toHaveText("3 AIC + 3 AIV");
  const kinds = playground.panel("Busy share").getByRole("heading", { level: 3 });
  await expect(kinds).toHaveText([/^3 AIC/, /^3 AIV/]);
  await expect(playground.panel("Tiling")).toContainText("TCubeTiling");

  await playground.menu("Core to show in detail").selectOption("AIC 2");
  const names = page.locator(".lanes-heading strong");
  await expect(names).toHaveText(["AIC 2", "AIV 2", "All 3 AIC cores", "All 3 AIV cores"]);
});

test("a grouping that does not fit L1 is refused with one that does", async ({
  playground,
  page,
}) => {
  const fields = { variant: "batch-sync", "set.batches": "1,1,24", "set.group": "24" };
  await page.goto(playground.linkTo({ ...MATMUL, ...fields }));
  await playground.standsAt("refused");
  const alert = page.getByRole("alert");
  await expect(alert).toContainText(/A batch of 24 needs [\d,]+ bytes of L1/);
  await expect(playground.field("set.group")).toHaveValue("24");

  const largest = (await alert.innerText()).match(/(\d+)\.$/)?.[1] ?? "";
  await playground.field("set.group").fill(largest);
  await playground.run();
  await expect(playground.verdict).toHaveText("Pass");
});

test("a, b and the bias each bring their part of the shape", async ({ playground, page }) => {
  await playground.open(MATMUL);
  const sizes = page.locator(".sizes input");
  const shown = () => sizes.evaluateAll((boxes) => boxes.map((box) => Reflect.get(box, "value")));
  await playground.pickFile("a", "left.npy", halfOnes([1, 2, 1, 1, 5]));
  await expect.poll(shown).toEqual(["2", "256", "5", "1", "1", "1"]);
  await expect(sizes.first()).toBeDisabled();
  await expect(playground.choice("shared")).toBeEnabled();

  // Read as transposed, its K is 3.
  const right = halfOnes([1, 5, 1, 1, 3]);
  await playground.pickFile("b", "right.npy", right);
  await expect(page.getByRole("alert")).toContainText("does not go with f16[1, 2, 1, 1, 5]");
  await page.getByRole("group", { name: "Transposed" }).getByLabel("none").check();
  await playground.pickFile("b", "right.npy", right);
  await playground.pickFile("bias", "row.npy", floats([1, 3], [10, 20, 30]));
  await expect(page.locator(".attachment")).toHaveCount(3);
  await expect.poll(shown).toEqual(["2", "3", "5", "1", "1", "1"]);
  await expect(playground.choice("shared")).toBeDisabled();

  await playground.run();
  await playground.showTab("Correctness");
  const row = page.getByRole("row").filter({ hasText: "c[0, 1, 0, 0, 2]" });
  await expect(row.getByRole("cell").first()).toHaveText(/^35\.0/);
});

test("a file is read anew after a transpose", async ({ playground, page }) => {
  await playground.open(MATMUL);
  await playground.pickFile("a", "left.npy", halfOnes([1, 2, 1, 1, 5]));
  await expect(playground.size("M, N, K", "M")).toHaveValue("2");
  await page.getByRole("group", { name: "Transposed" }).getByLabel("both").check();
  await expect(playground.size("M, N, K", "M")).toHaveValue("5");
  await playground.run();
  await expect(playground.verdict).toHaveText("Pass");
});

test("a case without a bias asks for no data for one", async ({ playground }) => {
  await playground.open({ ...MATMUL, "set.bias": "none" });
  await expect(playground.menu("Data of bias")).toHaveCount(0);
  await playground.choice("shared").check();
  await expect(playground.menu("Data of bias")).toBeVisible();
});
