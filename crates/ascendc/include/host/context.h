// The contexts that an operator's TilingFunc, InferShape and InferDataType are called with.
#pragma once

#include "exe_graph/runtime/tensor.h"
#include "tiling/platform/platform_ascendc.h"

extern "native" {
size_t __host_tensor_count(bool output);
// Gives the type, or -1 for a tensor that is left out.
int32_t __host_tensor(bool output, size_t index, gert::Shape* shape);
const char* __host_operator_name();
void __host_inferred(size_t output, const gert::Shape* shape, int32_t type);
void __host_tiled(uint32_t blocks, uint64_t key, uint64_t workspace, const void* data, size_t size);
}

// The simulator learns the layout of T from a launch of this.
template <class T>
__attribute__((global)) void __host_tiling_layout(T* data) {}

namespace gert {

// An operator's inputs or its outputs.
class __Tensors {
public:
    explicit __Tensors(bool output) : count(__host_tensor_count(output)) {
        all = static_cast<Tensor*>(malloc((count + 1) * sizeof(Tensor)));
        for (size_t i = 0; i < count; ++i) {
            int32_t type = __host_tensor(output, i, &all[i].shape.MutableStorageShape());
            all[i].type = type < 0 ? ge::DT_UNDEFINED : static_cast<ge::DataType>(type);
            all[i].place = output ? ~size_t(0) : i;
        }
    }

    // By its place in the OpDef.
    Tensor* Declared(size_t index) const {
        return index < count && all[index].type != ge::DT_UNDEFINED ? &all[index] : nullptr;
    }

    // By its place among those that are not left out.
    Tensor* Present(size_t index) const {
        for (size_t i = 0; i < count; ++i) {
            if (Declared(i) != nullptr && index-- == 0) return &all[i];
        }
        return nullptr;
    }

    size_t PresentCount() const {
        size_t present = 0;
        while (Present(present) != nullptr) ++present;
        return present;
    }

    size_t count;
    Tensor* all;
};

class ExtendedKernelContext {
public:
    ExtendedKernelContext() : inputs_(false), outputs_(true) {}

    const Tensor* GetInputTensor(size_t index) const { return inputs_.Present(index); }
    const Tensor* GetRequiredInputTensor(size_t index) const { return inputs_.Declared(index); }
    const Tensor* GetOptionalInputTensor(size_t index) const { return inputs_.Declared(index); }
    const Tensor* GetInputDesc(size_t index) const { return inputs_.Present(index); }
    const Tensor* GetRequiredInputDesc(size_t index) const { return inputs_.Declared(index); }
    const Tensor* GetOptionalInputDesc(size_t index) const { return inputs_.Declared(index); }
    const Tensor* GetOutputDesc(size_t index) const { return outputs_.Declared(index); }
    size_t GetComputeNodeInputNum() const { return inputs_.PresentCount(); }
    size_t GetComputeNodeOutputNum() const { return outputs_.PresentCount(); }
    const RuntimeAttrs* GetAttrs() const { return &attributes_; }
    const char* GetNodeName() const { return __host_operator_name(); }
    const char* GetNodeType() const { return __host_operator_name(); }

    void __ReportOutputs() const {
        for (size_t i = 0; i < outputs_.count; ++i) {
            __host_inferred(i, &outputs_.all[i].GetStorageShape(), outputs_.all[i].type);
        }
    }

protected:
    __Tensors inputs_;
    __Tensors outputs_;
    RuntimeAttrs attributes_;
};

class InferShapeContext : public ExtendedKernelContext {
public:
    const Shape* GetInputShape(size_t index) const { return ShapeOf(inputs_.Present(index)); }
    const Shape* GetRequiredInputShape(size_t index) const { return ShapeOf(inputs_.Declared(index)); }
    const Shape* GetOptionalInputShape(size_t index) const { return ShapeOf(inputs_.Declared(index)); }
    Shape* GetOutputShape(size_t index) { return ShapeOf(index < outputs_.count ? &outputs_.all[index] : nullptr); }

private:
    static Shape* ShapeOf(Tensor* tensor) { return tensor ? &tensor->shape.MutableStorageShape() : nullptr; }
};

class InferDataTypeContext : public ExtendedKernelContext {
public:
    ge::DataType GetInputDataType(size_t index) const { return TypeOf(inputs_.Present(index)); }
    ge::DataType GetRequiredInputDataType(size_t index) const { return TypeOf(inputs_.Declared(index)); }
    ge::DataType GetOptionalInputDataType(size_t index) const { return TypeOf(inputs_.Declared(index)); }
    ge::DataType GetOutputDataType(size_t index) const { return TypeOf(outputs_.Declared(index)); }

    ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
        if (index >= outputs_.count) return ge::GRAPH_FAILED;
        outputs_.all[index].type = type;
        return ge::GRAPH_SUCCESS;
    }

private:
    static ge::DataType TypeOf(const Tensor* tensor) { return tensor ? tensor->type : ge::DT_UNDEFINED; }
};

