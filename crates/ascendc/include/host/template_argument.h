// Tiling that chooses the kernel's template arguments. The kernel is compiled for the ones chosen.
#pragma once

#include <cstdint>
#include <initializer_list>

extern "native" {
bool __host_template_kinds(const bool* isType, size_t count);
uint64_t __host_template_key(const uint64_t* values, size_t count);
}

inline bool __host_declare_template(std::initializer_list<bool> isType) {
    return __host_template_kinds(isType.begin(), isType.size());
}

template <class... Values>
uint64_t GET_TPL_TILING_KEY(Values... values) {
    uint64_t all[] = {static_cast<uint64_t>(values)...};
    return __host_template_key(all, sizeof...(values));
}

#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#ifdef __ASC_HOST_CODE
#define ASCENDC_TPL_ARGS_DECL(op, ...) static bool __host_template_##op = __host_declare_template({__VA_ARGS__})
#else
#define ASCENDC_TPL_ARGS_DECL(...)
#endif
#define ASCENDC_TPL_DATATYPE_DECL(...) true
#define ASCENDC_TPL_DTYPE_DECL(...) false
#define ASCENDC_TPL_FORMAT_DECL(...) false
#define ASCENDC_TPL_UINT_DECL(...) false
#define ASCENDC_TPL_BOOL_DECL(...) false

// It lists the instances to build ahead of time.
#define ASCENDC_TPL_SEL(...)
