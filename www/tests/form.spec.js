import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

test("each bad field says what is wrong, beside itself", async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.field("axes").fill("2");
  await playground.field("cores").fill("49");
  await playground.field("rtol").fill("-1");

  await expect(playground.note("axes")).toContainText("no axis 2");
  await expect(playground.note("cores")).toContainText("1 to 48");
  await expect(playground.note("rtol")).toContainText("not a tolerance");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(3);
  await expect(playground.button("Run")).toBeDisabled();
  await expect(page).toHaveURL(/cores=49/);

  await playground.button("Axis 0, of size 64").click();
  await playground.field("cores").clear();
  await playground.field("rtol").clear();
  await playground.run();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page).toHaveURL(/&axes=0&/);
});

test("axes follow clicks, and the output shape follows them", async ({ playground, page }) => {
  await playground.open(SMALL);
  await playground.field("shape").fill("４，5×6");
  await expect(playground.note("axes")).toHaveText("Output shape [4, 5]");
  await playground.button("Axis 0, of size 4").click();
  await expect(playground.field("axes")).toHaveValue("0,-1");
  await page.locator("[aria-describedby=note-keepdim]").check();
  await expect(playground.note("axes")).toHaveText("Output shape [1, 5, 1]");
  await playground.field("axes").clear();
  await expect(playground.note("axes")).toContainText("All axes are reduced");
});

test("a variant shows only the knobs that it has", async ({ playground, page }) => {
  await playground.open(SMALL);
  const knobs = page.locator("[id^='field-set.']");
  await expect(knobs.first()).toBeVisible();
  await playground.choice("scalar").check();
  await expect(knobs).toHaveCount(0);
  await expect(playground.field("cores")).toBeDisabled();
});

test("markup in a link stays text, and a stray field can be removed", async ({
  playground,
  page,
}) => {
  await page.goto(playground.linkTo({ ...SMALL, seed: "<b>7</b>", "<i>x</i>": "1" }));
  await expect(playground.note("seed")).toContainText("<b>7</b>");
  await expect(page.locator(".form .notice")).toContainText("<i>x</i>");
  await playground.button("Remove").click();
  await playground.field("seed").fill("7");
  await playground.run();
  await expect(playground.verdict).toHaveText("Pass");
});
