// The host gives each core an equal share of the elements, and chooses the size of a tile.
#include <algorithm>

#include "add_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
// Every copy has a fixed cost, so small tiles are slow. Large ones delay the first result.
constexpr uint64_t TILE_BYTES = 8 * 1024;
// Shares start at multiples of this, which is how GM is best read.
constexpr uint64_t GRAIN_BYTES = 512;
// Starting a core takes time, so none is started for fewer elements than this.
constexpr uint64_t LEAST_SHARE = 4096;

static uint64_t CeilDiv(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    int64_t elements = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    if (context->GetInputShape(1)->GetStorageShape().GetShapeSize() != elements) {
        return ge::GRAPH_FAILED;  // This kernel does not broadcast.
    }
    uint64_t elementBytes = context->GetInputDesc(0)->GetDataType() == ge::DT_FLOAT ? 4 : 2;
    uint64_t grain = GRAIN_BYTES / elementBytes;
    uint64_t share = std::max(CeilDiv(elements, platform.GetCoreNumAiv()), LEAST_SHARE);
    share = CeilDiv(share, grain) * grain;

    AddCustomTilingData tiling;
    tiling.set_elements(elements);
    tiling.set_share(share);
    tiling.set_tile(std::min(share, TILE_BYTES / elementBytes));
    context->SetBlockDim(CeilDiv(elements, share));

    gert::TilingData* raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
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
class AddCustom : public OpDef {
public:
    explicit AddCustom(const char* name) : OpDef(name)
    {
        Input("x")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Input("y")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("z")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        SetInferShape(ge::InferShape);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");
        AICore().AddConfig("ascend310b");
    }
};

OP_ADD(AddCustom);
}
