// The sum of four rows, each of which a core adds to y.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 64;

extern "C" __global__ __aicore__ void atomic_on_garbage(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, N * sizeof(float));
    LocalTensor<float> data = buffer.Get<float>();

#if MENDED
    if (GetBlockIdx() == 0) {
        Duplicate(data, 0.0f, N);
        PipeBarrier<PIPE_ALL>();
        DataCopy(yGm, data, N);
    }
    SyncAll();
#endif
    DataCopy(data, xGm[GetBlockIdx() * N], N);
    PipeBarrier<PIPE_ALL>();
    SetAtomicAdd<float>();
    DataCopy(yGm, data, N);  // <- uninitialized
    SetAtomicNone();
}
