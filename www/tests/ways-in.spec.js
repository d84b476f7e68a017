import { expect, test } from "./fixtures.js";
import { floats } from "./npy.js";
import { KERNEL, PROGRAM, PROJECT, SHIFT, writeFolder } from "./sources.js";

/** "// 加" in GBK, on the second line. */
const GBK = Buffer.from([0x0a, 0x2f, 0x2f, 0xbc, 0xd3]);
const CLUTTER = {
  "build_out/op_kernel/scale.cpp": "a stale copy",
  "scripts/unused.h": GBK,
  "CMakeLists.txt": "",
};

/**
 * @param {string} folder
 * @param {Record<string, string | Buffer>} files
 */
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

test("a pasted kernel runs with no more typing, and is checked once it has a reference", async ({
  playground,
  workbench,
}) => {
  await workbench.openBlank();
  await workbench.paste("\uFEFF```cpp\r\n" + KERNEL.replaceAll("\n", "\r\n") + "```");
  await expect(playground.verdict).toHaveText("Unchecked");
  await expect(playground.field("shape.x")).toHaveAttribute("placeholder", "8,2048");
  await expect(playground.menu("Data of y")).toHaveValue("blank");

  await playground.field("expect.y").fill("2 * z");
  await expect(playground.note("expect.y")).toContainText("no tensor or attribute");
  await playground.field("expect.y").fill("2 * x");
  await expect(playground.verdict).toHaveText("Pass");
  await playground.menu("Kind of reference for y").selectOption("abs");
  await expect(playground.verdict).toHaveText("Wrong");
});

test("a kernel can be pasted on the opening page, and its arguments guessed", async ({
  playground,
  workbench,
}) => {
  await workbench.holdClock();
  await playground.open();
  await workbench.paste(SHIFT);
  await expect(playground.note("set.length")).toContainText("no default");
  await playground.button("Fill in likely values").click();
  await expect(playground.field("set.length")).toHaveValue("16384");
  await playground.field("set.amount").fill("2.5");
  await playground.field("expect.y").fill("x + 2.5");
  await expect(playground.verdict).toHaveText("Pass");
});

test("a dropped folder is read without its clutter, and its OpDef builds the form", async ({
  playground,
  workbench,
}, info) => {
  await workbench.holdClock();
  await playground.open();
  await workbench.drop(writeFolder(info.outputPath("Scale"), { ...PROJECT, ...CLUTTER }));
  await expect(workbench.tabs).toHaveText([
    "op_kernel/scale.cpp",
    "op_host/scale.cpp",
    "scale_tiling.h",
  ]);
  await expect(playground.stage.locator(".notice")).toHaveText(
    "Files read: 3. Skipped: 3, in build_out/, scripts/, CMakeLists.txt",
  );
  await expect(playground.choice("200i")).toBeChecked();
  await expect(playground.menu("Type of x").locator("option")).toHaveText([
    "f32 (auto)",
    "f32",
    "f16",
  ]);
  await expect(playground.field("set.factor")).toHaveAttribute("placeholder", "2.0");

  await playground.menu("Data of bias").selectOption("Left out");
  await playground.field("set.factor").fill("3");
  await playground.field("shape.x").fill("4,64");
  await playground.field("expect.y").fill("x * factor");
  await expect(playground.verdict).toHaveText("Pass");
  await expect(playground.panel("Tiling")).toContainText(/Tiling key: 1.*perBlock256/);
  await playground.showTab("Console");
  await expect(playground.panel("Printed text")).toContainText("tiled for 1 cores");
});

test("a chosen folder with several operators asks which", async ({
  playground,
  workbench,
  page,
}, info) => {
  const second = {
    ...PROJECT,
    "op_kernel/scale.cpp": `// The second.\n${PROJECT["op_kernel/scale.cpp"]}`,
  };
  const folder = writeFolder(info.outputPath("contest"), {
    ...inFolder("One", PROJECT),
    ...inFolder("Two", second),
  });
  await workbench.openBlank();
  await page.getByLabel("Open a folder of source").first().setInputFiles(folder);
  await expect(workbench.dialog.getByRole("listitem")).toHaveText(["One/", "Two/"]);
  await playground.button("Two/").click();
  await expect(workbench.editor).toContainText("// The second.");
  await expect(playground.verdict).toHaveText("Unchecked");
});