class TilingData {
public:
    TilingData() : data_(calloc(GetCapacity(), 1)) {}

    void* GetData() const { return data_; }
    size_t GetCapacity() const { return 65536; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }

    template <class T>
    ge::graphStatus Append(const T* values, size_t count) {
        if (size_ + count * sizeof(T) > GetCapacity()) return ge::GRAPH_FAILED;
        memcpy(static_cast<uint8_t*>(data_) + size_, values, count * sizeof(T));
        size_ += count * sizeof(T);
        return ge::GRAPH_SUCCESS;
    }

    template <class T>
    ge::graphStatus Append(const T& value) {
        return Append(&value, 1);
    }

private:
    void* data_;
    size_t size_ = 0;
};

class TilingContext : public ExtendedKernelContext {
public:
    const StorageShape* GetInputShape(size_t index) const { return ShapeOf(inputs_.Present(index)); }
    const StorageShape* GetRequiredInputShape(size_t index) const { return ShapeOf(inputs_.Declared(index)); }
    const StorageShape* GetOptionalInputShape(size_t index) const { return ShapeOf(inputs_.Declared(index)); }
    const StorageShape* GetOutputShape(size_t index) const { return ShapeOf(outputs_.Declared(index)); }
    fe::PlatFormInfos* GetPlatformInfo() { return &platform_; }
    TilingData* GetRawTilingData() { return &data_; }
    uint32_t GetBlockDim() const { return blocks_; }
    uint32_t GetSimdNumBlocks() const { return blocks_; }
    uint64_t GetTilingKey() const { return key_; }
    size_t GetWorkspaceNum() const { return workspaceCount_; }
    ge::graphStatus SetSimdNumBlocks(uint32_t blocks) { return SetBlockDim(blocks); }
    // Outputs are set by InitValue, and a launch always has the whole device.
    ge::graphStatus SetNeedAtomic(bool) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetScheduleMode(uint32_t) { return ge::GRAPH_SUCCESS; }

    ge::graphStatus SetBlockDim(uint32_t blocks) {
        blocks_ = blocks;
        return ge::GRAPH_SUCCESS;
    }

    ge::graphStatus SetTilingKey(uint64_t key) {
        key_ = key;
        return ge::GRAPH_SUCCESS;
    }

    size_t* GetWorkspaceSizes(size_t count) {
        if (count > 16) return nullptr;
        workspaceCount_ = count;
        return workspaces_;
    }

    template <class T>
    T* GetTilingData() {
        if (sizeof(T) > data_.GetCapacity()) return nullptr;
        T* data = static_cast<T*>(data_.GetData());
        data_.SetDataSize(sizeof(T));
        __host_tiling_layout<T><<<1, nullptr, nullptr>>>(data);
        return data;
    }

    void __Report() const { __host_tiled(blocks_, key_, workspaces_[0], data_.GetData(), data_.GetDataSize()); }

private:
    static const StorageShape* ShapeOf(const Tensor* tensor) { return tensor ? &tensor->shape : nullptr; }

    fe::PlatFormInfos platform_;
    TilingData data_;
    uint32_t blocks_ = 0;
    uint64_t key_ = 0;
    size_t workspaceCount_ = 0;
    size_t workspaces_[16] = {};
};

using __TilingFunc = ge::graphStatus (*)(TilingContext*);
using __InferShapeFunc = ge::graphStatus (*)(InferShapeContext*);
using __InferDataTypeFunc = ge::graphStatus (*)(InferDataTypeContext*);

}  // namespace gert
