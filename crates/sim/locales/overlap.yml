_version: 2

overlap.partial:
  en: "Within a repeat of %{call}, the destination overlaps part of a source, and overwrites it before it is read. They must coincide or be apart."
  zh: "%{call} 的单次迭代内，目的操作数与源操作数部分重叠，并会改写尚未读取的数据。两者必须完全重叠或互不重叠。"
overlap.across-repeats:
  en: "The destination of %{call} overlaps a source, so that a repeat reads what an earlier one wrote."
  zh: "%{call} 的目的操作数与源操作数重叠，某次迭代因此读取了之前迭代写入的数据。"
overlap.gather-ahead:
  en: "The manual forbids Gather's destination to overlap its sources. With these offsets, no element reads what an earlier one wrote."
  zh: "手册不允许 Gather 的目的操作数与源操作数重叠。按本次的偏移，没有元素读到之前元素写入的值。"
overlap.forbidden:
  en: "The destination of %{call} must not overlap its sources."
  zh: "%{call} 的目的操作数不能与源操作数重叠。"
overlap.accumulate:
  en: "To accumulate, pass the destination as the second source, with a repeat stride of 0."
  zh: "如需累加，请把目的操作数作为第二个源操作数，并把 repeatStride 设为 0。"
overlap.widen:
  en: "The results are wider than the source, and overtake it. Put the source in a buffer of its own."
  zh: "结果比源操作数更宽，会覆盖尚未读取的源数据。请把源操作数放在单独的缓冲区中。"
overlap.trailing:
  en: "Within a repeat of %{call}, the destination overlaps part of a source, which the manual does not support. It overwrites only what it has read already."
  zh: "%{call} 的单次迭代内，目的操作数与源操作数部分重叠，手册不支持这种用法。它只改写已经读取过的数据。"
overlap.two-repeats:
  en: "This Cast widens in place, which the manual does not support. It works for two repeats, as the second reads before the first has written. With more it can fail."
  zh: "这个 Cast 原地加宽，手册不支持这种用法。只有两次迭代时可以工作，因为第二次迭代在第一次写入之前就已读取；迭代更多时可能出错。"
