// The built pages of the manual and the lessons. No browser takes part.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

import { expect, test } from "@playwright/test";

import { apiTable, API_TABLE } from "../editor/build/table.js";
import { DIST } from "./site.js";

test("every link leads to a file, and to a heading that it has", () => {
  const pages = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((it) =>
    it.endsWith(".html"),
  );
  const broken = [];
  for (const page of pages.map((path) => pathToFileURL(`${DIST}/${path}`))) {
    for (const [, address] of readFileSync(page, "utf8").matchAll(
      /<\w[^<>]* (?:href|src)="([^":]+)"/g,
    )) {
      const target = new URL(address, page);
      const file = fileURLToPath(target).replace(/\/$/, "/index.html");
      const anchor = `id="${decodeURIComponent(target.hash.slice(1))}"`;
      const isThere =
        existsSync(file) && (!target.hash || readFileSync(file, "utf8").includes(anchor));
      if (!isThere) broken.push(`${page.pathname}: ${address}`);
    }
  }
  expect(pages.length).toBeGreaterThan(30);
  expect(broken).toEqual([]);
});

test("the table of the API is that of the headers; ./x tables rewrites it", () => {
  expect(readFileSync(API_TABLE, "utf8")).toBe(apiTable());
});
