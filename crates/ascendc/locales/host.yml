_version: 2

host.no-entry:
  en: "There is nothing to run: no main, and no __global__ function. A kernel that is a template needs a plain __global__ function or a main that calls it."
  zh: "没有可运行的入口：既没有 main，也没有 __global__ 函数。模板核函数需要由普通的 __global__ 函数或 main 来调用。"
host.several-entries:
  en: "There are several to run. Choose one: %{choices}."
  zh: "有多个可运行的入口，请选择其一：%{choices}。"
host.no-operator:
  en: "The host code registers no operator. It needs a class derived from OpDef, and OP_ADD."
  zh: "Host 侧代码没有注册算子。需要一个继承 OpDef 的类，并调用 OP_ADD。"
host.no-kernel:
  en: "There is no __global__ function named %{name}. Add the kernel's file."
  zh: "没有名为 %{name} 的 __global__ 函数。请添加核函数所在的文件。"
host.no-dtype:
  en: "%{name} is not defined. The toolkit makes such a macro for each input and output in the OpDef: add the op_host files, check the name, or define the macro yourself."
  zh: "%{name} 未定义。这类宏由工具链根据 OpDef 中的输入、输出生成：请添加 op_host 文件、核对名称，或自行定义该宏。"
host.no-tiling-type:
  en: "GET_TILING_DATA does not know the tiling struct. Add the op_host files with their tiling header, or name a struct with REGISTER_TILING_DEFAULT."
  zh: "GET_TILING_DATA 不知道 Tiling 结构体的类型。请添加 op_host 文件及其 Tiling 头文件，或用 REGISTER_TILING_DEFAULT 指定结构体。"
host.no-header:
  en: "ascope does not have “%{name}”, a header of the toolkit or of a framework. The code may well be right."
  zh: "ascope 没有“%{name}”，它是工具链或框架的头文件。代码本身可能没有问题。"
host.build-macro:
  en: "If the build defines %{name}, define it here too%{browser?, among the macros|: -D %{name}=1}."
  zh: "如果 %{name} 是由构建脚本定义的宏，请在这里同样定义：%{browser?填入宏定义一栏|-D %{name}=1}。"
host.no-include:
  en: "Ascend C's names come from its header. Put #include \"kernel_operator.h\" at the top of the file."
  zh: "Ascend C 的名字来自其头文件。请在文件开头加上 #include \"kernel_operator.h\"。"
host.no-tiling:
  en: "The operator has no tiling function. Register one with AICore().SetTiling."
  zh: "该算子没有 Tiling 函数。请通过 AICore().SetTiling 注册。"
host.failed:
  en: "%{function} refused this case: it did not return GRAPH_SUCCESS. See which shapes, types and attributes its checks allow, and give those."
  zh: "%{function} 拒绝了该用例：没有返回 GRAPH_SUCCESS。请查看它的检查允许哪些形状、类型和属性，并按此提供。"
host.template-values:
  en: "The template arguments [%{values}] do not fit ASCENDC_TPL_ARGS_DECL. It needs one for each entry, from the values that it lists and within its bits."
  zh: "模板参数 [%{values}] 与 ASCENDC_TPL_ARGS_DECL 不符。每一项各需一个参数，且须在所列取值和位宽之内。"
host.template-key:
  en: "The tiling key %{key} stands for no arguments that ASCENDC_TPL_ARGS_DECL lists. Make it with GET_TPL_TILING_KEY."
  zh: "TilingKey %{key} 不对应 ASCENDC_TPL_ARGS_DECL 所列的任何参数。请用 GET_TPL_TILING_KEY 生成。"
host.template-undeclared:
  en: "The kernel is a template, and ascope reads ASCENDC_TPL_ARGS_DECL only from host code. Include its header in the file with TilingFunc."
  zh: "核函数是模板，而 ascope 只从 Host 侧代码读取 ASCENDC_TPL_ARGS_DECL。请在 TilingFunc 所在文件中包含该头文件。"
host.no-blocks:
  en: "TilingFunc left the number of blocks at 0. Call SetBlockDim with at least 1."
  zh: "TilingFunc 结束后核数仍为 0。请调用 SetBlockDim，且取值至少为 1。"
host.no-data-size:
  en: "TilingFunc saved its tiling data but left the size at 0, so the kernel would get none of it. Call GetRawTilingData()->SetDataSize."
  zh: "TilingFunc 保存了 Tiling 数据，但数据长度仍为 0，核函数将收不到任何内容。请调用 GetRawTilingData()->SetDataSize。"
host.signature:
  en: "By the OpDef, the kernel's parameters must be these addresses, in this order: %{expected}."
  zh: "按照 OpDef，核函数的参数必须依次是这些地址：%{expected}。"
host.signature-order:
  en: "The kernel names its parameters in another order than the OpDef does. They are passed by place, as: %{expected}."
  zh: "核函数参数名的顺序与 OpDef 不一致。参数按位置传入，依次为：%{expected}。"
