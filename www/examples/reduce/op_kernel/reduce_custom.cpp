// y = the sum, maximum or minimum of x over any axes, as the attribute `op` says. This file has the
// arithmetic, and reduction.h brings it the tiles.
#include "kernel_operator.h"
#include "reduction.h"

template <Op OP>
class Fold {
public:
    __aicore__ inline void Init(TPipe& pipe)
    {
        totals = TakeFloats(pipe, MOST_COLUMNS);
    }

    // A job starts from the value that changes no result.
    __aicore__ inline void Start(Tile& tile)
    {
        tile.Clear(totals, OP == Op::SUM ? 0.0f : OP == Op::MAX ? -INFINITY : INFINITY);
    }

    __aicore__ inline void Update(Tile& tile, const Floats& x)
    {
        tile.Accumulate<OP>(totals, x);
    }

    __aicore__ inline Floats Finish(Tile& tile)
    {
        tile.Collect<OP>(totals);
        return totals;
    }

private:
    Floats totals;
};

extern "C" __global__ __aicore__ void reduce_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                    GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(ReductionTiling);
    GET_TILING_DATA(tilingData, tiling);
    if (TILING_KEY_IS(1)) {
        KernelReduction<DTYPE_X, Fold<Op::SUM>> op;
        op.Process(x, y, workspace, tilingData);
    } else if (TILING_KEY_IS(2)) {
        KernelReduction<DTYPE_X, Fold<Op::MAX>> op;
        op.Process(x, y, workspace, tilingData);
    } else if (TILING_KEY_IS(3)) {
        KernelReduction<DTYPE_X, Fold<Op::MIN>> op;
        op.Process(x, y, workspace, tilingData);
    }
}
