// The logging and checking macros of host code. As at the toolkit's default level, only errors are printed.
#pragma once

#include "exe_graph/runtime/tiling_context.h"

#define __HOST_ERROR(...) (printf("[ERROR] "), printf(__VA_ARGS__), (void)printf("\n"))

#define ASC_CPU_LOG_ERROR(...) __HOST_ERROR(__VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...)
#define ASC_CPU_LOG_INFO(...)
#define ASC_CPU_LOG_DEBUG(...)

#define OP_LOGE(who, ...) __HOST_ERROR(__VA_ARGS__)
#define OP_LOGW(...) (void)0
#define OP_LOGI(...) (void)0
#define OP_LOGD(...) (void)0

#define OP_CHECK_IF(condition, report, leave) \
    do {                                      \
        if (condition) {                      \
            report;                           \
            leave;                            \
        }                                     \
    } while (0)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ge::GRAPH_FAILED)

namespace Ops {
namespace Base {

inline std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
inline std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }

inline std::string ToString(const gert::Shape& shape) {
    std::string text = "[";
    for (size_t i = 0; i < shape.GetDimNum(); ++i) text += (i > 0 ? ", " : "") + std::to_string(shape[i]);
    return text + "]";
}

} // namespace Base
} // namespace Ops
