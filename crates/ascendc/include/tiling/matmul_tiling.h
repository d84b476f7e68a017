// The classes with which host code gets a TCubeTiling. A setter returns 0 for success.
#pragma once

#include "__asc/tiling/matmul_request.h"
#include "tiling/platform/platform_ascendc.h"

namespace matmul_tiling {

enum class TPosition : int32_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    MAX
};
enum class CubeFormat : int32_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT };

enum class DataType : int32_t {
    DT_FLOAT = 0,
    DT_FLOAT16 = 1,
    DT_INT8 = 2,
    DT_INT32 = 3,
    DT_UINT8 = 4,
    DT_INT16 = 6,
    DT_UINT16 = 7,
    DT_UINT32 = 8,
    DT_INT64 = 9,
    DT_UINT64 = 10,
    DT_BF16 = 27,
    DT_UNDEFINED = 28,
    DT_INT4 = 29,
    DT_BFLOAT16 = 33,
};

class MatmulApiTilingBase {
public:
    MatmulApiTilingBase() {}
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC&) {}

    int32_t SetAType(TPosition, CubeFormat, DataType type, bool isTrans = false) {
        return Set(request_.dType, Code(type));
    }
    // The kernel's own MatmulType says all that matters about B.
    int32_t SetBType(TPosition, CubeFormat, DataType, bool isTrans = false) { return 0; }
    int32_t SetCType(TPosition pos, CubeFormat, DataType) {
        return Set(isResultInUb_, pos != TPosition::GM && pos != TPosition::CO1);
    }
    int32_t SetBiasType(TPosition, CubeFormat, DataType type) { return Set(request_.biasDtype, Code(type)); }
    int32_t EnableBias(bool isBias = false) { return Set(request_.hasBias, isBias); }
    int32_t SetBias(bool isBias = false) { return Set(request_.hasBias, isBias); }

    int32_t SetShape(int32_t m, int32_t n, int32_t k) {
        return Set(request_.m, m) + Set(request_.n, n) + Set(request_.k, k);
    }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }

    int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
        return Set(request_.orgM, m) + Set(request_.orgN, n) + Set(request_.orgKa, ka) + Set(request_.orgKb, kb);
    }

    // baseK is always the tiler's to choose.
    int32_t SetFixSplit(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1) {
        return Set(request_.baseM, baseM) + Set(request_.baseN, baseN);
    }
    int32_t SetTraverse(MatrixTraverse traverse) {
        if (traverse == MatrixTraverse::NOSET) return Set(request_.order, Order::Any);
        return Set(request_.order, traverse == MatrixTraverse::FIRSTM ? Order::FirstM : Order::FirstN);
    }

    int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1, int32_t btSize = -1) {
        return Set(request_.l1Bytes, l1Size) + Set(request_.tileBytes, l0CSize) + Set(ubBytes_, ubSize);
    }

    int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) { return SetLayout(0, b, s, n, g, d); }
    int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) { return SetLayout(1, b, s, n, g, d); }
    int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) { return SetLayout(2, b, s, n, g, d); }
    int32_t SetBatchNum(int32_t batch) { return Set(request_.batch, batch); }

    int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k) {
        int32_t batch = batchA > batchB ? batchA : batchB;
        return SetALayout(batchA, m, 1, 1, k) + SetBLayout(batchB, n, 1, 1, k) + SetCLayout(batch, m, 1, 1, n) +
               SetBatchNum(batch);
    }

    // Every template has the schedule of Norm here, so one tiling serves them all.
    void SetMatmulConfigParams(int32_t configType = 1, bool enableL1CacheUB = false,
                               ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse traverse = MatrixTraverse::NOSET, bool enVecND2NZ = false) {
        if (traverse != MatrixTraverse::NOSET) SetTraverse(traverse);
    }

    // -1 if nothing fits.
    int64_t GetTiling(TCubeTiling& tiling) {
        AscendC::__asc::MatmulRequest request = request_;
        if (isResultInUb_ && ubBytes_ >= 0 && (request.tileBytes < 0 || ubBytes_ < request.tileBytes))
            request.tileBytes = ubBytes_;
        // Kernels that place each tile themselves take this order for granted.
        if (isResultInUb_ && request.order == Order::Any) request.order = Order::FirstM;
        int64_t status = __asc_matmul_tiling(&request, &tiling_);
        if (status == 0) tiling = tiling_;
        return status;
    }

    int32_t GetBaseM() const { return tiling_.baseM; }
    int32_t GetBaseN() const { return tiling_.baseN; }
    int32_t GetBaseK() const { return tiling_.baseK; }

protected:
    using Order = AscendC::__asc::TileOrder;

    template <class T> static int32_t Set(T& field, T value) {
        field = value;
        return 0;
    }

    // The tiler needs only the size.
    static __asc_dtype Code(DataType type) {
        if (type == DataType::DT_FLOAT || type == DataType::DT_INT32) return __asc_dtype::kF32;
        if (type == DataType::DT_INT8 || type == DataType::DT_UINT8 || type == DataType::DT_INT4)
            return __asc_dtype::kI8;
        return __asc_dtype::kF16;
    }

    int32_t SetLayout(int operand, int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
        auto& axes = request_.layouts[operand];
        return Set(axes.b, b) + Set(axes.s, s) + Set(axes.n, n) + Set(axes.g, g) + Set(axes.d, d);
    }

    AscendC::__asc::MatmulRequest request_;
    TCubeTiling tiling_;
    bool isResultInUb_ = false;
    int32_t ubBytes_ = -1;
};

using MatmulApiTiling = MatmulApiTilingBase;
using BatchMatmulTiling = MatmulApiTilingBase;

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
public:
    MultiCoreMatmulTiling() {}
    explicit MultiCoreMatmulTiling(const platform_ascendc::PlatformAscendC&) {}

    int32_t SetDim(int32_t dim) { return Set(request_.cores, dim); }
    int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1) {
        return Set(request_.singleM, m) + Set(request_.singleN, n);
    }
    int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k) { return Set(request_.alignM, m) + Set(request_.alignN, n); }
    // It permits a split along K, which this tiler never makes.
    void EnableMultiCoreSplitK(bool) {}

    int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
        return Set(m, tiling_.singleCoreM) + Set(n, tiling_.singleCoreN) + Set(k, tiling_.singleCoreK);
    }

    int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim) const {
        if (tiling_.usedCoreNum == 0) return -1;
        int32_t m = request_.m < 0 ? request_.orgM : request_.m;
        mDim = (m + tiling_.singleCoreM - 1) / tiling_.singleCoreM;
        return Set(dim, tiling_.usedCoreNum) + Set(nDim, tiling_.usedCoreNum / mDim);
    }
};

} // namespace matmul_tiling
