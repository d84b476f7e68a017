import { expect, test } from "./fixtures.js";

const ADD = { operator: "add", shape: "1024,1024" };

test("findings are ranked, lead to their line, and go once mended", async ({
  playground,
  page,
}) => {
  await playground.open({ ...ADD, cores: "1", "set.buffers": "1", "set.tile": "32" });
  const slow = playground.panel("Why it is slow");
  await expect(slow.getByRole("listitem").first()).toContainText("Only 1 of the 48 AIV cores");
  await expect(slow.getByText("Share the work among more blocks")).toBeVisible();

  const overlap = slow.locator("[data-cause=no-overlap]");
  await overlap.locator("summary").press("Enter");
  await expect(overlap.getByText("two buffers in each queue")).toBeVisible();
  await overlap.getByRole("button").click();
  await expect(page.locator(".line.marked")).toContainText("alloc_tensor");

  await playground.open({ ...ADD, shape: "8192,1024" });
  await expect(playground.panel("What bounds it").getByRole("listitem")).toHaveText([
    /On the memory roof/,
  ]);
});
