import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

test(
  "an operator, its Ascend C and a lesson run with the command line's cycles",
  { tag: "@firefox" },
  async ({ playground, page }) => {
    await playground.open(SMALL);
    expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
    await expect(playground.verdict).toHaveText("Pass");
    expect(await playground.cycles()).toBe(runNatively(playground.linkTo(SMALL)).cycles);
    expect(await playground.paintedOn("MTE2")).not.toEqual([]);

    await playground.button("Edit as Ascend C").click();
    await expect(page.locator(".cm-content")).toBeVisible();
    await playground.standsAt("current");
    await expect(playground.verdict).toHaveText("Pass");
    const link = await page.evaluate(() => location.href);
    expect(await playground.cycles()).toBe(runNatively(link).cycles);

    await page.goto(`${playground.site}lessons/en/ai-core/`);
    await expect(page.locator(".figure").first()).toHaveText(/\d/);
    await page.waitForFunction(() => document.querySelector("ascope-case")?.link);
  },
);
