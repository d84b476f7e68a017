_version: 2

stale.get-value:
  en: "GetValue reads bytes %{first} to %{last} of %{tensor} from the data cache, but a copy or another core has changed them in GM since. Call DataCacheCleanAndInvalid first."
  zh: "GetValue 从 Data Cache 读取 %{tensor} 的第 %{first} 到 %{last} 字节，但它们在 GM 中已被搬运指令或其他核修改。请先调用 DataCacheCleanAndInvalid。"
stale.copy:
  en: "This copy misses what SetValue put in bytes %{first} to %{last} of %{tensor}: that is still in the data cache. Call DataCacheCleanAndInvalid first."
  zh: "这次搬运读不到 SetValue 写入 %{tensor} 第 %{first} 到 %{last} 字节的值：它们还在 Data Cache 中。请先调用 DataCacheCleanAndInvalid。"
stale.other-core:
  en: "This read can miss what block %{other} put in bytes %{first} to %{last} of %{tensor} with SetValue: that may still be in its data cache. It has to call DataCacheCleanAndInvalid before the cores synchronise."
  zh: "此处可能读不到 Block %{other} 用 SetValue 写入 %{tensor} 第 %{first} 到 %{last} 字节的值：它们可能还在该核的 Data Cache 中。该核须在核间同步之前调用 DataCacheCleanAndInvalid。"
stale.write-back:
  en: "The cache line of this SetValue goes back to GM whole and late, and undoes a newer store to bytes %{first} to %{last} of %{tensor}. Call DataCacheCleanAndInvalid between the two."
  zh: "这次 SetValue 所在的 Cache Line 稍后才整行写回 GM，覆盖了之后写入 %{tensor} 第 %{first} 到 %{last} 字节的值。请在两者之间调用 DataCacheCleanAndInvalid。"
