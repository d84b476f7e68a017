_version: 2

device.polling:
  en: "ascope does not simulate a core that waits for another by polling GM. The kernel may well be right. SyncAll and the cross-core flags are simulated."
  zh: "ascope 尚未模拟通过轮询 GM 等待其他核的写法，这不代表核函数有错。可以改用 SyncAll 或核间同步标志。"
device.unsupported:
  en: "ascope does not simulate %{what}. The kernel may well be right."
  zh: "ascope 尚未模拟 %{what}，这不代表核函数有错。"
device.unlisted:
  en: "The vendor does not list %{call} for %{device}, so it may not build there. ascope runs it as on Atlas A2."
  zh: "官方文档未列出 %{device} 支持 %{call}，在该设备上可能无法编译。ascope 按 Atlas A2 的行为执行。"
device.vector-only:
  en: "%{call} does nothing on a cube core, and this launch has no vector cores. Clear the memory on the host, or use a mixed launch."
  zh: "%{call} 在 Cube 核上不执行任何操作，而本次启动没有 Vector 核。请在 Host 侧清零，或改用 Mix 模式启动。"
device.launch:
  en: "A kernel cannot launch another kernel."
  zh: "核函数内不能启动其他核函数。"
device.host-call:
  en: "A kernel cannot call %{call}, which runs on the host."
  zh: "%{call} 只能在 Host 侧调用，不能在核函数中使用。"
device.trap:
  en: "The kernel stopped itself, with Trap or a failed assertion."
  zh: "核函数因调用 Trap 或断言失败而中止。"
device.no-buffer:
  en: "This LocalTensor has no memory. Get it from AllocTensor, DeQue or Get, and give its queue or TBuf memory with InitBuffer first."
  zh: "这个 LocalTensor 没有对应的内存。请通过 AllocTensor、DeQue 或 Get 获取，并先用 InitBuffer 为所属队列或 TBuf 分配内存。"
device.not-global:
  en: "This GlobalTensor does not point into global memory. Call SetGlobalBuffer with a device address first."
  zh: "这个 GlobalTensor 没有指向 Global Memory。请先用 Device 侧地址调用 SetGlobalBuffer。"
device.no-queue:
  en: "This queue has no buffers. Call InitBuffer for it, and again after its TPipe is reset or replaced."
  zh: "这个队列还没有缓冲区。请先为它调用 InitBuffer；所属 TPipe 被重置或替换后也需要重新调用。"
device.second-pipe:
  en: "A second TPipe hands out the memory that the first still holds. Use one TPipe, or call Destroy on the first."
  zh: "第二个 TPipe 分配的内存与第一个仍在使用的内存重叠。请只使用一个 TPipe，或先对第一个调用 Destroy。"
device.no-scratch:
  en: "This call needs %{needed} bytes of scratch memory, but UB has only %{left} to spare. Pass a sharedTmpBuffer of that size, or use smaller tiles."
  zh: "该接口需要 %{needed} 字节临时空间，但 UB 只剩 %{left} 字节。请传入足够大的 sharedTmpBuffer，或减小分块。"
device.counter:
  en: "In counter mode the mask is a number of elements, and %{count} is more than UB holds. Set the count with SetVectorMask, or leave the mode with SetMaskNorm."
  zh: "Counter 模式下 mask 表示元素个数，而 %{count} 超出了 UB 的容量。请用 SetVectorMask 设置个数，或用 SetMaskNorm 退出该模式。"
device.select-mode:
  en: "VSEL_TENSOR_SCALAR_MODE needs a scalar as the second source. For two tensors, use VSEL_TENSOR_TENSOR_MODE."
  zh: "VSEL_TENSOR_SCALAR_MODE 要求第二个源操作数为标量。两个源操作数都是 Tensor 时，请使用 VSEL_TENSOR_TENSOR_MODE。"
