import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";

import { expect, test } from "./fixtures.js";
import { Playground, SMALL } from "./playground.js";
import { DIST, serveSite } from "./site.js";

test.use({ serviceWorkers: "allow" });

/**
 * Makes another release of a copy of the site, whose styles have another name and a mark.
 * @param {string} folder
 * @param {string} mark Eight hexadecimal digits.
 */
function release(folder, mark) {
  const old = readdirSync(folder).find((name) => name.startsWith("styles-")) ?? "";
  const styles = `styles-${mark}`;
  renameSync(`${folder}/${old}`, `${folder}/${styles}`);
  writeFileSync(`${folder}/${styles}/all.css`, `:root{--release:${mark}}`, { flag: "a" });
  for (const path of [`${folder}/index.html`, `${folder}/service-worker.js`]) {
    const text = readFileSync(path, "utf8").replaceAll(old, styles);
    writeFileSync(path, text.replace(/version:"\w+"/, `version:"${mark}"`));
  }
}

/** Runs in the page. */
async function isUpdating() {
  const { installing, waiting, active } = await navigator.serviceWorker.ready;
  return Boolean(installing ?? waiting) || active?.state !== "activated";
}

test("one visit stores the whole site, and a new release takes its place", async ({
  page,
}, info) => {
  const folder = info.outputPath("site");
  cpSync(DIST, folder, { recursive: true });
  const { server, address } = await serveSite(folder);
  const playground = new Playground(page, address);
  const stored = () =>
    page.evaluate(async () => (await caches.keys()).map((it) => it.split(" ")[2]));
  const shown = () =>
    page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--release"));
  await playground.open(SMALL);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  for (const mark of ["aaaaaaaa", "bbbbbbbb"]) {
    release(folder, mark);
    await page.reload();
    expect(await shown()).toBe(mark);
    await expect.poll(stored).toContain(mark);
    await expect.poll(() => page.evaluate(isUpdating)).toBe(false);
  }
  await expect.poll(stored).toEqual(["aaaaaaaa", "bbbbbbbb"]);

  server.close();
  server.closeAllConnections();
  await page.reload();
  expect(await shown()).toBe("bbbbbbbb");
  await playground.button("Edit as Ascend C").click();
  await expect(page.locator(".cm-content")).toBeVisible();
  await playground.standsAt("current");
  await expect(playground.verdict).toHaveText("Pass");
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByRole("link", { name: /The AI Core/ }).click();
  await expect(page.locator(".figure").first()).toHaveText(/\d/);
});
