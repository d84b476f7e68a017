// y = x + 1, in tiles. Each macro can put one mistake into it.
#include "kernel_operator.h"
using namespace AscendC;

#ifndef TOTAL
#define TOTAL 262144
#endif
#ifndef TILE
#define TILE 4096
#endif
#ifndef BUFFERS
#define BUFFERS 2
#endif
#ifndef PASSES
#define PASSES 1
#endif
#ifndef SKEW
#define SKEW 64
#endif

__aicore__ inline void Compute(LocalTensor<float> y, LocalTensor<float> x, LocalTensor<float> ones) {
#if defined(ELEMENTS)
    for (uint32_t i = 0; i < TILE; i++) {
        y.SetValue(i, x.GetValue(i) + 1.0f); // elements
    }
#elif defined(ROW)
    for (uint32_t at = 0; at < TILE; at += ROW) {
        Adds(y[at], x[at], 1.0f, ROW); // rows
    }
#elif defined(LANES)
    for (uint32_t at = 0; at < TILE; at += 128 * LANES) {
        Adds(y[at], x[at], 1.0f, LANES, 128, {1, 1, LANES / 8, LANES / 8}); // lanes
    }
#else
    Add(y, x, ones[SKEW], TILE); // whole
#endif
}

extern "C" __global__ __aicore__ void tiles(GM_ADDR x, GM_ADDR y) {
    uint32_t count = TOTAL / TILE / GetBlockNum();
    uint32_t first = count * GetBlockIdx();
#ifdef LOPSIDED
    first = GetBlockIdx();
    count = first + 1 < GetBlockNum() ? 1 : TOTAL / TILE - first;
#endif
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x + first * TILE);
    yGm.SetGlobalBuffer((__gm__ float*)y + first * TILE);
#ifdef BYPASS
    xGm.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
#endif
    TPipe pipe;
    TQue<TPosition::VECIN, BUFFERS> in;
    TQue<TPosition::VECOUT, BUFFERS> out;
    TBuf<TPosition::VECCALC> scratch;
    pipe.InitBuffer(in, BUFFERS, TILE * sizeof(float));     // in
    pipe.InitBuffer(out, BUFFERS, TILE * sizeof(float));    // out
    pipe.InitBuffer(scratch, (TILE + 128) * sizeof(float)); // scratch
    LocalTensor<float> ones = scratch.Get<float>();
    Duplicate(ones, 1.0f, TILE + SKEW); // ones
    for (uint32_t tile = 0; tile < count; tile++) {
        LocalTensor<float> xLocal = in.AllocTensor<float>(); // alloc
#if defined(BURST)
        DataCopy(xLocal, xGm[tile * TILE], {TILE / BURST, BURST / 8, 0, 0}); // bursts
#else
        DataCopy(xLocal, xGm[tile * TILE], TILE); // load
#endif
#ifdef DRAIN
        PipeBarrier<PIPE_MTE2>();
#endif
#ifdef RELOAD
        DataCopy(xLocal, xGm[tile * TILE], TILE);
#endif
        in.EnQue(xLocal);
        xLocal = in.DeQue<float>();
        LocalTensor<float> yLocal = out.AllocTensor<float>();
        for (uint32_t pass = 0; pass < PASSES; pass++) {
            Compute(yLocal, xLocal, ones);
        }
#ifdef HASH
        uint32_t hash = tile;
        for (uint32_t i = 0; i < HASH; i++) {
            hash = (hash * 31 + i) % 65521;
        }
#endif
        in.FreeTensor(xLocal); // free
        out.EnQue(yLocal);
        yLocal = out.DeQue<float>();
        DataCopy(yGm[tile * TILE], yLocal, TILE); // store
        out.FreeTensor(yLocal);
#ifdef BARRIER
        PipeBarrier<PIPE_ALL>(); // barrier
#endif
#ifdef LOCKSTEP
        SyncAll(); // lockstep
#endif
    }
}
