// y = max(x, 0), for 100 floats.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 100;
constexpr uint32_t PADDED = 128;

extern "C" __global__ __aicore__ void compare_tail(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, PADDED * sizeof(float));
    pipe.InitBuffer(outQueue, 1, PADDED * sizeof(float));
    TBuf<TPosition::VECCALC> maskBuffer;
    pipe.InitBuffer(maskBuffer, 32);
    LocalTensor<uint8_t> mask = maskBuffer.Get<uint8_t>();

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopyPad(in, xGm, DataCopyExtParams{1, N * sizeof(float), 0, 0, 0}, {});
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
#if MENDED
    CompareScalar(mask, in, 0.0f, CMPMODE::GT, PADDED);
#else
    CompareScalar(mask, in, 0.0f, CMPMODE::GT, N);  // <- copy-truncated
#endif
    Select(out, mask, in, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, N);
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
    DataCopyPad(yGm, out, DataCopyExtParams{1, N * sizeof(float), 0, 0, 0});
    outQueue.FreeTensor(out);
}
