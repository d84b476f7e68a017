// The engine gives the same bits and cycles in wasm as natively.

import { operatorNames, runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";

/** @type {Record<string, Record<string, string>[]>} */
const CASES = {
  logsumexp: [
    { shape: "7,33,1001", axes: "-1", dtype: "f32", "in.x": "special" },
    { shape: "5,300,70", axes: "1", dtype: "f16", "in.x": "normal", device: "200i" },
  ],
  add: [
    { shape: "70001", dtype: "f16", "in.x": "large", "in.y": "special" },
    // It fills L2, so that lines are written back.
    { shape: "1500000", dtype: "f32", device: "200i" },
  ],
  abs: [{ shape: "70001", dtype: "f32", "in.x": "special" }],
  spence: [
    { shape: "70001", dtype: "f32", "in.x": "-1..100" },
    { shape: "70001", dtype: "f16", variant: "half-only" },
  ],
  reduce: [
    { shape: "90,2000", axes: "-1", dtype: "f16" },
    { shape: "90,2000", axes: "0", dtype: "f32", "set.op": "max", "set.indices": "true" },
  ],
  "batch-matmul": [
    { shape: "33,100,45", dtype: "f16" },
    { shape: "64,48,200", dtype: "bf16" },
  ],
};

test("every operator has a case here", () => {
  const names = operatorNames();
  expect(Object.keys(CASES).sort()).toEqual(names.sort());
});

for (const [operator, cases] of Object.entries(CASES)) {
  test(`${operator} gives the command line's bits and cycles`, async ({ playground, page }) => {
    for (const fields of cases) {
      await page.goto("about:blank");
      await playground.open({ operator, ...fields });
      const { cycles, outputs } = runNatively(page.url());
      expect(await playground.cycles()).toBe(cycles);
      await playground.showTab("Correctness");
      for (const { name, crc32 } of outputs) {
        if (outputs.length > 1) await playground.choice(`${name} · matches`).check();
        expect(crc32).toMatch(/^[0-9a-f]{8}$/);
        await expect(page.locator(".comparison .figures")).toContainText(crc32);
      }
    }
  });
}
