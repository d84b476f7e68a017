// C = A x B^T for 8192 cubed on 24 cube cores, from the basic calls. C has the type RESULT.
// With GELU, the vector cores then apply that to each block of C.
#include "kernel_operator.h"
using namespace AscendC;

constexpr uint32_t SIDE = 8192, SLICE_M = 2048, SLICE_N = 1536, M = 128, N = 256, K = 64,
                   STEPS = SIDE / K;
constexpr uint32_t CHUNK_BYTES = 131072, L0_SLOT_BYTES = 32768;
constexpr uint8_t BLOCK_IS_READY = 0;

// One operand's two chunks in L1, each of ROWS rows and so many steps along K.
template <uint32_t ROWS, uint32_t CHUNK_STEPS, uint32_t FIRST_ID> struct Chunks {
    GlobalTensor<half> rows;
    LocalTensor<half> slots[2];

    __aicore__ inline void Begin()
    {
        for (uint32_t slot = 0; slot < 2; ++slot) {
            slots[slot] =
                LocalTensor<half>(TPosition::A1, (FIRST_ID + slot) * CHUNK_BYTES, CHUNK_BYTES / 2);
            SetFlag<HardEvent::MTE1_MTE2>(FIRST_ID + slot);
        }
    }

    __aicore__ inline void Fetch(uint32_t chunk)
    {
        uint32_t slot = chunk & 1, id = FIRST_ID + slot;
        WaitFlag<HardEvent::MTE1_MTE2>(id);
        DataCopy(slots[slot], rows[chunk * (CHUNK_STEPS * K)],
                 Nd2NzParams(1, ROWS, CHUNK_STEPS * K, 0, SIDE, ROWS, 1, 0));
        SetFlag<HardEvent::MTE2_MTE1>(id);
    }

    __aicore__ inline LocalTensor<half> Acquire(uint32_t step)
    {
        uint32_t slot = step / CHUNK_STEPS & 1, within = step % CHUNK_STEPS;
        if (within == 0) WaitFlag<HardEvent::MTE2_MTE1>(FIRST_ID + slot);
        return slots[slot][within * (K * ROWS)];
    }

    __aicore__ inline void Release(uint32_t step)
    {
        if (step % CHUNK_STEPS == CHUNK_STEPS - 1)
            SetFlag<HardEvent::MTE1_MTE2>(FIRST_ID + (step / CHUNK_STEPS & 1));
    }

    // The second chunk follows the first step, and each later one the end of the chunk that held
    // its slot.
    __aicore__ inline void FetchAfter(uint32_t step)
    {
        if (step == 0) Fetch(1);
        if (step % CHUNK_STEPS == CHUNK_STEPS - 1 && step < STEPS - CHUNK_STEPS - 1)
            Fetch(step / CHUNK_STEPS + 2);
    }

    __aicore__ inline void End()
    {
        for (uint32_t slot = 0; slot < 2; ++slot) WaitFlag<HardEvent::MTE1_MTE2>(FIRST_ID + slot);
    }
};

struct Product {
    Chunks<M, 8, 0> a;
    Chunks<N, 4, 2> b;
    LocalTensor<half> left[2], right[2];
    LocalTensor<float> sums;
    LoadData3DParamsV2<half> tileOfA;

    __aicore__ inline void Begin()
    {
        a.Begin();
        b.Begin();
        for (uint32_t slot = 0; slot < 2; ++slot) {
            left[slot] = LocalTensor<half>(TPosition::A2, slot * L0_SLOT_BYTES, M * K);
            right[slot] = LocalTensor<half>(TPosition::B2, slot * L0_SLOT_BYTES, N * K);
            SetFlag<HardEvent::M_MTE1>(slot);
        }
        sums = LocalTensor<float>(TPosition::CO1, 0, M * N);
        tileOfA.l1H = 1;
        tileOfA.l1W = tileOfA.mExtension = M;
        tileOfA.channelSize = tileOfA.kExtension = K;
    }

