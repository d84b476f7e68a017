// The page as the tests see it.

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

/** A case that is quick to run, yet gives several cores work. */
export const SMALL = { operator: "logsumexp", shape: "64,4096", dtype: "f16", axes: "-1" };

/** @param {string} text Such as "12,345". */
export function numberIn(text) {
  return Number(text.replaceAll(",", ""));
}

export class Playground {
  /**
   * @param {import("@playwright/test").Page} page
   * @param {string} site
   */
  constructor(page, site) {
    this.page = page;
    this.site = site;
    this.stage = page.locator(".stage");
    this.verdict = page.locator(".verdict .badge");
    this.plot = page.locator(".plot");
    this.tooltip = page.getByRole("tooltip");
  }

  /** @param {Record<string, string>} fields Defaults stand in for the rest. */
  linkTo(fields) {
    const query = new URLSearchParams({ v: "1", ...fields, mode: fields.mode ?? "full" });
    return `${this.site}#${query}`;
  }

  /** @param {Record<string, string>} [fields] Without them, the page opens on its example. */
  async open(fields) {
    await this.page.goto(fields ? this.linkTo(fields) : this.site);
    await this.standsAt("current");
  }

  /** @param {string} standing How the results stand to the form. */
  async standsAt(standing) {
    await expect(this.stage).toHaveAttribute("data-standing", standing);
  }

  /** Runs the form's case, as a slow machine may have turned off running on each change. */
  async run() {
    await this.page.keyboard.press("Control+Enter");
    await this.standsAt("current");
  }

  /** @param {string} name A field's name in a link. */
  field(name) {
    return this.page.locator(`[id="field-${name}"]`);
  }

  /** @param {string} name The hint or the error beside this field. */
  note(name) {
    return this.page.locator(`[id="note-${name}"]`);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} label */
  choice(label) {
    return this.page.getByRole("radio", { name: label, exact: true });
  }

  /** @param {string} label */
  menu(label) {
    return this.page.getByRole("combobox", { name: label, exact: true });
  }

  /**
   * @param {string} field The label of some named sizes.
   * @param {string} name
   */
  size(field, name) {
    return this.page.getByRole("group", { name: field }).getByLabel(name, { exact: true });
  }

  /** @param {string} name */
  panel(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  /**
   * @param {string} input
   * @param {string} name
   * @param {Buffer} buffer
   */
  async pickFile(input, name, buffer) {
    const file = { name, buffer, mimeType: "application/octet-stream" };
    await this.page
      .getByLabel(`Open a .npy file for ${input}`, { exact: true })
      .setInputFiles(file);
  }

  /**
   * The file that a button saves.
   * @param {import("@playwright/test").Locator} button
   */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const path = await file.path();
    return { name: file.suggestedFilename(), path, bytes: readFileSync(path) };
  }

  /** Waits until nothing in sight is still being worked out. */
  async settled() {
    await expect(this.page.locator("[aria-busy=true]:visible")).toHaveCount(0);
  }

  /**
   * Judges a list, and gives the rulings.
   * @param {string} [list] Without it, the one that is there.
   */
  async judge(list) {
    await this.showTab("Judge");
    if (list) await this.page.getByRole("textbox", { name: "List of cases" }).fill(list);
    await this.button("Judge all").click();
    await expect(this.panel("Verdicts").getByRole("status")).toContainText("passed");
    return this.panel("Verdicts").locator(".ruling");
  }

  /**
   * Types as an input method does: with no key events, and each piece composed before it is committed.
   * @param {string[]} pieces
   */
  async compose(...pieces) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const text of pieces) {
      const caret = { selectionStart: text.length, selectionEnd: text.length };
      await session.send("Input.imeSetComposition", { text, ...caret });
      await session.send("Input.insertText", { text });
    }
  }

  /** @param {string} name */
  async showTab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  async cycles() {
    return numberIn(await this.page.locator("[data-figure=cycles]").innerText());
  }

  /** The first and the last cycle in the timeline's view. */
  async window() {
    const text = (await this.page.locator(".toolbar .range").textContent()) ?? "";
    const [start, end] = (text.match(/[\d,]+/g) ?? []).map(numberIn);
    return { start, end, length: end - start };
  }

  async chartIsDrawn() {
    await expect(this.page.locator(".chart")).toHaveAttribute("aria-busy", "false");
  }

  /**
   * Where the core that is shown large has a pipe's colour at full strength, as places on the plot.
   * @param {string} pipe Such as "MTE2".
   */
  async paintedOn(pipe) {
    await this.chartIsDrawn();
    const label = this.page.locator(".gutter div", { hasText: pipe }).first();
    // Just under the lane's top there is no text.
    const y = (await label.evaluate((/** @type {HTMLElement} */ row) => row.offsetTop)) + 2;
    const columns = await this.plot.locator("canvas").evaluate(columnsOfColour, { pipe, y });
    return columns.map((x) => ({ x, y }));
  }
}

/**
 * Runs in the page.
 * @param {HTMLCanvasElement} canvas
 * @param {{ pipe: string, y: number }} wanted
 */
function columnsOfColour(canvas, { pipe, y }) {
  const colour = getComputedStyle(canvas).getPropertyValue(`--pipe-${pipe.toLowerCase()}`);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const row = context.getImageData(0, y * devicePixelRatio, canvas.width, 1).data;
  const pixels = new DataView(row.buffer);
  const opaque = parseInt(`${colour.slice(1)}ff`, 16);
  const columns = Array.from({ length: canvas.clientWidth }, (_, x) => x);
  return columns.filter((x) => pixels.getUint32(Math.floor(x * devicePixelRatio) * 4) === opaque);
}
