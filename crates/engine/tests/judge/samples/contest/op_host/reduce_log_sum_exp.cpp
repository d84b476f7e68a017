// The contest's signature, with the axes in a tensor. It refuses more than one of them.
#include "reduce_log_sum_exp_tiling.h"
#include "register/op_def_registry.h"

namespace optiling {
static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    const gert::Tensor* axes = context->GetInputTensor(1);
    if (axes->GetShapeSize() != 1) {
        return ge::GRAPH_FAILED;
    }
    int32_t rank = shape.GetDimNum();
    int32_t axis = axes->GetData<int32_t>()[0];
#ifdef NEGATIVE_MEANS_LAST
    axis = axis < 0 ? rank - 1 : axis;
#else
    axis = axis < 0 ? axis + rank : axis;
#endif
    uint32_t outer = 1;
    for (int32_t i = 0; i < axis; ++i) {
        outer *= shape.GetDim(i);
    }
    TilingData tiling;
    tiling.set_outer(outer);
    tiling.set_reduced(shape.GetDim(axis));
    tiling.set_inner(shape.GetShapeSize() / outer / shape.GetDim(axis));
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}
}

namespace ops {
class ReduceLogSumExp : public OpDef {
public:
    explicit ReduceLogSumExp(const char* name) : OpDef(name)
    {
        this->Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
        this->Input("axes").ParamType(REQUIRED).DataType({ge::DT_INT32, ge::DT_INT32});
        this->Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
        this->Attr("keep_dims").AttrType(OPTIONAL).Bool(false);
        this->AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend310b");
    }
};
OP_ADD(ReduceLogSumExp);
}
