// The library's tiling calls, and the macros that programs take from the same header.
#pragma once

#include "__asc/tiling/tiling_api.h"
#include "register/tilingdata_base.h"
