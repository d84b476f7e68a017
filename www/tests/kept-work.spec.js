// Nothing that a person typed or attached is lost without their saying so.

import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { floats } from "./npy.js";
import { Playground } from "./playground.js";
import { KERNEL, PROJECT, SHIFT, writeFolder } from "./sources.js";
import { Workbench } from "./workbench.js";

const FILES = { "kernel.cpp": KERNEL };
const CHECKED = { "expect.y": "2 * x" };
const IN_FIREFOX_TOO = { tag: "@firefox" };
const RAMP = Array.from({ length: 16384 }, (_, at) => at);

/**
 * @param {import("@playwright/test").BrowserContext} context
 * @param {string} site
 */
async function latestDraftInAnotherTab(context, site) {
  const other = new Workbench(new Playground(await context.newPage(), site));
  await other.playground.open();
  await other.playground.choice("Your Ascend C").check();
  await expect(other.editor).toBeVisible();
  return other;
}

/**
 * @param {Workbench} workbench
 * @param {string} text
 */
const expectStored = (workbench, text) =>
  expect.poll(async () => String(await workbench.storedDrafts())).toContain(text);

/** @param {Workbench} workbench */
const attachRamp = (workbench) =>
  workbench.page
    .getByLabel("Open a .npy or .bin file for x")
    .setInputFiles({ name: "ramp.npy", mimeType: "text/plain", buffer: floats([8, 2048], RAMP) });

/** @param {Playground} playground */
async function exportArchive(playground) {
  await playground.button("Export").click({ timeout: 10_000 });
  const row = playground.page.getByRole("group", { name: "Project archive" });
  const archive = await playground.download(row.getByRole("button"));
  await playground.page.keyboard.press("Escape");
  return archive;
}

test(
  "a second tab never takes the first one's text",
  IN_FIREFOX_TOO,
  async ({ workbench, page, context, site }) => {
    await workbench.open(FILES);
    await workbench.replaceLine("// in", "// The first tab.");
    await expectStored(workbench, "first tab");
    const other = await latestDraftInAnotherTab(context, site);
    await other.replaceLine("first tab", "// The second tab.");
    await other.pasteOver(SHIFT);
    await expectStored(other, "against the convention");
    await other.page.close();

    await page.reload();
    await expect(workbench.editor).toContainText("// The first tab.");
    for (const text of ["first tab", "second tab", "convention"])
      await expectStored(workbench, text);
  },
);

test("code that is pasted over stays as a draft, and drafts can be told apart", async ({
  playground,
  workbench,
}) => {
  await workbench.open(FILES);
  await workbench.replaceLine("// in", "// Mine.");
  await workbench.pasteOver(SHIFT);
  await workbench.pasteOver(KERNEL.replace("// out", "// Theirs."));
  await playground.button("Drafts").click();
  const drafts = workbench.dialog.locator(".pick");
  await expect(drafts).toHaveCount(3);
  await expect(drafts.filter({ hasText: "kernel.cpp · shift" })).toHaveCount(1);
  await drafts.filter({ hasText: /kernel.cpp · twice.*Mine/ }).click();
  await expect(workbench.editor).toContainText("// Mine.");
});

test(
  "with storage full, text outlasts a reload and a link",
  IN_FIREFOX_TOO,
  async ({ playground, workbench, page }) => {
    await workbench.open(FILES);
    await workbench.replaceLine("// in", "// Old.");
    await expectStored(workbench, "// Old.");
    await workbench.fillStorage();
    await workbench.replaceLine("// Old.", `// Newer${", and longer".repeat(4)}.`);
    await expect(page.getByRole("alert")).toContainText("not saved");
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await expect(workbench.editor).toContainText("// Newer");
    await expect(page.getByRole("alert")).toContainText("not saved");

    await playground.button("New draft").click();
    await expect(workbench.editor).not.toContainText("// Newer");
    await page.reload();
    await playground.button("Drafts").click();
    await workbench.dialog.getByRole("button", { name: /Only in this tab/ }).click();
    await expect(workbench.editor).toContainText("// Newer");
  },
);

