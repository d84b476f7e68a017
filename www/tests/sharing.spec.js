import { runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { Playground, SMALL } from "./playground.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the page opens on an example that has already run", async ({ playground, page }) => {
  await playground.open();
  await expect(playground.verdict).toHaveText("Pass");
  expect(await playground.cycles()).toBe(runNatively(page.url()).cycles);
});

test("a filled form gives the same cycles here, from its link and on the command line", async ({
  playground,
  page,
  browser,
  site,
}) => {
  await playground.open(SMALL);
  await playground.field("shape").fill("torch.Size([8, 200, 333])");
  await playground.button("Axis 0, of size 8").click();
  await playground.choice("f32").check();
  await playground.menu("Data of x").selectOption("Normal");
  await playground.field("seed").fill("7");
  await playground.field("cores").fill("6");
  await expect(playground.note("axes")).toHaveText("Output shape [200]");
  await playground.run();

  await expect(playground.verdict).toHaveText("Pass");
  for (const pipe of ["MTE2", "Vector"]) {
    expect(await playground.paintedOn(pipe), pipe).not.toEqual([]);
  }
  const cycles = await playground.cycles();
  expect(await playground.window()).toMatchObject({ start: 0, end: cycles });

  await playground.button("Share").click();
  await expect(page.getByText("Copied to the clipboard.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(page.url());

  const fresh = new Playground(await browser.newPage(), site);
  await fresh.page.goto(link);
  await fresh.standsAt("current");
  await expect(fresh.field("shape")).toHaveValue("8,200,333");
  expect(await fresh.cycles()).toBe(cycles);
  await fresh.page.close();

  const spelledOut = "--shape 8,200,333 --axes 0,-1 --dtype f32 --cores 6".split(" ");
  expect(runNatively(link)).toMatchObject({ status: "pass", cycles });
  expect(runNatively("logsumexp", ...spelledOut).cycles).toBe(cycles);
});

for (const [variant, device] of [
  ["scalar", "a2"],
  ["vector", "200i"],
  ["tuned", "200i"],
]) {
  test(`${variant} on ${device} agrees with the command line`, async ({ playground, page }) => {
    await playground.open({ ...SMALL, shape: "5,37,21", axes: "1", variant, device });
    await expect(playground.verdict).toHaveText("Pass");
    expect(await playground.cycles()).toBe(runNatively(page.url()).cycles);
  });
}

test("a link that is pasted over the address opens", async ({ playground }) => {
  await playground.open(SMALL);
  await playground.page.goto(playground.linkTo({ ...SMALL, shape: "3,5" }));
  await expect(playground.field("shape")).toHaveValue("3,5");
});

test("a pasted link wins over an edit that is not yet in the address", async ({ playground }) => {
  await playground.open(SMALL);
  await playground.field("seed").evaluate(
    (/** @type {HTMLInputElement} */ seed, link) => {
      seed.value = "7";
      seed.dispatchEvent(new InputEvent("input", { bubbles: true }));
      location.href = link;
    },
    playground.linkTo({ ...SMALL, shape: "3,5" }),
  );
  await expect(playground.field("shape")).toHaveValue("3,5");
});

test("a link that is cut off, or too new, says so", async ({ playground, page, site }) => {
  await page.goto(`${site}#v=1&operator=logsumexp&shape=4,4`);
  await expect(page.getByRole("alert")).toContainText("cut off");
  await page.goto(`${site}#v=99&operator=logsumexp`);
  await expect(page.getByRole("alert")).toContainText("newer ascope");
  await playground.standsAt("not-opened");
  expect(page.url()).toContain("#v=99");
});

test("a link that is cut in its source keeps the start of it", async ({
  playground,
  workbench,
  page,
}) => {
  await playground.open(SMALL);
  await playground.button("Edit as Ascend C").click();
  await expect(page).toHaveURL(/source=/);
  await page.goto(page.url().slice(0, playground.site.length + 900));
  await expect(page.getByText("in the middle of its source")).toBeVisible();
  await expect(workbench.editor).toContainText("#include");
});