test("a project comes as pasted tabs", async ({ playground, workbench }) => {
  await workbench.openBlank();
  await workbench.paste(PROJECT["op_kernel/scale.cpp"]);
  await expect(workbench.diagnostics).toContainText("op_host");
  await workbench.addFile("host.cpp");
  await workbench.paste(PROJECT["op_host/scale.cpp"]);
  await workbench.addFile("scale_tiling.h");
  await workbench.paste(PROJECT["op_host/scale_tiling.h"]);
  await playground.field("expect.y").fill("2 * x + bias");
  await expect(playground.verdict).toHaveText("Pass");
});

test("files join the open code, unless they bring another kernel", async ({
  playground,
  workbench,
}) => {
  await workbench.openBlank();
  await workbench.pickFiles({ "scale.cpp": PROJECT["op_kernel/scale.cpp"] });
  await expect(workbench.tabs).toHaveText([/^scale.cpp/]);
  await workbench.pickFiles({
    "scale.cpp": PROJECT["op_host/scale.cpp"],
    "scale_tiling.h": PROJECT["op_host/scale_tiling.h"],
  });
  await expect(workbench.tabs).toHaveText(["scale.cpp", "scale_2.cpp", "scale_tiling.h"]);
  await expect(playground.verdict).toHaveText("Unchecked");
  expect(await workbench.storedDrafts()).toHaveLength(1);

  await workbench.pickFiles({ "twice.cpp": KERNEL });
  await expect(workbench.tabs).toHaveText(["twice.cpp"]);
  await playground.field("expect.y").fill("3 * x");
  await expect(playground.verdict).toHaveText("Wrong");
  // The same file again keeps the form, and the text that it replaces stays as a draft.
  await workbench.pickFiles({ "twice.cpp": KERNEL.replace("2.0f", "3.0f") });
  await expect(playground.verdict).toHaveText("Pass");
  expect(await workbench.storedDrafts()).toHaveLength(3);
});

test("a file that is not UTF-8 is refused with the cause, and changes nothing", async ({
  workbench,
  page,
}) => {
  await workbench.open({ "kernel.cpp": KERNEL });
  await workbench.pickFiles({ "good.h": "", "old.cpp": GBK });
  await expect(page.getByRole("alert")).toContainText(
    "old.cpp is not UTF-8, from line 2. It may be in GBK",
  );
  await workbench.pickFiles({ "wide.cpp": Buffer.from("\uFEFFint a;", "utf16le") });
  await expect(page.getByRole("alert")).toContainText("wide.cpp is in UTF-16");
  await expect(workbench.tabs).toHaveText(["kernel.cpp"]);
});

test("a program shows its files, each launch, what it printed and its exit code", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open({ "double.asc": PROGRAM });
  await expect(page.locator(".tensor header code")).toHaveText(["input_x", "output", "golden"]);
  await expect(playground.panel("Verdict")).toContainText("main returned 2");

  await playground.field("expect.output").fill("4 * input_x");
  await playground.field("defines").fill("LENGTH=512");
  await expect(playground.field("shape.input_x")).toHaveAttribute("placeholder", "512");
  await playground.standsAt("current");
  await expect(playground.verdict).toHaveText("Pass");
  await expect(playground.panel("Verdict")).toContainText("main returned 0");
  const times = await playground
    .panel("Tiling")
    .getByText(/^[\d,]+ · [\d.]+ [nµ]s$/)
    .allInnerTexts();
  const [first, second] = times.map((text) => parseInt(text.replace(",", "")));
  expect(first + second).toBe(await playground.cycles());
  await playground.showTab("Console");
  await expect(playground.panel("Printed text").locator("pre")).toHaveText("same");
});