    __aicore__ inline void Step(uint32_t step)
    {
        uint32_t slot = step & 1;
        WaitFlag<HardEvent::M_MTE1>(slot);
        LocalTensor<half> fromA = a.Acquire(step), fromB = b.Acquire(step);
        LoadData(left[slot], fromA, tileOfA);
        for (uint32_t at = 0; at < N * K; at += N * 16) {
            LoadData(right[slot][at], fromB[at], LoadData2DParams(0, N / 16, 1, 0, 0, false, 0));
        }
        a.Release(step);
        b.Release(step);
        SetFlag<HardEvent::MTE1_M>(slot);
        WaitFlag<HardEvent::MTE1_M>(slot);
        Mmad(sums, left[slot], right[slot],
             MmadParams(M, N, K, step == STEPS - 1 ? 3 : 2, false, step == 0));
        SetFlag<HardEvent::M_MTE1>(slot);
        b.FetchAfter(step);
        a.FetchAfter(step);
    }

    __aicore__ inline void Block(const GlobalTensor<RESULT>& c)
    {
        a.Fetch(0);
        b.Fetch(0);
        for (uint32_t step = 0; step < STEPS; ++step) Step(step);
        FixpipeParamsV220 params(N, M, M, SIDE, false);
        params.quantPre = sizeof(RESULT) == 2 ? F322F16 : NoQuant;
        params.unitFlag = 3;
        Fixpipe(c, sums, params);
    }

    __aicore__ inline void End()
    {
        a.End();
        b.End();
        for (uint32_t slot = 0; slot < 2; ++slot) WaitFlag<HardEvent::M_MTE1>(slot);
    }
};

#ifdef GELU
// In place, on half a block.
__aicore__ inline void ApplyGelu(const GlobalTensor<float>& c)
{
    constexpr uint32_t COUNT = M / 2 * N, GAP = 4 * (SIDE - N);
    LocalTensor<float> x(TPosition::VECCALC, 0, COUNT), y(TPosition::VECCALC, 4 * COUNT, COUNT);
    DataCopyPad(x, c, DataCopyExtParams{M / 2, 4 * N, GAP, 0, 0},
                DataCopyPadExtParams<float>{false, 0, 0, 0});
    SetFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(0);
    Mul(y, x, x, COUNT);
    Mul(y, y, x, COUNT);
    Muls(y, y, 0.044715f, COUNT);
    Add(y, x, y, COUNT);
    Muls(y, y, -1.595769f, COUNT);
    Exp(y, y, COUNT);
    Adds(y, y, 1.0f, COUNT);
    Div(y, x, y, COUNT);
    SetFlag<HardEvent::V_MTE3>(0);
    WaitFlag<HardEvent::V_MTE3>(0);
    DataCopyPad(c, y, DataCopyExtParams{M / 2, 4 * N, 0, GAP, 0});
    // The published kernel counts on the next block coming much later.
    PipeBarrier<PIPE_ALL>();
}
#endif

extern "C" __global__ __aicore__ void mmad(__gm__ half* a, __gm__ half* b, __gm__ RESULT* c)
{
    GlobalTensor<RESULT> cGm;
    cGm.SetGlobalBuffer(c);
    uint32_t core = GetBlockIdx() / GetTaskRatio(), top = core % 4 * SLICE_M,
             left = core / 4 * SLICE_N;
    Product product;
    if ASCEND_IS_AIC
        product.Begin();
    for (uint32_t column = left; column < min(left + SLICE_N, SIDE); column += N) {
        for (uint32_t row = top; row < top + SLICE_M; row += M) {
            if ASCEND_IS_AIC {
                product.a.rows.SetGlobalBuffer(a + row * SIDE);
                product.b.rows.SetGlobalBuffer(b + column * SIDE);
                product.Block(cGm[row * SIDE + column]);
            }
#ifdef GELU
            if ASCEND_IS_AIC {
                CrossCoreSetFlag<2, PIPE_FIX>(BLOCK_IS_READY);
            } else {
                CrossCoreWaitFlag(BLOCK_IS_READY);
                ApplyGelu(cGm[(row + GetSubBlockIdx() * M / 2) * SIDE + column]);
            }
#endif
        }
    }
    if ASCEND_IS_AIC
        product.End();
}
