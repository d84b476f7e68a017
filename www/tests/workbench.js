// The editor and its form as the tests see them.

import { expect } from "@playwright/test";

export class Workbench {
  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    const { page } = playground;
    this.playground = playground;
    this.page = page;
    this.editor = page.locator(".cm-content");
    this.tabs = page.locator(".code-files button");
    this.shownTab = page.locator(".code-files [aria-pressed=true]");
    this.dialog = page.getByRole("dialog");
    this.diagnostics = page.getByRole("list", { name: "Diagnostics" });
  }

  /** Makes every run quick, so that each edit runs by itself. CodeMirror misreads a time of 0. */
  holdClock() {
    return this.page.clock.setFixedTime("2026-01-01");
  }

  /**
   * Opens a link.
   * @param {Record<string, string>} files By name.
   * @param {Record<string, string>} [fields]
   */
  async open(files, fields = {}) {
    await this.holdClock();
    await this.page.goto(this.linkTo(files, fields));
    await expect(this.editor).toBeVisible();
  }

  /** Goes from the opening page to an empty editor. */
  async openBlank() {
    await this.holdClock();
    await this.playground.open();
    await this.playground.choice("Your Ascend C").check();
    await expect(this.editor).toBeFocused();
  }

  /**
   * @param {Record<string, string>} files
   * @param {Record<string, string>} [fields]
   */
  linkTo(files, fields = {}) {
    const named = Object.entries(files).map(([name, text]) => [`file.${name}`, text]);
    return this.playground.linkTo({ ...Object.fromEntries(named), ...fields });
  }

  /** @param {string} text It goes wherever the focus is. */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
      document.activeElement?.dispatchEvent(event);
    }, text);
  }

  /** @param {string} text Part of a line. */
  line(text) {
    return this.page.locator(".cm-line", { hasText: text }).first();
  }

  /**
   * @param {string} old Part of a line that is in sight.
   * @param {string} text
   */
  async replaceLine(old, text) {
    await this.line(old).click();
    await this.page.keyboard.press("End");
    await this.page.keyboard.press("Shift+Home");
    await this.page.keyboard.insertText(text);
  }

  /** @param {string} name */
  tab(name) {
    return this.tabs.filter({ hasText: name });
  }

  /** @param {string} name */
  async addFile(name) {
    await this.playground.button("Add a file").click();
    await this.dialog.getByLabel("File name").fill(name);
    await this.page.keyboard.press("Enter");
    await expect(this.shownTab).toHaveText(name);
  }

  /** @param {Record<string, string | Buffer>} files By name. */
  async pickFiles(files) {
    const payloads = Object.entries(files).map(([name, contents]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(contents),
    }));
    await this.page.getByLabel("Open source files").first().setInputFiles(payloads);
  }

  /** @param {string[]} files Paths on disk, which the browser gets as it does from a desktop. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    }
  }

  /** The text of the cursor's line, from the cursor on. */
  textAtCursor() {
    return this.page.evaluate(() => {
      const range = getSelection()?.getRangeAt(0).cloneRange();
      const start = range?.startContainer;
      const line = (start instanceof Element ? start : start?.parentElement)?.closest(".cm-line");
      if (line) range?.setEndAfter(line);
      return range?.toString();
    });
  }

  /** The whole text of a short file. */
  async text() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** @param {string} text It takes the place of the whole file. */
  async pasteOver(text) {
    await this.editor.press("ControlOrMeta+A");
    await this.page.keyboard.insertText(text);
  }

  fillStorage() {
    return this.page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size > 0; count++) {
        try {
          localStorage.setItem(`filler-${count}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
  }

  /** The text of each draft in storage. */
  storedDrafts() {
    return this.page.evaluate(() =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith("ascope-draft-"))
        .map((key) => String(localStorage.getItem(key))),
    );
  }
}
