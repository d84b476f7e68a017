// y = ln(sum(exp(x))) over any axes, reading x only once. This file has the arithmetic, and
// reduction.h brings it the tiles.
//
// exp overflows above 88, so each result keeps its largest value so far, and the sum of
// exp(x - max). When a tile raises the maximum, the sum is scaled down to match.
#include "kernel_operator.h"
#include "reduction.h"

// A maximum is kept finite, or inf - inf would make a NaN.
constexpr float LARGEST = 3.4028235e38f;

class LogSumExp {
public:
    __aicore__ inline void Init(TPipe& pipe)
    {
        max = TakeFloats(pipe, MOST_COLUMNS);
        sum = TakeFloats(pipe, MOST_COLUMNS);
        spare = TakeFloats(pipe, MOST_COLUMNS);

        // offsets[i] = i / 8 * 4, for Gather. Brcb would need none, but the 310B lacks it.
        constexpr int32_t COUNT = MOST_ROWS * PER_BLOCK;
        LocalTensor<int32_t> indices = TakeFloats(pipe, COUNT).ReinterpretCast<int32_t>();
        CreateVecIndex(indices, 0, COUNT);
        ShiftRight(indices, indices, 3, COUNT);
        ShiftLeft(indices, indices, 2, COUNT);
        offsets = indices.ReinterpretCast<uint32_t>();
    }

    __aicore__ inline void Start(Tile& tile)
    {
        isFirst = true;
    }

    __aicore__ inline void Update(Tile& tile, const Floats& x)
    {
        uint32_t count = tile.results;
        if (isFirst) {
            FindMaxima(max, tile, x);
            SumExponentials(sum, tile, x);
            isFirst = false;
            return;
        }
        FindMaxima(spare, tile, x);
        Max(spare, spare, max, count);

        // sum *= exp(old max - new max)
        Sub(max, max, spare, count);
        Exp(max, max, count);
        Mul(sum, sum, max, count);
        Adds(max, spare, 0.0f, count);

        SumExponentials(spare, tile, x);
        Add(sum, sum, spare, count);
    }

    __aicore__ inline Floats Finish(Tile& tile)
    {
        Ln(sum, sum, tile.results);
        Add(sum, sum, max, tile.results);
        return sum;
    }

private:
    __aicore__ inline void FindMaxima(const Floats& dst, Tile& tile, const Floats& x)
    {
        tile.Clear(dst, -LARGEST);
        tile.Accumulate<Op::MAX>(dst, x);
        tile.Collect<Op::MAX>(dst);
        Mins(dst, dst, LARGEST, tile.results);
    }

    __aicore__ inline void SumExponentials(const Floats& dst, Tile& tile, const Floats& x)
    {
        tile.Subtract(x, max, offsets);
        Exp(x, x, tile.rows * tile.pitch);
        tile.Clear(dst, 0.0f);
        tile.Accumulate<Op::SUM>(dst, x);
        tile.Collect<Op::SUM>(dst);
    }

    Floats max, sum, spare;
    LocalTensor<uint32_t> offsets;
    bool isFirst;
};

extern "C" __global__ __aicore__ void log_sum_exp_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                         GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(ReductionTiling);
    GET_TILING_DATA(tilingData, tiling);
    KernelReduction<DTYPE_X, LogSumExp> op;
    op.Process(x, y, workspace, tilingData);
}
