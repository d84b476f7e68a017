// The operator's inputs, outputs and attributes. reduction_plan.h has its tiling.
#include <string>

#include "reduction_plan.h"

namespace optiling {
// The kernel is compiled once for each tiling key, so the choice costs it nothing.
static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    std::string op = context->GetAttrs()->GetStr(2);
    if (op != "sum" && op != "max" && op != "min") return ge::GRAPH_FAILED;
    context->SetTilingKey(op == "sum" ? 1 : op == "max" ? 2 : 3);
    return reduction::Plan(context);
}
}

namespace ops {
class ReduceCustom : public OpDef {
public:
    explicit ReduceCustom(const char* name) : OpDef(name)
    {
        Input("x")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("y")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Attr("axes").AttrType(OPTIONAL).ListInt({-1});
        Attr("keepdim").AttrType(OPTIONAL).Bool(false);
        Attr("op").AttrType(OPTIONAL).String("sum");
        SetInferShape(reduction::InferShape);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");
        AICore().AddConfig("ascend310b");
    }
};

OP_ADD(ReduceCustom);
}
