import { expect, test } from "./fixtures.js";

const START = "// Start.";
/** Long enough for the list to open and to take keys, if it is going to. */
const PAUSE_MS = 450;

// The clock runs in these tests, as the list ignores keys for a moment after it opens.
test.beforeEach(async ({ workbench, page }) => {
  await page.goto(workbench.linkTo({ "kernel.cpp": START }));
  await workbench.editor.click();
});

/**
 * Replaces the text. Its last letter is typed, which is what opens the list.
 * @param {import("@playwright/test").Page} page
 * @param {string} text
 */
async function typeAndPause(page, text) {
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(`${START}\n${text.slice(0, -1)}`);
  await page.keyboard.type(text.slice(-1));
  await page.waitForTimeout(PAUSE_MS);
}

/** @param {import("@playwright/test").Page} page */
const list = (page) => page.locator(".cm-tooltip-autocomplete");

/** @param {import("@playwright/test").Page} page */
async function lines(page) {
  return (await page.locator(".cm-line").allTextContents()).slice(1).map((line) => line.trim());
}

test("Enter makes a new line and changes nothing that was typed", async ({ page }) => {
  const endings = ["#pragma once", "#endif", "#define N", "int32_t count", "else", "public", "do"];
  for (const text of [...endings, "x = Dat", "queue.En", "AscendC::", "END_TILING_DATA_DEF"]) {
    await typeAndPause(page, text);
    await page.keyboard.press("Enter");
    expect.soft(await lines(page)).toEqual([text, ""]);
  }
});

test("the list stays shut in comments, literals, directives and declarations", async ({ page }) => {
  const texts = [
    ...["// Dat", "/* A\nDat", 'printf("Dat', "x = 2.f"],
    ...["#inc", "  # if Dat", "#include <ker", "#define A \\\n  Dat"],
    ...["int32_t co", "const int co", "Tiling const co", "LocalTensor<half> co", "Tiling* co"],
    ...["TQue<TPosition::VECIN, 1> in", "__gm__ half *co", "float * co", "Tiling &co"],
    ...["GlobalTensor<half> x, co", "int a = Min(1, 2), b[2], /* and */ co", "for (int i = 0, co"],
    ...["__aicore__ inline void Co", "void Init(GM_ADDR x,\n  GM_ADDR co", "auto [a, co"],
    ...["class Co", "namespace Co", "using Co", "template <typename Co", "enum Mode { A,\n  Co"],
  ];
  for (const text of texts) {
    await typeAndPause(page, text);
    expect.soft(await list(page).count(), text).toBe(0);
  }
});

test("the list opens wherever a known name is due", async ({ page }) => {
  const texts = [
    ...["Dat", "#endif\nDat", "// A note\nDat", "return Get", "else Dat", "if (a) Dat"],
    ...["int a = Get", "a = b * Get", "a > Get", "a && Get", "a < b && c > Get", "x = (half)Get"],
    ...["const Loc", "using namespace Asc", "TQue<TPosition::", "Foo<int, Loc", "Add(a, Get"],
    ...["int a = Min(b, Get", "void Init(GM_ADDR x,\n  Loc", "int a[] = {1, Get", "q.template All"],
  ];
  for (const text of texts) {
    await typeAndPause(page, text);
    await expect(list(page), text).toBeVisible();
  }
});

test("Tab takes the best match, and Enter one that was moved to or called for", async ({
  page,
}) => {
  /** @type {[typed: string, keys: string[], lines: string[]][]} */
  const ways = [
    ["DataCopyPa", ["Tab"], ["DataCopyPad"]],
    ["DataCopyPa", ["ArrowDown", "ArrowUp", "Enter"], ["DataCopyPad"]],
    ["#define A DataCopyPa", ["Control+Space", "Enter"], ["#define A DataCopyPad"]],
    ["DataCopyP", ["ArrowDown", "a", "Enter"], ["DataCopyPa", ""]],
  ];
  for (const [typed, keys, expected] of ways) {
    await typeAndPause(page, typed);
    for (const key of keys) {
      await expect(list(page)).toHaveCount(key === "Control+Space" ? 0 : 1);
      await page.keyboard.press(key, { delay: PAUSE_MS });
    }
    expect(await lines(page)).toEqual(expected);
  }
});

test("Enter that ends a composition keeps its letters, and the next makes a line", async ({
  page,
}) => {
  const session = await page.context().newCDPSession(page);
  for (const [before, letters, committed] of [
    ["#pragma ", "once", "once"],
    ["int32_t ", "count", "count"],
    ["x = ", "data", "data"],
    ["; ", "else", "else"],
    ["// ", "banru", "搬入"],
  ]) {
    await typeAndPause(page, before);
    // While an input method has the keyboard, each key is 229 to the page.
    const key = { type: /** @type {const} */ ("rawKeyDown"), windowsVirtualKeyCode: 229 };
    for (let length = 1; length <= letters.length; length++) {
      await session.send("Input.dispatchKeyEvent", { ...key, key: "Process" });
      const caret = { selectionStart: length, selectionEnd: length };
      await session.send("Input.imeSetComposition", { text: letters.slice(0, length), ...caret });
    }
    await page.waitForTimeout(PAUSE_MS);
    await session.send("Input.dispatchKeyEvent", { ...key, key: "Enter", code: "Enter" });
    await session.send("Input.insertText", { text: committed });
    await page.waitForTimeout(PAUSE_MS);
    expect.soft(await lines(page)).toEqual([before + committed]);
    await page.keyboard.press("Enter");
    expect.soft(await lines(page)).toEqual([before + committed, ""]);
  }
});
