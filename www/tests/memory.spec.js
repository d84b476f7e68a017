import { expect, test } from "./fixtures.js";
import { KERNEL } from "./sources.js";

/** One core takes a load of x, a load of y, an Add and a store for each of 512 tiles. */
const LONG_ADD = { operator: "add", shape: "512,256", dtype: "f32", cores: "1", "set.tile": "1" };

class Memory {
  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.instruction = playground.panel("Instruction");
    this.contents = playground.panel("Contents");
    this.buffers = playground.panel("Buffers");
    this.slider = this.instruction.getByRole("slider");
  }

  async open() {
    await this.playground.showTab("Memory");
    await expect(this.contents).toBeVisible();
  }

  /** @param {number} number Counted from 1, as the page does. */
  async isAt(number) {
    await expect(this.slider).toHaveValue(String(number - 1));
    await this.playground.settled();
  }

  /** The values in the first row that the instruction wrote. */
  async written() {
    const row = this.contents.locator(".cell-row:has(.wrote)").first();
    return (await row.locator(".wrote").allTextContents()).map(Number);
  }
}

test("stepping shows each operand and then their sum", async ({ playground, page }) => {
  await playground.open(LONG_ADD);
  const memory = new Memory(playground);
  await memory.open();
  await expect(memory.instruction).toContainText("1 of 2,048");
  await expect(memory.instruction).toContainText("writes 1,024 B at UB 0x00000");
  const x = await memory.written();

  await playground.button("Step forward (→)").click();
  await memory.isAt(2);
  const y = await memory.written();
  expect(y).not.toEqual(x);
  for (let steps = 0; (await memory.instruction.locator("strong").innerText()) !== "Add"; steps++) {
    await page.keyboard.press("ArrowRight");
    await memory.isAt(3 + steps);
  }
  const sums = x.map((value, index) => Math.fround(Math.fround(value) + Math.fround(y[index])));
  expect((await memory.written()).map(Math.fround)).toEqual(sums);
  expect(sums).toHaveLength(8);
  await expect(memory.buffers).toContainText("dequeued");

  await playground.menu("Read as").selectOption("u32");
  expect(await memory.written()).toEqual([...new Uint32Array(Float32Array.from(sums).buffer)]);
  await memory.instruction
    .getByRole("button", { name: /^reads/ })
    .first()
    .click();
  await expect(memory.contents.locator(".cell-row .read").first()).toBeInViewport();
  await expect(page.getByLabel("Follow the instruction")).not.toBeChecked();
});

test("steps go on across windows, to both ends", async ({ playground, page }) => {
  await playground.open(LONG_ADD);
  const memory = new Memory(playground);
  await memory.open();
  const first = await memory.written();
  await memory.slider.fill("199");
  for (let step = 0; step < 4; step++) await memory.slider.press("ArrowRight");
  await memory.isAt(204);

  await memory.slider.press("End");
  await page.keyboard.press("ArrowRight");
  await memory.isAt(2048);
  await expect(memory.instruction).toContainText("reads 1,024 B");
  await memory.slider.press("Home");
  await page.keyboard.press("ArrowLeft");
  await memory.isAt(1);
  expect(await memory.written()).toEqual(first);
});

test("a span of the timeline opens at its instruction", async ({ playground, page }) => {
  await playground.open({ ...LONG_ADD, shape: "4,256", "set.buffers": "1" });
  const stores = await playground.paintedOn("MTE3");
  await playground.plot.click({ position: stores[stores.length - 3] });
  const line = await playground.tooltip.locator(".location").innerText();
  await playground.button("Memory here").click();
  const memory = new Memory(playground);
  await memory.isAt(16);
  await expect(memory.instruction.locator(".location")).toHaveText(line);

  await playground.button("Step back (←)").click();
  await expect(memory.instruction.locator("strong")).toHaveText("Add");
  const code = await memory.instruction.locator("code").innerText();
  await playground.showTab("Cycles");
  await expect(page.locator(".line.marked")).toContainText(code);

  // This one is in the window that is already held, so it is taken while the tab is hidden.
  await playground.plot.hover({ position: stores[2] });
  await playground.plot.press("m");
  await memory.isAt(4);
  await expect(memory.contents.locator(".cell-row .read").first()).toBeInViewport();
});

test("a cube core has five memories, and timing only has no values", async ({
  playground,
  page,
}) => {
  await playground.open({ operator: "batch-matmul", mode: "timing" });
  const memory = new Memory(playground);
  await memory.open();
  await playground.menu("Core whose memory is shown").selectOption("AIC 1");
  await expect(page.locator(".memory-bar strong")).toHaveText([
    "L1",
    "L0A",
    "L0B",
    "L0C",
    "BiasTable",
  ]);
  await expect(page.getByText("computes no values. It shows the buffers")).toBeVisible();
  await expect(memory.contents.locator(".cell-row .wrote").first()).toHaveText("?");
});

test("an overrun shows in a run that halted", async ({ playground, workbench, page }) => {
  const source = KERNEL.replace(
    "Muls(values, values, 2.0f, COUNT);",
    "Duplicate(values, 7.5f, COUNT + 8);\n    Abs(values[1], values, 8);",
  );
  await workbench.open({ "kernel.cpp": source });
  await expect(playground.verdict).toHaveText("Fault");
  const memory = new Memory(playground);
  await memory.open();
  await expect(memory.instruction).toContainText("32 B past its buffer");
  await expect(page.locator(".cm-marked")).toContainText("Duplicate");
  const beyond = memory.contents.locator("[data-address='8192'] .wrote");
  await expect(beyond).toHaveText(Array(8).fill("7.5"));
  await expect(memory.contents.locator("[data-address='8224'] .unwritten")).toHaveCount(8);

  await playground.button("Step forward (→)").click();
  await expect(memory.instruction).toContainText(/The run stopped here.*Abs/s);
});
