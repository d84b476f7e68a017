import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { numberIn, Playground } from "./playground.js";

const ADD = { operator: "add", shape: "65536", dtype: "f16", cores: "1", "set.buffers": "1" };

/** @param {import("@playwright/test").Page} page */
async function cyclesSideBySide(page) {
  const row = page.locator(".overview").getByRole("row", { name: /^Cycles/ });
  return (await row.getByRole("cell").allInnerTexts()).map(numberIn);
}

test("a pinned run stands beside the next on one scale, and a link has both", async ({
  playground,
  page,
  browser,
  site,
}) => {
  await playground.open(ADD);
  const before = runNatively(page.url()).cycles;
  await playground.showTab("Compare");
  await playground.button("Pin this run").click();
  await playground.field("set.buffers").fill("2");
  await playground.run();
  await expect(page).toHaveURL(/buffers=2.*pinned=/);
  const after = runNatively(page.url()).cycles;
  const speedUp = `${(before / after).toPrecision(3)}× as fast`;
  await expect(page.locator(".speed-up")).toContainText(speedUp);
  expect(await cyclesSideBySide(page)).toEqual([before, after]);
  await expect(page.locator(".changes tr")).toHaveText(["buffers12"]);
  await expect(page.locator(".pipe-differences tbody th")).toHaveText([
    "Scalar",
    "MTE2",
    "Vector",
    "MTE3",
  ]);

  const [pinned, current] = ["Pinned", "Current"].map((name) => playground.panel(name));
  await expect(current.locator(".range")).toContainText(before.toLocaleString("en-US"));
  await pinned.getByRole("button", { name: "Zoom in" }).click();
  await expect(current.locator(".range")).not.toContainText(before.toLocaleString("en-US"));
  await expect(current.locator(".range")).toHaveText(
    (await pinned.locator(".range").textContent()) ?? "",
  );

  const fresh = new Playground(await browser.newPage(), site);
  await fresh.page.goto(page.url());
  await expect(fresh.page.locator(".speed-up")).toContainText(speedUp);
  await fresh.page.close();
});

test("the pin outlasts another operator and source, and the history leads back", async ({
  playground,
  page,
}) => {
  await playground.open(ADD);
  const first = await playground.cycles();
  await playground.showTab("Compare");
  await playground.button("Pin this run").click();
  await playground.menu("Operator").selectOption("abs");
  await playground.run();
  await expect(page.locator(".changes tr").first()).toHaveText("operatoraddabs");
  await playground.button("Edit as Ascend C").click();
  await expect(page.locator(".changes")).toContainText("abs_custom.cpp");
  expect((await cyclesSideBySide(page))[0]).toBe(first);

  const history = playground.panel("History");
  await expect(history.locator(".dot")).toHaveCount(3);
  await history.locator(".dot").first().click();
  await expect(page.locator(".speed-up")).toHaveText("The same time as the pinned run");
  await playground.button("Remove the pin").click();
  await expect(page).not.toHaveURL(/pinned/);
});

test("going back to a source from a built-in operator shows its kernel", async ({
  playground,
  workbench,
}) => {
  await playground.open(ADD);
  await playground.button("Edit as Ascend C").click();
  await expect(workbench.editor).toBeVisible();
  await playground.standsAt("current");
  await playground.showTab("Compare");
  const dots = playground.panel("History").locator(".dot");
  await dots.first().click();
  await expect(workbench.editor).toHaveCount(0);
  await playground.standsAt("current");
  await playground.showTab("Compare");
  await expect(dots).toHaveCount(3);
  await dots.nth(1).click();
  await expect(workbench.shownTab).toContainText("op_kernel");
  await expect(workbench.editor).toContainText("z = x + y");
});
