// Power, Fmod and Xor, the library's calls of two operands.
#pragma once

#include "__asc/library/tiles.h"

namespace AscendC {
namespace __asc {

// A tensor or a scalar.
template <class T> struct Operand {
    Operand(const LocalTensor<T>& given) : tensor(given), isScalar(false), scalar(0) {}
    Operand(T given) : isScalar(true), scalar(given) {}

    // Integers stay as they are, in a slot of floats.
    void Load(const Floats& slot, uint32_t first, int32_t count) const {
        if (!isScalar)
            Widen(slot, tensor[first].template ReinterpretCast<Moved>(), count);
        else if constexpr (sizeof(T) == sizeof(float))
            Duplicate(slot.ReinterpretCast<T>(), scalar, count);
        else
            Duplicate(slot, (float)scalar, count);
    }

    using Moved = typename std::conditional<sizeof(T) == sizeof(float), float, T>::type;
    LocalTensor<T> tensor;
    bool isScalar;
    T scalar;
};

// Replaces the elements of `dst` for which `tested` is not so related to `value`.
inline void Unless(const Tile& t, const Floats& dst, const Floats& tested, CMPMODE mode, float value,
                   float replacement) {
    Bytes bits = t[4].ReinterpretCast<uint8_t>();
    Compares(bits, tested, value, mode, RoundUp(t.count, kWidth));
    Select(dst, bits, dst, replacement, SELMODE::VSEL_TENSOR_SCALAR_MODE, t.count);
}

// Makes the elements of `dst` zero where `tested` is. Compare's NE would catch a NaN too.
inline void ZeroWith(const Tile& t, const Floats& dst, const Floats& tested) {
    Bytes bits = t[4].ReinterpretCast<uint8_t>();
    LocalTensor<uint16_t> words = bits.ReinterpretCast<uint16_t>();
    Compares(bits, tested, 0.0f, CMPMODE::EQ, RoundUp(t.count, kWidth));
    Not(words, words, DivideUp(t.count, 16));
    Select(dst, bits, dst, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, t.count);
}

// exp(exponent * ln |base|) into the third slot, with the sign that a negative base gives.
inline void FloatPower(const Tile& t) {
    Floats base = t[0], exponent = t[1], result = t[2], other = t[3];
    Abs(other, base, t.count);
    Ln(other, other, t.count);
    Mul(result, other, exponent, t.count);
    // A base of 1 and an exponent of 0 give 1, whatever the other is.
    ZeroWith(t, result, other);
    ZeroWith(t, result, exponent);
    Exp(result, result, t.count);

    // The exponent modulo 2 gives the sign. A fraction in it gives a NaN.
    Confine(exponent, exponent, 33554432.0f, t.count);
    Muls(other, exponent, 0.5f, t.count);
    Cast(other, other, RoundMode::CAST_FLOOR, t.count);
    Axpy(exponent, other, -2.0f, t.count);
    Cast(other, exponent, RoundMode::CAST_FLOOR, t.count);
    Sub(other, other, exponent, t.count);
    Muls(exponent, exponent, -2.0f, t.count);
    Adds(exponent, exponent, 1.0f, t.count);
    const uint32_t nan = 0x7FC00000;
    Unless(t, exponent, other, CMPMODE::EQ, 0, *(const float*)&nan);
    Unless(t, exponent, base, CMPMODE::LT, 0, 1);
    Mul(result, result, exponent, t.count);
}

// By squaring, over so many bits of the exponent.
inline void IntegerPower(const Tile& t, int bits) {
    using Integers = LocalTensor<int32_t>;
    Integers base = t[0].ReinterpretCast<int32_t>(), exponent = t[1].ReinterpretCast<int32_t>();
    Integers result = t[2].ReinterpretCast<int32_t>(), bit = t[3].ReinterpretCast<int32_t>(),
             factor = t[4].ReinterpretCast<int32_t>();
    Duplicate(result, 1, t.count);
    for (int round = 0; round < bits; ++round) {
        ShiftRight(factor, exponent, 1, t.count);
        Muls(bit, factor, -2, t.count);
        Add(bit, bit, exponent, t.count);
        Adds(exponent, factor, 0, t.count);
        // 1 + bit * (base - 1).
        Adds(factor, base, -1, t.count);
        Mul(factor, factor, bit, t.count);
        Adds(factor, factor, 1, t.count);
        Mul(result, result, factor, t.count);
        Mul(base, base, base, t.count);
    }
}

template <class T> void Raise(const LocalTensor<T>& dst, const Operand<T>& base, const Operand<T>& exponent,
                              const Bytes& tmp, uint32_t count) {
    constexpr bool isInteger = std::is_same<T, int32_t>::value;
    static_assert(isInteger || std::is_same<T, float>::value || std::is_same<T, half>::value,
                  "Power takes half, float or int32_t");
    __ASC_WARN_IF_UNLISTED(Power);
    if (count == kWhole) count = (base.isScalar ? exponent : base).tensor.GetSize();
    Tile tile(tmp, 5, count);
    for (uint32_t done = 0; done < count; done += tile.pitch) {
        tile.count = Least(tile.pitch, count - done);
        base.Load(tile[0], done, tile.count);
        exponent.Load(tile[1], done, tile.count);
        if constexpr (isInteger) {
            int bits = exponent.isScalar ? 0 : 31;
            while (bits < 31 && exponent.scalar >> bits != 0) ++bits;
            IntegerPower(tile, bits);
            Narrow(dst[done].template ReinterpretCast<float>(), tile[2], tile.count);
        } else {
            FloatPower(tile);
            Narrow(dst[done], tile[2], tile.count);
        }
    }
}

} // namespace __asc
} // namespace AscendC

