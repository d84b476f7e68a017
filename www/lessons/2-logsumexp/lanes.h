// A row is reduced in 64 lanes, each with a maximum and a sum of its own. They merge at its end.
#pragma once
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t LANES = 64;
constexpr float LOWEST = -3.4028235e38f;

template <uint32_t TILE, int32_t BUFFERS>
class Lanes {
public:
    static_assert(TILE % LANES == 0 && TILE / LANES <= 255, "A tile is 1 to 255 whole repeats");
    LocalTensor<float> max, sum, spare;
    TQue<TPosition::VECIN, BUFFERS> xQueue;

    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y)
    {
        xGm.SetGlobalBuffer((__gm__ float*)x);
        yGm.SetGlobalBuffer((__gm__ float*)y);
        pipe.InitBuffer(xQueue, BUFFERS, TILE * sizeof(float));
        pipe.InitBuffer(yQueue, BUFFERS, sizeof(float));
        pipe.InitBuffer(buffer, 4 * LANES * sizeof(float));
        max = buffer.Get<float>();
        sum = max[LANES];
        spare = max[2 * LANES];
        zeros = max[3 * LANES].ReinterpretCast<uint32_t>();
        Duplicate(zeros, 0u, LANES);
    }

    __aicore__ inline void StartRow()
    {
        Duplicate(max, LOWEST, LANES);
        Duplicate(sum, 0.0f, LANES);
    }

    __aicore__ inline LocalTensor<float> Load(uint32_t start)
    {
        LocalTensor<float> x = xQueue.template AllocTensor<float>();
        DataCopy(x, xGm[start], TILE);
        xQueue.EnQue(x);
        return xQueue.template DeQue<float>();
    }

    // With a repeat stride of 0, every repeat meets the same 64 lanes.
    __aicore__ inline void RaiseMaxima(const LocalTensor<float>& x)
    {
        Max(max, x, max, LANES, TILE / LANES, {1, 1, 1, 0, 8, 0});
    }

    __aicore__ inline void AddExponentials(const LocalTensor<float>& x)
    {
        Sub(x, x, max, LANES, TILE / LANES, {1, 1, 1, 8, 8, 0});
        Exp(x, x, TILE);
        Add(sum, x, sum, LANES, TILE / LANES, {1, 1, 1, 0, 8, 0});
    }

    // sum *= exp(before - max), where the maxima were `before` and have risen.
    __aicore__ inline void Rescale(const LocalTensor<float>& before)
    {
        Sub(before, before, max, LANES);
        Exp(before, before, LANES);
        Mul(sum, sum, before, LANES);
    }

    __aicore__ inline void FinishRow(uint32_t row)
    {
        LocalTensor<float> y = yQueue.template AllocTensor<float>();
        // Every lane takes the row's maximum, after which the sums can be added.
        Adds(spare, max, 0.0f, LANES);
        WholeReduceMax(y, max, LANES, 1, 1, 1, 8);
        Gather(max, y, zeros, 0, LANES);
        Rescale(spare);
        WholeReduceSum(y, sum, LANES, 1, 1, 1, 8);
        Ln(y, y, 1);
        Add(y, y, max, 1);
        yQueue.EnQue(y);

        y = yQueue.template DeQue<float>();
        DataCopyPad(yGm[row], y, DataCopyExtParams{1, sizeof(float), 0, 0, 0});
        yQueue.FreeTensor(y);
    }

private:
    TPipe pipe;
    TQue<TPosition::VECOUT, BUFFERS> yQueue;
    TBuf<TPosition::VECCALC> buffer;
    GlobalTensor<float> xGm, yGm;
    LocalTensor<uint32_t> zeros;
};
