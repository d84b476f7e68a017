// What the host tells the kernel. A reduction over any axes is a list of passes.
#pragma once
#include <cstdint>

// A tile is a matrix of floats in UB. Its rows are padded to whole blocks, also as halves.
constexpr uint32_t TILE_FLOATS = 8192;
constexpr uint32_t MOST_ROWS = 128;
constexpr uint32_t MOST_COLUMNS = 1024;
constexpr uint32_t ROW_GRAIN = 16;

// The input is `slabs` runs of `length` elements. Each slab is cut into rows of `width`, of which
// the last may be short, and is reduced to one such row. A width of 1 reduces the last axis.
struct ReductionPass {
    uint64_t slabs, length, width;
    // A job is the results that one core works on at a time: so many columns of so many slabs.
    uint32_t jobSlabs, jobColumns;
    uint32_t depth;  // How far one tile goes along the reduced axis.
    uint32_t pitch;  // The elements from one row of a tile to the next.
};

struct ReductionTiling {
    uint64_t passCount;
    ReductionPass passes[8];  // Eight dimensions hold at most four separate axes, of two passes.
};
