// Arithmetic on the scalar unit. Code in a header is free, so each call says what it costs.
#pragma once

#include <algorithm>
#include <cmath>

#include "__asc/system.h"

// In a namespace, so that a kernel can define its own.
namespace __asc_builtin {
template <class A, class B> constexpr auto min(A a, B b) { return b < a ? b : a; }
template <class A, class B> constexpr auto max(A a, B b) { return a < b ? b : a; }
} // namespace __asc_builtin
using namespace __asc_builtin;

namespace AscendC {

namespace Std {
using namespace ::std;
}

template <class A, class B> using IsSameType = std::is_same<A, B>;
template <bool condition, class A, class B> using Conditional = std::conditional<condition, A, B>;

constexpr uint32_t Ceil(uint32_t count, uint32_t unit) { return unit == 0 ? 0 : __asc::DivideUp(count, unit); }
constexpr uint32_t DivCeil(uint32_t count, uint32_t unit) { return Ceil(count, unit); }
constexpr int32_t CeilDivision(int32_t count, int32_t unit) { return unit == 0 ? 0 : (count + unit - 1) / unit; }
constexpr uint32_t AlignUp(uint32_t count, uint32_t unit) { return Ceil(count, unit) * unit; }

template <class T> float ToFloat(const T& value) {
    __asc_scalar_work(1);
    return (float)value;
}

inline bfloat16_t ToBfloat16(const float& value) {
    __asc_scalar_work(1);
    return (bfloat16_t)value;
}

template <class T, class U, RoundMode mode> U ScalarCast(T value) {
    __asc_scalar_work(1);
    if constexpr (std::is_same<U, half>::value) {
        // To odd: the nearest half, or its neighbour towards the value if that one is even and inexact.
        half nearest = (half)value;
        uint16_t& bits = *(uint16_t*)&nearest;
        bool moves = mode == RoundMode::CAST_ODD && value == value && (float)nearest != value && bits % 2 == 0;
        if (moves) bits += std::fabs((float)nearest) < std::fabs(value) ? 1 : -1;
        return nearest;
    } else {
        double below = std::floor((double)value), rest = (double)value - below;
        bool isOdd = below != 2 * std::floor(below / 2);
        bool up = false;
        if (mode == RoundMode::CAST_CEIL) up = rest > 0;
        if (mode == RoundMode::CAST_TRUNC) up = rest > 0 && value < 0;
        if (mode == RoundMode::CAST_ROUND) up = rest > 0.5 || (rest == 0.5 && value > 0);
        if (mode == RoundMode::CAST_RINT) up = rest > 0.5 || (rest == 0.5 && isOdd);
        return value == value ? (U)std::min(std::max(below + up, -2147483648.0), 2147483647.0) : (U)0;
    }
}

template <class T, class U, RoundMode mode> U Cast(T value) { return ScalarCast<T, U, mode>(value); }
inline float Cast(const bfloat16_t& value) { return ToFloat(value); }
inline bfloat16_t Cast(const float& value) { return ToBfloat16(value); }

template <int countValue> int64_t GetBitCount(uint64_t value) {
    __asc_scalar_work(1);
    int64_t count = 0;
    for (int bit = 0; bit < 64; ++bit) count += (value >> bit & 1) == countValue;
    return count;
}

// The lowest bit that has the value, or -1.
template <int countValue> int64_t GetSFFValue(uint64_t value) {
    __asc_scalar_work(1);
    for (int bit = 0; bit < 64; ++bit) {
        if ((value >> bit & 1) == countValue) return bit;
    }
    return -1;
}

inline int64_t CountLeadingZero(uint64_t value) {
    __asc_scalar_work(1);
    int64_t count = 64;
    for (; value != 0; value >>= 1) --count;
    return count;
}

template <int countValue> int64_t ScalarGetCountOfValue(uint64_t value) { return GetBitCount<countValue>(value); }
template <int countValue> int64_t ScalarGetSFFValue(uint64_t value) { return GetSFFValue<countValue>(value); }
inline int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }

} // namespace AscendC
