// The sum of five rows, each of which has a queue of its own.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 128;
constexpr uint32_t ROWS = 5;
#if MENDED
constexpr uint32_t BUFFERS = 1;
#else
constexpr uint32_t BUFFERS = 2;
#endif

extern "C" __global__ __aicore__ void too_many_buffers(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueues[ROWS];
    TQue<TPosition::VECOUT, 1> outQueue;
    for (auto& queue : inQueues) {
        pipe.InitBuffer(queue, BUFFERS, N * sizeof(float));
    }
    pipe.InitBuffer(outQueue, 1, N * sizeof(float));

    for (uint32_t start = 0; start < 2 * N; start += N) {
        LocalTensor<float> out = outQueue.AllocTensor<float>();
        Duplicate(out, 0.0f, N);
        for (uint32_t row = 0; row < ROWS; ++row) {
            LocalTensor<float> in = inQueues[row].AllocTensor<float>();
            DataCopy(in, xGm[row * 2 * N + start], N);
            inQueues[row].EnQue(in);
            in = inQueues[row].DeQue<float>();
            Add(out, out, in, N);
            inQueues[row].FreeTensor(in);  // <- queue-misuse
        }
        outQueue.EnQue(out);
        out = outQueue.DeQue<float>();
        DataCopy(yGm[start], out, N);
        outQueue.FreeTensor(out);
    }
}
