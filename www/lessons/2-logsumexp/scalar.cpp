// y = ln(sum(exp(x))) for each row, one element at a time.
#include "kernel_operator.h"
using namespace AscendC;

extern "C" __global__ __aicore__ void scalar(GM_ADDR x, GM_ADDR y, uint32_t rows, uint32_t columns)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 32);
    LocalTensor<float> one = buffer.Get<float>();

    for (uint32_t row = 0; row < rows; row++) {
        float max = xGm.GetValue(row * columns);
        for (uint32_t i = 1; i < columns; i++) {
            float value = xGm.GetValue(row * columns + i);
            max = value > max ? value : max;
        }
        float sum = 0.0f;
        for (uint32_t i = 0; i < columns; i++) {
            // The scalar unit has no exp.
            one.SetValue(0, xGm.GetValue(row * columns + i) - max);
            Exp(one, one, 1);
            sum += one.GetValue(0);
        }
        one.SetValue(0, sum);
        Ln(one, one, 1);
        yGm.SetValue(row, max + one.GetValue(0));
    }
    DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(yGm);
}