device.wide-bitwise:
  en: "And and Or work on 16-bit elements, so this count covers only a part of the %{dtype} data. ReinterpretCast the tensors to uint16_t, and count those elements."
  zh: "And 和 Or 按 16 位元素计算，因此这里的 count 只覆盖了一部分 %{dtype} 数据。请用 ReinterpretCast 转为 uint16_t，并按该类型计算 count。"
device.no-matmul:
  en: "This Matmul object has not been registered. Pass it to REGIST_MATMUL_OBJ first."
  zh: "这个 Matmul 对象尚未注册。请先对它调用 REGIST_MATMUL_OBJ。"
native.argument-count:
  en: "A call inside the built-in headers got %{given} %{given|argument|arguments} and needs %{needed}. Look for a macro that redefines a name which those headers use."
  zh: "内置头文件中的某个调用收到 %{given} 个参数，但需要 %{needed} 个。请检查是否有宏重定义了这些头文件用到的名字。"
device.select-scalar-mode:
  en: "A Select whose second source is a scalar needs VSEL_TENSOR_SCALAR_MODE. In any other mode the device takes the bit mask for a source."
  zh: "第二个源操作数为标量时，Select 必须使用 VSEL_TENSOR_SCALAR_MODE。在其他模式下，设备会把掩码当作源操作数。"
device.narrow-bitwise:
  en: "And and Or work on 16-bit elements, so this count covers twice as many of %{dtype}. ReinterpretCast the tensors to uint16_t, and halve the count."
  zh: "And 和 Or 按 16 位元素计算，因此这里的 count 会覆盖两倍数量的 %{dtype} 元素。请用 ReinterpretCast 转为 uint16_t，并把 count 减半。"
device.no-size:
  en: "GetSize is called on a GlobalTensor that was given no size. It does not give the length of the data. Pass the length to SetGlobalBuffer, or take it from the tiling data."
  zh: "对未指定大小的 GlobalTensor 调用了 GetSize，其返回值不是数据的长度。请在 SetGlobalBuffer 中传入长度，或从 Tiling 数据中获取。"
device.view-too-long:
  en: "This tensor ends at byte %{end} of its TBuf, which has %{bytes} %{bytes|byte|bytes}. The length counts elements, not bytes."
  zh: "该 Tensor 结束于 TBuf 的第 %{end} 字节，而 TBuf 只有 %{bytes} 字节。长度的单位是元素个数，不是字节。"
device.pattern-width:
  en: "GatherMask takes the size of an element from its pattern, so it moves this %{dtype} data as %{pattern}. Use a uint16_t pattern for 16-bit data, and a uint32_t pattern for 32-bit data."
  zh: "GatherMask 按 src1Pattern 的类型确定元素大小，因此这里的 %{dtype} 数据会被当作 %{pattern} 搬运。16 位数据请使用 uint16_t 的 src1Pattern，32 位数据请使用 uint32_t。"
device.wide-padding:
  en: "DataCopyPad pads in units of at most 32 bits, so it repeats the low half of this %{dtype} value. Pad with 0, and Duplicate any other value."
  zh: "DataCopyPad 的填充单位最大为 32 位，因此会重复这个 %{dtype} 值的低 32 位。请用 0 填充，其他值请用 Duplicate 写入。"
device.pool-too-full:
  en: "This TBufPool now has %{buffers} buffers, but room to record only %{limit}, so the device writes past its table. Raise its second template argument, as in TBufPool<position, %{buffers}>."
  zh: "该 TBufPool 已有 %{buffers} 个缓冲区，但最多只能记录 %{limit} 个，设备会越界写入。请增大它的第二个模板参数，例如 TBufPool<position, %{buffers}>。"
device.slice:
  en: "The SliceInfo of axis %{axis} does not describe whole pieces. Both sides need the same burstLen, and from startIndex to endIndex there must be N pieces and N - 1 strides."
  zh: "第 %{axis} 维的 SliceInfo 不是整数个切片。源和目的的 burstLen 必须相同，且从 startIndex 到 endIndex 必须恰好包含 N 个切片和 N - 1 个 stride。"
