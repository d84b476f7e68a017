import { expect, test } from "./fixtures.js";
import { numberIn } from "./playground.js";

const REDUCE = { operator: "reduce", shape: "4,8,256", axes: "1,2", dtype: "f16" };

/**
 * @param {import("./playground.js").Playground} playground
 * @param {Record<string, string>} [fields]
 */
async function openAdvisor(playground, fields) {
  await playground.open({ ...REDUCE, ...fields });
  await playground.showTab("Advisor");
  await playground.settled();
  const question = playground.panel("Which instruction should I use?");
  return {
    question,
    length: question.getByLabel("Length"),
    leaf: playground.panel("Decision tree").locator(".leaf[aria-current]"),
  };
}

/**
 * Each strategy's vector cycles, from the table.
 * @param {import("./playground.js").Playground} playground
 */
async function standings(playground) {
  await playground.settled();
  const table = playground.panel("Strategies");
  const names = await table.locator("th .strategy").allInnerTexts();
  const cycles = await table.locator("tbody th + td").allInnerTexts();
  return Object.fromEntries(names.map((name, row) => [name.trim(), numberIn(cycles[row])]));
}

test("the advisor starts from the case, and names the quickest", async ({ playground, page }) => {
  const { question, length, leaf } = await openAdvisor(playground);
  await expect(length).toHaveValue("2048");
  const cycles = await standings(playground);
  expect(cycles.mixed).toBeLessThan(cycles["repeat-chain"]);
  await expect(page.locator(".series")).toHaveCount(Object.keys(cycles).length);

  const [name, least] = Object.entries(cycles).sort((a, b) => a[1] - b[1])[0];
  const quickest = question.locator(".conclusion p").first();
  await expect(quickest).toContainText(name);
  await expect(quickest).toContainText(`${least} vector cycles`);
  await expect(leaf).toContainText("mixed");
  const mixed = page.getByRole("row").filter({ has: page.getByText("mixed", { exact: true }) });
  await expect(mixed.getByRole("listitem")).toHaveText(["ReduceRepeat", "ReduceDataBlock"]);
  await expect(page.getByRole("note")).toContainText("Reg::PairReduceElem");
});

test("the path follows the question, and the case is left alone", async ({ playground, page }) => {
  const { question, length, leaf } = await openAdvisor(playground);
  const address = page.url();
  await length.fill("16384");
  await expect(leaf).toContainText("binary-fold");
  await length.fill("0");
  await expect(question.getByRole("alert")).toContainText("from 1 to 16384");
  await length.fill("1");
  await expect(leaf).toContainText("block-chain");

  await question.getByRole("radio", { name: "max" }).check();
  await question.getByRole("checkbox", { name: "Indices" }).check();
  await expect(leaf).toContainText("repeat-chain");
  expect(await standings(playground)).not.toHaveProperty("pair-fold");
  expect(page.url()).toBe(address);
});

test("a click on the chart, or an arrow, picks a length", async ({ playground }) => {
  const { length } = await openAdvisor(playground);
  const before = await standings(playground);
  const chart = playground.panel("Cycles against length");
  await chart.locator(".x-tick", { hasText: /^256$/ }).click();
  await expect(length).toHaveValue("256");
  await expect(playground.tooltip).toContainText("Length 256");
  expect((await standings(playground)).mixed).toBeLessThan(before.mixed);

  await chart.getByRole("slider").press("End");
  await expect(length).toHaveValue("16384");
  await chart.getByRole("slider").press("ArrowLeft");
  await expect(length).not.toHaveValue("16384");
});

test("a strategy becomes the case's variant", async ({ playground, page }) => {
  const { length } = await openAdvisor(playground);
  await length.fill("100");
  const use = playground.button("Use block-chain as the case’s variant");
  await use.click();
  await playground.run();
  await expect(playground.menu("Variant")).toHaveValue("block-chain");
  await expect(page).toHaveURL(/&variant=block-chain&/);
  await expect(use).toHaveText("In use");
  await expect(length).toHaveValue("100");
});

test("a long row is cut to fit, and other operators have no advisor", async ({
  playground,
  page,
}) => {
  const { question, length } = await openAdvisor(playground, { shape: "1,200,100" });
  await expect(length).toHaveValue("16384");
  await expect(question).toContainText("The case reduces 20,000 elements");

  await playground.menu("Operator").selectOption("abs");
  await playground.run();
  await expect(page.getByRole("tab")).toHaveText([
    "Cycles",
    "Correctness",
    "Memory",
    "Compare",
    "Sweep",
    "Judge",
  ]);
  await expect(playground.plot).toBeVisible();
});
