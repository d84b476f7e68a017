import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

/**
 * A .npy file of float32 values.
 * @param {[number, number]} shape
 * @param {number[]} values
 */
function npy(shape, values) {
  const fields = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape}), }`;
  const header = `${fields.padEnd(117)}\n`;
  const start = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00`, "latin1");
  return Buffer.concat([start, Buffer.from(header), Buffer.from(new Float32Array(values).buffer)]);
}

const ROWS = npy([2, 3], [1, 2, 3, 0, 0, 0]);

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} name
 * @param {Buffer} buffer
 */
function pick(page, name, buffer) {
  const file = { name, buffer, mimeType: "application/octet-stream" };
  return page.locator("input[type=file]").setInputFiles(file);
}

test("a picked file gives the input its shape, dtype and values", async ({ playground, page }) => {
  await playground.open(SMALL);
  await pick(page, "rows.npy", ROWS);
  await expect(playground.field("shape")).toHaveValue("2,3");
  await expect(playground.field("shape")).toBeDisabled();
  await expect(playground.choice("f32")).toBeChecked();
  await playground.run();

  await playground.showTab("Correctness");
  const first = Math.log(Math.E + Math.E ** 2 + Math.E ** 3);
  for (const [index, expected] of [first, Math.log(3)].entries()) {
    const row = page.getByRole("row").filter({ hasText: `y[${index}]` });
    expect(Number(await row.getByRole("cell").first().innerText())).toBeCloseTo(expected, 5);
  }

  await playground.button("Remove the file").click();
  await expect(playground.field("shape")).toBeEnabled();
});

test("a dropped file is taken, and no link pretends to hold it", async ({ playground, page }) => {
  await playground.open(SMALL);
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "dropped.npy"));
    return transfer;
  }, Array.from(ROWS));
  await playground.stage.dispatchEvent("dragover", { dataTransfer });
  await expect(page.getByText("Drop a .npy file")).toBeVisible();
  await playground.stage.dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".attachment")).toContainText("dropped.npy");

  await playground.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("A link cannot hold an uploaded file");
  await page.reload();
  await expect(playground.note("in.x")).toContainText("Choose the file again");
});

test("a bad file is refused, and changes nothing", async ({ playground, page }) => {
  await playground.open(SMALL);
  await pick(page, "notes.npy", Buffer.from("These are not numbers."));
  await expect(page.getByRole("alert")).toContainText("notes.npy is not a .npy file");
  await pick(page, "short.npy", ROWS.subarray(0, -4));
  await expect(page.getByRole("alert")).toContainText("short.npy is cut short");
  await expect(playground.field("shape")).toHaveValue(SMALL.shape);
  await playground.standsAt("current");
});
