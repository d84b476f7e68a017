// The helpers that operators in the layout of the open operator libraries use in their host code.
#pragma once

#include "log/log.h"
#include "register/op_impl_registry.h"

namespace Ops {
namespace Base {

// They are meant for sizes, which are never negative.
template <class T> T FloorDiv(T size, T unit) { return unit == 0 ? size : size / unit; }
template <class T> T CeilDiv(T size, T unit) { return unit == 0 ? size : size / unit + (size % unit > 0); }
template <class T> T FloorAlign(T size, T unit) { return FloorDiv(size, unit) * unit; }
template <class T> T CeilAlign(T size, T unit) { return CeilDiv(size, unit) * unit; }

template <class Context> uint32_t GetUbBlockSize(Context*) { return 32; }
template <class Context> uint32_t GetAivCoreNum(Context*) { return __host_vector_cores(); }
template <class Context> bool IsRegbaseSocVersion(Context*) { return false; }

inline const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
    static const gert::Shape single = {1};
    return shape.IsScalar() ? single : shape;
}

// A graph marks an unknown rank with the one size -2, and an unknown size with -1.
inline bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape({-2}); }
inline void SetUnknownRank(gert::Shape& shape) { shape = {-2}; }

inline bool IsUnknownShape(const gert::Shape& shape) {
    bool isUnknown = false;
    for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) isUnknown |= shape[axis] == ge::UNKNOWN_DIM;
    return isUnknown;
}

// By NumPy's rule. False if they do not go together.
inline bool BroadcastShape(const gert::Shape* first, const gert::Shape* second, gert::Shape* result) {
    bool isFirstLonger = first->GetDimNum() >= second->GetDimNum();
    gert::Shape longer = isFirstLonger ? *first : *second, shorter = isFirstLonger ? *second : *first;
    for (size_t axis = 0; axis < shorter.GetDimNum(); ++axis) {
        int64_t& size = longer[longer.GetDimNum() - shorter.GetDimNum() + axis];
        if (size == 1) size = shorter[axis];
        if (shorter[axis] != 1 && shorter[axis] != size) return false;
    }
    *result = longer;
    return true;
}

inline bool BroadcastShape(const std::vector<const gert::Shape*>& all, gert::Shape* result) {
    gert::Shape joined;
    for (const gert::Shape* shape : all) {
        if (!BroadcastShape(&joined, shape, &joined)) return false;
    }
    *result = joined;
    return true;
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
    bool fits = BroadcastShape(context->GetInputShape(0), context->GetInputShape(1), context->GetOutputShape(0));
    return fits ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
    for (size_t i = 0; context->GetOutputShape(i) != nullptr; ++i)
        *context->GetOutputShape(i) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

} // namespace Base
} // namespace Ops
