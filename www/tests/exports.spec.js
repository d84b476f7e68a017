import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { printed, runNatively } from "./command-line.js";
import { expect, test } from "./fixtures.js";
import { SMALL } from "./playground.js";

/**
 * @param {import("./playground.js").Playground} playground
 * @param {string} row
 * @param {string} format
 */
function exported(playground, row, format) {
  const group = playground.page.getByRole("dialog").getByRole("group", { name: row, exact: true });
  return playground.download(group.getByRole("button", { name: format }));
}

/**
 * @param {string} archive
 * @param {string} folder
 */
const unzip = (archive, folder) =>
  execFileSync("python3", ["-m", "zipfile", "-e", archive, folder]);

test("the trace, the table and the tensors are the command line's, byte for byte", async ({
  playground,
  page,
}, info) => {
  await playground.open(SMALL);
  const files = [
    ["Trace", ".json", "trace.json", "--trace="],
    ["Pipe utilization", ".csv", "PipeUtilization.csv", "--pipes="],
    ["x", ".bin", "x.bin", "--save=x="],
    ["y", ".npy", "y.npy", "--save=y="],
  ];
  const options = files.map(([, , name, option]) => option + info.outputPath(name));
  printed("run", page.url(), ...options);
  await playground.button("Export").click();
  for (const [row, format, name] of files) {
    const file = await exported(playground, row, format);
    expect(file.name).toBe(name);
    expect(file.bytes.equals(readFileSync(info.outputPath(name))), name).toBe(true);
  }
});

test("an operator's archive is a project that runs", async ({ playground }, info) => {
  await playground.open({ operator: "add" });
  await playground.button("Export").click();
  unzip((await exported(playground, "Project archive", ".zip")).path, info.outputPath());
  const report = runNatively(info.outputPath("add"), "--shape=999", "--expect=z=x+y");
  expect(report.status).toBe("pass");
});

test("the dialog names what an operator's archive leaves out", async ({ playground, page }) => {
  await playground.open({ operator: "reduce", "set.op": "max", "set.indices": "true" });
  await playground.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText("indices=false");
});

test("no path from a link leaves the archive's folder", async ({ playground, workbench }, info) => {
  await workbench.open({ "../../up.cpp": "// 你好", "/root.h": "" });
  await playground.standsAt("current");
  await playground.button("Export").click();
  const { path, bytes } = await exported(playground, "Project archive", ".zip");
  expect(String(bytes)).not.toContain("../");
  unzip(path, info.outputPath("files"));
  expect(readdirSync(info.outputPath("files/source"))).toEqual(["case.link", "root.h", "up.cpp"]);
});

test("a chart is saved as plain SVG and as a PNG with its pipes' colours", async ({
  playground,
  page,
}) => {
  await playground.open(SMALL);
  await playground.chartIsDrawn();
  await playground.button("Export").click();
  const svg = String((await exported(playground, "Busy share", ".svg")).bytes);
  expect(svg).toMatch(/^<svg .*>MTE2<\/text>/);
  expect(svg).not.toMatch(/foreignObject|var\(|color\(/);

  const { bytes } = await exported(playground, "Timeline", ".png");
  const colours = await page.evaluate(
    async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      const pixels =
        context?.getImageData(0, 0, image.width, image.height).data ?? new Uint8Array();
      const count = (/** @type {number} */ abgr) =>
        new Uint32Array(pixels.buffer).filter((it) => it === abgr).length;
      return [0xffe9b456, 0xff24a5ed].map(count);
    },
    [...bytes],
  );
  expect(Math.min(...colours)).toBeGreaterThan(5000);
});
