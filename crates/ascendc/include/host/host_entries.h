// What the simulator calls in an operator's host code. It is compiled after the user's files.
#include "register/op_def_registry.h"

// The initialisers of globals run before it, and OP_ADD is one of them.
__attribute__((export)) void __host_register() {}

__attribute__((export)) uint32_t __host_run_tiling(gert::__TilingFunc function) {
    gert::TilingContext context;
    uint32_t status = function(&context);
    context.__Report();
    return status;
}

__attribute__((export)) uint32_t __host_run_tiling_parse(gert::__TilingParseFunc function) {
    gert::TilingParseContext context;
    return function(&context);
}

__attribute__((export)) uint32_t __host_run_infer_shape(gert::__InferShapeFunc function) {
    gert::InferShapeContext context;
    uint32_t status = function(&context);
    context.__ReportOutputs();
    return status;
}

__attribute__((export)) uint32_t __host_run_infer_type(gert::__InferDataTypeFunc function) {
    gert::InferDataTypeContext context;
    uint32_t status = function(&context);
    context.__ReportOutputs();
    return status;
}
