#pragma once

#include <cstdio>

#define PRINTF printf

namespace AscendC {
using ::printf;
}
