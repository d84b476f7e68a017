// What the host tells the kernel.
#pragma once
#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(LogSumExpCustomTilingData)
TILING_DATA_FIELD_DEF(uint64_t, rows);
TILING_DATA_FIELD_DEF(uint64_t, share);  // The rows of each core but the last.
TILING_DATA_FIELD_DEF(uint32_t, columns);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(LogSumExpCustom, LogSumExpCustomTilingData)
}