test("a second project takes the place of the first, which Back returns to", async ({
  playground,
  workbench,
  page,
}, info) => {
  const renamed = Object.entries(PROJECT).map(([path, text]) => [
    path.replace("op_host/scale.cpp", "op_host/tiler.cpp"),
    `// Second.\n${text}`,
  ]);
  await workbench.openBlank();
  await workbench.drop(writeFolder(info.outputPath("One"), PROJECT));
  await playground.field("shape").fill("4,64");
  await workbench.drop(writeFolder(info.outputPath("Two"), Object.fromEntries(renamed)));
  await expect(workbench.editor).toContainText("// Second.");
  await expect(workbench.tabs).toHaveText(["scale.cpp", "scale_tiling.h", "tiler.cpp"]);
  await expect(playground.field("shape")).toHaveValue("");
  await page.goBack();
  await expect(workbench.editor).not.toContainText("// Second.");
  await expect(playground.field("shape")).toHaveValue("4,64");
});

test("a mend made on a judge's row stays after Back, with its undo and its file", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES, CHECKED);
  await attachRamp(workbench);
  await expect(page.locator(".attachment")).toBeVisible();
  await workbench.replaceLine("Muls", "Muls(values, values, 3.0f, COUNT);");
  await expect(await playground.judge("seed=3")).toHaveText("Wrong answer");
  await playground.button("seed=3").click();
  await expect(playground.field("seed")).toHaveValue("3");
  await workbench.replaceLine("Muls", "Add(values, values, values, COUNT);");
  await expect(playground.verdict).toHaveText("Pass");

  await page.goBack();
  await expect(playground.field("seed")).toHaveValue("");
  await expect(workbench.editor).toContainText("Add(values");
  await expect(page.locator(".attachment")).toContainText("ramp.npy");
  expect(await workbench.storedDrafts()).toHaveLength(1);
  await workbench.editor.press("ControlOrMeta+Z");
  await expect(workbench.editor).toContainText("3.0f");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(workbench.editor).toContainText("2.0f");
});

test(
  "the default list can be undone, and so can Back",
  IN_FIREFOX_TOO,
  async ({ playground, page }) => {
    await playground.open({ operator: "abs", shape: "64" });
    await playground.showTab("Judge");
    const list = page.getByRole("textbox", { name: "List of cases" });
    await list.fill("f16 [7]");
    await playground.button("Use the default").click();
    await expect(list).not.toHaveValue("f16 [7]");
    await playground.button("Undo").click({ timeout: 10_000 });
    await expect(list).toHaveValue("f16 [7]");

    await playground.button("Use the default").click();
    await playground.field("seed").fill("1");
    await page.goBack();
    await expect(list).toHaveValue("f16 [7]");
  },
);

test("a file that is removed can be brought back, and stays in a draft", async ({
  playground,
  workbench,
}) => {
  await workbench.open({ ...FILES, "notes.h": "// Words that were worth the typing." });
  await workbench.replaceLine("// in", "// Mine.");
  await workbench.tab("notes.h").click();
  await playground.button("Remove the file from the draft").click();
  await expect(workbench.tabs).toHaveCount(1);
  await expectStored(workbench, "worth the typing");
  await playground.button("Undo").click();
  await expect(workbench.tabs).toHaveCount(2);
});

test("an embed's edits reach the playground while a field is bad, and outlast Reset", async ({
  playground,
  workbench,
  page,
  site,
}) => {
  const fragment = workbench.linkTo({ ...FILES, "unused.h": "" }, CHECKED).split("#")[1];
  await page.goto(`${site}?embed&edit=code,cores#${fragment}`);
  await playground.standsAt("current");
  const open = page.getByRole("link", { name: "Open in playground" });
  const other = await page.context().newPage();
  await other.goto(String(await open.getAttribute("href")));
  await expect(other.locator(".code-files button")).toHaveCount(2);

  await playground.field("cores").fill("many");
  await workbench.replaceLine("// in", "// The reader's.");
  await other.goto(String(await open.getAttribute("href")));
  await expect(other.locator(".cm-content")).toContainText("// The reader's.");
  await expect(other.locator("#field-cores")).toHaveValue("many");

  await playground.button("Reset").click();
  await expect(workbench.editor).toContainText("// in");
  await playground.button("Undo").click();
  await expect(workbench.editor).toContainText("// The reader's.");
});

