import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

/** One core and one buffer, so that the pipes take turns and wait for each other. */
const SERIAL = { ...SMALL, variant: "vector", shape: "4,4096" };

/** @param {import("./playground.js").Playground} playground */
async function placeOnACopy(playground) {
  const places = await playground.paintedOn("MTE2");
  expect(places.length).toBeGreaterThan(4);
  return places[3];
}

test("a span names its line, and a click finds it in the source", async ({ playground, page }) => {
  await playground.open(SERIAL);
  const position = await placeOnACopy(playground);
  await playground.plot.hover({ position });
  await expect(playground.tooltip).toContainText("DataCopy");
  const location = await playground.tooltip.locator(".location").innerText();
  const code = await playground.tooltip.locator("code").innerText();

  await playground.plot.click({ position });
  const marked = page.locator(".line.marked");
  await expect(marked).toHaveAttribute("data-line", location.split(":")[1]);
  await expect(marked).toContainText(code);
  await expect(marked).toBeInViewport();
});

test("a source line picks out its spans", async ({ playground, page }) => {
  await playground.open(SERIAL);
  const copies = await playground.paintedOn("MTE2");
  expect(copies).not.toEqual([]);
  const line = page.locator(".cost[title*='\\a Vector']:not([title*=MTE2])").first();
  await line.click();
  expect(await playground.paintedOn("Vector")).not.toEqual([]);
  expect(await playground.paintedOn("MTE2")).toEqual([]);
  await line.click();
  expect(await playground.paintedOn("MTE2")).toEqual(copies);
});

test("the keyboard reaches a wait, its reason and its line", async ({ playground, page }) => {
  await playground.open(SERIAL);
  await playground.chartIsDrawn();
  await playground.plot.press("ArrowDown");
  await playground.plot.press("ArrowDown");
  await expect(playground.tooltip).toContainText("Vector");
  await expect(async () => {
    await playground.plot.press("ArrowRight");
    expect(await playground.tooltip.innerText()).toContain("Waiting for a flag from MTE2");
  }).toPass({ intervals: [0] });
  await playground.plot.press("Enter");
  await expect(page.locator(".line.marked")).toBeVisible();
  await playground.plot.press("Escape");
  await expect(page.locator(".line.marked")).toHaveCount(0);
});

test("zooming in fetches the instructions that were merged", async ({ playground, page }) => {
  await playground.open({ ...SERIAL, shape: "32768,1024", mode: "timing" });
  await playground.chartIsDrawn();
  await playground.plot.hover({ position: { x: 500, y: 36 } });
  await expect(playground.tooltip).toContainText("Zoom in to tell them apart");

  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -3000);
  await expect.poll(async () => (await playground.window()).length).toBeLessThan(100);
  await playground.chartIsDrawn();
  await expect(playground.tooltip).not.toContainText("Zoom in");
});

test("buttons, keys and drags move the view", async ({ playground, page }) => {
  await playground.open(SMALL);
  const whole = await playground.window();
  await playground.button("Zoom in").click();
  const half = await playground.window();
  expect(half.length / whole.length).toBeCloseTo(0.5);

  await playground.plot.press("a");
  const earlier = await playground.window();
  expect(earlier.start).toBeLessThan(half.start);
  const [sourcePosition, targetPosition] = [600, 400].map((x) => ({ x, y: 30 }));
  await playground.plot.dragTo(playground.plot, { sourcePosition, targetPosition });
  expect((await playground.window()).start).toBeGreaterThan(earlier.start);
  await expect(page.locator(".line.marked")).toHaveCount(0);

  await playground.button("Show the whole run").click();
  expect(await playground.window()).toEqual(whole);
});

test("a double click zooms, and leaves no line marked", async ({ playground, page }) => {
  await playground.open(SERIAL);
  const whole = await playground.window();
  await playground.plot.dblclick({ position: await placeOnACopy(playground) });
  await expect.poll(async () => (await playground.window()).length).toBeLessThan(whole.length / 3);
  await expect(page.locator(".line.marked")).toHaveCount(0);
});

test("a lane in the bands brings up its core", async ({ playground, page }) => {
  await playground.open({ ...SMALL, cores: "4" });
  const height = await playground.plot.evaluate((plot) => plot.clientHeight);
  await playground.plot.click({ position: { x: 500, y: height - 6 } });
  const shown = page.getByRole("combobox", { name: "Core to show in detail" });
  await expect(shown).toHaveValue("3");
  await playground.plot.press("PageUp");
  await expect(shown).toHaveValue("2");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a tap describes a span, and a pinch zooms", async ({ playground, page, context }) => {
    await playground.open(SERIAL);
    const frame = await playground.plot.boundingBox();
    await playground.plot.tap({ position: await placeOnACopy(playground) });
    await expect(playground.tooltip).toContainText("MTE2");
    await expect(page.locator(".chip")).toBeVisible();
    expect(await playground.plot.boundingBox(), "the chart stays put").toEqual(frame);

    const whole = await playground.window();
    const y = (frame?.y ?? 0) + 40;
    const device = await context.newCDPSession(page);
    /** @param {number} reach */
    const fingers = (reach) => [220 - reach, 220 + reach].map((x, id) => ({ x, y, id }));
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
    await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await expect
      .poll(async () => (await playground.window()).length / whole.length)
      .toBeCloseTo(0.25, 1);
  });
});
