import { topics } from "../guide/pitfalls.js";
import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

const PITFALLS = topics().flatMap((topic) => topic.pitfalls);

/** @param {string} number Such as "01". */
function pitfall(number) {
  const found = PITFALLS.find(({ name }) => name.startsWith(number));
  if (!found) throw new Error(`There is no pitfall ${number}.`);
  return found;
}

/**
 * @param {import("./playground.js").Playground} playground
 * @param {string} number
 */
async function openPitfall(playground, number) {
  const { title } = pitfall(number);
  await playground.button("Pitfalls").click();
  await playground.page.getByRole("button", { name: title.en }).click();
  await expect(playground.panel("Pitfall")).toContainText(title.en);
  await expect(playground.panel("Pitfall")).toBeFocused();
  await playground.standsAt("current");
}

test("a pitfall gets its code on its line, and its mend passes", async ({ workbench, page }) => {
  const { playground } = workbench;
  await playground.open(SMALL);
  for (const number of ["01", "08", "21"]) {
    const { code } = pitfall(number);
    await openPitfall(playground, number);
    const errors = workbench.diagnostics.locator(".error");
    await expect(errors.filter({ hasText: `// <- ${code}` }).first()).toContainText(`error${code}`);
    await expect(workbench.line(`// <- ${code}`)).toBeInViewport();

    await playground.choice("Mended").check();
    await expect(playground.verdict).toHaveText("Pass");
    await expect(playground.choice("Mended")).toBeFocused();
  }
  await page.reload();
  await expect(playground.choice("Mended")).toBeChecked();
  await page.goBack();
  await expect(playground.choice("Mistake")).toBeChecked();
  expect(await workbench.storedDrafts()).toEqual([]);
});

test("drafts stay, and an edited pitfall becomes a new one", async ({ workbench, page }) => {
  const { playground } = workbench;
  await workbench.openBlank();
  await playground.button("Browse the pitfalls").click();
  await expect(workbench.dialog.locator(".card")).toHaveCount(PITFALLS.length);
  await page.keyboard.press("Escape");
  await workbench.editor.click();
  await page.keyboard.insertText("// mine");
  await expect.poll(() => workbench.storedDrafts()).toHaveLength(1);
  const [mine] = await workbench.storedDrafts();

  await openPitfall(playground, "01");
  await workbench.line("// <- ").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" edited");
  await playground.choice("Mended").check();
  await expect(playground.verdict).toHaveText("Pass");
  const drafts = await workbench.storedDrafts();
  expect(drafts).toContain(mine);
  expect(drafts.filter((draft) => draft !== mine)).toEqual([
    expect.stringMatching(/MENDED=1.* edited/),
  ]);
});

test("a code opens its entry, which leads to its pitfalls", async ({ workbench, page }) => {
  const { playground, dialog } = workbench;
  /** @type {string[]} */
  const loads = [];
  page.on(
    "request",
    (request) => request.url().endsWith("guide.json") && loads.push(request.url()),
  );
  await playground.open({ ...SMALL, shape: "268435457", dtype: "f32" });
  expect(loads).toHaveLength(0);

  await playground.button("limit").press("Enter");
  await expect(dialog).toContainText("The case is too large for ascope");
  await page.keyboard.press("Escape");
  await expect(playground.button("limit")).toBeFocused();

  await playground.button("中文").click();
  await playground.button("limit").click();
  await expect(dialog).toContainText("用例的规模超出了 ascope 的上限");
  const address = page.url();
  await playground.button("全部常见错误与诊断码").click();
  await playground.button("not-finite").click();
  await playground.button("half-overflow").click();
  await expect(dialog).toContainText("65504");
  expect(page.url()).toBe(address);
  await dialog.locator(".card").first().click();
  await expect(playground.panel("常见错误")).toContainText(pitfall("15").title.zh);
  expect(loads).toHaveLength(1);
});

test.describe("on a phone with a poor connection", () => {
  test.use({ viewport: { width: 390, height: 844 }, expectsErrors: true });

  test("the gallery loads at the second try, and fits", async ({ playground, page }) => {
    await playground.open(SMALL);
    await page.route("**/guide.json", (route) => route.abort(), { times: 1 });
    await playground.button("Pitfalls").click();
    await expect(page.getByRole("alert")).toContainText("The manual did not load");
    await playground.button("Try again").click();
    await expect(playground.button("Close")).toBeInViewport();
    await page.getByRole("button", { name: pitfall("01").title.en }).click();
    await expect(playground.choice("Mended")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test("a pitfall's comments are Chinese for a Chinese reader", async ({ workbench, page }) => {
  await workbench.playground.open(SMALL);
  await workbench.playground.button("中文").click();
  await workbench.playground.button("常见错误").click();
  await page.getByRole("button", { name: pitfall("01").title.zh }).click();
  await expect(page.locator(".pitfall")).toContainText(pitfall("01").title.zh);
  await page.locator(".cm-content").press("Control+Home");
  await expect(workbench.line("y = x + 1")).toHaveText("// y = x + 1，共 100 个 half。");
});
