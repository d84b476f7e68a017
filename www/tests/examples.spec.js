import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";

test("one click opens an operator as Ascend C, and one line changes its cycles", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.holdClock();
  await playground.open({ operator: "add", shape: "64,1000", dtype: "f32", cores: "2", seed: "5" });
  const builtIn = await playground.cycles();
  await playground.button("Edit as Ascend C").click();
  await expect(workbench.shownTab).toHaveText("op_kernel/add_custom.cpp");
  await expect(playground.field("shape")).toHaveValue("64,1000");
  await expect(playground.menu("Type of all inputs")).toHaveValue("f32");
  await expect(playground.field("cores")).toHaveValue("2");
  await expect(playground.field("seed")).toHaveValue("5");
  await expect(playground.verdict).toHaveText("Pass");
  const doubleBuffered = await playground.cycles();
  expect(doubleBuffered).toBe(runNatively(page.url()).cycles);

  await workbench.replaceLine("BUFFER_NUM = 2", "constexpr int32_t BUFFER_NUM = 1;");
  await expect(page.locator("[data-figure=change]")).toHaveText(/^\+\d/);
  expect(await playground.cycles()).toBeGreaterThan(doubleBuffered);

  await page.goBack();
  await expect(playground.choice("Built-in operators")).toBeChecked();
  await expect.poll(() => playground.cycles()).toBe(builtIn);
  await playground.choice("Your Ascend C").check();
  await expect(workbench.editor).toContainText("BUFFER_NUM = 1");
});

test("each operator has an example that passes", async ({ playground, workbench, page }) => {
  await workbench.openBlank();
  const examples = page.locator(".welcome .example");
  const titles = await examples.allInnerTexts();
  expect(titles).toHaveLength(6);
  for (const title of titles) {
    await playground.button(title).click();
    await expect(playground.verdict, title).toHaveText("Pass");
    await playground.button("New draft").click();
  }
  expect(await workbench.storedDrafts()).toEqual([]);
});

test("what an example cannot take over is said", async ({ playground }) => {
  await playground.open({
    operator: "reduce",
    shape: "8,64",
    "set.op": "max",
    "set.indices": "true",
  });
  await playground.button("Edit as Ascend C").click();
  await expect(playground.stage.locator(".notice")).toContainText("indices=false");
  await expect(playground.field("shape")).toHaveValue("8,64");
});
