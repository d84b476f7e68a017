import { readFileSync } from "node:fs";

import { printed, runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { numberIn, SMALL } from "./playground.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

// The fixture fails a test in which an error is logged.
test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    if (location.hostname !== "localhost" && window === top) return;
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
      Object.defineProperty(window, name, { get: () => console.error(`${name} was touched`) });
    }
  }),
);

// Frames of another origin are driven by keys: just after a scroll, a click on one can miss.

const KERNEL = readFileSync(new URL("../lessons/1-ai-core/add.cpp", import.meta.url), "utf8");
const SETTINGS = ["dtype=f16", "shape=65536", "in.z=blank", "expect.z = x + y", "set.blocks=1"];
const ANNOTATED = SETTINGS.map((setting) => `// ascope: ${setting}\n`).join("") + KERNEL;

/** @param {string} site */
const script = (site) => `<script defer src="${site}embed.js"></script>`;
/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
/** @param {import("@playwright/test").Locator} element */
const inside = (element) => element.frameLocator("iframe");

/** @param {import("@playwright/test").Locator} frame */
async function expectFitted(frame) {
  const contents = frame.contentFrame().locator(".embedded");
  const spare = () =>
    contents.evaluate((main) => innerHeight - Math.ceil(main.getBoundingClientRect().height));
  await expect.poll(spare).toBe(0);
}

test("the dialog's element and iframe show what the author chose, and edits reach the playground", async ({
  playground,
  page,
  visitHost,
  context,
}) => {
  await playground.open(SMALL);
  const cycles = await playground.cycles();
  await playground.button("Embed").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("group", { name: "Show" }).getByLabel("Timeline").uncheck();
  await dialog.getByRole("group", { name: "Readers may change" }).getByLabel("Variant").uncheck();
  await dialog.getByLabel("Dark").check();
  await dialog.getByLabel("中文").check();
  await expect(inside(dialog).locator(".badge")).toHaveText("通过");
  const snippets = [];
  for (const kind of ["Element", "iframe"]) {
    await playground.choice(kind).check();
    await playground.button("Copy the text").click();
    await expect(dialog.getByText("Copied to the clipboard.")).toBeVisible();
    snippets.push(await page.evaluate(() => navigator.clipboard.readText()));
  }

  await visitHost(snippets.join(""));
  await expect(page.locator("iframe")).toHaveCount(2);
  for (const frame of await page.locator("iframe").all()) {
    const embed = frame.contentFrame();
    await expect(embed.locator(".badge")).toHaveText("通过");
    expect(numberIn(await embed.locator("[data-figure=cycles]").innerText())).toBe(cycles);
    await expect(embed.locator("html")).toHaveAttribute("data-theme", "dark");
    await expect(embed.locator(".plot, select")).toHaveCount(0);
    await expectFitted(frame);
  }
  const embed = inside(page.locator("ascope-case"));
  await embed.getByLabel("形状").fill("7,99");
  const [opened] = await Promise.all([
    context.waitForEvent("page"),
    embed.getByRole("link").press("Enter"),
  ]);
  await expect(opened.locator("#field-shape")).toHaveValue("7,99");
  await expect(opened.locator(".header")).toBeVisible();
});

test("the card is a picture, with Markdown that links to the case", async ({
  playground,
  page,
}) => {
  await playground.open(SMALL);
  await playground.button("Embed").click();
  await playground.choice("Picture").check();
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator("iframe")).toHaveAttribute("src", /edit=none/);
  await expect(inside(dialog).locator(".chart")).toHaveAttribute("aria-busy", "false");
  const { name, bytes } = await playground.download(playground.button("Save the picture"));
  expect(bytes.subarray(1, 4).toString()).toBe("PNG");
  const { marked } = await import("marked");
  const html = await marked(await dialog.getByLabel("Text to paste").inputValue());
  expect(html.replaceAll("&amp;", "&")).toContain(`<a href="${page.url()}"><img src="${name}"`);
  await playground.button("Copy the picture").click();
  await expect(dialog.getByText("Copied to the clipboard.")).toBeVisible();
});

