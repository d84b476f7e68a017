import { readFileSync } from "node:fs";

import { fragmentOf, plans, sourcesOf } from "../reader/build/lessons.js";
import { FORMATS, holds, valueOf } from "../reader/figures.js";
import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";

/**
 * What a reader does to solve each task: fields by their labels, or changes to the source.
 * @type {Record<string, { fill?: Record<string, string>, replace?: [string | RegExp, string][] }>}
 */
const SOLUTIONS = {
  "ai-core": { replace: [["BUFFERS = 1", "BUFFERS = 2"]] },
  logsumexp: {
    replace: [
      ["TILE = 1024", "TILE = 4096"],
      ["BUFFERS = 1", "BUFFERS = 2"],
    ],
  },
  "tails-and-halves": {
    replace: [
      ["DataCopy(yGm, out, N)", "DataCopyPad(yGm, out, DataCopyExtParams{1, N * 2, 0, 0, 0})"],
      [/Mul\(out.*\n.*/, "Muls(out, in, (half)(1.0f / 1024), N); Mul(out, out, in, N);"],
    ],
  },
  spence: {
    replace: [
      [
        /for \([^}]*\}/,
        `Duplicate(out, 1.0f, N); Div(out, out, in, N); Compares(mask, in, 2.0f, CMPMODE::GT, N);
         Select(out, mask, out, in, SELMODE::VSEL_TENSOR_TENSOR_MODE, N);`,
      ],
    ],
  },
  reduce: { replace: [["STRATEGY OneCall", "STRATEGY BinaryFold"]] },
  matmul: { replace: [["IS_SYNC = true", "IS_SYNC = false"]], fill: { "set.batch": "2" } },
};

/**
 * @param {string} folder
 * @param {string} file
 */
const read = (folder, file) =>
  readFileSync(new URL(`../lessons/${folder}/${file}`, import.meta.url), "utf8");

for (const [at, plan] of plans().entries()) {
  const lang = at % 2 === 0 ? "en" : "zh";

  test(`${plan.name} quotes its cases truly, and its task can be solved`, async ({
    playground,
    page,
  }) => {
    const names = Object.keys(plan.cases);
    const reports = Object.fromEntries(names.map((it) => [it, runNatively(fragmentOf(plan, it))]));
    expect(plan.claims.filter((claim) => !holds(claim, reports))).toEqual([]);
    const files = Object.values(reports).flatMap((it) => it.lines.map((line) => line.file));
    expect(files.filter((file) => !/\.(cpp|h)$/.test(file))).toEqual([]);
    const outline = (/** @type {string} */ file) =>
      read(plan.folder, file)
        .match(/\{\{.*?\}\}|```case\n.*/g)
        ?.sort();
    expect(outline("zh.md")).toEqual(outline("en.md"));

    await page.goto(`${playground.site}lessons/${lang}/${plan.name}/`);
    for (const figure of await page.locator(".figure").all()) {
      const { format = "", value = "" } = await figure.evaluate((it) => ({ ...it.dataset }));
      expect(Number(valueOf(value, reports)), value).toBeGreaterThan(0);
      await expect(figure).toHaveText(FORMATS[format](valueOf(value, reports)));
    }

    const task = page.locator("#task");
    await task.scrollIntoViewIfNeeded();
    await expect(task).toHaveAttribute("data-solved", "false");
    const embed = task.frameLocator("iframe");
    const { fill = {}, replace } = SOLUTIONS[plan.name];
    for (const [field, text] of Object.entries(fill))
      await embed.locator(`[id="field-${field}"]`).fill(text);
    if (replace) {
      const [[, source]] = sourcesOf(plan, "task");
      await embed.locator(".cm-content").press("Control+A");
      await page.keyboard.insertText(
        replace.reduce((text, [old, mended]) => text.replace(old, mended), source),
      );
    }
    await expect(task).toHaveAttribute("data-solved", "true");
  });
}

test("the matmul lesson's timelines show what its text points at", async ({ site, page }) => {
  await page.goto(`${site}lessons/en/matmul/`);
  for (const [name, heading] of [
    ["waiting", "Takes turns"],
    ["ahead", "Overlaps"],
  ]) {
    await page.locator(`#case-${name}`).scrollIntoViewIfNeeded();
    await expect(page.frameLocator(`#case-${name} iframe`).getByText(heading)).toBeVisible();
  }
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the comments in a lesson's code are Chinese", async ({ site, page }) => {
    await page.goto(`${site}lessons/zh/ai-core/`);
    await page.locator("#task").scrollIntoViewIfNeeded();
    const firstLine = page.frameLocator("#task iframe").locator(".cm-line").first();
    await expect(firstLine).toHaveText(/^\/\/ .*\p{Script=Han}/u);
  });

  test("the lessons open in Chinese, and lead to their translation", async ({
    playground,
    page,
  }) => {
    await page.goto(`${playground.site}lessons/`);
    await page.getByRole("link", { name: /如何选择归约指令/ }).click();
    await page.getByRole("link", { name: "English" }).click();
    await expect(page.locator("main > h1")).toHaveText("Choosing a reduce instruction");
  });
});
