// z = x + y over 8192 x 8192 halves, at fixed places in UB. PLACES has x, y and z for each of SETS
// sets of buffers.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t SIDE = 8192;
constexpr uint32_t places[] = {PLACES};
constexpr uint32_t SETS = sizeof(places) / sizeof(places[0]) / 3;

struct Buffers {
    LocalTensor<half> x, y, z;
};

__aicore__ inline void Compute(const Buffers& at, uint32_t count)
{
#ifdef SCALAR
    for (uint32_t i = 0; i < count; ++i)
        at.z.SetValue(i, half(float(at.x.GetValue(i)) + float(at.y.GetValue(i))));
#else
    Add(at.z, at.x, at.y, count);
#endif
}

extern "C" __global__ __aicore__ void add(__gm__ half* x, __gm__ half* y, __gm__ half* z)
{
    GlobalTensor<half> xGm, yGm, zGm;
    xGm.SetGlobalBuffer(x);
    yGm.SetGlobalBuffer(y);
    zGm.SetGlobalBuffer(z);
#ifdef BYPASS
    xGm.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    yGm.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
#endif
    Buffers sets[SETS];
    for (uint32_t id = 0; id < SETS; ++id) {
        sets[id].x = LocalTensor<half>(TPosition::VECCALC, places[3 * id], TILE);
        sets[id].y = LocalTensor<half>(TPosition::VECCALC, places[3 * id + 1], TILE);
        sets[id].z = LocalTensor<half>(TPosition::VECCALC, places[3 * id + 2], TILE);
        SetFlag<HardEvent::V_MTE2>(id);
        SetFlag<HardEvent::MTE3_V>(id);
    }

    // The first cores take one row more.
    uint32_t core = GetBlockIdx(), rows = SIDE / GetBlockNum(), spare = SIDE % GetBlockNum();
    uint32_t start = (core * rows + min(core, spare)) * SIDE,
             end = start + (rows + (core < spare)) * SIDE;
    for (uint32_t at = start, id = 0; at < end; at += TILE, id ^= SETS - 1) {
        uint32_t count = min(end - at, uint32_t(TILE));
        const Buffers& set = sets[id];
        WaitFlag<HardEvent::V_MTE2>(id);
        DataCopy(set.x, xGm[at], count);
        DataCopy(set.y, yGm[at], count);
        SetFlag<HardEvent::MTE2_V>(id);
        WaitFlag<HardEvent::MTE2_V>(id);
        WaitFlag<HardEvent::MTE3_V>(id);
        Compute(set, count);
        SetFlag<HardEvent::V_MTE2>(id);
        SetFlag<HardEvent::V_MTE3>(id);
        WaitFlag<HardEvent::V_MTE3>(id);
        DataCopy(zGm[at], set.z, count);
        SetFlag<HardEvent::MTE3_V>(id);
    }
    for (uint32_t id = 0; id < SETS; ++id) {
        WaitFlag<HardEvent::V_MTE2>(id);
        WaitFlag<HardEvent::MTE3_V>(id);
    }
    PipeBarrier<PIPE_ALL>();
}