test("ten on a page load as they are scrolled to, and leave history and storage alone", async ({
  page,
  site,
  visitHost,
  context,
}) => {
  const sizes = Array.from({ length: 10 }, (_, at) => 1000 + at);
  const element = (/** @type {number} */ size) =>
    `<ascope-case case="operator=abs&shape=${size}" edit="shape"></ascope-case><p style="height:2000px"></p>`;
  await visitHost(script(site) + sizes.map(element).join(""));
  const steps = await page.evaluate(() => history.length);
  const elements = await page.locator("ascope-case").all();
  await expect(page.locator("iframe")).toHaveCount(1);
  for (const [at, element] of elements.entries()) {
    await element.scrollIntoViewIfNeeded();
    await expect(inside(element).locator(".badge")).toHaveText("Pass");
    await expect(inside(element).locator("h1")).toContainText(String(sizes[at]));
  }
  await inside(elements[8]).getByLabel("Shape").fill("0");
  await inside(elements[8]).getByRole("button", { name: "Reset" }).press("Enter");
  await expect(inside(elements[8]).getByLabel("Shape")).toHaveValue("1008");
  const last = elements[9];
  await inside(last).getByLabel("Shape").fill("5");
  await expect.poll(() => last.evaluate((it) => Reflect.get(it, "link"))).toContain("shape=5&");
  await last.evaluate((it) => it.setAttribute("panes", "verdict"));
  await expect(inside(last).locator(".plot")).toHaveCount(0);
  await expect(inside(last).locator(".badge")).toHaveText("Pass");
  await expect(inside(last).getByLabel("Shape")).toHaveValue("5");
  await expectFitted(last.locator("iframe"));
  expect(await page.evaluate(() => [history.length, location.hash])).toEqual([steps, ""]);
  expect(await context.cookies()).toEqual([]);
});

for (const { name, scroll, steady } of [
  { name: "one that the reader has scrolled past", scroll: 250, steady: "#after" },
  { name: "one that the reader has come to", scroll: 20, steady: "ascope-case" },
]) {
  test(`${name} loads without moving what they read`, async ({ page, site, visitHost }) => {
    /** @type {() => void} */
    let release = () => {};
    const released = new Promise((resolve) => (release = () => resolve(undefined)));
    await page.route(/\?embed/, (route) => released.then(() => route.continue()));
    const fence = `<pre><code class="ascope">${escaped(ANNOTATED)}</code></pre>`;
    const style = "<style>pre { height: 100px; overflow: hidden }</style>";
    // The script is added later, because a frame that is held back would hold back the load event.
    await visitHost(`${style}${fence}<p id="after" style="height:3000px">Read on.</p>`);
    await page.addScriptTag({ url: `${site}embed.js` });
    const frame = page.locator("iframe");
    await expect(frame).toBeAttached();
    const seen = await frame.evaluateHandle(
      (frame, { scroll, steady }) => {
        scrollTo(0, scroll);
        /** @type {{ tops: number[], heights: number[] }} */
        const seen = { tops: [], heights: [] };
        new ResizeObserver(() => {
          seen.tops.push(Number(document.querySelector(steady)?.getBoundingClientRect().top));
          seen.heights.push(frame.clientHeight);
        }).observe(frame);
        return seen;
      },
      { scroll, steady },
    );
    release();
    await expect(inside(page.locator("ascope-case")).locator(".plot")).toBeVisible();
    await expectFitted(frame);
    const { tops, heights } = await seen.jsonValue();
    expect(Math.max(...tops) - Math.min(...tops)).toBeLessThan(2);
    expect(Math.min(...heights)).toBe(heights[0]);
    expect(heights.at(-1)).toBeGreaterThan(heights[0] + 200);
  });
}

