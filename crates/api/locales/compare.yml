_version: 2

compare.truncated:
  en: "On this device Compare works on whole repeats of 256 bytes, so it compares %{compared} of these %{count} elements and leaves the other bits as they were. Round the count up to a multiple of %{width}."
  zh: "该设备上的 Compare 以 256 字节为单位计算，%{count} 个元素中只比较了 %{compared} 个，其余比特保持原值。请把 count 向上对齐到 %{width} 的整数倍。"
