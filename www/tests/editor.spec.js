import { expect, test } from "./fixtures.js";
import { KERNEL } from "./sources.js";

const FILES = { "kernel.cpp": KERNEL };
const CHECKED = { "expect.y": "2 * x" };

test("an edit changes the verdict, and undoing it changes it back", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES, CHECKED);
  await expect(playground.verdict).toHaveText("Pass");
  await workbench.replaceLine("Muls", "Muls(values, values, 3.0f, COUNT);");
  await expect(playground.verdict).toHaveText("Wrong");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(playground.verdict).toHaveText("Pass");
});

test("undo outlasts a link, Back and a reload, and stays in its own draft", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES, CHECKED);
  await workbench.replaceLine("Muls", "Muls(values, values, 3.0f, COUNT);");
  await expect(playground.verdict).toHaveText("Wrong");
  await page.goto(workbench.linkTo({ "kernel.cpp": "// Another kernel.\r\n" }, CHECKED));
  await expect(workbench.editor).toHaveText("// Another kernel.");
  await workbench.editor.press("ControlOrMeta+Z");
  await expect(workbench.editor).toHaveText("// Another kernel.");
  await page.goBack();
  await expect(workbench.line("Muls")).toContainText("3.0f");
  await page.reload();
  await expect(playground.verdict).toHaveText("Wrong");
  await workbench.editor.press("ControlOrMeta+Z");
  await expect(playground.verdict).toHaveText("Pass");
});

test("each file's undo history outlives its tab and the editor", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open({ "a.h": "// First.", ...FILES }, CHECKED);
  await workbench.tab("a.h").click();
  await workbench.replaceLine("First", "// Second.");
  await workbench.tab("kernel.cpp").click();
  await workbench.replaceLine("Muls", "Muls(values, values, 3.0f, COUNT);");
  await expect(playground.verdict).toHaveText("Wrong");
  await page.goto(playground.linkTo({ operator: "abs" }));
  await expect(workbench.editor).toHaveCount(0);
  await page.goBack();

  await workbench.tab("a.h").click();
  await expect(workbench.editor).toHaveText("// Second.");
  await workbench.editor.press("ControlOrMeta+Z");
  await expect(workbench.editor).toHaveText("// First.");
  await workbench.tab("kernel.cpp").click();
  await expect(workbench.line("Muls")).toContainText("3.0f");
  await workbench.editor.press("ControlOrMeta+Z");
  await expect(playground.verdict).toHaveText("Pass");
});

test("a compile error is shown at its line and column, after wide characters", async ({
  playground,
  workbench,
  page,
}) => {
  const broken = KERNEL.replace("Muls(values, values", "/* 加倍 𠮷😀 */ Muls(values, valeus");
  await workbench.open({ "a.h": "// Shown first.", "kernel.cpp": broken });
  await expect(playground.verdict).toHaveText("Fault");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("valeus");
  await expect(workbench.shownTab).toHaveText("kernel.cpp1");
  await page.locator(".cm-lint-marker-error").hover();
  await expect(page.locator(".cm-tooltip")).toContainText("valeus");

  await workbench.tab("a.h").click();
  await workbench.diagnostics.getByRole("button", { name: "kernel.cpp:16:30" }).click();
  await expect(workbench.editor).toBeFocused();
  expect(await workbench.textAtCursor()).toBe("valeus, 2.0f, COUNT);");

  await workbench.replaceLine("Muls", "");
  await expect(playground.verdict).toHaveText("Unchecked");
  await expect(page.locator(".cm-lint-marker")).toHaveCount(0);
});

test("a race marks both of its lines", async ({ workbench, page }) => {
  await workbench.open({ "kernel.cpp": KERNEL.replace("PipeBarrier<PIPE_ALL>(); // in", "") });
  await expect(workbench.diagnostics).toContainText("race");
  await expect(workbench.line("Muls").locator(".cm-lintRange-error").first()).toBeVisible();
  await expect(
    workbench.line("DataCopy(values").locator(".cm-lintRange-info").first(),
  ).toBeVisible();
  await expect(page.locator(".cm-lint-marker")).toHaveCount(2);
});

test("the margin and the timeline lead to each other", async ({ playground, workbench, page }) => {
  await workbench.open(FILES);
  await playground.standsAt("current");
  const [position] = (await playground.paintedOn("Vector")).slice(2);
  await playground.plot.click({ position: { x: position.x, y: position.y + 6 } });
  await expect(page.locator(".cm-marked")).toContainText("Muls(values");

  const margin = page.getByTitle(/^Line 14\. Busy cycles: [1-9].*\sMTE2 /s);
  const [beside, line] = [
    await margin.boundingBox(),
    await workbench.line("DataCopy(values").boundingBox(),
  ];
  expect(beside?.y).toBeCloseTo(Number(line?.y), 0);
  await margin.click();
  await expect(page.locator(".chip")).toContainText("kernel.cpp:14");
  await expect(page.locator(".cm-marked")).toContainText("DataCopy(values");
});

test("an element's last writer leads to its line", async ({ playground, workbench, page }) => {
  await workbench.open(FILES, { "expect.y": "x" });
  await playground.showTab("Correctness");
  await page.getByRole("rowheader").first().click();
  await playground.panel("Last writer").getByRole("button", { name: "kernel.cpp:18" }).click();
  await expect(page.locator(".cm-marked")).toContainText("DataCopy(yGm");
  await expect(playground.panel("Last writer")).toBeVisible();
});

test("the bar beside the editor can be dragged", async ({ workbench, page }) => {
  await workbench.open(FILES);
  const bar = page.getByRole("separator");
  await bar.hover();
  await page.mouse.down();
  await page.mouse.move(1000, 400);
  await page.mouse.up();
  await page.mouse.move(900, 400);
  await expect.poll(async () => (await bar.boundingBox())?.x).toBeCloseTo(1000, -1);
});

