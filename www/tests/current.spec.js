// A result on screen belongs to the form and the code on screen, or plainly says that it does not.

import { printed, runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { floats, halfOnes } from "./npy.js";
import { numberIn, SMALL } from "./playground.js";
import { INCREMENT, KERNEL, PROJECT } from "./sources.js";

const FILES = { "kernel.cpp": KERNEL };
const CHECKED = { "expect.y": "2 * x" };
const IN_FIREFOX_TOO = { tag: "@firefox" };
const PHONE = { width: 390, height: 844 };

test.use({ viewport: { width: 1280, height: 800 } });

test(
  "a shared source follows its reader's shape",
  IN_FIREFOX_TOO,
  async ({ playground, workbench, page }) => {
    await workbench.open(FILES, { ...CHECKED, shape: "8,2048" });
    await expect(playground.verdict).toHaveText("Pass");
    await playground.button("Share").click();
    const link = await workbench.dialog.getByLabel("Link").inputValue();
    await page.goto("about:blank");
    await page.goto(link);
    await expect(playground.verdict).toHaveText("Pass");
    await playground.field("shape").fill("8,100");
    await playground.run();
    await expect(playground.verdict).toHaveText("Fault");
    expect(runNatively(link, "--shape=8,100").status).toBe("fault");
    expect(runNatively(link, "--cores=2").status).toBe("fault");
  },
);

test("a link that spells out its blocks follows its reader's cores", async ({
  playground,
  workbench,
}) => {
  await workbench.open(FILES, { ...CHECKED, shape: "8,2048", device: "a2", "set.blocks": "8" });
  await expect(playground.verdict).toHaveText("Pass");
  await playground.field("cores").fill("2");
  await playground.run();
  await expect(playground.verdict).toHaveText("Fault");
});

test("an embed of a link that spells out each input follows its reader too", async ({
  playground,
  workbench,
  page,
  site,
}) => {
  const spelled = { "shape.x": "8,64", "dtype.x": "f16", "in.x": "uniform", device: "200i" };
  const fields = { ...spelled, "in.bias": "none", "expect.y": "2 * x" };
  /** @type {Record<string, string>[]} */
  const commons = [{ shape: "8,64", dtype: "f16" }, {}];
  for (const common of commons) {
    const link = workbench.linkTo(PROJECT, { ...common, ...fields });
    await page.goto("about:blank");
    await page.goto(`${site}?embed&edit=shape,dtype#${link.split("#")[1]}`);
    await expect(page.locator("h1")).toContainText("f16[8, 64]");
    await playground.field("shape").fill("3,32", { timeout: 10_000 });
    await playground.field("dtype").fill("f32");
    await expect(page.locator("h1")).toContainText("f32[3, 32]");
  }
});

test(
  "a sweep starts from the point that was opened",
  IN_FIREFOX_TOO,
  async ({ playground, page }) => {
    await playground.open({ operator: "add", shape: "256,1024", cores: "1", "set.tile": "1" });
    await playground.showTab("Sweep");
    const panel = playground.panel("Sweep");
    await panel.getByLabel("Vary: values").fill("1,32");
    await playground.button("Run the sweep").click();
    await expect(panel.getByRole("status")).toHaveText("2 of 2 runs");
    await playground.button("tile=32").click();
    await playground.menu("Vary").selectOption("buffers");
    await playground.button("Run the sweep").click();
    await expect(panel.getByRole("status")).toHaveText("4 of 4 runs");

    await expect(page).toHaveURL(/tile=32.*over=buffers/);
    const rows = printed("sweep", page.url()).trim().split("\n").slice(1);
    const expected = rows.map((row) => Number(row.split(",")[2]));
    const shown = await panel.locator("tbody th + td").allInnerTexts();
    expect(shown.map(numberIn)).toEqual(expected);
    const quickest = expected.indexOf(Math.min(...expected));
    await expect(panel.locator("tbody tr").nth(quickest)).toContainText("quickest");
  },
);

test("a refusal is in view in place of the verdict", async ({ playground, page }) => {
  const refusal = page.locator(".verdict .failure");
  await playground.open({ operator: "batch-matmul" });
  await playground.pickFile("b", "b.npy", halfOnes([4, 4]));
  await expect(playground.verdict).toHaveText("Not opened");
  await expect(refusal).toContainText("b.npy");
  await expect(refusal).toBeInViewport();
  await playground.run();

  await playground.stage.evaluate((stage) => stage.scrollTo(0, stage.scrollHeight));
  await expect(playground.verdict).toBeInViewport();
  await page.goto(`${playground.site}#v=1&source=AAAA&mode=full`);
  await expect(playground.verdict).toHaveText("Not opened");
  await expect(page.locator(".results")).toHaveCount(0);
});

test("on a phone the verdict and a refusal are in view from the form", async ({
  playground,
  page,
}) => {
  await page.setViewportSize(PHONE);
  await playground.open(SMALL);
  await page.locator(".fold").click();
  const echo = page.locator(".echo [data-text]").first();
  await expect(echo).toHaveAttribute("data-text", "Pass");
  await expect(echo).toBeInViewport();
  await playground.field("shape").fill("65536,65536");
  await expect(echo).toHaveAttribute("data-text", /limit/i);
  await playground.field("shape").fill("8,,");
  await expect(echo).toHaveAttribute("data-text", /^shape: /);
  await expect(echo).toBeInViewport();
});

/**
 * Its sums are long enough that most orders miss the tolerance.
 * @param {import("./playground.js").Playground} playground
 */
async function openExampleOfReduce(playground, variant = "tuned") {
  const { page } = playground;
  await playground.open();
  await playground.menu("Operator").selectOption("reduce");
  await expect(page).toHaveURL(/operator=reduce/);
  await page.goto(page.url().replace("variant=tuned", `variant=${variant}`));
  await playground.run();
}

test("the best tilings all pass when they are opened", async ({ playground }) => {
  await openExampleOfReduce(playground, "binary-fold");
  await playground.showTab("Sweep");
  await playground.button("Find the best tiling").click();
  const panel = playground.panel("Best tiling");
  await expect(panel.getByRole("button", { name: "Stop" })).toBeVisible();
  await expect(playground.button("Find the best tiling")).toBeVisible({ timeout: 150_000 });
  const settings = await panel.locator("tbody .location").all();
  expect(settings).not.toEqual([]);
  for (const setting of settings) {
    await setting.click();
    await playground.run();
    await expect(playground.verdict).toHaveText("Pass");
  }
});

test("the advisor's Use makes the case that was asked about, and it passes", async ({
  playground,
}) => {
  await openExampleOfReduce(playground);
  await playground.showTab("Advisor");
  const useQuickest = async () => {
    await playground.settled();
    await playground.panel("Strategies").locator("tr.quickest button").first().click();
    await playground.run();
    await expect(playground.verdict).toHaveText("Pass");
    await expect(playground.verdict).toBeInViewport();
  };
  await useQuickest();
  const question = playground.panel("Which instruction should I use?");
  await question.getByLabel("Length").fill("320");
  await question.getByRole("radio", { name: "f32" }).check();
  await useQuickest();
  await expect(playground.field("shape")).toHaveValue(/\b320$/);
  await expect(playground.page.locator("#form").getByRole("radio", { name: "f32" })).toBeChecked();
});

test("two files of one name and shape are two cases", async ({ playground, page }) => {
  await playground.open({ operator: "abs" });
  await playground.pickFile("x", "x.npy", floats([2], [1, 2]));
  await expect(playground.field("shape")).toHaveValue("2");
  await playground.run();
  await playground.showTab("Compare");
  await playground.button("Pin this run").click();
  await playground.pickFile("x", "x.npy", floats([2], [3, 4]));
  await expect(page.locator(".changes th")).toHaveText(["in.x"]);
  await playground.pickFile("x", "x.npy", floats([2], [1, 2]));
  await expect(page.locator(".changes")).toContainText("The two cases are the same");
});

test("a run that is wrong or unchecked gets no speed-up and no advice", async ({
  playground,
  workbench,
  page,
}) => {
  await playground.open({ operator: "spence" });
  await playground.showTab("Compare");
  await playground.button("Pin this run").click();
  await playground.field("set.buffers").fill("1");
  await expect(page.locator(".speed-up")).toContainText("× as");
  await expect(page).toHaveURL(/buffers=1.*pinned=/);
  await page.goto(page.url().replace("variant=tuned", "variant=half-only"));
  await expect(playground.verdict).toHaveText("Wrong");
  await expect(page.locator(".overview")).toContainText("Wrong");
  await expect(page.locator(".speed-up")).not.toContainText("× as");

  const praise = page.locator("[data-figure=change], .slow");
  await workbench.open(FILES, CHECKED);
  await expect(playground.verdict).toHaveText("Pass");
  await expect(praise).toHaveCount(1);
  await workbench.replaceLine("Muls", "// Nothing.");
  await expect(playground.verdict).toHaveText("Wrong");
  await expect(praise).toHaveCount(0);
  await workbench.open(FILES, { ...CHECKED, mode: "timing" });
  await expect(playground.verdict).toHaveText("Unchecked");
  await expect(praise).toHaveCount(0);
  await playground.button("Check the values").click();
  await expect(playground.verdict).toHaveText("Pass");
});

test(
  "a row that is open changes no other row, even after an edit and a reload",
  IN_FIREFOX_TOO,
  async ({ playground, workbench, page }) => {
    await workbench.open(PROJECT, { dtype: "f16", "expect.y": "2 * x + bias" });
    await playground.standsAt("current");
    const times = async () => {
      await playground.judge();
      return playground.panel("Verdicts").locator("tbody .time").allInnerTexts();
    };
    await playground.judge("f32 [8,2048]\n[8,2048]");
    const before = await times();
    expect(before[0]).not.toBe(before[1]);
    await playground.button("f32 [8, 2048]").click();
    await workbench.replaceLine("#include", '#include "kernel_operator.h" // Edited.');
    await playground.run();
    expect(await times()).toEqual(before);
    await page.reload();
    expect(await times()).toEqual(before);
    await playground.button("Back to my case").click();
    await expect(playground.menu("Type of all inputs")).toHaveValue("f16");
  },
);

const CHECKS_ITSELF = `${KERNEL}
#include <cstdio>
#include <vector>
#include "acl/acl.h"
int main()
{
    std::vector<float> in(COUNT, 1.5f), out(COUNT);
    const size_t bytes = COUNT * sizeof(float);
    uint8_t *x, *y;
    aclrtStream stream;
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    aclrtMalloc((void**)&x, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc((void**)&y, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(x, bytes, in.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE);
    twice<<<1, nullptr, stream>>>(x, y);
    aclrtSynchronizeStream(stream);
    aclrtMemcpy(out.data(), bytes, y, bytes, ACL_MEMCPY_DEVICE_TO_HOST);
    printf(out[7] == 3.0f ? "test pass!\\n" : "test failed!\\n");
}
`;

test("a program that checks itself passes, and is not sent to a field that it lacks", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open({ "main.asc": CHECKS_ITSELF });
  await expect(playground.verdict).toHaveText("Pass");
  await playground.judge();
  await expect(playground.panel("Verdicts").getByRole("status")).toHaveText(/^([1-9]) of \1 /);

  await workbench.open({ "main.asc": CHECKS_ITSELF.replace(/printf.*/, "") });
  await expect(playground.verdict).toHaveText("Unchecked");
  await expect(page.locator(".verdict")).not.toContainText("in the form");
});

