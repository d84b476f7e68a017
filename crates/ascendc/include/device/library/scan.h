// CumSum.
#pragma once

#include "__asc/library/tiles.h"
#include "__asc/shuffle.h"

namespace AscendC {

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
    bool isLastAxis = true;
    bool isReuseSource = false;
    bool outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

struct CumSumInfo {
    uint32_t outter = 0;
    uint32_t inner = 0;
};

namespace __asc {

// Adds the row to itself, shifted twice as far each time. A shift of less than a block is a Gather,
// which finds zeros before the row.
inline void ScanRow(const Floats& padded, const Floats& shifted, const LocalTensor<int32_t>& offsets, uint32_t length) {
    Floats row = padded[8];
    for (uint32_t shift = 1; shift < length; shift *= 2) {
        uint32_t skipped = shift < 8 ? 0 : shift;
        if (shift < 8)
            Gather(shifted, padded, offsets.ReinterpretCast<uint32_t>(), (8 - shift) * sizeof(float), length);
        else
            Widen(shifted, row, length - shift);
        Add(row[skipped], row[skipped], shifted, length - skipped);
    }
}

template <class T> void Scan(bool isAlongRows, const LocalTensor<T>& dst, const LocalTensor<T>& src, const Bytes& tmp,
                             CumSumInfo shape) {
    uint32_t length = shape.inner;
    Floats padded = Scratch(tmp, (8 + 3 * length) * sizeof(float)).ReinterpretCast<float>();
    Floats sums = padded[8], other = sums[length];
    LocalTensor<int32_t> offsets = other[length].ReinterpretCast<int32_t>();
    Duplicate(padded, 0.0f, 8 + length);
    if (isAlongRows) {
        CreateVecIndex(offsets, 0, length);
        Muls(offsets, offsets, (int32_t)sizeof(float), length);
    }
    for (uint32_t row = 0; row < shape.outter; ++row) {
        Widen(isAlongRows ? sums : other, src[row * length], length);
        if (isAlongRows)
            ScanRow(padded, other, offsets, length);
        else
            Add(sums, sums, other, length);
        Narrow(dst[row * length], sums, length);
    }
}

} // namespace __asc

template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& sharedTmpBuffer, const CumSumInfo& info) {
    __ASC_WARN_IF_UNLISTED(CumSum);
    __asc::Scan(config.isLastAxis, dst, src, sharedTmpBuffer, info);
    if (config.outputLastRow) DataCopy(lastRow, dst[(info.outter - 1) * info.inner], info.inner);
}

template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const CumSumInfo& info) {
    CumSum<T, config>(dst, lastRow, src, LocalTensor<uint8_t>(), info);
}

} // namespace AscendC