test("completion offers the API, with its help in the page's language", async ({
  playground,
  workbench,
  page,
}) => {
  const options = page.getByRole("listbox").getByRole("option");
  await workbench.open(FILES);
  await workbench.replaceLine("// out", "");
  await page.keyboard.type("AscendC::DataCopyPa");
  await expect(options.first()).toContainText("DataCopyPad(dst, src, params");
  await expect(page.locator(".api-help")).toContainText("exact number of bytes");
  await options.first().click();
  await expect(workbench.line("AscendC::")).toHaveText(/AscendC::DataCopyPad$/);

  await page.keyboard.type("; RoundMode::");
  await expect(options).toHaveText(Array(7).fill(/^CAST_/));
  await page.keyboard.type("CAST_ODD; xGm.SetGl");
  await expect(options.first()).toContainText("SetGlobalBuffer");

  // A tooltip waits for time to pass.
  await page.clock.setSystemTime("2026-01-02");
  await playground.button("中文").click();
  await workbench.editor.getByText("Muls").hover();
  await expect(page.locator(".api-help")).toContainText("每个元素乘以标量");
});

test("code has its colours in both themes", async ({ workbench, page }) => {
  await workbench.open(FILES);
  const colours = () =>
    Promise.all(
      ["constexpr", "2048", "Muls", "// in", "TPipe"].map((text) =>
        workbench.editor
          .getByText(text, { exact: true })
          .evaluate((word) => getComputedStyle(word).color),
      ),
    );
  const light = await colours();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(async () => new Set([...light, ...(await colours())]).size).toBe(10);
});

test("Ctrl+Enter runs, and adds no line", async ({ playground, workbench, page }) => {
  await workbench.open(
    { "kernel.cpp": KERNEL.replace("TPipe pipe;", "for (;;) {}") },
    { steps: "1e15" },
  );
  await playground.button("Stop").click();
  await workbench.replaceLine("for (;;)", "TPipe pipe;");
  await playground.standsAt("outdated");
  await playground.run();
  await expect(playground.verdict).toHaveText("Unchecked");
  await expect(page.locator(".cm-line")).toHaveCount(KERNEL.split("\n").length);
});

test("an input method's letters wait until they are characters", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES);
  await workbench.line("// in").click();
  await page.keyboard.press("End");
  const session = await page.context().newCDPSession(page);
  for (const text of ["b", "ban", "ban ru"]) {
    await session.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    await expect(workbench.line("// in")).toContainText(`// in${text}`);
  }
  expect(await workbench.storedDrafts()).toEqual([]);
  await session.send("Input.insertText", { text: "搬入" });
  await expect
    .poll(() => workbench.storedDrafts())
    .toEqual([expect.stringContaining("// in搬入\\n")]);
  await playground.standsAt("current");
});

test("files are added, renamed and removed, and none is lost by accident", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(
    { "kernel.cpp": `#include "factor.h"\n${KERNEL.replace("2.0f", "FACTOR")}` },
    CHECKED,
  );
  await expect(workbench.diagnostics).toContainText("factor.h");
  await playground.button("Add a file").click();
  await expect(workbench.dialog.getByLabel("File name")).toHaveValue("factor.h");
  await playground.button("OK").click();
  await expect(workbench.editor).toBeFocused();
  await page.keyboard.insertText("#define FACTOR 2.0f");
  await expect(playground.verdict).toHaveText("Pass");

  await playground.button("Rename the file").click();
  for (const [name, why] of [
    ["kernel.cpp", "already"],
    ["notes.txt", "End the name"],
  ]) {
    await workbench.dialog.getByLabel("File name").fill(name);
    await page.keyboard.press("Enter");
    await expect(workbench.dialog.getByRole("alert")).toContainText(why);
  }
  await workbench.dialog.getByLabel("File name").fill("other.h");
  await page.keyboard.press("Enter");
  await expect(workbench.tabs).toHaveText(["kernel.cpp1", "other.h"]);
  await workbench.editor.press("ControlOrMeta+Z");
  await expect(workbench.editor).not.toContainText("FACTOR");
  await workbench.editor.press("ControlOrMeta+Shift+Z");

  await playground.button("Remove the file from the draft").click();
  await expect(workbench.tabs).toHaveText([/^kernel.cpp/]);
  await playground.button("Undo").click();
  await workbench.tab("other.h").click();
  await expect(workbench.editor).toHaveText("#define FACTOR 2.0f");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the gutter is slim, and a tap on it still picks the line", async ({
    playground,
    workbench,
    page,
  }) => {
    await workbench.open(FILES, CHECKED);
    await expect(playground.verdict).toHaveText("Pass");
    expect((await page.locator(".cm-gutters").boundingBox())?.width).toBeLessThan(39);
    await page.getByTitle(/^Line 14\./).tap();
    await expect(page.locator(".cm-marked")).toContainText("DataCopy(values");
  });

  test("the code is edited with the verdict in sight", async ({ playground, workbench, page }) => {
    await workbench.open(FILES, CHECKED);
    await expect(playground.verdict).toHaveText("Pass");
    const before = await page.locator(".code-pane").boundingBox();
    await workbench.line("TPipe").tap({ position: { x: 2, y: 8 } });
    await page.keyboard.insertText("?");
    await expect(playground.verdict).toHaveText("Fault");
    await expect(playground.verdict).toBeInViewport();
    expect(await page.locator(".code-pane").boundingBox()).toEqual(before);
    await page.getByRole("button", { name: /^Case/ }).tap();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
