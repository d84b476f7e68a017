// y = |x|, by choosing between x and -x.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 256;
#if MENDED
constexpr SELMODE MODE = SELMODE::VSEL_TENSOR_TENSOR_MODE;
#else
constexpr SELMODE MODE = SELMODE::VSEL_CMPMASK_SPR;
#endif

extern "C" __global__ __aicore__ void select_mode(GM_ADDR x, GM_ADDR y)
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
    pipe.InitBuffer(maskBuffer, 32);
    LocalTensor<uint8_t> mask = maskBuffer.Get<uint8_t>();

    LocalTensor<float> in = inQueue.AllocTensor<float>();
    DataCopy(in, xGm, N);
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
    CompareScalar(mask, in, 0.0f, CMPMODE::GT, N);
    Muls(out, in, -1.0f, N);
    Select(out, mask, in, out, MODE, N);  // <- bad-argument
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
    DataCopy(yGm, out, N);
    outQueue.FreeTensor(out);
}
