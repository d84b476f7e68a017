// The contexts that an operator's TilingFunc, InferShape and InferDataType are called with.
#pragma once

#include "exe_graph/runtime/tensor.h"
#include "tiling/platform/platform_ascendc.h"

extern "native" {
size_t __host_tensor_count(bool isOutput);
// Gives the type, or -1 for a tensor that is left out.
int32_t __host_tensor(bool isOutput, size_t index, gert::Shape* shape);
// The tensors that an input or an output of the OpDef stands for: one, unless it is a list.
size_t __host_declared_length(bool isOutput, size_t index);
const char* __host_operator_name();
void __host_inferred(size_t output, const gert::Shape* shape, ge::DataType dType);
void __host_tiled(uint32_t blocks, uint64_t key, uint64_t workspace, const void* data, size_t size);
}

// The simulator learns the layout of T from a launch of this.
template <class T>
__attribute__((global)) void __host_tiling_layout(T* data) {}

namespace gert {

struct AnchorInstanceInfo {
    size_t GetInstanceStart() const { return start; }
    size_t GetInstanceNum() const { return length; }

    size_t start, length;
};

// An operator's inputs or its outputs.
class __Tensors {
public:
    explicit __Tensors(bool output) : isOutput(output), count(__host_tensor_count(output)) {
        all = static_cast<Tensor*>(malloc((count + 1) * sizeof(Tensor)));
        for (size_t i = 0; i < count; ++i) {
            int32_t type = __host_tensor(output, i, &all[i].shape.MutableStorageShape());
            all[i].type = type < 0 ? ge::DT_UNDEFINED : static_cast<ge::DataType>(type);
            all[i].place = output ? ~size_t(0) : i;
        }
    }

    // By its place among all, with each list spread out.
    Tensor* At(size_t index) const {
        return index < count && all[index].type != ge::DT_UNDEFINED ? &all[index] : nullptr;
    }

    // By its place in the OpDef, and in its list.
    Tensor* Declared(size_t index, size_t member = 0) const {
        if (member >= __host_declared_length(isOutput, index)) return nullptr;
        for (size_t i = 0; i < index; ++i) member += __host_declared_length(isOutput, i);
        return At(member);
    }

    const AnchorInstanceInfo* Instances(size_t index) const {
        if (__host_declared_length(isOutput, index) == 0) return nullptr;
        AnchorInstanceInfo* info = new AnchorInstanceInfo{0, 0};
        for (size_t i = 0; i <= index; ++i) {
            info->start += info->length;
            for (info->length = 0; Declared(i, info->length) != nullptr;) ++info->length;
        }
        return info;
    }

    // By its place among those that are not left out.
    Tensor* Present(size_t index) const {
        for (size_t i = 0; i < count; ++i) {
            if (At(i) != nullptr && index-- == 0) return &all[i];
        }
        return nullptr;
    }

    size_t PresentCount() const {
        size_t present = 0;
        while (Present(present) != nullptr) ++present;
        return present;
    }

    bool isOutput;
    size_t count;
    Tensor* all;
};

struct ComputeNodeInfo {
    size_t GetInputsNum() const { return inputs.PresentCount(); }
    size_t GetOutputsNum() const { return outputs.PresentCount(); }
    const AnchorInstanceInfo* GetInputInstanceInfo(size_t index) const { return inputs.Instances(index); }

    __Tensors inputs, outputs;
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
    const Tensor* GetDynamicInputTensor(size_t index, size_t member) const { return inputs_.Declared(index, member); }
    const Tensor* GetDynamicInputDesc(size_t index, size_t member) const {
        return GetDynamicInputTensor(index, member);
    }
    const Tensor* GetOutputDesc(size_t index) const { return outputs_.At(index); }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t index) const { return inputs_.Instances(index); }
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t index) const { return outputs_.Instances(index); }
    const ComputeNodeInfo* GetComputeNodeInfo() const { return new ComputeNodeInfo{inputs_, outputs_}; }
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
    const Shape* GetDynamicInputShape(size_t index, size_t member) const {
        return ShapeOf(inputs_.Declared(index, member));
    }
    Shape* GetOutputShape(size_t index) { return ShapeOf(index < outputs_.count ? &outputs_.all[index] : nullptr); }

