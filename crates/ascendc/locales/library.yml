_version: 2

library.empty:
  en: "%{call} does nothing on %{device}: the vendor's headers give it an empty body there. Write it with basic calls, or choose another device."
  zh: "%{call} 在 %{device} 上不执行任何操作：官方头文件在该设备上的函数体为空。请改用基础 API 实现，或更换设备。"
library.type:
  en: "%{call} does not take %{dtype} on this device. Cast the tensor first."
  zh: "%{call} 在该设备上不支持 %{dtype}。请先用 Cast 转换类型。"
library.no-pipe:
  en: "%{call} takes its scratch memory from the TPipe, and the kernel has none yet. Declare a TPipe before it, or use a form with a sharedTmpBuffer."
  zh: "%{call} 从 TPipe 获取临时空间，但 Kernel 此时还没有 TPipe。请先声明 TPipe，或改用带 sharedTmpBuffer 的接口。"
library.small-scratch:
  en: "%{call} needs a sharedTmpBuffer of at least %{needed} bytes, and this one has %{given}. With less, the vendor's code takes steps of 0 elements and divides by that. Give it no less than the minimum from the call's Get…TmpSize function."
  zh: "%{call} 的 sharedTmpBuffer 至少需要 %{needed} 字节，当前只有 %{given} 字节。空间不足时，官方实现每步处理 0 个元素，并以此作除数。请至少提供对应 Get…TmpSize 接口给出的最小值。"
library.scratch-overrun:
  en: "%{call} writes %{needed} bytes of its sharedTmpBuffer for this shape, but the buffer ends after %{given}. Ask the call's Get…TmpSize function for the size."
  zh: "按当前 shape，%{call} 会写入 sharedTmpBuffer 的 %{needed} 字节，但该缓冲区只剩 %{given} 字节。请用对应的 Get…TmpSize 接口获取大小。"
library.asked-too-little:
  en: "%{call} writes %{needed} bytes of its sharedTmpBuffer, which is more than its Get…TmpSize function asks for. This buffer ends after %{given}, so what follows it is overwritten. Make it larger."
  zh: "%{call} 会写入 sharedTmpBuffer 的 %{needed} 字节，多于对应 Get…TmpSize 接口给出的大小。该缓冲区只剩 %{given} 字节，其后的数据会被覆盖。请加大该缓冲区。"
library.scratch-on-result:
  en: "The part of sharedTmpBuffer that %{call} writes overlaps its destination. Give it a buffer of its own."
  zh: "%{call} 写入的 sharedTmpBuffer 区域与目的操作数重叠。请为它单独分配缓冲区。"
library.scratch-on-source:
  en: "The part of sharedTmpBuffer that %{call} writes overlaps a source, which is lost. Give it a buffer of its own."
  zh: "%{call} 写入的 sharedTmpBuffer 区域与源操作数重叠，源数据会被覆盖。请为它单独分配缓冲区。"
library.rereads-source:
  en: "%{call} keeps an intermediate result in its destination and then reads the source again, so the two must not overlap. Use another tensor for the result."
  zh: "%{call} 先把中间结果写入目的操作数，再重新读取源操作数，因此两者不能重叠。请用另一个 Tensor 存放结果。"
library.overlap:
  en: "The destination of %{call} overlaps a source. The manual forbids that, and the result is right only for some inputs and shapes. Use another tensor for the result."
  zh: "%{call} 的目的操作数与源操作数重叠。官方文档不支持这种用法，结果只在部分输入和 shape 下正确。请用另一个 Tensor 存放结果。"
library.in-place:
  en: "The manual forbids %{call} in place, and the vendor's CPU debugger refuses it. The present implementation gives the right values."
  zh: "官方文档不支持 %{call} 的源操作数与目的操作数重叠，CPU 调试也会报错。当前实现的计算结果是正确的。"
library.not-multiple:
  en: "%{call} needs %{argument} to be a multiple of %{unit}, and it is %{value}."
  zh: "%{call} 要求 %{argument} 是 %{unit} 的倍数，当前为 %{value}。"
library.out-of-range:
  en: "%{call} needs %{argument} to be from %{least} to %{most}, and it is %{value}."
  zh: "%{call} 要求 %{argument} 在 %{least} 到 %{most} 之间，当前为 %{value}。"
library.undocumented:
  en: "The manual does not allow %{what} in %{call}, and the vendor's CPU debugger refuses it. The present implementation gives the right values."
  zh: "官方文档不支持 %{call} 中 %{what} 的用法，CPU 调试也会报错。当前实现的计算结果是正确的。"
library.defect:
  en: "With %{when}, the vendor's published code for %{call} reads or writes the wrong rows, though its manual allows the shape. ascope gives the manual's result. Pass fewer rows at a time."
  zh: "当 %{when} 时，官方公开的 %{call} 实现会读写错误的行，尽管文档允许该 shape。ascope 按文档给出结果。请减少每次处理的行数。"
library.unpadded:
  en: "%{call} ignores srcInnerPad = false on this device, and reads each row from a multiple of 32 bytes. Pad the rows, as DataCopyPad does."
  zh: "%{call} 在该设备上忽略 srcInnerPad = false，每一行都从 32 字节对齐处读取。请补齐每一行，例如使用 DataCopyPad。"
