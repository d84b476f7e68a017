// Spence's function with no branch: every lane computes every formula, and Select keeps one.
//
// Identities bring x to a w from -0.5 to 0.5, where a ratio of polynomials gives the dilogarithm
// of -w. The coefficients and the intervals are those of Stephen L. Moshier's Cephes library.
#pragma once
#include "kernel_operator.h"

using namespace AscendC;

// The type of the arithmetic. Try half, and look at the error.
using Real = float;

constexpr uint32_t LANES = 256 / sizeof(Real);  // The elements in one repeat of a vector call.
constexpr float AT_ZERO = 1.6449341f;           // pi^2 / 6

class Spence {
public:
    __aicore__ inline void Init(TPipe& pipe, uint32_t tile)
    {
        pipe.InitBuffer(reals, 6 * tile * sizeof(Real));
        widened = reals.Get<Real>();
        y = widened[tile];
        w = widened[2 * tile];
        result = widened[3 * tile];
        other = widened[4 * tile];
        lnY = widened[5 * tile];

        // A comparison gives one bit for each element.
        pipe.InitBuffer(isSmallBits, tile / 8);
        pipe.InitBuffer(picksBits, tile / 8);
        isSmall = isSmallBits.Get<uint8_t>();
        picks = picksBits.Get<uint8_t>();
    }

    template <typename T>
    __aicore__ inline void Compute(const LocalTensor<T>& out, const LocalTensor<T>& x,
                                   uint32_t count)
    {
        // A comparison would drop a part of a repeat, so the padding lanes are computed too.
        n = (count + LANES - 1) / LANES * LANES;
        if constexpr (IsSameType<T, Real>::value) {
            Evaluate(out, x);
        } else {
            // Halves are widened, so that the result is rounded only once.
            Cast(widened, x, RoundMode::CAST_NONE, n);
            Evaluate(result, widened);
            Cast(out, result, RoundMode::CAST_NONE, n);
        }
    }

private:
    using Reals = LocalTensor<Real>;

    __aicore__ inline void Evaluate(const Reals& out, const Reals& x)
    {
        ReduceRange(x);
        Rational();
        UndoReduction(x);

        // At 0 the formula gives 0 * inf, and at 1 a zero of the wrong sign.
        CompareScalar(picks, x, Real(0.0f), CMPMODE::NE, n);
        Select(result, picks, result, Real(AT_ZERO), SELMODE::VSEL_TENSOR_SCALAR_MODE, n);
        CompareScalar(picks, x, Real(1.0f), CMPMODE::NE, n);
        Select(result, picks, result, Real(0.0f), SELMODE::VSEL_TENSOR_SCALAR_MODE, n);
        // No comparison holds for a NaN, so this catches those as well as negative inputs.
        CompareScalar(picks, x, Real(0.0f), CMPMODE::GE, n);
        Select(out, picks, result, Real(NAN), SELMODE::VSEL_TENSOR_SCALAR_MODE, n);
    }

    __aicore__ inline void ReduceRange(const Reals& x)
    {
        // y = x < 2 ? x : 1 / x. Try Reciprocal for the Div, and look at the error.
        Duplicate(other, Real(1.0f), n);
        Div(other, other, x, n);
        CompareScalar(picks, x, Real(2.0f), CMPMODE::LT, n);
        Choose(y, picks, x, other);

        // w = y > 1.5 ? 1 / y - 1 : y < 0.5 ? -y : y - 1
        CompareScalar(picks, y, Real(1.5f), CMPMODE::GT, n);
        Choose(w, picks, other, y);
        Adds(w, w, Real(-1.0f), n);
        Muls(other, y, Real(-1.0f), n);
        CompareScalar(isSmall, y, Real(0.5f), CMPMODE::LT, n);
        Choose(w, isSmall, other, w);
    }

    // result = -w * P(w) / Q(w)
    __aicore__ inline void Rational()
    {
        const float p[8] = {4.651286e-5f, 7.3158904e-3f, 0.13384764f, 0.8796913f,
                            2.7114985f,   4.2569714f,    3.2977135f,  1.0f};
        const float q[8] = {6.909905e-4f, 2.5404377e-2f, 0.28297487f, 1.411726f,
                            3.6380053f,   5.032789f,     3.5477135f,  1.0f};
        Horner(result, p);
        Horner(other, q);
        Div(result, result, other, n);
        Mul(result, result, w, n);
        Muls(result, result, Real(-1.0f), n);
    }

    // A polynomial in w, from its highest power down.
    __aicore__ inline void Horner(const Reals& sum, const float* coefficients)
    {
        Muls(sum, w, Real(coefficients[0]), n);
        Adds(sum, sum, Real(coefficients[1]), n);
        for (int32_t i = 2; i < 8; i++) {
            Mul(sum, sum, w, n);
            Adds(sum, sum, Real(coefficients[i]), n);
        }
    }

    __aicore__ inline void UndoReduction(const Reals& x)
    {
        Ln(lnY, y, n);

        // y < 0.5: pi^2 / 6 - ln(y) * ln(1 - y) - result. There w is -y.
        Adds(other, w, Real(1.0f), n);
        Ln(other, other, n);
        Mul(other, other, lnY, n);
        Add(other, other, result, n);
        Muls(other, other, Real(-1.0f), n);
        Adds(other, other, Real(AT_ZERO), n);
        Choose(result, isSmall, other, result);

        // x > 1.5: -ln(y)^2 / 2 - result
        Mul(other, lnY, lnY, n);
        Muls(other, other, Real(-0.5f), n);
        Sub(other, other, result, n);
        CompareScalar(picks, x, Real(1.5f), CMPMODE::GT, n);
        Choose(result, picks, other, result);
    }

    // dst = bits ? a : b
    __aicore__ inline void Choose(const Reals& dst, const LocalTensor<uint8_t>& bits,
                                  const Reals& a, const Reals& b)
    {
        Select(dst, bits, a, b, SELMODE::VSEL_TENSOR_TENSOR_MODE, n);
    }

    TBuf<TPosition::VECCALC> reals, isSmallBits, picksBits;
    Reals widened, y, w, result, other, lnY;
    LocalTensor<uint8_t> isSmall, picks;
    uint32_t n;
};