test("source comes from an address or a fence, and can be edited only where that is allowed", async ({
  page,
  site,
  visitHost,
}) => {
  const fence = `<pre><code class="language-cpp ascope">${escaped(ANNOTATED)}</code></pre>`;
  const element = `<ascope-case src="kernels/add.cpp" edit="none"></ascope-case>`;
  await visitHost(`${script(site)}${fence}${element}<pre id="plain"><code>int x;</code></pre>`, {
    "kernels/add.cpp": `\uFEFF${ANNOTATED.replaceAll("\n", "\r\n")}`,
  });
  await expect(page.locator("ascope-case")).toHaveCount(2);
  for (const [at, element] of (await page.locator("ascope-case").all()).entries()) {
    await element.scrollIntoViewIfNeeded();
    const embed = inside(element);
    await expect(embed.locator(".badge")).toHaveText("Pass");
    await embed.locator(".cm-content").press("Control+Home");
    await page.keyboard.type("/* mine */");
    await expect(embed.locator(".cm-line").first()).toHaveText(
      at === 0 ? /^..\s?mine/ : /^.. z = x/,
    );
  }
});

test.describe("an author's mistakes", () => {
  test.use({ expectsErrors: true });

  test("are each named", async ({ page, site, visitHost }) => {
    const mistakes = {
      'src="gone.cpp"': /gone.cpp \(HTTP 404\)/,
      'src="gbk.cpp"': /not UTF-8/,
      'case="operator=abs" panes="verdict,chart"': /“chart”.*timeline/,
      'case="operator=abs" edit="size"': /“size”.*shape/,
      'case="operator=abs&shape=0"': /shape: A size of 0/,
      'case="v=7&operator=abs"': /newer ascope/,
    };
    const elements = Object.keys(mistakes).map((it) => `<ascope-case ${it}></ascope-case>`);
    await visitHost(script(site) + elements.join(""), {
      "gbk.cpp": Buffer.from([0xc4, 0xe3, 0xba]),
    });
    for (const [at, cause] of Object.values(mistakes).entries()) {
      const element = page.locator("ascope-case").nth(at);
      await element.scrollIntoViewIfNeeded();
      await expect((at < 2 ? element : inside(element)).getByRole("alert")).toContainText(cause);
      if (at >= 4) await expect(inside(element).locator(".results")).toHaveCount(0);
    }
  });
});

test("run() gives the command line's report, refuses bad input, and can be stopped", async ({
  playground,
  page,
  site,
  visitHost,
}) => {
  await visitHost(script(site));
  const link = playground.linkTo(SMALL);
  const outcomes = await page.evaluate(
    ({ link, kernel }) => {
      const fields = {
        "file.k.cpp": kernel,
        shape: [65536],
        dtype: "f16",
        "in.z": "blank",
        "expect.z": "x + y",
      };
      const endless = { "file.k.cpp": "int main() { for (;;) {} }", steps: 1e15 };
      const runs = [
        ascope.run(link),
        ascope.run({ operator: "abs", shape: 0 }, { lang: "zh" }),
        ascope.run(endless, { signal: AbortSignal.timeout(3000) }),
        ascope.run({ ...fields, "set.blocks": 2 }).then(({ status }) => status),
      ];
      return Promise.all(runs.map((run) => run.catch(String)));
    },
    { link, kernel: KERNEL },
  );
  expect(outcomes[0]).toEqual(runNatively(link));
  expect(outcomes.slice(1)).toEqual([
    expect.stringContaining("shape: 维度为 0"),
    expect.stringContaining("TimeoutError"),
    "pass",
  ]);
  const declared = await (await page.request.get(`${site}embed.d.ts`)).text();
  for (const field of Object.keys(JSON.parse(printed("run", link, "--json")))) {
    expect(declared).toContain(`  ${field}: `);
  }
});
