import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { numberIn } from "./playground.js";

const ADD = { operator: "add", shape: "256,1024", cores: "4" };

for (const [knob, value, field] of [
  ["Buffers", "1", "set.buffers"],
  ["Tile (KiB)", "2", "set.tile"],
  ["Cores", "1", "cores"],
]) {
  test(`${knob} ${value} is as slow as its column says`, async ({ playground, page }) => {
    await playground.open(ADD);
    await playground.settled();
    const before = await playground.cycles();
    const chart = playground.panel("What each knob buys").getByRole("group", { name: knob });
    await expect(chart).toContainText("× as fast as 1");
    const column = chart.getByRole("button", { name: `${knob} ${value}:` });
    const title = (await column.getAttribute("title")) ?? "";
    const promised = numberIn(title.split(": ")[1].replace(" cycles", ""));
    expect(promised).toBeGreaterThan(before);

    await column.press("Enter");
    await expect(playground.field(field)).toHaveValue(value);
    await playground.run();
    expect(await playground.cycles()).toBe(promised);
    expect(runNatively(page.url()).cycles).toBe(promised);
    await expect(column).toHaveAttribute("aria-pressed", "true");
    await expect(column).toBeFocused();
  });
}

test("a large case waits to be asked, and one without knobs has no chart", async ({
  playground,
}) => {
  await playground.open({ operator: "abs", shape: "600,4096" });
  const panel = playground.panel("What each knob buys");
  await expect(panel).not.toContainText("as fast as");
  await playground.button("Try the other values").click();
  await expect(panel).toContainText("as fast as");

  await playground.field("shape").fill("100");
  await playground.choice("scalar").check();
  await playground.run();
  await expect(panel).toHaveCount(0);
});
