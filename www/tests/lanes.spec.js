import { expect, test } from "./fixtures.js";

/** @param {import("./playground.js").Playground} playground */
async function openLanes(playground) {
  await playground.open({ operator: "reduce", shape: "4,64", axes: "-1", dtype: "f16" });
  await playground.showTab("Advisor");
  await playground.settled();
  const panel = playground.panel("Lanes");
  return {
    panel,
    code: panel.locator("pre"),
    reading: panel.locator(".lane-reading"),
    outputs: panel.locator(".output"),
    /** @param {string} name */
    pick: (name) =>
      playground.page.locator(".advisor").getByRole("radio", { name, exact: true }).last().check(),
    /** @param {string} name */
    box: (name) => panel.getByRole("textbox", { name, exact: true }),
    /** @param {number} repeat @param {number} lane */
    lane: (repeat, lane) => panel.locator(`[data-repeat='${repeat}'] [data-lane='${lane}']`),
  };
}

test("strides decide what a lane reads and where its result goes", async ({ playground }) => {
  const { code, reading, outputs, box, lane } = await openLanes(playground);
  await expect(outputs).toHaveCount(16);
  await box("srcBlkStride").fill("2");
  await box("srcRepStride").fill("1");
  await box("dstRepStride").press("ArrowUp");
  await expect(code).toContainText(
    "AscendC::ReduceDataBlock<AscendC::ReduceType::SUM, half>(dst, src, mask, 2, 2, 2, 1);",
  );
  await lane(1, 17).hover();
  await expect(reading).toContainText("Lane 17 reads src[49]");
  await expect(reading).toContainText("dst[17] = sum(src[48:64])");

  await box("dstRepStride").fill("0");
  await lane(0, 0).hover();
  await expect(reading).toContainText("which a later repeat overwrites");
});

test("clicks, keys and typed bits all edit the mask", async ({ playground }) => {
  const { panel, code, reading, outputs, pick, box, lane } = await openLanes(playground);
  await box("mask").fill("20");
  await expect(code).toContainText("int32_t mask = 20;");
  await expect(outputs).toHaveCount(4);
  await lane(0, 65).click();
  await expect(code).toContainText("mask[2] = {0x00000000000FFFFF, 0x0000000000000002}");
  await expect(reading).toContainText("dst[4] = sum(src[65])");

  const diagram = panel.getByRole("application");
  for (const key of ["Home", "ArrowRight", "Space", "Shift+ArrowRight", "Shift+Space"]) {
    await diagram.press(key);
  }
  await expect(box("mask[0]")).toHaveValue("0x00000000FFFFFFFD");

  await box("mask[0]").fill("0xZ");
  await expect(panel.getByRole("alert")).toContainText("64 bits");
  await box("mask[0]").fill("0b101");
  await expect(panel.locator("[data-repeat='0'] .enabled")).toHaveCount(3);
  await pick("f32");
  await expect(box("mask[1]")).toHaveCount(0);
  await expect(panel.locator("[data-repeat='0'] .lane")).toHaveCount(64);
});

test("the devices differ in their orders and in masked blocks", async ({ playground }) => {
  const { panel, reading, outputs, pick, box } = await openLanes(playground);
  await pick("ReduceRepeat");
  await pick("max");
  await playground.menu("Order").selectOption("ORDER_INDEX_VALUE");
  await expect(outputs).toHaveText([
    "dst[0] index",
    "dst[1] value",
    "dst[2] index",
    "dst[3] value",
  ]);
  await outputs.nth(2).locator("text").hover();
  await expect(reading).toHaveText("dst[2] = argmax(src[128:256])");
  await pick("200i");
  await expect(panel.getByRole("status")).toContainText("not-on-device");

  await pick("ReducePairElem");
  await box("mask").fill("6");
  await expect(panel.getByRole("status")).toBeEmpty();
  await expect(panel.locator(".output.filler")).toHaveCount(2 * 61);
  await pick("a2");
  await expect(outputs).toHaveCount(2 * 3);
});
