_version: 2

local.past-end:
  en: "%{call} reaches byte %{end} of %{memory}, which has %{size} bytes."
  zh: "%{call} 访问到 %{memory} 的第 %{end} 字节，而 %{memory} 只有 %{size} 字节。"
local.misaligned:
  en: "%{call} needs an address in %{memory} that is a multiple of %{alignment} bytes, but %{address} is %{excess} past one."
  zh: "%{call} 要求 %{memory} 地址按 %{alignment} 字节对齐，但地址 %{address} 偏出 %{excess} 字节。"
local.wrong-memory:
  en: "%{call} needs this operand in %{memory}, but it is in %{found}. Check the position of its queue or buffer."
  zh: "%{call} 要求该操作数位于 %{memory}，但它位于 %{found}。请检查所属队列或缓冲区的 TPosition。"
local.nz-overlap:
  en: "This ND2NZ copy writes some blocks of L1 twice, in no set order. dstNzC0Stride is usually the rows rounded up to 16, and dstNzNStride 1."
  zh: "这条 ND2NZ 搬运会重复写入 L1 的某些 DataBlock，且先后顺序不确定。dstNzC0Stride 通常取行数向上对齐到 16，dstNzNStride 取 1。"
local.path-not-simulated:
  en: "ascope does not simulate %{call} for %{ends}. The kernel may well be right."
  zh: "ascope 尚未模拟 %{ends} 通路的 %{call}，这不代表核函数有错。"
