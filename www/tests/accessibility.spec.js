import { AxeBuilder } from "@axe-core/playwright";

import { expect, test } from "./fixtures.js";

const REDUCE = { operator: "reduce", shape: "16,512", axes: "1", dtype: "f16", over: "tile=1,2" };

/**
 * @param {import("./playground.js").Playground} playground
 * @param {string} place
 */
async function expectAccessible(playground, place) {
  await playground.settled();
  const { violations } = await new AxeBuilder({ page: playground.page })
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = serious.flatMap(({ id, nodes }) =>
    nodes.slice(0, 4).map((it) => `${id}: ${it.target} ${it.any[0]?.message}`),
  );
  expect.soft(found, place).toEqual([]);
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme });

    test("axe finds nothing serious in any tab or dialog", async ({ playground, page }) => {
      await playground.open({ ...REDUCE, pinned: "v=1&operator=abs&shape=99&mode=full" });
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await expectAccessible(playground, await tab.innerText());
      }
      await playground.showTab("Correctness");
      for (const name of ["Pitfalls", "Export", "Embed", "Share", "How close?"]) {
        await playground.button(name).click();
        await expect(page.locator("dialog .splash")).toHaveCount(0);
        await expectAccessible(playground, name);
        await page.keyboard.press("Escape");
      }
    });

    test("nor in the editor, a lesson or the manual", async ({ playground, page }) => {
      await playground.open({ operator: "spence", shape: "999" });
      await playground.showTab("Correctness");
      await expectAccessible(playground, "a function's plot");
      await playground.button("Pitfalls").click();
      await page.getByRole("dialog").getByRole("listitem").getByRole("button").first().click();
      await expect(page.locator(".cm-lint-marker").first()).toBeVisible();
      await playground.standsAt("current");
      await expectAccessible(playground, "a pitfall");
      for (const path of ["lessons/zh/ai-core/", "manual/page/"]) {
        await page.goto(playground.site + path);
        await expectAccessible(playground, path);
      }
    });
  });
}
