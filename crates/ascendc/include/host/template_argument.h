// Tiling that chooses the kernel's template arguments. The kernel is compiled for the ones chosen.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "graph/c_types.h"

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

// Only a UINT declares its values: as a plain list, or as ranges and then single ones.
enum class __host_values { Any, List, Ranges };

extern "native" {
bool __host_template_param(bool isType, uint32_t bits, __host_values form, const uint64_t* values, size_t count);
uint64_t __host_template_key(const uint64_t* values, size_t count);
}

inline bool __host_template_uint(std::initializer_list<uint64_t> all) {
    const uint64_t* first = all.begin();
    auto form = first[1] == ASCENDC_TPL_UI_LIST ? __host_values::List : __host_values::Ranges;
    return __host_template_param(false, first[0], form, first + 2, all.size() - 2);
}

template <class... Values>
uint64_t GET_TPL_TILING_KEY(Values... values) {
    uint64_t all[] = {static_cast<uint64_t>(values)...};
    return __host_template_key(all, sizeof...(values));
}

#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#ifdef __ASC_HOST_CODE
#define ASCENDC_TPL_ARGS_DECL(op, ...) static bool __host_template_##op[] = {__VA_ARGS__}
#else
#define ASCENDC_TPL_ARGS_DECL(...)
#endif
#define ASCENDC_TPL_DATATYPE_DECL(...) __host_template_param(true, 8, __host_values::Any, nullptr, 0)
#define ASCENDC_TPL_DTYPE_DECL(...) __host_template_param(false, 8, __host_values::Any, nullptr, 0)
#define ASCENDC_TPL_FORMAT_DECL(...) __host_template_param(false, 8, __host_values::Any, nullptr, 0)
#define ASCENDC_TPL_BOOL_DECL(...) __host_template_param(false, 1, __host_values::Any, nullptr, 0)
#define ASCENDC_TPL_UINT_DECL(name, ...) __host_template_uint({__VA_ARGS__})

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

// It lists the instances to build ahead of time.
#define ASCENDC_TPL_SEL(...)
