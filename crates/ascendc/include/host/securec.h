// The checked forms of memcpy and memset, for host memory.
#pragma once

#include <cstring>

using errno_t = int;
constexpr errno_t EOK = 0;

inline errno_t memcpy_s(void* to, size_t room, const void* from, size_t size) {
    if (size > room) return 34;
    memcpy(to, from, size);
    return EOK;
}

inline errno_t memset_s(void* to, size_t room, int value, size_t size) {
    memset(to, value, size < room ? size : room);
    return size > room ? 34 : EOK;
}
