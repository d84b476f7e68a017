// y = |x|. Each core streams its share of the elements through UB, tile by tile.
#include "kernel_operator.h"

using namespace AscendC;

// With one buffer in a queue, the next CopyIn has to wait until Compute frees it. With two, it
// fills the other meanwhile. Try 1, and watch the pipes take turns.
constexpr int32_t BUFFER_NUM = 2;

template <typename T>
class KernelAbs {
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, const AbsCustomTilingData& tiling)
    {
        uint64_t first = GetBlockIdx() * tiling.share;
        uint64_t left = tiling.elements - first;
        length = left < tiling.share ? left : tiling.share;
        tile = tiling.tile;

        xGm.SetGlobalBuffer((__gm__ T*)x + first, length);
        yGm.SetGlobalBuffer((__gm__ T*)y + first, length);
#if __NPU_ARCH__ == 2201
        // What is read only once need not push the results out of L2's 192 MiB.
        if (2 * tiling.elements * sizeof(T) > 192 << 20) {
            xGm.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
        }
#endif
        pipe.InitBuffer(xQueue, BUFFER_NUM, tile * sizeof(T));
        pipe.InitBuffer(yQueue, BUFFER_NUM, tile * sizeof(T));
    }

    // The scalar pipe only issues the three stages, and runs ahead. The queues keep them in order.
    __aicore__ inline void Process()
    {
        for (uint64_t start = 0; start < length; start += tile) {
            uint32_t count = length - start < tile ? length - start : tile;
            CopyIn(start, count);
            Compute(count);
            CopyOut(start, count);
        }
    }

private:
    // DataCopyPad moves the exact bytes, where DataCopy would drop a tail short of 32.
    __aicore__ inline void CopyIn(uint64_t start, uint32_t count)
    {
        DataCopyExtParams bytes{1, uint32_t(count * sizeof(T)), 0, 0, 0};
        DataCopyPadExtParams<T> noPadding{false, 0, 0, 0};
        LocalTensor<T> x = xQueue.AllocTensor<T>();
        DataCopyPad(x, xGm[start], bytes, noPadding);
        xQueue.EnQue(x);
    }

    __aicore__ inline void Compute(uint32_t count)
    {
        LocalTensor<T> x = xQueue.DeQue<T>();
        LocalTensor<T> y = yQueue.AllocTensor<T>();
        Abs(y, x, count);
        yQueue.EnQue(y);
        xQueue.FreeTensor(x);
    }

    __aicore__ inline void CopyOut(uint64_t start, uint32_t count)
    {
        DataCopyExtParams bytes{1, uint32_t(count * sizeof(T)), 0, 0, 0};
        LocalTensor<T> y = yQueue.DeQue<T>();
        DataCopyPad(yGm[start], y, bytes);
        yQueue.FreeTensor(y);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> yQueue;
    GlobalTensor<T> xGm, yGm;
    uint64_t length;
    uint32_t tile;
};

extern "C" __global__ __aicore__ void abs_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                 GM_ADDR tiling)
{
    GET_TILING_DATA(tilingData, tiling);
    KernelAbs<DTYPE_X> op;
    op.Init(x, y, tilingData);
    op.Process();
}
