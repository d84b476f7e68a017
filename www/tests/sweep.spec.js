import { readFileSync } from "node:fs";

import { printed, runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { numberIn } from "./playground.js";

const ADD = { operator: "add", shape: "65536", dtype: "f16", cores: "2", "set.tile": "1" };

test("a sweep charts what the command line prints, and a point opens as a case", async ({
  playground,
  page,
}) => {
  await playground.open(ADD);
  await playground.showTab("Sweep");
  const panel = playground.panel("Sweep");
  await panel.getByLabel("Vary: values").fill("9..1");
  await expect(panel.getByText("not a rising range")).toBeVisible();
  await panel.getByLabel("Vary: values").fill("1..4:x2");
  await playground.menu("For each").selectOption("dtype");
  await playground.button("Run the sweep").click();
  await expect(panel.getByRole("status")).toHaveText("6 of 6 runs");
  await expect(panel.locator(".dot")).toHaveCount(12);

  await expect(page).toHaveURL(/each=dtype.*over=tile/);
  const { bytes } = await playground.download(playground.button("Save as CSV"));
  expect(String(bytes)).toBe(printed("sweep", page.url()));

  await panel.locator(".dot").nth(5).click();
  await expect(playground.field("set.tile")).toHaveValue("4");
  await expect(playground.choice("f32")).toBeChecked();
  await playground.run();
  const row = panel.getByRole("row").filter({ has: page.locator("[aria-current]") });
  expect(numberIn(await row.getByRole("cell").first().innerText())).toBe(await playground.cycles());
  await expect(panel.getByRole("status")).toHaveText("6 of 6 runs");
});

test("a link's sweep starts by itself on several workers, and Stop ends it", async ({
  playground,
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }),
  );
  await playground.open({ ...ADD, variant: "scalar", over: "seed=1..2000" });
  const panel = playground.panel("Sweep");
  await expect(panel.locator(".dot").first()).toBeAttached();
  expect(page.workers().length).toBeGreaterThanOrEqual(4);
  await panel.getByRole("button", { name: "Stop" }).click();
  await expect(playground.button("Run the sweep")).toBeVisible();
  await expect(panel.getByRole("status")).not.toContainText("2000 of");
  await expect(panel).not.toContainText("quickest");
});

test("the best tiling opens as a full run with the cycles that were promised", async ({
  playground,
  page,
}) => {
  await playground.open(ADD);
  const before = await playground.cycles();
  await playground.showTab("Sweep");
  await playground.button("Find the best tiling").click();
  const panel = playground.panel("Best tiling");
  await expect(panel.getByText("The quickest setting that passes")).toBeVisible();
  const best = panel.locator("tbody tr").first();
  const promised = numberIn(await best.getByRole("cell").first().innerText());
  await best.getByRole("button").click();
  await expect.poll(() => playground.cycles()).toBe(promised);
  await expect(playground.verdict).toHaveText("Pass");
  expect(runNatively(page.url()).cycles).toBe(promised);
  expect(promised).toBeLessThan(before);
});

test("a source's argument and sizes can be swept, and a wrong point is marked", async ({
  playground,
  workbench,
}) => {
  const kernel = readFileSync(new URL("../lessons/1-ai-core/add.cpp", import.meta.url), "utf8");
  const fields = { shape: "65536", dtype: "f16", "expect.z": "x + y", "set.blocks": "1" };
  await workbench.open(
    { "add.cpp": kernel },
    { ...fields, over: "blocks=1,2", each: "shape.0=65536,65600" },
  );
  const panel = playground.panel("Sweep");
  await expect(panel.locator(".status")).toHaveText(["Pass", "Pass", "Fault", "Fault"]);
  await panel.getByRole("button", { name: "shape.0=65536 blocks=2" }).click();
  await expect(playground.field("set.blocks")).toHaveValue("2");
});
