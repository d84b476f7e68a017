_version: 2

ub.select-reserve:
  en: "This mode of Select writes to the UB from byte %{usable} on, which a buffer has taken. Leave the last 8 KiB of UB free."
  zh: "Select 的这种模式会改写 UB 第 %{usable} 字节之后的空间，而该空间已被 Buffer 占用。请预留 UB 的最后 8 KiB。"
