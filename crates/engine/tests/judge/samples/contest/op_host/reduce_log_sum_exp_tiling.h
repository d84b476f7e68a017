#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(TilingData)
  TILING_DATA_FIELD_DEF(uint32_t, outer);
  TILING_DATA_FIELD_DEF(uint32_t, reduced);
  TILING_DATA_FIELD_DEF(uint32_t, inner);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ReduceLogSumExp, TilingData)
}
