// The host shares the heads between the cube cores. The library's tiler cuts one matrix into the
// tiles that fit L1 and L0.
#include <algorithm>

#include "batch_matmul_custom_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

using namespace matmul_tiling;

namespace optiling {
static uint32_t CeilDiv(uint32_t a, uint32_t b)
{
    return (a + b - 1) / b;
}

// What both ways of calling the Matmul object tell the tiler.
static void SetTypes(MatmulApiTiling& tiler, DataType operands)
{
    tiler.SetAType(TPosition::GM, CubeFormat::ND, operands, false);
    tiler.SetBType(TPosition::GM, CubeFormat::ND, operands, true);
    tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
    tiler.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
    tiler.EnableBias(true);
}

static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const gert::Shape& a = context->GetInputShape(0)->GetStorageShape();
    const gert::Shape& b = context->GetInputShape(1)->GetStorageShape();
    if (a.GetDimNum() != 5 || b.GetDimNum() != 5) {
        return ge::GRAPH_FAILED;  // Both must be in the layout BSNGD.
    }
    int32_t outer = a.GetDim(0);
    int32_t heads = a.GetDim(2) * a.GetDim(3);
    int32_t m = a.GetDim(1);
    int32_t n = b.GetDim(1);
    int32_t k = a.GetDim(4);
    bool isHalf = context->GetInputDesc(0)->GetDataType() == ge::DT_FLOAT16;
    DataType operands = isHalf ? DataType::DT_FLOAT16 : DataType::DT_BF16;

    BatchMatmulCustomTilingData tiling;
    tiling.set_outer(outer);
    tiling.set_heads(heads);

    MatmulApiTiling tiler(platform);
    SetTypes(tiler, operands);
    tiler.SetOrgShape(m, n, k);
    tiler.SetShape(m, n, k);
    tiler.SetALayout(outer, m, 1, heads, k);
    tiler.SetBLayout(outer, n, 1, heads, k);
    tiler.SetCLayout(outer, m, 1, heads, n);
    tiler.SetBatchNum(1);
    uint32_t cores = platform.GetCoreNumAic();
    if (tiler.GetTiling(tiling.cube) != -1) {
        uint32_t share = CeilDiv(heads, cores);
        tiling.set_share(share);
        context->SetBlockDim(CeilDiv(heads, share));
        context->SetTilingKey(1);
    } else {
        // One matrix is too large for L1. Then the cores share the rows of each.
        uint32_t share = CeilDiv(m, 16 * CeilDiv(cores, outer * heads)) * 16;
        MatmulApiTiling bandTiler(platform);
        SetTypes(bandTiler, operands);
        bandTiler.SetOrgShape(m, n, k);
        bandTiler.SetShape(std::min<int32_t>(share, m), n, k);
        if (bandTiler.GetTiling(tiling.cube) == -1) {
            return ge::GRAPH_FAILED;
        }
        tiling.set_share(share);
        context->SetBlockDim(std::min(cores, outer * heads * CeilDiv(m, share)));
        context->SetTilingKey(2);
    }
    // The two kinds of core pass their messages through this.
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();

    gert::TilingData* raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    return ge::GRAPH_SUCCESS;
}
}

namespace ge {
static graphStatus InferShape(gert::InferShapeContext* context)
{
    gert::Shape* c = context->GetOutputShape(0);
    *c = *context->GetInputShape(0);
    c->SetDim(4, context->GetInputShape(1)->GetDim(1));
    return GRAPH_SUCCESS;
}
}

namespace ops {
class BatchMatmulCustom : public OpDef {
public:
    explicit BatchMatmulCustom(const char* name) : OpDef(name)
    {
        Input("a")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_BF16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Input("b")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT16, ge::DT_BF16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Input("bias")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("c")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        SetInferShape(ge::InferShape);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");
    }
};

OP_ADD(BatchMatmulCustom);
}