host.set-late:
  en: "set_%{field} comes after SaveToBuffer, so the kernel gets the old value. Set every field first."
  zh: "set_%{field} 在 SaveToBuffer 之后才调用，核函数拿到的仍是旧值。请先设置全部字段。"
host.never-set:
  en: "The TilingFunc never sets %{fields}, so the kernel reads 0 there."
  zh: "TilingFunc 从未设置 %{fields}，核函数读到的是 0。"
host.bad-name:
  en: "%{name?“%{name}” cannot name an operator or a tensor. |}Use letters, digits and underscores."
  zh: "%{name?“%{name}”不能用作算子名或张量名。|}请只使用字母、数字和下划线。"
host.too-many-params:
  en: "An operator can have at most %{limit} tensors, and as many attributes."
  zh: "一个算子最多有 %{limit} 个张量，属性个数的上限与此相同。"
host.parameter:
  en: "The parameter %{name} holds a pointer or is very large, so a form cannot fill it in. Launch the kernel from a main."
  zh: "参数 %{name} 含有指针或体积过大，无法通过表单填写。请改由 main 启动核函数。"
host.misplaced-call:
  en: "This call is not available here: it belongs in a kernel, or in another part of the host code."
  zh: "此处不能使用该调用：它只能用在核函数中，或 Host 侧代码的其他阶段。"
host.device-memory:
  en: "Host code cannot reach device memory through a pointer. Copy it with aclrtMemcpy."
  zh: "Host 侧代码不能通过指针直接访问 Device 内存。请使用 aclrtMemcpy 拷贝。"
host.host-pointer:
  en: "The kernel's %{name} is given an address in host memory. Allocate it with aclrtMalloc, and copy the data there."
  zh: "传给核函数参数 %{name} 的是 Host 内存地址。请用 aclrtMalloc 分配 Device 内存，再把数据拷贝过去。"
host.argument-count:
  en: "The launch does not pass as many arguments as %{name} has parameters."
  zh: "启动时传入的参数个数与 %{name} 的形参个数不一致。"
host.device-full:
  en: "The program holds %{size} of device memory; the most is %{limit}. Use smaller tensors."
  zh: "程序占用了 %{size} 的 Device 内存，上限为 %{limit}。请缩小张量。"
host.too-many-allocations:
  en: "A program can call aclrtMalloc at most %{limit} times. Allocate outside the loop."
  zh: "一个程序最多调用 %{limit} 次 aclrtMalloc。请在循环之外分配。"
host.too-many-launches:
  en: "A program can launch at most %{limit} kernels. Every launch of one takes the same cycles here, so it need not be repeated for timing."
  zh: "一个程序最多启动 %{limit} 次核函数。同样的启动在这里耗时完全相同，无需为计时而重复执行。"
host.endless-definition:
  en: "The operator's definition goes on and on. Look for a loop that never ends."
  zh: "算子定义迟迟没有结束，请检查是否存在死循环。"
host.too-many-files:
  en: "A program can read and write at most %{limit} files."
  zh: "一个程序最多读写 %{limit} 个文件。"
host.bad-free:
  en: "aclrtFree is given an address that aclrtMalloc did not return, or that was freed before."
  zh: "传给 aclrtFree 的地址不是 aclrtMalloc 返回的，或者已经释放过。"
host.not-allocated:
  en: "This device address is in no allocation, or in one that was freed."
  zh: "该 Device 地址不属于任何已分配的内存，或所在内存已被释放。"
host.past-allocation:
  en: "This reaches %{excess} %{excess|byte|bytes} past the end of a device allocation of %{size} %{size|byte|bytes}."
  zh: "访问越过了 Device 内存（%{size} 字节）末尾 %{excess} 字节。"
host.copy-too-long:
  en: "The length, %{length} %{length|byte|bytes}, is more than the %{room} that the destination is said to hold. The call returns an error and does nothing."
  zh: "长度 %{length} 字节超过了声明的目的内存大小 %{room} 字节，该调用会返回错误且不执行任何操作。"
launched.kernel:
  en: "%{name}. Blocks: %{blocks}"
  zh: "%{name}。核数：%{blocks}"
launched.tiling:
  en: "%{name}, as TilingFunc set it up. Blocks: %{blocks}. Tiling key: %{key}. Workspace: %{workspace} %{workspace|byte|bytes}"
  zh: "%{name}，按 TilingFunc 的结果启动。核数：%{blocks}。TilingKey：%{key}。workspace：%{workspace} 字节"
value.int:
  en: "%{text?“%{text}” is not|Give} a whole number."
  zh: "%{text?“%{text}”不是|请填写}整数。"
value.float:
  en: "%{text?“%{text}” is not|Give} a number."
  zh: "%{text?“%{text}”不是|请填写}数值。"