private:
    static Shape* ShapeOf(Tensor* tensor) { return tensor ? &tensor->shape.MutableStorageShape() : nullptr; }
};

// Shapes are always known, so a function that takes this is never called.
class InferShapeRangeContext : public ExtendedKernelContext {
public:
    const Range<Shape>* GetInputShapeRange(size_t) const { return nullptr; }
    Range<Shape>* GetOutputShapeRange(size_t) { return nullptr; }
};

class InferDataTypeContext : public ExtendedKernelContext {
public:
    ge::DataType GetInputDataType(size_t index) const { return TypeOf(inputs_.Present(index)); }
    ge::DataType GetRequiredInputDataType(size_t index) const { return TypeOf(inputs_.Declared(index)); }
    ge::DataType GetOptionalInputDataType(size_t index) const { return TypeOf(inputs_.Declared(index)); }
    ge::DataType GetDynamicInputDataType(size_t index, size_t member) const {
        return TypeOf(inputs_.Declared(index, member));
    }
    ge::DataType GetOutputDataType(size_t index) const { return TypeOf(outputs_.At(index)); }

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

static fe::PlatFormInfos __platform;
static void* __compileInfo = nullptr;

class TilingParseContext {
public:
    fe::PlatFormInfos* GetPlatformInfo() const { return &__platform; }
    const char* GetNodeName() const { return __host_operator_name(); }
    const char* GetNodeType() const { return __host_operator_name(); }

    template <class T> T* GetCompiledInfo() const {
        if (__compileInfo == nullptr) __compileInfo = new T();
        return static_cast<T*>(__compileInfo);
    }
};

class TilingContext : public ExtendedKernelContext {
public:
    const StorageShape* GetInputShape(size_t index) const { return ShapeOf(inputs_.Present(index)); }
    const StorageShape* GetRequiredInputShape(size_t index) const { return ShapeOf(inputs_.Declared(index)); }
    const StorageShape* GetOptionalInputShape(size_t index) const { return ShapeOf(inputs_.Declared(index)); }
    const StorageShape* GetDynamicInputShape(size_t index, size_t member) const {
        return ShapeOf(GetDynamicInputTensor(index, member));
    }
    const StorageShape* GetOutputShape(size_t index) const { return ShapeOf(outputs_.At(index)); }
    fe::PlatFormInfos* GetPlatformInfo() const { return &__platform; }
    // What TilingParse left, or null if there is none.
    template <class T = void> const T* GetCompileInfo() const { return static_cast<const T*>(__compileInfo); }
    int32_t GetDeterministic() const { return 0; }
    TilingData* GetRawTilingData() { return &data_; }
    uint32_t GetBlockDim() const { return blocks_; }
    uint32_t GetSimdNumBlocks() const { return blocks_; }
    uint64_t GetTilingKey() const { return key_; }
    size_t GetWorkspaceNum() const { return workspaceCount_; }
    ge::graphStatus SetSimdNumBlocks(uint32_t blocks) { return SetBlockDim(blocks); }
    // Outputs are set by InitValue, and a launch always has the whole device.
    ge::graphStatus SetNeedAtomic(bool) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetLocalMemorySize(uint32_t) { return ge::GRAPH_SUCCESS; }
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

    TilingData data_;
    uint32_t blocks_ = 0;
    uint64_t key_ = 0;
    size_t workspaceCount_ = 0;
    size_t workspaces_[16] = {};
};

using __TilingFunc = ge::graphStatus (*)(TilingContext*);
using __TilingParseFunc = ge::graphStatus (*)(TilingParseContext*);
using __InferShapeFunc = ge::graphStatus (*)(InferShapeContext*);
using __InferDataTypeFunc = ge::graphStatus (*)(InferDataTypeContext*);

} // namespace gert
