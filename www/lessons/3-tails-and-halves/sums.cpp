// y = the sum of each row, for 64 rows of 4,096 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t ROWS = 64;
constexpr uint32_t COLUMNS = 4096;
constexpr bool WIDENS = true;

extern "C" __global__ __aicore__ void sums(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<half> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ half*)x);
    yGm.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TQue<TPosition::VECIN, 2> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    pipe.InitBuffer(inQueue, 2, COLUMNS * sizeof(half));
    pipe.InitBuffer(outQueue, 1, ROWS * sizeof(half));
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, (2 * COLUMNS + ROWS) * sizeof(float));
    LocalTensor<float> wide = buffer.Get<float>(), work = wide[COLUMNS], totals = work[COLUMNS];

    LocalTensor<half> out = outQueue.AllocTensor<half>();
    for (uint32_t row = 0; row < ROWS; row++) {
        LocalTensor<half> in = inQueue.AllocTensor<half>();
        DataCopy(in, xGm[row * COLUMNS], COLUMNS);
        inQueue.EnQue(in);
        in = inQueue.DeQue<half>();
        if constexpr (WIDENS) {
            Cast(wide, in, RoundMode::CAST_NONE, COLUMNS);
            ReduceSum(totals[row], wide, work, COLUMNS);
        } else {
            ReduceSum(out[row], in, work.ReinterpretCast<half>(), COLUMNS);
        }
        inQueue.FreeTensor(in);
    }
    if constexpr (WIDENS) Cast(out, totals, RoundMode::CAST_RINT, ROWS);
    outQueue.EnQue(out);

    out = outQueue.DeQue<half>();
    DataCopy(yGm, out, ROWS);
    outQueue.FreeTensor(out);
}
