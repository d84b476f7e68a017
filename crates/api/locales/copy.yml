_version: 2

copy.truncated:
  en: "DataCopy moves whole 32-byte blocks, so it copies %{copied} of these %{count} elements and drops the rest. Use DataCopyPad."
  zh: "DataCopy 以 32 字节为单位搬运，%{count} 个元素中只搬运了 %{copied} 个，其余被丢弃。请改用 DataCopyPad。"
copy.partial-element:
  en: "%{name} is %{value} %{value|byte|bytes}, which is not a whole number of %{size}-byte elements."
  zh: "%{name} 为 %{value} 字节，不是元素大小（%{size} 字节）的整数倍。"
copy.empty-within-ub:
  en: "This DataCopy within UB has %{count} %{count|element|elements}, which is less than one 32-byte block. The device stops at such an empty copy, with error 507035. Skip the call when there is nothing to copy, or round the count up."
  zh: "这次 UB 内的 DataCopy 只有 %{count} 个元素，不足一个 32 字节的 DataBlock。设备执行这种空搬运时会报错 507035。没有数据时请跳过该调用，否则请把 count 向上对齐。"
