import { expect, test } from "./fixtures.js";
import { encode, floats } from "./npy.js";
import { SMALL } from "./playground.js";

const ROWS = floats([2, 3], [1, 2, 3, 0, 0, 0]);
const TENS = floats([2, 3], [10, 20, 30, 40, 50, 60]);
const ADD = { operator: "add", shape: "100" };

/**
 * @param {import("./playground.js").Playground} playground
 * @param {Record<string, Buffer>} files By name.
 */
async function drop({ page, stage }, files) {
  const contents = Object.entries(files).map(([name, buffer]) => ({ name, bytes: [...buffer] }));
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of contents) {
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    return transfer;
  }, contents);
  await stage.dispatchEvent("dragover", { dataTransfer });
  await expect(page.getByText("Drop a .npy file")).toBeVisible();
  await stage.dispatchEvent("drop", { dataTransfer });
}

/**
 * What the kernel gave for an element, which a small output lists among its worst.
 * @param {import("./playground.js").Playground} playground
 * @param {string} element
 */
async function valueOf(playground, element) {
  await playground.showTab("Correctness");
  const row = playground.page.getByRole("row").filter({ hasText: element });
  return Number(await row.getByRole("cell").first().innerText());
}

test("a picked file gives the input its shape, dtype and values", async ({ playground }) => {
  await playground.open(SMALL);
  await playground.pickFile("x", "rows.npy", ROWS);
  await expect(playground.field("shape")).toHaveValue("2,3");
  await expect(playground.field("shape")).toBeDisabled();
  await expect(playground.choice("f32")).toBeChecked();
  await playground.run();

  const first = Math.log(Math.E + Math.E ** 2 + Math.E ** 3);
  expect(await valueOf(playground, "y[0]")).toBeCloseTo(first, 5);
  expect(await valueOf(playground, "y[1]")).toBeCloseTo(Math.log(3), 5);

  await playground.button("Remove the file").click();
  await expect(playground.field("shape")).toBeEnabled();
});

test("a dropped file is taken, and no link pretends to hold it", async ({ playground, page }) => {
  await playground.open(SMALL);
  await drop(playground, { "dropped.npy": ROWS });
  await expect(page.locator(".attachment")).toContainText("dropped.npy");

  await playground.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("A link cannot hold an uploaded file");
  await page.reload();
  await expect(playground.note("in.x")).toContainText("Choose the file again");
});

test("a bad file is refused, and changes nothing", async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.pickFile("x", "notes.npy", Buffer.from("These are not numbers."));
  await expect(page.getByRole("alert")).toContainText("notes.npy is not a .npy file");
  await playground.pickFile("x", "short.npy", ROWS.subarray(0, -4));
  await expect(page.getByRole("alert")).toContainText("short.npy is cut short");
  await expect(playground.field("shape")).toHaveValue(SMALL.shape);
  await playground.standsAt("not-opened");
  await playground.button("Close").click();
  await playground.standsAt("current");
});

test("a second file has to go with the first", async ({ playground, page }) => {
  await playground.open(ADD);
  await playground.pickFile("x", "rows.npy", ROWS);
  await expect(playground.choice("f16")).toBeDisabled();
  await expect(playground.field("set.tile")).toBeEnabled();

  await playground.pickFile("y", "columns.npy", floats([3, 2], [1, 2, 3, 4, 5, 6]));
  await expect(page.getByRole("alert")).toContainText(
    "columns.npy holds f32[3, 2], which does not go with f32[2, 3] in rows.npy",
  );
  await expect(page.locator(".attachment")).toHaveText(/rows\.npy/);
  await expect(playground.field("shape")).toHaveValue("2,3");
  await expect(playground.menu("Data of y")).toHaveValue("uniform");

  await playground.pickFile("y", "tens.npy", TENS);
  await expect(page.locator(".attachment")).toHaveCount(2);
  await playground.run();
  expect(await valueOf(playground, "z[0, 2]")).toBe(33);

  await playground.button("Remove the file").first().click();
  await expect(playground.field("shape")).toBeDisabled();
  await playground.button("Remove the file").click();
  await expect(playground.field("shape")).toBeEnabled();
});

test("files that are dropped together find their inputs", async ({ playground, page }) => {
  await playground.open(ADD);
  await drop(playground, { "y.npy": TENS, "rows.npy": ROWS });
  await expect(page.locator(".attachment strong")).toHaveText(["rows.npy", "y.npy"]);
  await playground.run();
  expect(await valueOf(playground, "z[1, 0]")).toBe(40);
});

test("a file can be replaced, by one of its own shape or another", async ({ playground, page }) => {
  await playground.open({ operator: "abs" });
  await playground.pickFile("x", "rows.npy", ROWS);
  await expect(page.locator(".attachment")).toContainText("rows.npy");
  await playground.pickFile("x", "tens.npy", TENS);
  await expect(page.locator(".attachment")).toContainText("tens.npy");
  await playground.pickFile("x", "pair.npy", floats([2], [-7, 8]));
  await expect(playground.field("shape")).toHaveValue("2");
  await playground.run();
  expect(await valueOf(playground, "y[0]")).toBe(7);

  await playground.button("Remove the file").click();
  await expect(page.locator(".attachment")).toHaveCount(0);
  await expect(playground.field("shape")).toBeEnabled();
});

test("big-endian float64 in Fortran order gives the same values, with a note", async ({
  playground,
  page,
}) => {
  const columns = new Float64Array([1, 0, 2, 0, 3, 0]);
  Buffer.from(columns.buffer).swap64();
  await playground.open(SMALL);
  await playground.pickFile("x", "wide.npy", encode(">f8", [2, 3], columns, true));
  await expect(page.getByText("It was rounded to f32.")).toBeVisible();
  await playground.run();
  expect(await valueOf(playground, "y[1]")).toBeCloseTo(Math.log(3), 5);

  await playground.button("Remove the file").click();
  await playground.pickFile("x", "objects.npy", encode("|O", [1], new Uint8Array(8)));
  await expect(page.getByRole("alert")).toContainText("objects.npy holds pickled");
});
