// The sum of two rows of 5 floats.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 5;
#if MENDED
constexpr uint32_t SECOND_ROW = 8;
#else
constexpr uint32_t SECOND_ROW = 5;
#endif

extern "C" __global__ __aicore__ void misaligned_slice(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 1, 64);
    pipe.InitBuffer(outQueue, 1, 32);

    LocalTensor<float> in = inQueue.AllocTensor<float>();
#if MENDED
    DataCopyPad(in, xGm, DataCopyExtParams{2, N * sizeof(float), 0, 0, 0}, {});
#else
    DataCopyPad(in, xGm, DataCopyExtParams{1, 2 * N * sizeof(float), 0, 0, 0}, {});
#endif
    inQueue.EnQue(in);
    in = inQueue.DeQue<float>();

    LocalTensor<float> out = outQueue.AllocTensor<float>();
    Add(out, in, in[SECOND_ROW], N);  // <- misaligned
    inQueue.FreeTensor(in);
    outQueue.EnQue(out);

    out = outQueue.DeQue<float>();
    DataCopyPad(yGm, out, DataCopyExtParams{1, N * sizeof(float), 0, 0, 0});
    outQueue.FreeTensor(out);
}
