// a is [heads, M, K] and b is [heads, N, K]. If they are interleaved, the heads come second.
#include "heads_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

using namespace matmul_tiling;

namespace optiling {
static ge::graphStatus TilingFunc(gert::TilingContext* context)
{
    const gert::Shape& a = context->GetInputShape(0)->GetStorageShape();
    const gert::Shape& b = context->GetInputShape(1)->GetStorageShape();
    int32_t batch = *context->GetAttrs()->GetInt(0);
    size_t headAxis = *context->GetAttrs()->GetBool(1) ? 1 : 0;
    int32_t heads = a.GetDim(headAxis);
    int32_t m = a.GetDim(1 - headAxis), n = b.GetDim(1 - headAxis), k = a.GetDim(2);
    if (batch < 1 || heads % batch != 0)
        return ge::GRAPH_FAILED;  // A batch has to divide the heads.

    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    MatmulApiTiling tiler(platform);
    tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16, false);
    tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16, true);
    tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
    tiler.SetOrgShape(m, n, k);
    tiler.SetShape(m, n, k);
    tiler.SetALayout(1, m, 1, heads, k);
    tiler.SetBLayout(1, n, 1, heads, k);
    tiler.SetCLayout(1, m, 1, heads, n);
    tiler.SetBatchNum(batch);

    HeadsTilingData tiling;
    if (tiler.GetTiling(tiling.cube) == -1) return ge::GRAPH_FAILED;  // A batch has to fit in L1.
    tiling.set_heads(heads);
    tiling.set_batch(batch);
    context->SetBlockDim(1);
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize();
    gert::TilingData* raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    return ge::GRAPH_SUCCESS;
}
}

namespace ops {
class Heads : public OpDef {
public:
    explicit Heads(const char* name) : OpDef(name)
    {
        Input("a").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Input("b").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
        Output("c").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Attr("batch").AttrType(OPTIONAL).Int(1);
        Attr("interleaved").AttrType(OPTIONAL).Bool(false);
        AICore().SetTiling(optiling::TilingFunc);
        AICore().AddConfig("ascend910b");
    }
};

OP_ADD(Heads);
}
