_version: 2

unwritten.elements:
  en: "%{call} reads elements %{first} to %{last} of a buffer, which nothing has written."
  zh: "%{call} 读取了缓冲区中从未写入的第 %{first} 到 %{last} 个元素。"
unwritten.bytes:
  en: "%{call} reads bytes %{first} to %{last} of a buffer, which nothing has written."
  zh: "%{call} 读取了缓冲区中从未写入的第 %{first} 到 %{last} 字节。"
unwritten.gm:
  en: "This reads bytes %{first} to %{last} of %{tensor}, which nothing has written. Outputs and the workspace do not start as zeros."
  zh: "此处读取了 %{tensor} 中从未写入的第 %{first} 到 %{last} 字节。输出和 Workspace 的初始内容并不是 0。"
unwritten.slack:
  en: "This reads bytes %{first} to %{last} of %{tensor}, which lie past its end and hold garbage."
  zh: "此处读取了 %{tensor} 的第 %{first} 到 %{last} 字节，它们已超出张量末尾，内容是随机的。"
unwritten.atomic:
  en: "This atomic store combines with bytes %{first} to %{last} of %{tensor}, which nothing has written. Clear them first, with InitGlobalMemory or on the host."
  zh: "这次原子写入要与 %{tensor} 的第 %{first} 到 %{last} 字节合并，而这些字节从未初始化。请先用 InitGlobalMemory 或在 Host 侧清零。"
unwritten.fill-padding:
  en: "If they are padding, fill them with Duplicate first, or leave them out by the count or the mask."
  zh: "如果它们是填充数据，请先用 Duplicate 赋值，或通过元素个数、Mask 把它们排除。"
unwritten.clear-accumulator:
  en: "This call reads its destination too, so set that first, as with Duplicate."
  zh: "本次调用也会读取目的操作数，请先为它赋值，例如使用 Duplicate。"
