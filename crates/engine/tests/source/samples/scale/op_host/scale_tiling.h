#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(Split)
  TILING_DATA_FIELD_DEF(uint8_t, blocks);
  TILING_DATA_FIELD_DEF(uint64_t, perBlock);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(SplitOp, Split)

BEGIN_TILING_DATA_DEF(ScaleTilingData)
  TILING_DATA_FIELD_DEF(float, factor);
  TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, dims);
  TILING_DATA_FIELD_DEF_STRUCT(Split, split);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Scale, ScaleTilingData)
}
