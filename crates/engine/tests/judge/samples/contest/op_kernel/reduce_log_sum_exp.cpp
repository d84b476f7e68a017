// An entrant's first version: one element at a time, and with no care for overflow.
#include "kernel_operator.h"
using namespace AscendC;

extern "C" __global__ __aicore__ void reduce_log_sum_exp(GM_ADDR x, GM_ADDR axes, GM_ADDR y, GM_ADDR workspace,
                                                         GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    GlobalTensor<DTYPE_X> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ DTYPE_X*)x);
    yGm.SetGlobalBuffer((__gm__ DTYPE_Y*)y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 32);
    LocalTensor<float> cell = buffer.Get<float>();

    for (uint32_t result = 0; result < data.outer * data.inner; ++result) {
        uint32_t first = result / data.inner * data.reduced * data.inner + result % data.inner;
        float sum = 0;
        for (uint32_t row = 0; row < data.reduced; ++row) {
            cell.SetValue(0, (float)xGm.GetValue(first + row * data.inner));
            Exp(cell, cell, 1);
            sum += cell.GetValue(0);
        }
        cell.SetValue(0, sum);
        Ln(cell, cell, 1);
        yGm.SetValue(result, (DTYPE_Y)cell.GetValue(0));
    }
}