#define __ASC_POWER(Base, Exponent)                                                                         \
    template <class T, bool isReuseSource = false>                                                          \
    void Power(const LocalTensor<T>& dst, const Base& base, const Exponent& exponent,                       \
               const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount = __asc::kWhole) {            \
        __asc::Raise(dst, __asc::Operand<T>(base), __asc::Operand<T>(exponent), sharedTmpBuffer, calCount); \
    }                                                                                                       \
    template <class T, bool isReuseSource = false>                                                          \
    void Power(const LocalTensor<T>& dst, const Base& base, const Exponent& exponent,                       \
               uint32_t calCount = __asc::kWhole) {                                                         \
        Power<T>(dst, base, exponent, LocalTensor<uint8_t>(), calCount);                                    \
    }

namespace AscendC {

__ASC_POWER(LocalTensor<T>, LocalTensor<T>)
__ASC_POWER(LocalTensor<T>, T)
__ASC_POWER(T, LocalTensor<T>)

// a - trunc(a / b) * b.
template <class T, bool isReuseSource = false>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
          const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount = __asc::kWhole) {
    __ASC_WARN_IF_UNLISTED(Fmod);
    if (calCount == __asc::kWhole) calCount = src0.GetSize();
    __asc::Tile t(sharedTmpBuffer, 3, calCount);
    for (uint32_t done = 0; done < calCount; done += t.pitch) {
        uint32_t count = __asc::Least(t.pitch, calCount - done);
        __asc::Widen(t[0], src0[done], count);
        __asc::Widen(t[1], src1[done], count);
        Div(t[2], t[0], t[1], count);
        Cast(t[2], t[2], RoundMode::CAST_TRUNC, count);
        Mul(t[2], t[2], t[1], count);
        Sub(t[0], t[0], t[2], count);
        __asc::Narrow(dst[done], t[0], count);
    }
}

template <class T, bool isReuseSource = false>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
          uint32_t calCount = __asc::kWhole) {
    Fmod(dst, src0, src1, LocalTensor<uint8_t>(), calCount);
}

// (a | b) & ~(a & b).
template <class T, bool isReuseSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount = __asc::kWhole) {
    if (calCount == __asc::kWhole) calCount = src0.GetSize();
    LocalTensor<T> both = __asc::Scratch(sharedTmpBuffer, ONE_REPEAT_BYTE_SIZE).template ReinterpretCast<T>();
    uint32_t most = both.GetSize() / 16 * 16;
    for (uint32_t done = 0; done < calCount; done += most) {
        uint32_t count = __asc::Least(most, calCount - done);
        And(both, src0[done], src1[done], count);
        Not(both, both, count);
        Or(dst[done], src0[done], src1[done], count);
        And(dst[done], dst[done], both, count);
    }
}

template <class T, bool isReuseSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         uint32_t calCount = __asc::kWhole) {
    Xor(dst, src0, src1, LocalTensor<uint8_t>(), calCount);
}

} // namespace AscendC
