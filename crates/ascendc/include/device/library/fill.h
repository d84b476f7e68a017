// Calls that make many elements from few: Broadcast, Arange, and Fill for GM.
#pragma once

#include "__asc/library/tiles.h"
#include "__asc/shuffle.h"

namespace AscendC {
namespace __asc {

// Copies the first row below itself, doubling what it has.
template <class T> void RepeatRow(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t rows,
                                  uint32_t length) {
    DataCopy(dst, src, length);
    for (uint32_t done = 1; done < rows; done *= 2)
        DataCopy(dst[done * length], dst, Least(done, rows - done) * length);
}

// For rows that are whole blocks: Brcb makes one block of each, and Copy repeats it.
template <class T> void SpreadByBlocks(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Bytes& tmp,
                                       uint32_t rows, uint32_t length) {
    constexpr uint32_t perBlock = ONE_BLK_SIZE / sizeof(T), width = 8 * perBlock;
    LocalTensor<T> blocks = Scratch(tmp, 2 * ONE_REPEAT_BYTE_SIZE).ReinterpretCast<T>();
    uint32_t group = Least(blocks.GetSize() / perBlock / 16 * 16, 240);
    SetMaskNorm();
    for (uint32_t done = 0; done < rows; done += group) {
        uint32_t count = Least(group, rows - done);
        LocalTensor<T> values = src[done];
        __asc_library_brcb(&blocks, &values, DivideUp(count, 8));
        for (uint32_t column = 0; column < length; column += width) {
            Copy(dst[done * length + column], blocks, Least(width, length - column), count,
                 CopyRepeatParams(1, 0, length / perBlock, 1));
        }
    }
    ResetMask();
}

// For any rows: element i is gathered from row floor((i + 0.5) / length). Bytes go by way of halves.
template <class T> void SpreadByGather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Bytes& tmp,
                                       uint32_t rows, uint32_t length) {
    using Moved = typename std::conditional<sizeof(T) == 1, half, T>::type;
    uint32_t total = rows * length, stagedBytes = sizeof(T) == 1 ? RoundUp(rows * sizeof(half), ONE_BLK_SIZE) : 0;
    Bytes scratch = Scratch(tmp, stagedBytes + 2 * ONE_REPEAT_BYTE_SIZE);
    LocalTensor<Moved> values =
        sizeof(T) == 1 ? scratch.ReinterpretCast<Moved>() : src.template ReinterpretCast<Moved>();
    if constexpr (sizeof(T) == 1) Cast(values, src, RoundMode::CAST_NONE, rows);
    Tile tile(scratch[stagedBytes], 2, total);
    LocalTensor<int32_t> offsets = tile[0].ReinterpretCast<int32_t>();
    for (uint32_t done = 0; done < total; done += tile.pitch) {
        uint32_t count = Least(tile.pitch, total - done);
        CreateVecIndex(tile[1], done + 0.5f, count);
        Muls(tile[1], tile[1], 1.0f / length, count);
        Cast(offsets, tile[1], RoundMode::CAST_FLOOR, count);
        Muls(offsets, offsets, (int32_t)sizeof(Moved), count);
        LocalTensor<Moved> gathered =
            sizeof(T) == 1 ? tile[1].ReinterpretCast<Moved>() : dst[done].template ReinterpretCast<Moved>();
        Gather(gathered, values, offsets.ReinterpretCast<uint32_t>(), 0, count);
        if constexpr (sizeof(T) == 1) Cast(dst[done], gathered, RoundMode::CAST_NONE, count);
    }
}

} // namespace __asc
} // namespace AscendC

#define BroadCast Broadcast
#define ArithProgression Arange

namespace AscendC {

template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[],
               const uint32_t srcShape[], const LocalTensor<uint8_t>& sharedTmpBuffer) {
    static_assert((dim == 1 && axis == 0) || (dim == 2 && (axis == 0 || axis == 1)),
                  "Broadcast takes one or two dimensions");
    __ASC_WARN_IF_UNLISTED(Broadcast);
    constexpr uint32_t perBlock = ONE_BLK_SIZE / sizeof(T);
    uint32_t rows = dim == 2 ? dstShape[0] : 1, length = dstShape[dim - 1];
    if (srcShape[axis] == dstShape[axis])
        DataCopy(dst, src, __asc::RoundUp(rows * length, perBlock));
    else if (dim == 2 && axis == 0)
        __asc::RepeatRow(dst, src, rows, length);
    else if constexpr (sizeof(T) == 1)
        __asc::SpreadByGather(dst, src, sharedTmpBuffer, rows, length);
    else if (rows == 1)
        Duplicate(dst, src.GetValue(0), length);
    else if (length % perBlock == 0)
        __asc::SpreadByBlocks(dst, src, sharedTmpBuffer, rows, length);
    else
        __asc::SpreadByGather(dst, src, sharedTmpBuffer, rows, length);
}

template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[],
               const uint32_t srcShape[]) {
    Broadcast<T, dim, axis>(dst, src, dstShape, srcShape, LocalTensor<uint8_t>());
}

template <class T> void Arange(const LocalTensor<T>& dst, T firstValue, T diffValue, int32_t count) {
    __ASC_WARN_IF_UNLISTED(Arange);
    CreateVecIndex(dst, (T)0, count);
    Muls(dst, dst, diffValue, count);
    Adds(dst, dst, firstValue, count);
}

// It goes through UB that no buffer has, and leaves all pipes idle.
template <class T> void InitOutput(const GlobalTensor<T>& dst, uint64_t size, T value = 0) {
    if ASCEND_IS_AIC
        return __asc_vector_only("Fill");
    LocalTensor<T> values = __asc::Scratch(LocalTensor<uint8_t>(), ONE_REPEAT_BYTE_SIZE).template ReinterpretCast<T>();
    uint32_t most = size < values.GetSize() ? size : values.GetSize();
    Duplicate(values, value, most);
    __asc_barrier_all();
    for (uint64_t done = 0; done < size; done += most) {
        uint32_t count = size - done < most ? size - done : most;
        DataCopyPad(dst[done], values, DataCopyExtParams(1, count * sizeof(T), 0, 0, 0));
    }
    __asc_barrier_all();
}

template <class T> void Fill(const GlobalTensor<T>& dst, uint64_t size, T value) {
    __ASC_WARN_IF_UNLISTED(Fill);
    InitOutput(dst, size, value);
}

template <class T> void InitGlobalMemory(const GlobalTensor<T>& dst, uint64_t size, T value) { Fill(dst, size, value); }

} // namespace AscendC
