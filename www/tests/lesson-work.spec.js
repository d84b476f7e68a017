import { readFileSync } from "node:fs";

import { isMet } from "../reader/figures.js";
import { expect, test } from "./fixtures.js";

/** @param {string} path */
const read = (path) => readFileSync(new URL(`../lessons/${path}`, import.meta.url), "utf8");

const ORIGINAL = read("1-ai-core/add.cpp");
const SOLUTION = ORIGINAL.replace("BUFFERS = 1", "BUFFERS = 2");

/** A lesson's task, in one tab. */
class Task {
  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.page = page;
    this.element = page.locator("#task");
    this.embed = this.element.frameLocator("iframe");
    this.status = this.element.getByRole("status");
    this.warning = this.element.getByRole("alert");
    this.firstLine = this.embed.locator(".cm-line").first();
  }

  /**
   * @param {string} site
   * @param {string} [name]
   */
  async open(site, name = "ai-core") {
    await this.page.goto(`${site}lessons/en/${name}/`);
    await this.reach();
    return this;
  }

  async reach() {
    await this.element.scrollIntoViewIfNeeded();
    await expect(this.element).toHaveAttribute("aria-busy", "false");
  }

  async reload() {
    await this.page.reload();
    await this.reach();
  }

  /** @param {string} code It replaces everything. */
  async write(code) {
    await this.embed.locator(".cm-content").press("ControlOrMeta+a");
    await (code ? this.page.keyboard.insertText(code) : this.page.keyboard.press("Delete"));
    await this.page.keyboard.press("ControlOrMeta+Home");
  }

  async solve() {
    await this.write(`// Mine.\n${SOLUTION}`);
    await this.expectSolved();
  }

  async expectSolved() {
    await expect(this.element).toHaveAttribute("data-solved", "true");
    await expect(this.firstLine).toHaveText("// Mine.");
  }

  async switchLanguage() {
    await this.page.locator("#switch-lang").click();
    await expect(this.page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await this.reach();
  }

  reset() {
    return this.embed.getByRole("button", { name: "Reset" }).press("Enter");
  }
}

/** @param {import("./workbench.js").Workbench} workbench */
async function draftedCode(workbench) {
  const drafts = (await workbench.storedDrafts()).map((text) => JSON.parse(text));
  return drafts.map(({ fields }) => fields["file.add.cpp"]).sort();
}

test("code and progress outlast a reload, the theme, the language and the tab", async ({
  playground: { site },
  page,
  context,
}) => {
  const task = await new Task(page).open(site);
  await task.solve();
  await task.reload();
  await task.expectSolved();
  await page.locator("#switch-theme").click();
  await task.reach();
  await expect(task.embed.locator("html")).toHaveAttribute("data-theme", "dark");
  await task.expectSolved();
  await task.switchLanguage();
  await task.expectSolved();
  await page.close();

  const later = await context.newPage();
  await later.goto(`${site}lessons/en/`);
  await expect(later.getByRole("link", { name: "✓ Solved" })).toHaveAttribute("href", /ai-core/);
  await (await new Task(later).open(site)).expectSolved();
});

test("a diagnostic's example leaves the reader's code alone", async ({
  playground: { site },
  page,
  context,
}) => {
  const task = await new Task(page).open(site);
  await task.write(`// Mine.\n${ORIGINAL}\nint broken = ;`);
  // A slow machine may have turned off running on each change.
  await page.keyboard.press("Control+Enter");
  await task.embed.getByRole("button", { name: "compile-error" }).first().press("Enter");
  const opened = context.waitForEvent("page", { timeout: 30_000 });
  await task.embed.locator("[data-pitfall]").first().press("Enter");
  await opened;
  await expect(task.firstLine).toHaveText("// Mine.");
});

test("Solved goes with the code that earned it", async ({ playground: { site }, page }) => {
  const task = await new Task(page).open(site);
  const endless = SOLUTION.replace("TPipe pipe;", "TPipe pipe; for (;;) {}");
  const quickAndWrong = SOLUTION.replace("Add(", "Sub(");
  for (const code of ["", quickAndWrong, endless]) {
    await task.solve();
    const marks = await page.locator("nav .solved:visible").count();
    await task.write(code);
    await expect(task.status).not.toContainText("Solved");
    expect(marks).toBe(1);
    await expect(page.locator("nav .solved:visible")).toHaveCount(0);
    if (code !== endless) await task.reach();
    await expect(page.locator("[data-met=true]")).toHaveCount(0);
  }
});

