// Turns a shape and a set of axes into passes, and shares each pass between the cores.
#pragma once
#include <algorithm>
#include <cmath>
#include <vector>

#include "../op_kernel/reduction_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace reduction {
constexpr uint64_t GOOD_WIDTH = 256;  // Rows this long use the copies and the vector unit well.
constexpr uint64_t LEAST_WIDTH = 64;  // Shorter ones leave lanes idle.

inline uint64_t CeilDiv(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

inline uint64_t Padded(uint64_t columns)
{
    return CeilDiv(columns, ROW_GRAIN) * ROW_GRAIN;
}

// The size of equal pieces of `total`, none of which is larger than `most`.
inline uint64_t EvenPiece(uint64_t total, uint64_t most)
{
    return CeilDiv(total, CeilDiv(total, most));
}

// Marks the axes that the first attribute lists, or all if it lists none. Fails on a missing axis.
inline bool ReadAxes(const gert::RuntimeAttrs* attributes, int64_t rank,
                     std::vector<bool>& isReduced)
{
    const auto* axes = attributes->GetListInt(0);
    isReduced.assign(rank, axes->GetSize() == 0);
    for (size_t i = 0; i < axes->GetSize(); i++) {
        int64_t axis = axes->GetData()[i];
        if (axis < -rank || axis >= rank) return false;
        isReduced[(axis + rank) % rank] = true;
    }
    return true;
}

// Chooses the sizes of the jobs and tiles, so that each core has work and a tile fits UB.
inline ReductionPass Tiled(uint64_t slabs, uint64_t length, uint64_t width, uint64_t cores)
{
    ReductionPass pass{slabs, length, width, 1, 1, 0, 0};
    if (width == 1) {
        // Each slab is a row of the tile.
        uint64_t most = TILE_FLOATS / std::min(Padded(length), GOOD_WIDTH);
        pass.jobSlabs = EvenPiece(CeilDiv(slabs, cores), std::min<uint64_t>(most, MOST_ROWS));
        most = TILE_FLOATS / pass.jobSlabs / ROW_GRAIN * ROW_GRAIN;
        pass.depth = pass.pitch = Padded(EvenPiece(length, std::min<uint64_t>(most, MOST_COLUMNS)));
        return pass;
    }
    // Each result is a column of the tile. A short axis leaves room for more of them.
    uint64_t rows = CeilDiv(length, width);
    uint64_t most = std::min<uint64_t>(std::max(TILE_FLOATS / rows, GOOD_WIDTH), MOST_COLUMNS);
    most = EvenPiece(std::max(CeilDiv(slabs * Padded(width), cores), LEAST_WIDTH), most);
    pass.jobColumns = std::min(width, Padded(EvenPiece(width, most)));
    if (length % width == 0 && Padded(width) <= most) {
        pass.jobSlabs = std::min(slabs, most / Padded(width));  // Narrow slabs lie side by side.
    }
    pass.pitch = pass.jobSlabs * Padded(pass.jobColumns);
    pass.depth = EvenPiece(rows, std::min(TILE_FLOATS / pass.pitch, MOST_ROWS));
    return pass;
}

// Reduces the middle axis of [slabs, rows, width].
inline void AddPasses(ReductionTiling& tiling, uint64_t slabs, uint64_t rows, uint64_t width,
                      uint64_t cores)
{
    // Few results would leave cores idle, and narrow rows would leave lanes idle. Then a first pass
    // takes several rows as one wide row, and a second reduces what is left.
    bool isStarved =
        width == 1 ? slabs < 2 * cores : width < LEAST_WIDTH || slabs * width < cores * LEAST_WIDTH;
    uint64_t wide = std::max(GOOD_WIDTH, cores * 2 * LEAST_WIDTH / slabs);
    uint64_t joined = std::min(CeilDiv(wide, width), rows / 8);
    if (isStarved && rows * width > TILE_FLOATS && joined > 1) {
        tiling.passes[tiling.passCount++] = Tiled(slabs, rows * width, joined * width, cores);
        rows = joined;
    }
    tiling.passes[tiling.passCount++] = Tiled(slabs, rows * width, width, cores);
}

inline ge::graphStatus Plan(gert::TilingContext* context)
{
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    std::vector<bool> isReduced;
    if (shape.GetDimNum() > 8 || shape.GetShapeSize() <= 0 ||
        !ReadAxes(context->GetAttrs(), shape.GetDimNum(), isReduced)) {
        return ge::GRAPH_FAILED;
    }
    // Neighbouring axes of one kind merge. Reduced ones get the even places, and kept ones the odd.
    std::vector<uint64_t> sizes{1};
    for (size_t axis = 0; axis < shape.GetDimNum(); axis++) {
        if (shape.GetDim(axis) == 1) continue;
        if (isReduced[axis] != (sizes.size() % 2 == 1)) sizes.push_back(1);
        sizes.back() *= shape.GetDim(axis);
    }

    // Each further core takes time to start, and saves less than the one before it.
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t elements = shape.GetShapeSize();
    uint64_t cores = std::min<uint64_t>(platform.GetCoreNumAiv(), 1 + std::sqrt(elements / 1024.0));

    ReductionTiling& tiling = *context->GetTilingData<ReductionTiling>();
    tiling.passCount = 0;
    // The longest axis goes first, as that leaves the least for the later passes.
    while (true) {
        size_t longest = 0;
        for (size_t i = 2; i < sizes.size(); i += 2) {
            if (sizes[i] > sizes[longest]) longest = i;
        }
        if (sizes[longest] == 1 && tiling.passCount > 0) break;
        uint64_t slabs = 1;
        for (size_t i = 0; i < longest; i++) slabs *= sizes[i];
        elements /= sizes[longest];
        AddPasses(tiling, slabs, sizes[longest], elements / slabs, cores);
        sizes[longest] = 1;
    }

    // Every pass but the last leaves its results in the workspace, as floats.
    uint64_t floats = 0, jobs = 0;
    for (uint64_t i = 0; i < tiling.passCount; i++) {
        const ReductionPass& pass = tiling.passes[i];
        if (i + 1 < tiling.passCount) floats += pass.slabs * pass.width;
        jobs = std::max(jobs,
                        CeilDiv(pass.slabs, pass.jobSlabs) * CeilDiv(pass.width, pass.jobColumns));
    }
    context->GetWorkspaceSizes(1)[0] =
        floats ? platform.GetLibApiWorkSpaceSize() + floats * sizeof(float) : 0;
    context->SetBlockDim(std::min(cores, jobs));
    return ge::GRAPH_SUCCESS;
}

// The second attribute says whether a reduced axis stays, with a size of 1.
inline ge::graphStatus InferShape(gert::InferShapeContext* context)
{
    const gert::Shape& x = *context->GetInputShape(0);
    std::vector<bool> isReduced;
    if (!ReadAxes(context->GetAttrs(), x.GetDimNum(), isReduced)) return ge::GRAPH_FAILED;
    bool keepsDims = *context->GetAttrs()->GetBool(1);
    gert::Shape& y = *context->GetOutputShape(0);
    y.SetDimNum(0);
    for (size_t axis = 0; axis < x.GetDimNum(); axis++) {
        if (!isReduced[axis] || keepsDims) y.AppendDim(isReduced[axis] ? 1 : x.GetDim(axis));
    }
    return ge::GRAPH_SUCCESS;
}
}
