// A seeded random walk over two tabs. After each step, no typed line is lost, and each verdict,
// sweep and judging that is drawn as current agrees with the command line on what is on screen.

import { printed, runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { numberIn, Playground } from "./playground.js";
import { KERNEL } from "./sources.js";
import { Workbench } from "./workbench.js";

const SEEDS = (process.env.ASCOPE_WALKS ?? "1,2").split(",").map(Number);
const STEPS = 45;
const LIST = "[8,2048] seed=1\ncores=2\n[16,2048] blocks=16";
const FIELDS = { "expect.y": "2 * x", shape: "8,2048", cases: LIST };
const SHOWN_FIELDS = ["shape", "cores", "seed", "set.blocks"];

/** @typedef {<T>(choices: T[]) => T} Pick */

/**
 * @param {number} seed
 * @returns {Pick}
 */
function picker(seed) {
  let state = seed * 7919;
  return (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
}

/**
 * Runs in the page, so that it sees one moment.
 * @param {string[]} names
 */
function readScreen(names) {
  const texts = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].map((it) => it.textContent ?? "");
  const boxes = names.map((name) => [name, document.getElementById(`field-${name}`)]);
  return {
    code: texts(".cm-line").join("\n"),
    fields: Object.fromEntries(boxes.map(([name, box]) => [name, Reflect.get(box ?? {}, "value")])),
    verdict: texts(".verdict .badge:not(.pending)")[0],
    cycles: texts(".verdict [data-figure=cycles]")[0],
    hasRow: texts(".open-row").length > 0,
    judged: texts(".verdicts table:not(.outdated) tbody .time").filter(Boolean),
    swept: texts(
      ".sweep-results > div:not(.outdated) tbody tr:has(td + td) :is(.location, th + td)",
    ),
  };
}

/** @param {Workbench} tab */
async function expectHonestScreen(tab) {
  const screen = await tab.page.evaluate(readScreen, SHOWN_FIELDS);
  // The editor or a row of the form is still loading.
  if (!screen.code || Object.values(screen.fields).includes(undefined)) return;
  const link = tab.linkTo({ "kernel.cpp": screen.code }, { ...FIELDS, ...screen.fields });
  if (screen.verdict) {
    const { status, cycles } = runNatively(link);
    const shown = screen.cycles ? numberIn(screen.cycles) : null;
    expect([screen.verdict.toLowerCase(), shown]).toEqual([status, cycles]);
  }
  for (let at = 0; at < screen.swept.length; at += 2) {
    const { cycles } = runNatively(link, `--${screen.swept[at]}`);
    expect(numberIn(screen.swept[at + 1])).toBe(cycles);
  }
  if (screen.judged.length === 3 && !screen.hasRow) {
    /** @type {{ cases: { time_us: number }[] }} */
    const { cases } = JSON.parse(printed("judge", link, "--json"));
    expect(screen.judged).toEqual(cases.map((it) => it.time_us.toFixed(2)));
  }
}

for (const seed of SEEDS) {
  test(`walk ${seed} loses no line and shows no stale result`, async ({
    workbench,
    context,
    site,
  }) => {
    test.slow();
    const pick = picker(seed);
    const other = new Workbench(new Playground(await context.newPage(), site));
    /** @type {string[]} */
    const typed = [];
    const marker = () => (typed.push(`// line ${typed.length};`), typed.at(-1));

    /** @type {Record<string, (tab: Workbench) => Promise<unknown>>} */
    const steps = {
      async type(tab) {
        await tab.line("// out").click();
        await tab.page.keyboard.press("End");
        const call = pick([
          "Adds(values, values, 0.0f, COUNT);",
          "Abs(values, values, COUNT);",
          "",
        ]);
        await tab.page.keyboard.insertText(`\n${call} PipeBarrier<PIPE_ALL>(); ${marker()}`);
      },
      async typeAndReload(tab) {
        await steps.type(tab);
        await steps.reload(tab);
      },
      async replaceAll(tab) {
        await tab.pasteOver("");
        await tab.page.keyboard.press("Delete");
        await tab.page.keyboard.insertText(`${KERNEL}${marker()}`);
      },
      field: (tab) => tab.playground.field("cores").fill(pick(["1", "4", "", "many"])),
      async reload(tab) {
        const code = await tab.text();
        await tab.page.reload();
        await expect.poll(() => tab.text()).toBe(code);
      },
      async back(tab) {
        const [back, forward] = await tab.page.evaluate(() =>
          ["canGoBack", "canGoForward"].map((name) => Reflect.get(window, "navigation")[name]),
        );
        if (back && (!forward || pick([true, false]))) await tab.page.goBack();
        else if (forward) await tab.page.goForward();
      },
      link: (tab) =>
        tab.page.goto(tab.linkTo({ "kernel.cpp": `${KERNEL}// ${pick([1, 2, 3])}` }, FIELDS)),
      async draft(tab) {
        await tab.playground.button("Drafts").click();
        await expect(tab.dialog).toBeVisible();
        const drafts = await tab.dialog.locator(".pick").all();
        await (drafts.length
          ? pick(drafts.slice(0, 2)).click()
          : tab.page.keyboard.press("Escape"));
      },
      async judgeRow(tab) {
        await mend(tab);
        await tab.playground.judge();
        await expectHonestScreen(tab);
        await pick(await tab.playground.panel("Verdicts").locator("button.location").all()).click();
      },
      async sweepPoint(tab) {
        await mend(tab);
        await tab.playground.showTab("Sweep");
        const panel = tab.playground.panel("Sweep");
        await tab.playground.menu("Vary").selectOption("cores");
        await panel.getByLabel("Vary: values").fill("1,3");
        await tab.playground.button("Run the sweep").click();
        await expect(panel.getByRole("status")).toHaveText("2 of 2 runs");
        await tab.playground.button(pick(["cores=1", "cores=3"])).click();
      },
    };
    const mend = async (/** @type {Workbench} */ tab) => {
      const cores = tab.playground.field("cores");
      if ((await cores.inputValue()) === "many") await cores.fill("");
      await tab.playground.run();
    };

    for (const tab of [workbench, other]) await tab.open({ "kernel.cpp": KERNEL }, FIELDS);
    for (let count = 0; count < STEPS; count++) {
      const [tab, name] = [pick([workbench, other]), pick(["type", ...Object.keys(steps)])];
      await test.step(`${name} in the ${tab === other ? "second" : "first"} tab`, async () => {
        await tab.page.bringToFront();
        await expect(tab.line("// out")).toBeVisible();
        await steps[name](tab);
        await expectHonestScreen(tab);
        await expect(tab.playground.stage).toHaveAttribute("data-standing", /current|invalid/);
        await expectHonestScreen(tab);
        const lost = async () => {
          const stored = String(await tab.storedDrafts());
          return typed.filter((line) => !stored.includes(line));
        };
        await expect.poll(lost).toEqual([]);
      });
    }
  });
}
