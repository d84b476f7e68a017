// The host tells the kernel how many elements there are.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(AddOneTilingData)
TILING_DATA_FIELD_DEF(uint32_t, length);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(AddOne, AddOneTilingData)

static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    AddOneTilingData tiling;
    uint32_t length = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    gert::TilingData* raw = context->GetRawTilingData();
#if MENDED
    tiling.set_length(length);
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
#else
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    tiling.set_length(length);  // <- tiling-mismatch
#endif
    raw->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}
}

namespace ops {
class AddOne : public OpDef {
public:
    explicit AddOne(const char* name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend910b");
    }
};

OP_ADD(AddOne);
}
