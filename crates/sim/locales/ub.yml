_version: 2

ub.misaligned:
  en: "%{call} needs a UB address that is a multiple of %{alignment} bytes, but %{address} is %{excess} past one."
  zh: "%{call} 要求 UB 地址按 %{alignment} 字节对齐，但地址 %{address} 多出 %{excess} 字节。"
ub.missing-sizeof:
  en: "Is a sizeof missing? InitBuffer takes bytes, and other calls take elements."
  zh: "是不是漏了 sizeof？InitBuffer 以字节为单位，其他接口以元素为单位。"
ub.read-past-buffer:
  en: "%{call} reads up to %{excess} %{excess|byte|bytes} past the end of its %{size}-byte buffer."
  zh: "%{call} 读出了所在缓冲区（%{size} 字节）末尾 %{excess} 字节。"
ub.gather-offset:
  en: "Gather's offsets count bytes, so each must be a multiple of the element size, %{size}."
  zh: "Gather 的偏移以字节为单位，必须是元素大小（%{size} 字节）的整数倍。"
ub.write-past-buffer:
  en: "%{call} writes up to %{excess} %{excess|byte|bytes} past the end of its %{size}-byte buffer."
  zh: "%{call} 写越界：超出其缓冲区（%{size} 字节）末尾最多 %{excess} 字节。"
ub.reserve-in-use:
  en: "This mode of Select overwrites the UB from byte %{start} on, where the kernel has put data. Leave the last 8 KiB of UB free."
  zh: "Select 的这种模式会改写 UB 第 %{start} 字节起的空间，而核函数在那里存有数据。请预留 UB 的最后 8 KiB。"
