// The host sees x as rows along its last axis, and gives each core an equal share of them.
#include "log_sum_exp_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
// The results of this many rows fill a block of 32 bytes, in float.
constexpr uint64_t GRAIN_ROWS = 8;

static uint64_t CeilDiv(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    uint64_t columns = shape.GetDim(shape.GetDimNum() - 1);
    uint64_t rows = shape.GetShapeSize() / columns;
    uint64_t share = CeilDiv(rows, platform.GetCoreNumAiv() * GRAIN_ROWS) * GRAIN_ROWS;

    LogSumExpCustomTilingData tiling;
    tiling.set_rows(rows);
    tiling.set_share(share);
    tiling.set_columns(columns);
    context->SetBlockDim(CeilDiv(rows, share));

    gert::TilingData* raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    return ge::GRAPH_SUCCESS;
}
}

namespace ge {
static graphStatus InferShape(gert::InferShapeContext* context)
{
    gert::Shape* y = context->GetOutputShape(0);
    *y = *context->GetInputShape(0);
    y->SetDimNum(y->GetDimNum() - 1);
    return GRAPH_SUCCESS;
}
}

namespace ops {
class LogSumExpCustom : public OpDef {
public:
    explicit LogSumExpCustom(const char* name) : OpDef(name)
    {
        Input("x")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("y")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        SetInferShape(ge::InferShape);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");  // The manual does not list Brcb for the 310B.
    }
};

OP_ADD(LogSumExpCustom);
}
