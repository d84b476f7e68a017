// One block runs the statements CALLS 8192 times, on three buffers of 8192 halves.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t COUNT = 8192;

extern "C" __global__ __aicore__ void vector(__gm__ half* x)
{
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffers[3];
    for (auto& buffer : buffers) pipe.InitBuffer(buffer, COUNT * sizeof(half));
    LocalTensor<half> a = buffers[0].Get<half>(), b = buffers[1].Get<half>(),
                      c = buffers[2].Get<half>();
    for (uint32_t turn = 0; turn < 8192; ++turn) {
        CALLS;
    }
}
