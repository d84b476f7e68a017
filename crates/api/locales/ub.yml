_version: 2

ub.reserve:
  en: "The buffers now reach past byte %{usable} of UB, into the 8 KiB that the vendor's library keeps for Select and other calls. That works only while the kernel uses none of them."
  zh: "缓冲区已超过 UB 的第 %{usable} 字节，占用了官方库为 Select 等接口预留的 8 KiB。只有核函数不使用这些接口时才能正常运行。"
ub.too-many-buffers:
  en: "A kernel can have at most %{limit} buffers."
  zh: "一个核函数最多使用 %{limit} 个缓冲区。"
