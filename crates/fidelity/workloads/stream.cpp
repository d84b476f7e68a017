// One block streams BYTES of halves through queues of BUFFERS tiles of TILE_BYTES, and does to each
// what the macro EACH names. Addresses wrap after WINDOW bytes.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t TILE = TILE_BYTES / 2;

class Stream {
public:
    __aicore__ inline Stream(__gm__ half* x, __gm__ half* y)
    {
        xGm.SetGlobalBuffer(x);
        yGm.SetGlobalBuffer(y);
    }

    __aicore__ inline void Read()
    {
        pipe.InitBuffer(in, BUFFERS, TILE_BYTES);
        pipe.InitBuffer(kept, 32);
        LocalTensor<half> sink = kept.Get<half>();
        for (uint32_t at = 0; at + TILE <= BYTES / 2; at += TILE) {
            LocalTensor<half> tile = Load(at % (WINDOW / 2));
            sink.SetValue(0, tile.GetValue(0));
            in.FreeTensor(tile);
        }
    }

    __aicore__ inline void Accumulate()
    {
        pipe.InitBuffer(in, BUFFERS, TILE_BYTES);
        pipe.InitBuffer(kept, TILE_BYTES);
        LocalTensor<half> sum = kept.Get<half>();
        for (uint32_t at = 0; at + TILE <= BYTES / 2; at += TILE) {
            LocalTensor<half> tile = Load(at);
            Add(sum, sum, tile, TILE);
            in.FreeTensor(tile);
        }
    }

    __aicore__ inline void Forward()
    {
        pipe.InitBuffer(in, BUFFERS, TILE_BYTES);
        pipe.InitBuffer(out, BUFFERS, TILE_BYTES);
        for (uint32_t at = 0; at + TILE <= BYTES / 2; at += TILE) {
            LocalTensor<half> tile = Load(at);
            Store(at, tile);
            in.FreeTensor(tile);
        }
    }

    __aicore__ inline void Write()
    {
        pipe.InitBuffer(out, BUFFERS, TILE_BYTES);
        LocalTensor<half> constant = out.AllocTensor<half>();
        Duplicate(constant, half(1), TILE);
        for (uint32_t at = 0; at + TILE <= BYTES / 2; at += TILE) Store(at, constant);
        out.FreeTensor(constant);
    }

private:
    __aicore__ inline LocalTensor<half> Load(uint32_t at)
    {
        LocalTensor<half> tile = in.AllocTensor<half>();
        DataCopy(tile, xGm[at], TILE);
        in.EnQue(tile);
        return in.DeQue<half>();
    }

    __aicore__ inline void Store(uint32_t at, const LocalTensor<half>& values)
    {
        LocalTensor<half> tile = out.AllocTensor<half>();
        Adds(tile, values, half(0), TILE);
        out.EnQue(tile);
        tile = out.DeQue<half>();
        DataCopy(yGm[at], tile, TILE);
        out.FreeTensor(tile);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFERS> in;
    TQue<TPosition::VECOUT, BUFFERS> out;
    TBuf<TPosition::VECCALC> kept;
    GlobalTensor<half> xGm, yGm;
};

extern "C" __global__ __aicore__ void stream(__gm__ half* x, __gm__ half* y)
{
    Stream(x, y).EACH();
}
