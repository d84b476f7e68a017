// y = x + 1, with flags in place of queues.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 256;

extern "C" __global__ __aicore__ void unpaired_flag(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, N * sizeof(half));
    LocalTensor<half> data = buffer.Get<half>();

    DataCopy(data, xGm, N);
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    Adds(data, data, (half)1, N);
    SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
#if MENDED
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
#else
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID1);  // <- deadlock
#endif
    DataCopy(yGm, data, N);
}
