_version: 2

ub.reach:
  en: "It needs room for %{count} %{count|element|elements} of %{dtype}, and there is room for %{room}."
  zh: "它需要 %{count} 个 %{dtype} 元素的空间，而缓冲区只能容纳 %{room} 个。"
ub.whole-repeats:
  en: "The last repeat too covers all %{lanes} lanes. For a shorter tail, use the count form or a mask of its own."
  zh: "最后一次迭代同样会处理全部 %{lanes} 个元素。较短的尾块请使用元素个数形式，或单独设置 Mask。"
ub.brcb-writes:
  en: "Brcb writes 8 blocks (256 bytes) in each repeat, however few of its values are needed. Round the rows up to a multiple of 8 when sizing the buffer."
  zh: "无论实际需要几个值，Brcb 每次迭代都会写入 8 个 DataBlock（256 字节）。分配缓冲区时请把行数向上对齐到 8 的倍数。"
ub.brcb-reads:
  en: "Brcb reads 8 elements in each repeat."
  zh: "Brcb 每次迭代读取 8 个元素。"
ub.whole-blocks:
  en: "An offset of 32 bytes is 16 halves or 8 floats. Start the operand at a whole block, or pad each row to one."
  zh: "32 字节即 16 个 half 或 8 个 float。请让操作数从完整的 DataBlock 开始，或把每行补齐到 32 字节。"
gm.exact-lengths:
  en: "DataCopyPad moves exact lengths."
  zh: "DataCopyPad 可以按精确长度搬运。"
