import { expect, test } from "./fixtures.js";

const MARKUP = '<img id="injected" src="x" onerror="alert(1)">';

test("markup in a link or in source is shown as text in every view", async ({
  playground,
  workbench,
  page,
}) => {
  const source = `#include <cstdio>\n// ${MARKUP}\nint main() { puts(${JSON.stringify(MARKUP)}); }`;
  const pinned = String(new URLSearchParams({ v: "1", operator: MARKUP, mode: "full" }));
  await workbench.open(
    { [`${MARKUP}.cpp`]: source },
    { pinned, over: `${MARKUP}=1`, cases: MARKUP },
  );
  await playground.standsAt("current");
  for (const tab of ["Compare", "Sweep", "Judge", "Console"]) {
    await playground.showTab(tab);
    await expect(page.getByRole("tabpanel").getByText("<img").first()).toBeVisible();
  }
  await playground.button("Embed").click();
  await playground.choice("iframe").check();
  await expect(page.frameLocator("dialog iframe").locator(".verdict")).toBeVisible();
  expect(await page.getByLabel("Text to paste").inputValue()).not.toContain("<img");
  for (const frame of page.frames()) await expect(frame.locator("#injected")).toHaveCount(0);
});

test.describe("the policy", () => {
  test.use({ expectsErrors: true });

  test("of each kind of page lets no inline script run", async ({ page, site }) => {
    for (const path of ["", "runner/", "lessons/en/", "manual/"]) {
      await page.goto(site + path);
      const hasRun = await page.evaluate(() => {
        document.head.append(
          Object.assign(document.createElement("script"), { text: "ran = true" }),
        );
        return "ran" in window;
      });
      expect(hasRun, path).toBe(false);
    }
  });
});
