_version: 2

leftover.elements:
  en: "%{call} reads elements %{first} to %{last} of a buffer, which still hold what was there before AllocTensor."
  zh: "%{call} 读取了缓冲区的第 %{first} 到 %{last} 个元素，其中仍是 AllocTensor 之前残留的数据。"
leftover.bytes:
  en: "%{call} reads bytes %{first} to %{last} of a buffer, which still hold what was there before AllocTensor."
  zh: "%{call} 读取了缓冲区的第 %{first} 到 %{last} 字节，其中仍是 AllocTensor 之前残留的数据。"
