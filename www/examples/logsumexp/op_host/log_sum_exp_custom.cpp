// The operator's inputs, outputs and attributes. reduction_plan.h has its tiling.
#include "reduction_plan.h"

namespace ops {
class LogSumExpCustom : public OpDef {
public:
    explicit LogSumExpCustom(const char* name) : OpDef(name)
    {
        Input("x")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_BF16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND, ge::FORMAT_ND});
        Output("y")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_BF16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND, ge::FORMAT_ND});
        Attr("axes").AttrType(OPTIONAL).ListInt({-1});
        Attr("keepdim").AttrType(OPTIONAL).Bool(false);
        SetInferShape(reduction::InferShape);
        AICore().SetTiling(reduction::Plan);
        AICore().AddConfig("ascend910b");
        AICore().AddConfig("ascend310b");
    }
};

OP_ADD(LogSumExpCustom);
}
