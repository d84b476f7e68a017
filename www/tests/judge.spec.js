// The Judge tab: the list, its verdicts, and the search for a failing shape.

import { execFileSync } from "node:child_process";

import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";
import { INCREMENT } from "./sources.js";

const FAULTY = {
  shape: "512",
  "set.length": "512",
  "expect.y": "x + 1",
  defines: "FAULT=SHORT_COPY",
};

/** @param {import("./playground.js").Playground} playground */
async function showJudge(playground) {
  await playground.showTab("Judge");
  const verdicts = playground.panel("Verdicts");
  return {
    verdicts,
    rulings: verdicts.locator(".ruling"),
    status: verdicts.getByRole("status"),
    sum: verdicts.locator("[data-figure=prof-sum]"),
    list: playground.page.getByRole("textbox", { name: "List of cases" }),
    limit: playground.page.getByLabel("Time limit for a case"),
  };
}

test("an edited list is judged, shared, and agrees with the command line", async ({
  playground,
  page,
}) => {
  await playground.open(SMALL);
  const plainLink = page.url();
  const judge = await showJudge(playground);
  await expect(judge.list).toHaveValue(/^all: device=200i\nf16 \[992\]/);
  await expect(judge.rulings).toHaveCount(5);

  await judge.list.fill("f16 [992]\nf32 [4，0]");
  await expect(page.locator("#note-cases")).toContainText("Line 2: A size of 0");
  await expect(playground.button("Judge all")).toBeDisabled();
  await playground.standsAt("current");

  await judge.list.fill("f16 [992]\nf32 [4，208，256] random 200i # 第二个");
  await playground.button("Judge all").click();
  await expect(judge.rulings).toHaveText(["Pass", "Pass"]);
  await expect(page).toHaveURL(/&cases=.*208/);
  const answer = execFileSync(String(process.env.ASCOPE_CLI), ["judge", page.url(), "--json"]);
  await expect(judge.sum).toHaveText(JSON.parse(String(answer)).prof_sum.toFixed(2));

  await judge.limit.fill("20");
  await expect(judge.status).toHaveText("From before the last change");
  await expect(page).toHaveURL(/&time-limit=20&mode=full$/);
  await page.reload();
  await showJudge(playground);
  await playground.button("Judge all").press("Enter");
  await expect(judge.rulings).toHaveText(["Pass", "Run failed!"]);
  await expect(judge.verdicts).toContainText("over the time limit of 20 µs");
  await expect(judge.sum).toHaveText("–");

  await playground.button("Use the default").click();
  await expect(page).toHaveURL(plainLink);
});

test("rows arrive one by one, and Stop keeps those that have", async ({ playground }) => {
  const cases = "[8]\n[2000000] scalar\n[8]";
  await playground.open({ ...SMALL, cases, "time-limit": "none" });
  const judge = await showJudge(playground);
  await playground.button("Judge all").click();
  await expect(judge.status).toHaveText("Case 2 of 3");
  await judge.verdicts.getByRole("button", { name: "Stop" }).click();
  await expect(judge.status).toHaveText("Stopped before the end.");
  await expect(judge.rulings).toHaveText(["Pass", "–", "–"]);
});

test("a row of pasted code opens with its explanation, and the verdicts stay", async ({
  playground,
  workbench,
  page,
}) => {
  await workbench.open({ "k.cpp": INCREMENT }, FAULTY);
  const judge = await showJudge(playground);
  await judge.list.fill("[512]\n[12] blocks=1");
  await playground.button("Judge all").click();
  await expect(judge.rulings).toHaveText(["Pass", "Wrong answer"]);
  await expect(judge.verdicts).toContainText("copy-truncated");

  await playground.button("[12] blocks=1").click();
  await expect(workbench.diagnostics).toContainText("copy-truncated");
  await expect(playground.field("set.length")).toHaveValue("12");
  await expect(judge.status).toHaveText("1 of 2 passed");

  // Back leads to the draft, which has the list.
  await page.goBack();
  await page.reload();
  await expect(playground.field("set.length")).toHaveValue("512");
  await showJudge(playground);
  await expect(judge.list).toHaveValue("[512]\n[12] blocks=1");
});

test("the search ends on a small case that opens", async ({ playground, workbench }) => {
  await workbench.open({ "k.cpp": INCREMENT }, FAULTY);
  await showJudge(playground);
  const search = playground.panel("Find a failing shape");
  await playground.button("Search").click();
  await expect(search.getByRole("status")).toContainText("try 2");
  await search.getByRole("button", { name: "f32 [1]" }).click();
  await expect(playground.field("set.length")).toHaveValue("1");
  await expect(workbench.diagnostics).toContainText("copy-truncated");
});

test("a search that is stopped says what it tried", async ({ playground }) => {
  await playground.open({ operator: "batch-matmul" });
  await showJudge(playground);
  const search = playground.panel("Find a failing shape");
  await playground.button("Search").click();
  await expect(search).toContainText(/Try [1-9]\d* of 200/);
  await search.getByRole("button", { name: "Stop" }).click();
  await expect(search.getByRole("status")).toContainText(/Stopped.*Nothing failed.*Shapes: from/);
});
