import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { Playground } from "./playground.js";

/**
 * For each operator, some edits of its example, and a part of the link that they lead to.
 * @type {Record<string, { edit: (playground: Playground) => Promise<void>, link: RegExp }>}
 */
const OPERATORS = {
  add: {
    async edit(playground) {
      await playground.choice("single-buffer").check();
      await playground.field("shape").fill("3,1001");
      await playground.menu("Data of y").selectOption("Normal");
    },
    link: /variant=single-buffer&shape=3,1001&.*in\.x=uniform&in\.y=normal/,
  },
  abs: {
    async edit(playground) {
      await playground.choice("scalar").check();
      await playground.field("shape").fill("777");
    },
    link: /variant=scalar&shape=777&/,
  },
  spence: {
    async edit(playground) {
      await expect(playground.menu("Data of x").locator(":checked")).toHaveText("Custom");
      await playground.field("in.x").fill("-1..100");
      await playground.choice("f32").check();
    },
    link: /dtype=f32&.*in\.x=-1\.\.100&/,
  },
  reduce: {
    async edit(playground) {
      await playground.menu("Variant").selectOption("repeat-chain");
      await playground.choice("min").check();
      await playground.page.getByRole("checkbox", { name: "Indices" }).check();
    },
    link: /variant=repeat-chain&.*set\.op=min&set\.indices=true/,
  },
  "batch-matmul": {
    async edit(playground) {
      await playground.menu("Variant").selectOption("batch-async");
      await playground.size("M, N, K", "M").selectText();
      await playground.page.keyboard.type("17,100x45");
      await playground.size("Batches", "Heads").fill("[2, 1, 4]");
      await playground.menu("Layout").selectOption("SBNGD");
      await playground.choice("bf16").check();
    },
    link: /shape=17,100,45&set\.batches=2,1,4&dtype=bf16&set\.layout=SBNGD&/,
  },
};

for (const [name, { edit, link }] of Object.entries(OPERATORS)) {
  test(`${name} runs alike from the form, its link and the command line`, async ({
    playground,
    page,
    context,
    site,
  }) => {
    await playground.open();
    await playground.menu("Operator").selectOption(name);
    await playground.run();
    await expect(playground.verdict).toHaveText("Pass");
    await edit(playground);
    await playground.run();
    await expect(page).toHaveURL(link);
    await expect(playground.verdict).toHaveText("Pass");
    const cycles = await playground.cycles();
    expect(runNatively(page.url())).toMatchObject({ status: "pass", cycles });

    const fresh = new Playground(await context.newPage(), site);
    await fresh.page.setViewportSize({ width: 390, height: 844 });
    await fresh.page.goto(page.url());
    await fresh.standsAt("current");
    expect(await fresh.cycles()).toBe(cycles);
    await fresh.page.getByRole("button", { name: /^Case/ }).click();
    await expect(fresh.menu("Operator")).toHaveValue(name);
    for (const tab of await fresh.page.getByRole("tab").all()) {
      await tab.click();
      await fresh.settled();
      const width = await fresh.page.evaluate(() => document.documentElement.scrollWidth);
      expect(width, "nothing spills sideways on a phone").toBe(390);
    }
  });
}

test("fields that do not go together are refused, and kept", async ({ playground, page }) => {
  await playground.open({ operator: "reduce", shape: "5,70", axes: "-1" });
  await page.getByRole("checkbox", { name: "Indices" }).check();
  await page.keyboard.press("Control+Enter");
  await playground.standsAt("refused");
  await expect(playground.verdict).toHaveText("Cannot run");
  await expect(page.getByRole("alert")).toContainText("A sum has no index");
  await expect(playground.field("shape")).toHaveValue("5,70");

  await playground.choice("max").check();
  await playground.run();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(playground.verdict).toHaveText("Pass");
});
