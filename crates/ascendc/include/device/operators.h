// Operators on whole tensors. Nothing is computed until the result is assigned to a tensor.
#pragma once

#include "__asc/compare.h"
#include "__asc/elementwise.h"

namespace AscendC {
namespace __asc {

template <class T, char op> struct Operation {
    // The destination gives the count, but for a comparison, whose result is bits.
    template <class U> void Into(const LocalTensor<U>& dst) const {
        if constexpr (op == '+')
            Add(dst, left, right, dst.GetSize());
        else if constexpr (op == '-')
            Sub(dst, left, right, dst.GetSize());
        else if constexpr (op == '*')
            Mul(dst, left, right, dst.GetSize());
        else if constexpr (op == '/')
            Div(dst, left, right, dst.GetSize());
        else if constexpr (op == '&')
            And(Bits(dst), Bits(left), Bits(right), Bits(dst).GetSize());
        else if constexpr (op == '|')
            Or(Bits(dst), Bits(left), Bits(right), Bits(dst).GetSize());
        else
            Compare(dst, left, right, (CMPMODE)op, left.GetSize());
    }

    static LocalTensor<uint16_t> Bits(const LocalTensor<T>& tensor) {
        return tensor.template ReinterpretCast<uint16_t>();
    }

    LocalTensor<T> left, right;
};

} // namespace __asc

#define __ASC_OPERATOR(symbol, op)                                                                  \
    template <class T> __asc::Operation<T, (char)op> operator symbol(const LocalTensor<T>& left,    \
                                                                     const LocalTensor<T>& right) { \
        return {left, right};                                                                       \
    }

__ASC_OPERATOR(+, '+')
__ASC_OPERATOR(-, '-')
__ASC_OPERATOR(*, '*')
__ASC_OPERATOR(/, '/')
__ASC_OPERATOR(&, '&')
__ASC_OPERATOR(|, '|')
__ASC_OPERATOR(<, CMPMODE::LT)
__ASC_OPERATOR(>, CMPMODE::GT)
__ASC_OPERATOR(==, CMPMODE::EQ)
__ASC_OPERATOR(<=, CMPMODE::LE)
__ASC_OPERATOR(>=, CMPMODE::GE)
__ASC_OPERATOR(!=, CMPMODE::NE)

} // namespace AscendC