test("the default list does not blame an integer division for the zeros that it was given", async ({
  playground,
  workbench,
}) => {
  const divide = `#include "kernel_operator.h"
extern "C" __global__ __aicore__ void divide(__gm__ int32_t* x, __gm__ int32_t* y, __gm__ int32_t* z, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++) z[i] = y[i] == 0 ? 7 : x[i] / y[i];
}`;
  const fields = { shape: "512", "set.length": "512", "set.blocks": "1", "in.x": "0..99" };
  await workbench.open({ "k.cpp": divide }, { ...fields, "in.y": "0..9", "expect.z": "x // y" });
  await playground.standsAt("current");
  const rulings = await (await playground.judge()).allInnerTexts();
  expect(new Set(rulings)).toEqual(new Set(["Pass"]));
});

test("M, N and K take what an input method sends", async ({ playground, page }) => {
  await playground.open({ operator: "batch-matmul" });
  const sizes = page.getByRole("group", { name: "M, N, K" }).getByRole("textbox");
  const ways = [
    async () => {
      for (const letter of "48，256，16") await page.keyboard.insertText(letter);
    },
    () => playground.compose(..."48，256，16"),
    () => playground.compose("４８，", "２５６，１６"),
    () => page.keyboard.type("48x256 16"),
  ];
  for (const type of ways) {
    for (const box of (await sizes.all()).reverse()) await box.fill("32");
    await sizes.first().selectText();
    await type();
    await expect(page).toHaveURL(/shape=48,256,16&/);
    expect(await sizes.evaluateAll((all) => all.map((box) => Reflect.get(box, "value")))).toEqual([
      "48",
      "256",
      "16",
    ]);
  }
});

test("a kernel is mended and judged through an input method", async ({
  playground,
  workbench,
  page,
}) => {
  const fields = { shape: "512", "set.length": "512", defines: "FAULT=SHORT_COPY" };
  await workbench.open({ "k.cpp": INCREMENT }, { ...fields, "expect.y": "x + 1" });
  await expect(playground.verdict).toHaveText("Pass");
  await playground.field("shape").selectText();
  await playground.compose("２，", "２５６");
  await expect(page).toHaveURL(/shape=2,256&/);
  await playground.showTab("Judge");
  await page.getByRole("textbox", { name: "List of cases" }).selectText();
  await playground.compose("Case1：", "f32，", "［５，７］");
  await expect(await playground.judge()).not.toHaveText("Pass");

  await workbench.editor.press("ControlOrMeta+Home");
  await playground.compose("#undef FAULT", " // 去掉错误");
  await page.keyboard.press("Enter");
  await expect(await playground.judge()).toHaveText("Pass");
  await page.reload();
  await expect(workbench.editor).toContainText("#undef FAULT // 去掉错误");
});
