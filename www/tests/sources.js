// Source for the tests, some of it shared with the engine's own.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SAMPLES = new URL("../../crates/engine/tests/source/samples/", import.meta.url);

/** @param {string} path */
const sample = (path) => readFileSync(new URL(path, SAMPLES), "utf8");

/** It needs no argument, and suits the default shape. */
export const KERNEL = `#include "kernel_operator.h"
using namespace AscendC;
constexpr uint32_t COUNT = 2048;

extern "C" __global__ __aicore__ void twice(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x + COUNT * GetBlockIdx());
    yGm.SetGlobalBuffer((__gm__ float*)y + COUNT * GetBlockIdx());
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, COUNT * sizeof(float));
    LocalTensor<float> values = buffer.Get<float>();
    DataCopy(values, xGm, COUNT);
    PipeBarrier<PIPE_ALL>(); // in
    Muls(values, values, 2.0f, COUNT);
    PipeBarrier<PIPE_ALL>(); // out
    DataCopy(yGm, values, COUNT);
}
`;

/** It adds 1, and `FAULT=SHORT_COPY` makes it fail on an unaligned length. */
export const INCREMENT = sample("../../judge/samples/increment.cpp");

/** A kernel alone that takes a length and an amount. */
export const SHIFT = sample("shift.cpp");

/** A main that launches twice, and compares its output with a golden file. */
export const PROGRAM = sample("double.asc");

export const PROJECT = Object.fromEntries(
  ["op_host/scale.cpp", "op_host/scale_tiling.h", "op_kernel/scale.cpp"].map((path) => [
    path,
    sample(`scale/${path}`),
  ]),
);

/**
 * @param {string} folder
 * @param {Record<string, string | Buffer>} files By their paths below it.
 */
export function writeFolder(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}
