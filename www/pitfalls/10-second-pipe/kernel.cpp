// y = x * x + x, fused from two kernels that each had a TPipe.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t N = 256;

// Gives the square a buffer of its own.
__aicore__ inline void AddSquare(TPipe& pipe, LocalTensor<float>& data)
{
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, N * sizeof(float));  // <- queue-misuse
    LocalTensor<float> square = buffer.Get<float>();
    Mul(square, data, data, N);
    Add(data, data, square, N);
}

extern "C" __global__ __aicore__ void second_pipe(GM_ADDR x, GM_ADDR y)
{
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, N * sizeof(float));
    LocalTensor<float> data = buffer.Get<float>();

    DataCopy(data, xGm, N);
    PipeBarrier<PIPE_ALL>();
#if MENDED
    AddSquare(pipe, data);
#else
    TPipe second;
    AddSquare(second, data);
#endif
    PipeBarrier<PIPE_ALL>();
    DataCopy(yGm, data, N);
}
