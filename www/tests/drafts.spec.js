import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { Playground } from "./playground.js";
import { KERNEL, SHIFT } from "./sources.js";
import { Workbench } from "./workbench.js";

const FILES = { "kernel.cpp": KERNEL };

/** As the first release stored it. Never change this text. */
const VERSION_1 = String.raw`{"version":1,"saved":1798280000000,"fields":{"expect.y":"x + amount","file.one.cpp":"#include \"kernel_operator.h\"\n// 加一个数\n__global__ __aicore__ void one(__gm__ float* x, __gm__ float* y, float amount) { *y = *x + amount; }\n","set.amount":"1.5","shape":"1"}}`;

test("work survives a reload, even with a field that is bad", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES);
  await playground.field("shape.x").fill("8,,");
  await workbench.replaceLine("// in", "// 最后一次修改");
  await page.reload();
  await expect(workbench.editor).toContainText("// 最后一次修改");
  await expect(playground.field("shape.x")).toHaveValue("8,,");
  await expect(playground.field("shape.x")).toHaveAttribute("aria-invalid", "true");
  expect(await workbench.storedDrafts()).toHaveLength(1);
});

test("opening a link, and editing it, leaves a draft as it was", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES);
  await workbench.replaceLine("// in", "// Mine.");
  await expect.poll(() => workbench.storedDrafts()).toHaveLength(1);
  const [mine] = await workbench.storedDrafts();

  await page.goto(workbench.linkTo({ "shift.cpp": SHIFT }));
  await expect(workbench.tabs).toHaveText(["shift.cpp"]);
  expect(await workbench.storedDrafts()).toEqual([mine]);
  await workbench.replaceLine("against the convention", "// Theirs.");
  await expect.poll(() => workbench.storedDrafts()).toHaveLength(2);
  expect(await workbench.storedDrafts()).toContain(mine);

  await page.goBack();
  await expect(workbench.editor).toContainText("// Mine.");
  await playground.button("Drafts").click();
  await workbench.dialog.getByRole("button", { name: /^shift.cpp/ }).click();
  await expect(workbench.editor).toContainText("// Theirs.");

  await playground.button("Drafts").click();
  await playground.button("Delete the draft").click();
  expect(await workbench.storedDrafts()).toHaveLength(2);
  await playground.button("Delete for good").click();
  expect(await workbench.storedDrafts()).toEqual([expect.stringContaining("// Theirs.")]);
});

test("a draft of version 1 opens, and those that cannot be read are left alone", async ({
  playground,
  workbench,
  page,
}) => {
  const newer = VERSION_1.replace('"version":1,"saved":1', '"version":2,"saved":2').replace(
    "1.5",
    "9",
  );
  await playground.open();
  await page.evaluate(
    (texts) => {
      texts.forEach((text, place) => localStorage.setItem(`ascope-draft-${place}`, text));
    },
    [VERSION_1, newer, "{"],
  );
  await playground.choice("Your Ascend C").check();
  await expect(workbench.editor).toContainText("// 加一个数");
  await expect(playground.field("set.amount")).toHaveValue("1.5");
  await expect(playground.verdict).toHaveText("Pass");

  await page.clock.setFixedTime(1798280000000);
  await playground.field("set.amount").fill("2.5");
  const expected = [VERSION_1.replace("1.5", "2.5"), newer, "{"];
  const stored = async () =>
    (await workbench.storedDrafts()).map((text) => text.replace(/,"writer":"\w+"/, ""));
  await expect.poll(async () => new Set(await stored())).toEqual(new Set(expected));
});

test("when storage is full the page says so, and keeps the work", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES);
  await workbench.fillStorage();
  await workbench.replaceLine("// in", "// Unsaved.");
  await expect(page.getByRole("alert")).toContainText("not saved");
  await playground.choice("Built-in operators").check();
  await playground.choice("Your Ascend C").check();
  await expect(workbench.editor).toContainText("// Unsaved.");
  await expect(page.getByRole("alert")).toContainText("not saved");
});

test("a shared link holds the source, and runs the same elsewhere", async ({
  playground,
  workbench,
  page,
  browser,
  site,
}) => {
  await workbench.open(FILES, { "expect.y": "2 * x" });
  await workbench.replaceLine("constexpr", "constexpr uint32_t COUNT = 2048; // 每核元素数");
  await expect.poll(() => workbench.storedDrafts()).toHaveLength(1);
  await playground.run();
  await playground.button("Share").click();
  const link = await workbench.dialog.getByLabel("Link").inputValue();
  expect(link).toContain("shape.x=8,2048");
  expect(new URLSearchParams(link).get("source")?.length).toBeLessThan(KERNEL.length);

  const cycles = await playground.cycles();
  expect(runNatively(link)).toMatchObject({ status: "pass", cycles });
  const fresh = new Workbench(new Playground(await browser.newPage(), site));
  for (const address of [link, page.url()]) {
    await fresh.page.goto("about:blank");
    await fresh.page.goto(address);
    await expect(fresh.editor).toContainText("// 每核元素数");
    expect(await fresh.playground.cycles()).toBe(cycles);
  }
  await fresh.page.close();
});
