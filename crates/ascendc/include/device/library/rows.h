// Reductions of a matrix along its rows or its columns.
#pragma once

#include "__asc/library/tiles.h"
#include "__asc/reduce.h"

namespace AscendC {
namespace __asc {

// Rows of `length` elements that start `pitch` apart, each at a block.
struct Rows {
    uint32_t count, length, pitch;
};

// The elements of scratch memory that FoldRows needs for each row: the results of its rounds.
template <class T> uint32_t FoldRoom(uint32_t length) {
    constexpr uint32_t width = ONE_REPEAT_BYTE_SIZE / sizeof(T);
    uint32_t room = 0;
    while (length > width) {
        length = DivideUp(length, width);
        room += RoundUp(length, width / 8);
    }
    return room;
}

// ReduceRepeat for any number of repeats. The steps count elements.
template <class T>
void FoldRepeats(ReduceType fold, const LocalTensor<T>& dst, uint32_t dstStep, const LocalTensor<T>& src,
                 uint32_t srcStep, uint32_t lanes, uint32_t repeats) {
    Mask mask(lanes);
    for (uint32_t done = 0; done < repeats; done += MAX_REPEAT_TIMES) {
        LocalTensor<T> to = dst[done * dstStep], from = src[done * srcStep];
        __asc_reduce_repeat(&mask, true, Least(MAX_REPEAT_TIMES, repeats - done), fold, &to, &from, dstStep, 1,
                            srcStep * sizeof(T) / ONE_BLK_SIZE, ReduceOrder::ORDER_ONLY_VALUE);
    }
}

// One result for each row, by a tree. A round goes down the columns or along the rows, whichever
// takes fewer calls.
template <class T> void FoldRows(ReduceType fold, const LocalTensor<T>& dst, LocalTensor<T> src, Rows rows,
                                 LocalTensor<T> room) {
    constexpr uint32_t width = ONE_REPEAT_BYTE_SIZE / sizeof(T);
    while (rows.length > width) {
        uint32_t whole = rows.length / width, rest = rows.length % width;
        Rows next = {rows.count, DivideUp(rows.length, width), RoundUp(DivideUp(rows.length, width), width / 8)};
        if (whole <= rows.count) {
            for (uint32_t i = 0; i < whole; ++i)
                FoldRepeats(fold, room[i], next.pitch, src[i * width], rows.pitch, width, rows.count);
        } else {
            for (uint32_t i = 0; i < rows.count; ++i)
                FoldRepeats(fold, room[i * next.pitch], 1, src[i * rows.pitch], width, width, whole);
        }
        if (rest > 0) FoldRepeats(fold, room[whole], next.pitch, src[whole * width], rows.pitch, rest, rows.count);
        src = room;
        room = room[rows.count * next.pitch];
        rows = next;
    }
    FoldRepeats(fold, dst, 1, src, rows.pitch, rows.length, rows.count);
}

template <class T> void ReduceEachRow(ReduceType fold, const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                      const Bytes& tmp, Rows rows) {
    uint32_t each = FoldRoom<T>(rows.length);
    LocalTensor<T> room = Scratch(tmp, each * sizeof(T)).ReinterpretCast<T>();
    uint32_t group = each == 0 ? rows.count : room.GetSize() / each;
    SetMaskNorm();
    for (uint32_t done = 0; done < rows.count; done += group) {
        FoldRows(fold, dst[done], src[done * rows.pitch],
                 Rows{Least(group, rows.count - done), rows.length, rows.pitch}, room);
    }
    ResetMask();
}

template <class T>
void Combine(ReduceType fold, const LocalTensor<T>& sums, const LocalTensor<T>& src, const Mask* mask, uint32_t repeats,
             const BinaryRepeatParams* params) {
    if (fold == ReduceType::SUM) __asc_Add(mask, true, repeats, &sums, &src, &sums, params);
    if (fold == ReduceType::MAX) __asc_Max(mask, true, repeats, &sums, &src, &sums, params);
    if (fold == ReduceType::MIN) __asc_Min(mask, true, repeats, &sums, &src, &sums, params);
}

// Accumulates into `dst`, a strip of columns at a time if the rows are short, and else a row.
template <class T> void ReduceEachColumn(ReduceType fold, const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                         Rows rows) {
    constexpr uint32_t width = ONE_REPEAT_BYTE_SIZE / sizeof(T);
    uint32_t blocks = rows.pitch * sizeof(T) / ONE_BLK_SIZE;
    __asc_Copy(nullptr, true, rows.length, &dst, &src, nullptr);
    if (blocks > UINT8_MAX || rows.count <= DivideUp(rows.length, width)) {
        for (uint32_t row = 1; row < rows.count; ++row)
            Combine(fold, dst, src[row * rows.pitch], nullptr, rows.length, nullptr);
        return;
    }
    BinaryRepeatParams down(1, 1, 1, 0, blocks, 0);
    for (uint32_t column = 0; column < rows.length; column += width) {
        Mask mask(Least(width, rows.length - column));
        for (uint32_t row = 1; row < rows.count; row += MAX_REPEAT_TIMES) {
            Combine(fold, dst[column], src[row * rows.pitch + column], &mask, Least(MAX_REPEAT_TIMES, rows.count - row),
                    &down);
        }
    }
    ResetMask();
}

template <class T>
void ReduceAxis(ReduceType fold, int axis, bool isMean, const LocalTensor<T>& dst, const LocalTensor<T>& src,
                const Bytes& tmp, const uint32_t* shape, bool isPadded) {
    Rows rows = {shape[0], shape[1], RoundUp(shape[1], ONE_BLK_SIZE / sizeof(T))};
    if (!isPadded && rows.pitch != rows.length) __asc_not_simulated("srcInnerPad = false");
    if (axis == 1)
        ReduceEachRow(fold, dst, src, tmp, rows);
    else
        ReduceEachColumn(fold, dst, src, rows);
    if (isMean) Muls(dst, dst, (T)(1.0f / shape[axis]), shape[1 - axis]);
}

} // namespace __asc
} // namespace AscendC

