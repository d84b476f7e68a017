// What the library's calls share. They work in float, on as many elements at a time as their
// scratch memory allows, so any size of it from a few blocks up gives the same results.
#pragma once

#include "__asc/compare.h"
#include "__asc/copy.h"
#include "__asc/elementwise.h"
#include "__asc/pipe.h"

namespace AscendC {
namespace __asc {

using Bytes = LocalTensor<uint8_t>;
using Floats = LocalTensor<float>;

// The floats in a repeat.
constexpr uint32_t kWidth = 64;
// The count of a call that is given none.
constexpr uint32_t kWhole = ~(uint32_t)0;

// The user's scratch memory, unless it is missing or too small: the vendor's library may need less.
inline Bytes Scratch(const Bytes& given, uint32_t wantedBytes, uint32_t neededBytes = kWhole) {
    neededBytes = Least(neededBytes, wantedBytes);
    uint32_t givenBytes = given.data_ != nullptr ? given.bytes_ : 0;
    if (given.data_ != nullptr && givenBytes >= wantedBytes) return given;
    uint32_t bytes = 0;
    void* data = __asc_spare_ub(wantedBytes, givenBytes >= neededBytes ? 0 : neededBytes, &bytes);
    return givenBytes > bytes ? given : Bytes(data, bytes, TPosition::VECCALC, true);
}

// The elements in hand. A body writes `y` only when it has done with `x`, which may be the same.
struct Tile {
    // It takes whole repeats if there is room, and else `least` elements at a time.
    Tile(const Bytes& given, uint32_t slots, uint32_t total, uint32_t least = kWidth) {
        scratch =
            Scratch(given, slots * kWidth * sizeof(float), slots * least * sizeof(float)).ReinterpretCast<float>();
        uint32_t room = scratch.GetSize() / slots, unit = room < kWidth ? least : kWidth;
        pitch = Least(RoundUp(Least(total, TOTAL_UB_SIZE), unit), room / unit * unit);
    }

    // A slot of the scratch memory.
    Floats operator[](uint32_t slot) const { return scratch[slot * pitch]; }

    Floats y, x, scratch;
    uint32_t pitch;
    int32_t count = 0;
    float scalar = 0;
};

template <class T> void Widen(const Floats& dst, const LocalTensor<T>& src, uint32_t count) {
    if constexpr (sizeof(T) == sizeof(float))
        __asc_Copy(nullptr, true, count, &dst, &src, nullptr);
    else
        Cast(dst, src, RoundMode::CAST_NONE, count);
}

template <class T> void Narrow(const LocalTensor<T>& dst, const Floats& src, uint32_t count) {
    if constexpr (sizeof(T) == sizeof(float))
        __asc_Copy(nullptr, true, count, &dst, &src, nullptr);
    else
        Cast(dst, src, RoundMode::CAST_RINT, count);
}

// Applies a body that uses so many slots. Halves take one more, in which they are floats.
template <class T>
void Apply(void (*body)(const Tile&), uint32_t slots, const LocalTensor<T>& dst, const LocalTensor<T>& src,
           const Bytes& tmp, uint32_t count, float scalar = 0) {
    constexpr bool isFloat = std::is_same<T, float>::value;
    static_assert(isFloat || std::is_same<T, half>::value, "this call takes half or float");
    if (count == kWhole) count = src.GetSize();
    Tile tile(tmp, isFloat && slots > 0 ? slots : slots + 1, count, ONE_BLK_SIZE / sizeof(T));
    tile.scalar = scalar;
    for (uint32_t done = 0; done < count; done += tile.pitch) {
        tile.count = Least(tile.pitch, count - done);
        if constexpr (isFloat) {
            tile.x = src[done];
            tile.y = dst[done];
            body(tile);
        } else {
            tile.x = tile.y = tile[slots];
            Widen(tile.x, src[done], tile.count);
            body(tile);
            Narrow(dst[done], tile.y, tile.count);
        }
    }
}

// The coefficients come highest first.
inline void Polynomial(const Floats& dst, const Floats& u, const float* coefficients, int degree, int32_t count) {
    Muls(dst, u, coefficients[0], count);
    for (int i = 1; i < degree; ++i) {
        Adds(dst, dst, coefficients[i], count);
        Mul(dst, dst, u, count);
    }
    Adds(dst, dst, coefficients[degree], count);
}

inline void Confine(const Floats& dst, const Floats& src, float bound, int32_t count) {
    Mins(dst, src, bound, count);
    Maxs(dst, dst, -bound, count);
}

// Two factors take even the least subnormal past 1.
inline void SignOf(const Floats& dst, const Floats& src, int32_t count) {
    Muls(dst, src, 1e30f, count);
    Muls(dst, dst, 1e30f, count);
    Confine(dst, dst, 1, count);
}

} // namespace __asc
} // namespace AscendC

// Declares a call of one operand, with and without a sharedTmpBuffer and a count.
#define __ASC_FUNCTION(Name, slots)                                                                              \
    template <class T, bool isReuseSource = false, bool isFast = false>                                          \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, \
              uint32_t calCount = __asc::kWhole) {                                                               \
        __ASC_WARN_IF_UNLISTED(Name);                                                                            \
        __asc::Apply(__asc::Name##Body, slots, dst, src, sharedTmpBuffer, calCount);                             \
    }                                                                                                            \
    template <class T, bool isReuseSource = false, bool isFast = false>                                          \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount = __asc::kWhole) {         \
        Name(dst, src, LocalTensor<uint8_t>(), calCount);                                                        \
    }
