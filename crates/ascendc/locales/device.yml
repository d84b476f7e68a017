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
  zh: "这个队列还没有 Buffer。请先为它调用 InitBuffer；所属 TPipe 被重置或替换后也需要重新调用。"
device.second-pipe:
  en: "A second TPipe hands out the memory that the first still holds. Use one TPipe, or call Destroy on the first."
  zh: "第二个 TPipe 分配的内存与第一个仍在使用的内存重叠。请只使用一个 TPipe，或先对第一个调用 Destroy。"
device.past-ub:
  en: "This buffer lies past the end of UB, which InitBuffer had used up. Use smaller tiles or fewer buffers."
  zh: "InitBuffer 已用尽 UB，该 Buffer 位于 UB 之外。请减小 Tile 或减少 Buffer 个数。"
device.no-scratch:
  en: "This call needs %{needed} bytes of scratch memory, but UB has only %{left} to spare. Pass a sharedTmpBuffer of that size, or use smaller tiles."
  zh: "该接口需要 %{needed} 字节临时空间，但 UB 只剩 %{left} 字节。请传入足够大的 sharedTmpBuffer，或减小 Tile。"
device.counter:
  en: "In counter mode the mask is a number of elements, and %{count} is more than UB holds. Set the count with SetVectorMask, or leave the mode with SetMaskNorm."
  zh: "Counter 模式下 mask 表示元素个数，而 %{count} 超出了 UB 的容量。请用 SetVectorMask 设置个数，或用 SetMaskNorm 退出该模式。"
device.select-mode:
  en: "VSEL_TENSOR_SCALAR_MODE needs a scalar as the second source. For two tensors, use VSEL_TENSOR_TENSOR_MODE."
  zh: "VSEL_TENSOR_SCALAR_MODE 要求第二个源操作数为标量。两个源操作数都是 Tensor 时，请使用 VSEL_TENSOR_TENSOR_MODE。"
device.wide-bitwise:
  en: "And and Or work on 16-bit elements, so this count covers half as many of %{dtype}. ReinterpretCast the tensors to uint16_t, and double the count."
  zh: "And 和 Or 按 16 位元素计算，因此这里的 count 只覆盖一半数量的 %{dtype} 元素。请用 ReinterpretCast 转为 uint16_t，并把 count 加倍。"
device.no-matmul:
  en: "This Matmul object has not been registered. Pass it to REGIST_MATMUL_OBJ first."
  zh: "这个 Matmul 对象尚未注册。请先对它调用 REGIST_MATMUL_OBJ。"
native.argument-count:
  en: "A call inside the built-in headers got %{given} arguments and needs %{needed}. Look for a macro that redefines a name which those headers use."
  zh: "内置头文件中的某个调用收到 %{given} 个参数，但需要 %{needed} 个。请检查是否有宏重定义了这些头文件用到的名字。"
ub.select-reserve:
  en: "This mode of Select writes to the UB from byte %{usable} on, which a buffer has taken. Leave the last 8 KiB of UB free."
  zh: "Select 的这种模式会改写 UB 第 %{usable} 字节之后的空间，而该空间已被 Buffer 占用。请预留 UB 的最后 8 KiB。"