#define __ASC_REDUCE_AXIS(Name, fold, isMean)                                                                         \
    template <class T, class pattern, bool isReuseSource = false>                                                     \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,      \
              const uint32_t srcShape[], bool srcInnerPad) {                                                          \
        __ASC_WARN_IF_UNLISTED(Name##_T_pattern);                                                                     \
        __asc::ReduceAxis(ReduceType::fold, pattern::axis, isMean, dst, src, sharedTmpBuffer, srcShape, srcInnerPad); \
    }                                                                                                                 \
    template <class T, class pattern, bool isReuseSource = false>                                                     \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[], bool srcInnerPad) {    \
        Name<T, pattern>(dst, src, LocalTensor<uint8_t>(), srcShape, srcInnerPad);                                    \
    }

namespace AscendC {

namespace Pattern {
namespace Reduce {
struct RA {
    static constexpr int axis = 0;
};
struct AR {
    static constexpr int axis = 1;
};
} // namespace Reduce
} // namespace Pattern

__ASC_REDUCE_AXIS(ReduceSum, SUM, false)
__ASC_REDUCE_AXIS(ReduceMean, SUM, true)
__ASC_REDUCE_AXIS(ReduceMax, MAX, false)
__ASC_REDUCE_AXIS(ReduceMin, MIN, false)

struct SumParams {
    uint32_t outter = 1;
    uint32_t inner;
    uint32_t n;
};
using MeanParams = SumParams;

template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
         const SumParams& params) {
    __ASC_WARN_IF_UNLISTED(Sum);
    __asc::ReduceEachRow(ReduceType::SUM, dst, src, sharedTmpBuffer,
                         __asc::Rows{params.outter, params.n, params.inner});
}

template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params) {
    Sum(dst, src, LocalTensor<uint8_t>(), params);
}

template <class T, class accType = T, bool isReuseSource = false, bool isBasicBlock = false, int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
          const MeanParams& params) {
    if constexpr (sizeof(accType) != sizeof(T)) __unsupported("Mean (accType)");
    __ASC_WARN_IF_UNLISTED(Mean);
    __asc::ReduceEachRow(ReduceType::SUM, dst, src, sharedTmpBuffer,
                         __asc::Rows{params.outter, params.n, params.inner});
    Muls(dst, dst, (T)(1.0f / params.n), params.outter);
}

template <class T, class accType = T, bool isReuseSource = false, bool isBasicBlock = false, int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const MeanParams& params) {
    Mean<T, accType>(dst, src, LocalTensor<uint8_t>(), params);
}

} // namespace AscendC
