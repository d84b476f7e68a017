// y = x * factor + bias, where the bias is optional.
#include "scale_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
    uint32_t blocks = std::min(platform.GetCoreNum(), 4u);
    if (shape.GetShapeSize() % (blocks * 32) != 0) {
        return ge::GRAPH_FAILED;
    }
    uint16_t dims[3] = {};
    for (size_t i = 0; i < shape.GetDimNum() && i < 3; ++i) {
        dims[i] = shape.GetDim(i);
    }
    ScaleTilingData tiling;
    tiling.set_factor(*context->GetAttrs()->GetFloat(0));
    tiling.set_dims(dims);
    tiling.split.set_blocks(blocks);
    tiling.split.set_perBlock(shape.GetShapeSize() / blocks);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(blocks);
    context->SetTilingKey(context->GetOptionalInputShape(1) == nullptr ? 1 : 2);
    context->GetWorkspaceSizes(1)[0] = 0;
    std::cout << "tiled for " << blocks << " cores" << std::endl;
    return ge::GRAPH_SUCCESS;
}
}

namespace ge {
static graphStatus InferShape(gert::InferShapeContext* context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return GRAPH_SUCCESS;
}
}

namespace ops {
class Scale : public OpDef {
public:
    explicit Scale(const char* name) : OpDef(name)
    {
        this->Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        this->Input("bias").ParamType(OPTIONAL).Follow("x");
        this->Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
        this->Attr("factor").AttrType(OPTIONAL).Float(2);
        this->SetInferShape(ge::InferShape);
        this->AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend310b");
    }
};
OP_ADD(Scale);
}
