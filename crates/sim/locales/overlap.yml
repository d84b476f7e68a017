_version: 2

overlap.partial:
  en: "Within a repeat of %{call}, the destination overlaps part of a source. They must coincide or be apart."
  zh: "%{call} 的单次迭代内，目的操作数与源操作数部分重叠。两者必须完全重叠或互不重叠。"
overlap.across-repeats:
  en: "A repeat of %{call} reads what an earlier repeat wrote. To accumulate, pass the destination as the second source, with a repeat stride of 0."
  zh: "%{call} 的某次迭代读取了之前迭代写入的数据。如需累加，请把目的操作数作为第二个源操作数，并把 repeatStride 设为 0。"
overlap.gather-ahead:
  en: "The manual forbids Gather's destination to overlap its sources. With these offsets, no element reads what an earlier one wrote."
  zh: "手册不允许 Gather 的目的操作数与源操作数重叠。按本次的偏移，没有元素读到之前元素写入的值。"
overlap.forbidden:
  en: "The destination of %{call} must not overlap its sources."
  zh: "%{call} 的目的操作数不能与源操作数重叠。"
