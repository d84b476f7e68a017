// SoftMax and SimpleSoftMax, over the rows of a matrix. They work out their own tiles, and read
// only the shape from a SoftMaxTiling.
#pragma once

#include "__asc/library/rows.h"
#include "__asc/shuffle.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

struct SoftMaxShapeInfo {
    uint32_t srcM = 0;
    uint32_t srcK = 0;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
};

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
    bool isCheckTiling = true;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
    SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {true, 0, 0, SoftmaxMode::SOFTMAX_NORMAL};

namespace __asc {

// Subtracts from each row, or divides it by, the value that fills its block of `blocks`.
inline void WithEachRow(bool divides, const Floats& dst, const Floats& src, const Floats& blocks, Rows rows) {
    uint32_t stride = rows.pitch / 8;
    bool byColumns = stride <= UINT8_MAX && DivideUp(rows.pitch, kWidth) <= rows.count;
    uint32_t calls = byColumns ? DivideUp(rows.pitch, kWidth) : rows.count;
    BinaryRepeatParams params =
        byColumns ? BinaryRepeatParams(1, 1, 0, stride, stride, 1) : BinaryRepeatParams(1, 1, 0, 8, 8, 0);
    __asc_set_counter_mode(!byColumns);
    for (uint32_t i = 0; i < calls; ++i) {
        uint32_t first = i * (byColumns ? kWidth : rows.pitch);
        Mask mask(byColumns ? Least(kWidth, rows.pitch - first) : rows.pitch);
        if (divides)
            Div(dst[first], src[first], blocks[byColumns ? 0 : 8 * i], mask, rows.count, params);
        else
            Sub(dst[first], src[first], blocks[byColumns ? 0 : 8 * i], mask, rows.count, params);
    }
    SetMaskNorm();
}

// The maximum or the sum of each row, as a block of floats.
template <class S> struct Statistic {
    // Finds it, and if the kernel wants it fills a block of its type with it.
    void Find(ReduceType fold, const Floats& src, Rows rows, uint32_t firstRow) const {
        uint32_t repeats = DivideUp(rows.count, 8);
        FoldRows(fold, values, src, rows, room);
        if (output.data_ != nullptr) {
            constexpr uint32_t perBlock = ONE_BLK_SIZE / sizeof(S);
            LocalTensor<S> narrow = room.ReinterpretCast<S>(), filled = blocks.ReinterpretCast<S>();
            Narrow(narrow, values, rows.count);
            __asc_library_brcb(&filled, &narrow, repeats);
            DataCopy(output[firstRow * perBlock], filled, rows.count * perBlock);
        }
        __asc_library_brcb(&blocks, &values, repeats);
    }

    // Takes it from the kernel.
    void Read(Rows rows, uint32_t firstRow) const {
        if constexpr (sizeof(S) == sizeof(float))
            Widen(blocks, output[firstRow * 8], rows.count * 8);
        else
            Cast(blocks, output[firstRow * 16], RoundMode::CAST_NONE, 8, rows.count, UnaryRepeatParams(1, 1, 1, 1));
    }

    LocalTensor<S> output;
    Floats values, blocks, room;
};

template <class T> Rows SoftMaxRows(const LocalTensor<T>& src, const SoftMaxTiling& tiling,
                                    const SoftMaxShapeInfo& info) {
    if (info.srcM != 0 && info.srcK != 0)
        return Rows{info.srcM, info.oriSrcK == 0 ? info.srcK : info.oriSrcK, info.srcK};
    const ShapeInfo& shape = src.shape_;
    if (shape.shapeDim == 0) return Rows{tiling.srcM, tiling.srcK, tiling.srcK};
    uint32_t pitch = shape.shape[shape.shapeDim - 1];
    uint32_t length = shape.originalShapeDim == 0 ? pitch : shape.originalShape[shape.originalShapeDim - 1];
    return Rows{pitch == 0 ? 0 : GetShapeSize(shape) / pitch, length, pitch};
}

template <class T, class S>
void SoftMaxOf(bool isGiven, const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
               const LocalTensor<T>& src, const Bytes& tmp, Rows all) {
    constexpr bool isFloat = sizeof(T) == sizeof(float);
    if (all.count > 1 && all.pitch * sizeof(T) % ONE_BLK_SIZE != 0) __asc_not_simulated("SoftMax (srcK % 32 B)");
    // Brcb works on eight rows at a time, so the values and their blocks get room for eight more.
    constexpr uint32_t spare = 8 * 10;
    uint32_t each = 10 + FoldRoom<float>(all.length) + (isFloat ? 0 : all.pitch);
    Floats scratch = Scratch(tmp, (spare + each) * sizeof(float)).ReinterpretCast<float>();
    uint32_t group = Least(Least((scratch.GetSize() - spare) / each, all.count), 248), padded = RoundUp(group, 8);
    Statistic<S> maxima = {max, scratch, scratch[padded], scratch[9 * padded]}, sums = maxima;
    sums.output = sum;
    Floats wide = scratch[10 * padded + group * FoldRoom<float>(all.length)];
    SetMaskNorm();
    for (uint32_t done = 0; done < all.count; done += group) {
        Rows rows = {Least(group, all.count - done), all.length, all.pitch};
        uint32_t first = done * all.pitch, count = rows.count * all.pitch;
        Floats x = isFloat ? src[first].template ReinterpretCast<float>() : wide;
        Floats y = isFloat ? dst[first].template ReinterpretCast<float>() : wide;
        if (!isFloat) Widen(x, src[first], count);
        if (isGiven)
            maxima.Read(rows, done);
        else
            maxima.Find(ReduceType::MAX, x, rows, done);
        WithEachRow(false, y, x, maxima.blocks, rows);
        Exp(y, y, count);
        if (isGiven)
            sums.Read(rows, done);
        else
            sums.Find(ReduceType::SUM, y, rows, done);
        WithEachRow(true, y, y, sums.blocks, rows);
        if (!isFloat) Narrow(dst[first], y, count);
    }
    ResetMask();
}

} // namespace __asc
} // namespace AscendC

#define __ASC_SOFTMAX(Name, isGiven)                                                                               \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,         \
              const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class S>                                          \
    void Name(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,                     \
              const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling, \
              const SoftMaxShapeInfo& info = {}) {                                                                 \
        if constexpr (isDataFormatNZ) __unsupported(#Name " (isDataFormatNZ)");                                    \
        if (config.mode != SoftmaxMode::SOFTMAX_NORMAL) __asc_not_simulated("SOFTMAX_OUTPUT_WITHOUT_BRC");         \
        __asc::SoftMaxOf(isGiven, dst, sum, max, src, sharedTmpBuffer, __asc::SoftMaxRows(src, tiling, info));     \
    }                                                                                                              \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,         \
              const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class S>                                          \
    void Name(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,                     \
              const LocalTensor<T>& src, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}) {         \
        Name<T, isReuseSource, isBasicBlock, isDataFormatNZ, config>(dst, sum, max, src, LocalTensor<uint8_t>(),   \
                                                                     tiling, info);                                \
    }

namespace AscendC {

__ASC_SOFTMAX(SoftMax, false)
__ASC_SOFTMAX(SimpleSoftMax, true)

template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}) {
    __asc::SoftMaxOf(false, dst, LocalTensor<T>(), LocalTensor<T>(), src, sharedTmpBuffer,
                     __asc::SoftMaxRows(src, tiling, info));
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& info = {}) {
    SoftMax(dst, src, LocalTensor<uint8_t>(), tiling, info);
}

} // namespace AscendC