test("an invalid field is not Solved, and is kept as it was typed", async ({
  playground: { site },
  page,
}) => {
  const task = await new Task(page).open(site, "matmul");
  const batch = task.embed.locator('[id="field-set.batch"]');
  await task.write(read("6-matmul/heads.cpp").replace("IS_SYNC = true", "IS_SYNC = false"));
  await batch.fill("2");
  await expect(task.status).toContainText("Solved");
  await batch.fill("two");
  await expect(task.status).toContainText("Not yet");
  await task.reload();
  await expect(batch).toHaveValue("two");
  await expect(task.status).toContainText("Not yet");
});

test("only a run that passes meets a goal about speed", () => {
  for (const status of ["pass", "unchecked", "wrong", "fault"]) {
    const reports = { yours: { status, cycles: 5, roofs: { memory: 1 }, case: { variant: "a" } } };
    expect(isMet("yours.cycles < 9", reports)).toBe(status === "pass");
    expect(isMet("0.9 <= yours.roofs.memory", reports)).toBe(status === "pass");
    expect(isMet("yours.case.variant != 'tuned'", reports)).toBe(true);
  }
});

test("two tabs of a lesson keep each other's code", async ({ workbench, page, context }) => {
  const { site } = workbench.playground;
  const first = await new Task(page).open(site);
  const unaware = await new Task(await context.newPage()).open(site);
  await first.write("// First.");
  await first.reach();
  const second = await new Task(await context.newPage()).open(site);
  await expect(second.firstLine).toHaveText("// First.");
  await second.write("// Second.");
  await expect.poll(() => draftedCode(workbench)).toEqual(["// First."]);
  await second.page.close();
  await first.reload();
  await expect(first.firstLine).toHaveText("// First.");

  await unaware.write("// Third.");
  await expect.poll(() => draftedCode(workbench)).toEqual(["// First.", "// Second."]);
});

test("what Reset drops becomes a draft that the playground opens", async ({ workbench, page }) => {
  const { playground } = workbench;
  const task = await new Task(page).open(playground.site);
  await task.solve();
  await task.reset();
  await expect(task.status).toContainText("Not yet");
  await expect(task.element.getByRole("link", { name: /before the reset/ })).toBeVisible();
  await task.reload();
  await expect(task.firstLine).toHaveText(ORIGINAL.split("\n")[0]);
  const [draft, ...others] = await workbench.storedDrafts();
  expect([JSON.parse(draft).name, others]).toEqual([await page.locator("h1").innerText(), []]);

  await playground.open();
  await playground.choice("Your Ascend C").check();
  await expect(workbench.line("// Mine.")).toBeVisible();
  await expect(playground.verdict).toHaveText("Pass");
});

test("with storage full, the tab keeps its code and says so", async ({
  playground: { site },
  page,
}) => {
  const task = await new Task(page).open(site);
  await task.write("// Older.");
  await task.reach();
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await task.solve();
  await expect(task.warning).toBeVisible();
  await task.reload();
  await task.expectSolved();
  await task.switchLanguage();
  await task.expectSolved();
  await expect(task.warning).toBeVisible();
});

test("with storage denied, the tab keeps its code and says so", async ({
  playground: { site },
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get });
    }
  });
  const task = await new Task(page).open(site);
  await task.solve();
  await expect(task.warning).toBeVisible();
  await task.reload();
  await task.expectSolved();
  await task.switchLanguage();
  await task.expectSolved();
});

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 390, height: 844 },
]) {
  test(`the goals are in view with the code, at ${viewport.width} px`, async ({ site, page }) => {
    await page.setViewportSize(viewport);
    const task = await new Task(page).open(site);
    await expect(task.embed.locator(".plot")).toBeVisible();
    const frame = page.locator("#task ascope-case");
    for (const codeTop of [viewport.height - 400, 0, -200]) {
      await frame.evaluate((it, top) => scrollBy(0, it.getBoundingClientRect().top - top), codeTop);
      await expect(page.locator(".goals")).toBeInViewport({ ratio: 0.99, timeout: 10_000 });
    }
  });
}
