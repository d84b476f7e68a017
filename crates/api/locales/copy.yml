_version: 2

copy.truncated:
  en: "DataCopy moves whole 32-byte blocks, so it copies %{copied} of these %{count} elements and drops the rest. Use DataCopyPad."
  zh: "DataCopy 以 32 字节为单位搬运，%{count} 个元素中只搬运了 %{copied} 个，其余被丢弃。请改用 DataCopyPad。"
copy.partial-element:
  en: "%{name} is %{value} bytes, which is not a whole number of %{size}-byte elements."
  zh: "%{name} 为 %{value} 字节，不是元素大小（%{size} 字节）的整数倍。"
