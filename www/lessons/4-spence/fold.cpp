// y = 1 / x where x > 2, and x elsewhere.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 4096;

extern "C" __global__ __aicore__ void fold(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, N * sizeof(float));
    pipe.InitBuffer(outQueue, 1, N * sizeof(float));
    TBuf<TPosition::VECCALC> maskBuffer;
    pipe.InitBuffer(maskBuffer, N / 8);
    LocalTensor<uint8_t> mask = maskBuffer.Get<uint8_t>();

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopy(in, xGm, N);
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
    for (uint32_t i = 0; i < N; ++i) {
        float value = in.GetValue(i);
        out.SetValue(i, value > 2.0f ? 1.0f / value : value);
    }
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
    DataCopy(yGm, out, N);
    outQueue.FreeTensor(out);
}