assert.const-mask:
  en: "The vendor declares this call's mask as `uint64_t mask[]`, which takes no array of constants. Drop the `const` or `constexpr` from the array."
  zh: "该接口的 mask 参数声明为 `uint64_t mask[]`，不接受常量数组。请去掉数组的 `const` 或 `constexpr`。"
assert.sync-pipes:
  en: "A TQueSync needs two different pipes, and neither can be PIPE_ALL. Within one pipe, use PipeBarrier."
  zh: "TQueSync 的两条流水必须不同，且都不能是 PIPE_ALL。同一条流水内请使用 PipeBarrier。"
assert.type:
  en: "%{call} does not take %{dtype} on %{device}."
  zh: "在 %{device} 上，%{call} 不支持 %{dtype}。"
assert.cast:
  en: "Cast cannot convert %{from} to %{to} on %{device}."
  zh: "在 %{device} 上，Cast 不支持把 %{from} 转换为 %{to}。"
assert.cast-through:
  en: "Cast to %{dtype} first."
  zh: "请先 Cast 成 %{dtype}。"
assert.if-constexpr:
  en: "Both branches of a plain `if` are compiled, so put a call that is meant for other types behind `if constexpr`."
  zh: "普通 `if` 的两个分支都会被编译，因此只针对其他类型的调用要放在 `if constexpr` 中。"
assert.mixed:
  en: "%{call} cannot compute %{dst} from %{src}. Cast the source first."
  zh: "%{call} 不支持由 %{src} 计算得到 %{dst}。请先对源操作数做 Cast。"
assert.pattern:
  en: "GatherMask's pattern must be uint16_t for 16-bit data or uint32_t for 32-bit data, not %{dtype}. ReinterpretCast the result of Compare."
  zh: "GatherMask 的 src1Pattern 必须是 uint16_t（16 位数据）或 uint32_t（32 位数据），不能是 %{dtype}。请对 Compare 的结果做 ReinterpretCast。"
assert.no-depth:
  en: "This form of %{call} needs a queue whose depth is 1 or more. A depth of 0 is for the in-place calls, AllocTensor(tensor) and DeQue(tensor)."
  zh: "%{call} 的这种形式要求队列的 depth 不小于 1。depth 为 0 的队列只用于 inplace 接口 AllocTensor(tensor) 和 DeQue(tensor)。"
assert.has-depth:
  en: "The in-place form of %{call} needs a queue whose depth is 0. Change the depth, or use the form that returns the tensor."
  zh: "%{call} 的 inplace 形式要求队列的 depth 为 0。请修改 depth，或改用返回 Tensor 的形式。"
assert.queue-positions:
  en: "The two positions of %{call} must be GM, VECIN, VECOUT or VECCALC, and only one of them can be GM."
  zh: "%{call} 的两个逻辑位置只能是 GM、VECIN、VECOUT 或 VECCALC，且不能同时为 GM。"
assert.pool-position:
  en: "A TBufPool must be in UB (VECIN, VECOUT, VECCALC) or in L1 (A1, B1, C1)."
  zh: "TBufPool 只能位于 UB（VECIN、VECOUT、VECCALC）或 L1（A1、B1、C1）。"
assert.allocator-position:
  en: "This position is not in the memory that the LocalMemAllocator hands out."
  zh: "该逻辑位置不在这个 LocalMemAllocator 管理的存储单元中。"
assert.bit-value:
  en: "The template argument of %{call} is the value of a bit, 0 or 1."
  zh: "%{call} 的模板参数是比特的取值，只能是 0 或 1。"
assert.pair-fold:
  en: "ReducePairElem takes only ReduceType::SUM."
  zh: "ReducePairElem 只支持 ReduceType::SUM。"
assert.saturation-mode:
  en: "%{device} has no SaturationMode::FLOAT8."
  zh: "%{device} 不支持 SaturationMode::FLOAT8。"