value.range:
  en: "%{value} does not fit in %{scalar}."
  zh: "%{value} 超出了 %{scalar} 的范围。"
hint.copy:
  en: "%{name} takes the destination, the source, and then how much to move. Both are tensors of one element type, and at least one is a LocalTensor. To change the type, copy first and then Cast."
  zh: "%{name} 的参数依次是目的、源和搬运量。两者须是元素类型相同的 Tensor，且至少一个是 LocalTensor。要改变类型，请先搬运再 Cast。"
hint.init-buffer:
  en: "A queue is set up with InitBuffer(queue, buffers, bytes), and a TBuf with InitBuffer(buffer, bytes)."
  zh: "队列用 InitBuffer(队列, 内存块个数, 字节数) 初始化，TBuf 用 InitBuffer(缓冲区, 字节数)。"
hint.global-operand:
  en: "%{name} cannot reach global memory. Bring the data into a LocalTensor with DataCopy first."
  zh: "%{name} 不能访问 Global Memory。请先用 DataCopy 把数据搬入 LocalTensor。"
hint.scalar-operand:
  en: "%{name} takes two tensors. For a tensor and a number, use %{name}s."
  zh: "%{name} 的两个源都是 Tensor。Tensor 与标量运算请用 %{name}s。"
hint.operands:
  en: "%{name} works on tensors. It takes the destination, two sources and the number of elements."
  zh: "%{name} 用于 Tensor，参数依次是目的、两个源和元素个数。"
cores.no-other-kind:
  en: "SyncAll<false> waits for both kinds of core, and this kernel runs on one kind, so it waits for ever. Use SyncAll<true>, which is the default."
  zh: "SyncAll<false> 要等待 Cube 和 Vector 两类核，而该核函数只在一类核上运行，因此会一直等待。请使用默认的 SyncAll<true>。"
cores.too-many-used:
  en: "SyncAll waits for ever: usedCores is %{used}, and the launch has %{cores} vector %{cores|core|cores}."
  zh: "SyncAll 会一直等待：usedCores 为 %{used}，而本次只启动了 %{cores} 个 Vector 核。"
cores.scheduler-off:
  en: "A kernel of type KERNEL_TYPE_AIV_ONLY or KERNEL_TYPE_AIC_ONLY runs without the unit that counts cross-core flags, so the cores never meet here. Use KERNEL_TYPE_MIX_AIV_1_0 or KERNEL_TYPE_MIX_AIC_1_0."
  zh: "Kernel 类型为 KERNEL_TYPE_AIV_ONLY 或 KERNEL_TYPE_AIC_ONLY 时，硬件不开启调度模块，核间同步无法完成。请改用 KERNEL_TYPE_MIX_AIV_1_0 或 KERNEL_TYPE_MIX_AIC_1_0。"
cores.scheduler-unpromised:
  en: "The vendor's manual does not allow sync between cores in a __vector__ or __cube__ kernel, although some of its examples have it. __mix__(0, 1) and __mix__(1, 0) are sure to work."
  zh: "官方文档要求核间同步不要用于 __vector__ 或 __cube__ 核函数（尽管部分官方样例这样写）。使用 __mix__(0, 1) 或 __mix__(1, 0) 可确保正常工作。"
cores.taken-by-matmul:
  en: "The cube core answers this kernel's Matmul objects with the cross-core flags 0 to %{last}, so a wait may take an answer for the kernel's own flag %{id}. Use the ids 8 to 10."
  zh: "Cube 核用核间同步标记 0～%{last} 应答本核函数的 Matmul 对象，可能与核函数自己的标记 %{id} 混淆。请使用 8～10。"
cores.no-system-workspace:
  en: "Matmul passes its messages through the system workspace, and this launch has none. Give the kernel a __kfc_workspace__ parameter of GetLibApiWorkSpaceSize() bytes, and register with GetSysWorkSpacePtr()."
  zh: "Matmul 通过系统 workspace 传递消息，但本次启动没有系统 workspace。请为核函数增加 __kfc_workspace__ 参数（大小为 GetLibApiWorkSpaceSize()），并用 GetSysWorkSpacePtr() 注册。"
cores.small-system-workspace:
  en: "Matmul passes its messages through the system workspace, which takes %{reserved} bytes, and the host asked for %{size}. Add GetLibApiWorkSpaceSize() to the workspace's size."
  zh: "Matmul 通过系统 workspace 传递消息，需要 %{reserved} 字节，但 Host 只申请了 %{size} 字节。请在 workspace 大小中加上 GetLibApiWorkSpaceSize()。"
host.launch-left-out:
  en: "No kernel ran. This launch is under a condition on __CCE_AICORE__ or __NPU_ARCH__, which are not defined when host code is compiled. Take it out of that #if."
  zh: "没有任何核函数运行。这次启动位于 __CCE_AICORE__ 或 __NPU_ARCH__ 的条件之下，而编译主机代码时这两个宏没有定义。请把它移出该 #if。"
