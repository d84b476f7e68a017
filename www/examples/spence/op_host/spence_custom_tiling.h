// What the host tells the kernel.
#pragma once
#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(SpenceCustomTilingData)
TILING_DATA_FIELD_DEF(uint64_t, elements);
TILING_DATA_FIELD_DEF(uint64_t, share);  // The elements of each core but the last.
TILING_DATA_FIELD_DEF(uint32_t, tile);   // The elements in a full tile.
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(SpenceCustom, SpenceCustomTilingData)
}