test("several kernels give a choice", async ({ playground, workbench }) => {
  const thrice = KERNEL.replace("twice", "thrice").replace("2.0f", "3.0f");
  await workbench.open({ "a.cpp": KERNEL, "b.cpp": thrice }, { "expect.y": "3 * x" });
  await expect(playground.note("entry")).toContainText("Choose one");
  await playground.page.locator(".form select").first().selectOption("thrice");
  await expect(playground.verdict).toHaveText("Pass");
});

test("inputs and golden values come from .npy and .bin files, or are typed", async ({
  playground,
  workbench,
  page,
}) => {
  const values = [1, 2, 3, 4, 5, 6, 7, 8];
  /** @type {(label: string, name: string, buffer: Buffer) => Promise<void>} */
  const pick = (label, name, buffer) =>
    page.getByLabel(label).setInputFiles({ name, buffer, mimeType: "" });
  const raw = (/** @type {number[]} */ numbers) => Buffer.from(new Float32Array(numbers).buffer);
  await workbench.open(
    { "shift.cpp": SHIFT },
    { "set.length": "8", "set.amount": "1", "set.blocks": "1" },
  );

  await pick("Open a .npy or .bin file for x", "x.npy", floats([2, 4], values));
  await expect(playground.field("shape.x")).toBeDisabled();
  await pick("Open a golden file for y", "golden.bin", raw(values.map((value) => value + 1)));
  await expect(playground.verdict).toHaveText("Pass");
  await pick("Open a golden file for y", "golden.npy", floats([8], [2, 3, 4, 5, 6, 7, 8, 0]));
  await expect(playground.panel("Verdict")).toContainText("1 of 8 values");
  await pick("Open a .npy or .bin file for x", "x.bin", raw([1, 2, 3, 4, 5, 6, 7, -1]));
  await expect(playground.verdict).toHaveText("Pass");

  await page.reload();
  await expect(playground.note("expect.y")).toContainText("Choose the file again");
  await playground.menu("Data of x").selectOption("Custom");
  await playground.field("in.x").fill(values.join());
  await playground.field("expect.y").fill("arange(2, 10)");
  await expect(playground.verdict).toHaveText("Pass");
});

test("an input can be checked in place", async ({ playground, workbench }) => {
  await workbench.open(
    { "kernel.cpp": KERNEL.replace("DataCopy(yGm", "DataCopy(xGm") },
    { "in.x": "normal", "in.y": "none" },
  );
  await playground.button("Check in place").click();
  await playground.field("expect.x").fill("2 * x");
  await expect(playground.verdict).toHaveText("Pass");
});

test("what a kernel prints, and what its files are called, is shown as text", async ({
  playground,
  workbench,
  page,
}) => {
  const markup = "<img src=x onerror=alert(1)>";
  const prints = `printf("${markup}\\n"); Duplicate(values, 7.5f, 8); DumpTensor(values, 0, 8); DataCopy(yGm, values, 7);`;
  await workbench.open(
    { [`${markup}.cpp`]: KERNEL.replace("// out", prints) },
    { "set.blocks": "1" },
  );
  await expect(workbench.tabs).toContainText(markup);
  await expect(workbench.diagnostics).toContainText(markup);
  await playground.showTab("Console");
  await expect(playground.panel("Printed text")).toContainText(markup);
  await expect(playground.panel("Printed text")).toContainText("7.5");
  await expect(page.locator("main img[src=x]")).toHaveCount(0);
});

test("a field keeps the focus while rows come and go around it", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open({ "shift.cpp": SHIFT }, { "set.amount": "1" });
  await playground.field("set.length").fill("512");
  await expect(playground.button("Fill in likely values")).toHaveCount(0);
  await expect(playground.field("set.length")).toBeFocused();

  await workbench.open({ "kernel.cpp": KERNEL.replace("2048", "LENGTH") });
  await expect(playground.verdict).toHaveText("Fault");
  await playground.field("defines").fill("LENGTH=2048");
  await expect(page.locator(".tensor")).toHaveCount(2);
  await expect(playground.field("defines")).toBeFocused();
});
