# Tiling, the operator's definition, and the runtime.

BEGIN_TILING_DATA_DEF END_TILING_DATA_DEF:
  en: "Defines the struct that TilingFunc fills in and the kernel reads."
  zh: "定义 TilingData 结构体：由 TilingFunc 填写，由核函数读取。"
TILING_DATA_FIELD_DEF TILING_DATA_FIELD_DEF_ARR TILING_DATA_FIELD_DEF_STRUCT:
  en: "A field of the tiling data."
  zh: "TilingData 的一个字段。"
REGISTER_TILING_DATA_CLASS REGISTER_TILING_DEFAULT:
  en: "Says which struct is the operator's tiling data."
  zh: "注册算子的 TilingData 结构体。"
GET_TILING_DATA GET_TILING_DATA_WITH_STRUCT:
  en: "Declares a variable that holds the tiling data."
  zh: "声明一个变量并读入 TilingData。"
TILING_KEY_IS:
  en: "Whether TilingFunc chose this key."
  zh: "判断 TilingFunc 是否选择了该 TilingKey。"
TilingContext:
  en: "What TilingFunc reads its inputs from, and writes its choices to."
  zh: "TilingFunc 的上下文：从中读取输入信息，并写入切分结果。"
.GetInputShape .GetOptionalInputShape .GetOutputShape:
  en: "A tensor's shape, by its place in the OpDef."
  zh: "按 OpDef 中的序号获取张量的形状。"
.GetInputTensor .GetOptionalInputTensor:
  en: "An input with its values, by its place in the OpDef."
  zh: "按 OpDef 中的序号获取输入张量及其数据。"
.GetInputDesc .GetOutputDesc:
  en: "A tensor's type and format, by its place in the OpDef."
  zh: "按 OpDef 中的序号获取张量的数据类型和格式。"
.GetStorageShape .GetOriginShape:
  en: "The dimensions of a tensor."
  zh: "张量的各个维度。"
.GetDimNum:
  en: "The number of dimensions."
  zh: "维度个数。"
.GetDim Shape.SetDim:
  en: "The size of one dimension."
  zh: "某一维的长度。"
.GetShapeSize:
  en: "The number of elements."
  zh: "元素总数。"
.GetDataType:
  en: "The type of the elements, such as ge::DT_FLOAT."
  zh: "元素的数据类型，如 ge::DT_FLOAT。"
.GetAttrs:
  en: "The operator's attributes."
  zh: "算子的属性。"
.GetAttrPointer .GetBool .GetInt .GetFloat .GetStr .GetListInt .GetListFloat:
  en: "An attribute, by its place in the OpDef."
  zh: "按 OpDef 中的序号获取属性。"
.SetBlockDim:
  en: "Sets the number of blocks to launch."
  zh: "设置启动的核数（blockDim）。"
.SetTilingKey:
  en: "Picks a branch of the kernel, which tests it with TILING_KEY_IS."
  zh: "设置 TilingKey，核函数用 TILING_KEY_IS 选择分支。"
.GetWorkspaceSizes:
  en: "The array in which to ask for workspace, in bytes."
  zh: "获取用于申请 workspace 的数组，单位为字节。"
.GetRawTilingData:
  en: "The bytes that the kernel will get."
  zh: "获取将传给核函数的 TilingData 缓冲区。"
.GetTilingData:
  en: "The tiling data as a struct of your own."
  zh: "以自定义结构体的形式获取 TilingData。"
.SaveToBuffer:
  en: "Writes the tiling struct to those bytes."
  zh: "把 TilingData 序列化到缓冲区。"
.SetDataSize .GetDataSize:
  en: "The length of the tiling data in bytes."
  zh: "TilingData 的字节长度。"
PlatformAscendC .GetPlatformInfo:
  en: "Describes the device: its cores and its memories."
  zh: "硬件平台信息：核数和各级存储的大小。"
.GetCoreNum .GetCoreNumAiv .GetCoreNumAic:
  en: "The number of cores."
  zh: "核数。"
.GetCoreMemSize:
  en: "The bytes of one of a core's memories, such as UB."
  zh: "单核上某级存储（如 UB）的字节数。"
.ReserveLocalMemory:
  en: "Sets aside some UB for the library."
  zh: "为系统预留一部分 UB。"
.GetLibApiWorkSpaceSize:
  en: "The bytes of workspace that the library needs."
  zh: "系统 workspace 的字节数。"
OpDef:
  en: "Declares an operator's inputs, outputs and attributes. The form follows it."
  zh: "算子原型：声明输入、输出和属性。表单据此生成。"
OP_ADD:
  en: "Registers the operator."
  zh: "注册算子。"
OpDef.Input OpDef.Output OpDef.Attr:
  en: "Declares an input, an output or an attribute."
  zh: "声明一个输入、输出或属性。"
.ParamType:
  en: "Says whether the tensor is REQUIRED or OPTIONAL."
  zh: "指定张量是必选（REQUIRED）还是可选（OPTIONAL）。"
OpParamDef.DataType OpParamDef.Format:
  en: "The tensor's type or format in each combination that the operator takes."
  zh: "算子支持的每种组合中，该张量的数据类型或格式。"
.SetInferShape .SetInferDataType:
  en: "Names the function that works out the outputs' shapes or types."
  zh: "注册推导输出形状或数据类型的函数。"
.SetTiling:
  en: "Names the operator's TilingFunc."
  zh: "注册算子的 Tiling 函数。"
.AddConfig:
  en: "Names a chip that the operator runs on, such as ascend910b."
  zh: "添加算子支持的芯片型号，如 ascend910b。"
aclInit aclFinalize:
  en: "Starts or ends the runtime."
  zh: "初始化或去初始化运行时。"
aclrtSetDevice aclrtResetDevice:
  en: "Takes a device, or gives it back."
  zh: "指定或释放 Device。"
aclrtCreateStream aclrtDestroyStream:
  en: "Makes or ends a stream of launches."
  zh: "创建或销毁 Stream。"
aclrtSynchronizeStream:
  en: "Waits for the stream's launches to end."
  zh: "等待 Stream 上的任务完成。"
aclrtMalloc aclrtFree:
  en: "Takes or frees device memory."
  zh: "申请或释放 Device 内存。"
aclrtMallocHost aclrtFreeHost:
  en: "Takes or frees host memory."
  zh: "申请或释放 Host 内存。"
aclrtMemcpy:
  en: "Copies bytes between the host and the device."
  zh: "在 Host 与 Device 之间复制内存。"
aclrtMemset:
  en: "Fills memory with a byte."
  zh: "用一个字节值填充内存。"
ACLRT_LAUNCH_KERNEL:
  en: "Launches a kernel by its name."
  zh: "按名称启动核函数。"
CHECK_ACL:
  en: "Prints an error if the call fails."
  zh: "调用失败时打印错误。"
ReadFile WriteFile:
  en: "Reads or writes a file, which is a tensor of the form."
  zh: "读写文件。每个文件对应表单中的一个张量。"
TensorShape TensorDataType:
  en: "A shape or a type, as the host's library calls take it."
  zh: "Host 侧高阶 API 使用的形状或数据类型。"