test("the archive has the code on screen, even if that cannot run", async ({
  playground,
  workbench,
}) => {
  await workbench.open(FILES, CHECKED);
  await playground.standsAt("current");
  await playground.field("cores").fill("many");
  await workbench.replaceLine("// in", "// Never run.");
  const { name, bytes } = await exportArchive(playground);

  await playground.button("New draft").click();
  await workbench.pickFiles({ [name]: bytes });
  await expect(workbench.editor).toContainText("// Never run.");
  await expect(playground.field("cores")).toHaveValue("many");
});

test("an archive opens with the same result, here and on the command line", async ({
  playground,
  workbench,
  page,
}, info) => {
  await workbench.open(FILES, { ...CHECKED, "set.blocks": "8", cores: "3" });
  await attachRamp(workbench);
  await expect(page.locator(".attachment")).toBeVisible();
  const reduce = { operator: "reduce", "set.op": "max", shape: "5,300", axes: "-1", dtype: "f32" };
  for (const fields of [undefined, reduce]) {
    if (fields) await playground.open(fields);
    await playground.run();
    const cycles = await playground.cycles();
    const { name, bytes } = await exportArchive(playground);
    const path = `${writeFolder(info.outputPath(), { [name]: bytes })}/${name}`;
    const report = runNatively(path, ...(fields ? ["--expect=y=max(x,axis=-1)"] : []));
    expect(report).toMatchObject({ status: "pass", ...(fields ? {} : { cycles }) });

    await playground.open({ operator: "abs" });
    await workbench.drop(path);
    await expect(workbench.editor).toBeVisible();
    await expect(playground.verdict).toHaveText("Pass");
    expect(await playground.cycles()).toBe(report.cycles);
    await expect(page.locator(".attachment")).toHaveCount(fields ? 0 : 1);
  }
});

test("a tensor's file follows a change of operator, or waits to be asked back", async ({
  playground,
  page,
}) => {
  const attachment = page.locator(".attachment");
  await playground.open({ operator: "abs" });
  await playground.pickFile("x", "first.npy", floats([2], [1, 2]));
  await expect(attachment).toContainText("first.npy");
  await playground.menu("Operator").selectOption("spence");
  await expect(playground.field("shape")).toHaveValue("2");
  await expect(attachment).toContainText("first.npy");

  await playground.menu("Operator").selectOption("batch-matmul");
  await expect(page.getByText("This case does not use first.npy.")).toBeVisible();
  await playground.button("Undo").click();
  await expect(attachment).toContainText("first.npy");
});

test("a row of the history has its own file", async ({ playground, page }) => {
  const attachment = page.locator(".attachment");
  await playground.open({ operator: "abs" });
  await playground.pickFile("x", "first.npy", floats([2], [1, 2]));
  await expect(attachment).toContainText("first.npy");
  await playground.run();
  await playground.pickFile("x", "second.npy", floats([2], [3, 4]));
  await expect(attachment).toContainText("second.npy");
  await playground.field("seed").fill("1");
  await playground.run();
  await playground.showTab("Compare");
  await playground.panel("History").getByRole("row", { name: /^2 / }).getByRole("button").click();
  await expect(playground.field("seed")).toHaveValue("0");
  await expect(attachment).toContainText("first.npy");
});

test("a list outlasts Back, and a reference that an older run lacks stays in a draft", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open(FILES);
  await playground.judge("seed=1");
  await playground.button("seed=1").click();
  await playground.button("Back to my case").click();
  const list = page.getByRole("textbox", { name: "List of cases" });
  await list.fill("seed=1\nseed=2");
  await page.goBack();
  await expect(playground.field("seed")).toHaveValue("1");
  await expect(list).toHaveValue("seed=1\nseed=2");

  await playground.button("Back to my case").click();
  await playground.menu("Kind of reference for y").selectOption({ label: "Expression" });
  await page.locator(".expected input[type=text]").fill("x + x");
  await expect(playground.verdict).toHaveText("Pass");
  await playground.showTab("Compare");
  await playground.button("The first case").click();
  await expect(playground.verdict).toHaveText("Unchecked");
  await expectStored(workbench, "x + x");
});
