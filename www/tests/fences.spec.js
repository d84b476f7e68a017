// Each file in `fences` is what a generator made of SETTING and CODE, with line numbers if it has them.

import { readdirSync, readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";

import { expect, test } from "./fixtures.js";

const SETTING = "// ascope: expect.y=x\n";
const CODE = `#include "kernel_operator.h"\n\n/* 两行\n   of comment */\n  int a = 1 < 2 && 3;`;
const FOLDER = new URL("fences/", import.meta.url);

/** @param {string} name */
const fence = (name) => readFileSync(new URL(name, FOLDER), "utf8");
/** @param {string} site */
const script = (site) => `<script defer src="${site}embed.js"></script>`;

// Only the frame's address is looked at.
test.beforeEach(({ page }) => page.route(/\?embed/, (route) => route.fulfill({ body: "" })));

/** @param {import("@playwright/test").Page} page */
async function embedded(page) {
  await expect(page.locator("ascope-case")).toHaveCount(1, { timeout: 10_000 });
  const address = await page.locator("iframe").getAttribute("src");
  const fields = new URLSearchParams(address?.split("#")[1]);
  const files = inflateRawSync(Buffer.from(fields.get("source") ?? "", "base64url"));
  return { code: String(files).split("\0")[1].trimEnd(), expected: fields.get("expect.y") };
}

for (const name of readdirSync(FOLDER)) {
  test(`the code is read from ${name}`, async ({ page, site, visitHost }) => {
    for (const html of [fence(name), `<ascope-case>${fence(name)}</ascope-case>`]) {
      await visitHost(script(site) + html);
      expect(await embedded(page)).toEqual({ code: CODE, expected: "x" });
      await expect(page.locator("pre:visible")).toHaveCount(0);
    }
  });
}

test("a block that a framework adds later is embedded, and its nodes are left alone", async ({
  page,
  site,
  visitHost,
}) => {
  for (const name of ["docusaurus.html", "vitepress.html"]) {
    await visitHost(`${script(site)}<main></main>`);
    const main = page.locator("main");
    const written = await main.evaluate((it, html) => {
      it.innerHTML = html;
      return it.innerHTML;
    }, fence(name));
    expect((await embedded(page)).code).toBe(CODE);
    expect(await main.innerHTML()).toBe(written);
  }
});

test("numbers in the code stay, and so does a block that only mentions a setting", async ({
  page,
  site,
  visitHost,
}) => {
  const table = `<pre>${SETTING}int a[] = {\n<span>1</span>,\n<span>2</span>};</pre>`;
  await visitHost(`${script(site)}${table}<pre>\`\`\`cpp\n${SETTING}</pre>`);
  expect((await embedded(page)).code).toBe("int a[] = {\n1,\n2};");
});
