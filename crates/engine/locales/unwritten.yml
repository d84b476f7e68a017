_version: 2

unwritten.output:
  en: "Nothing writes %{count} of the %{total} elements, such as %{first} to %{last}. Check the last tile, and the share of the last core."
  zh: "%{total} 个元素中有 %{count} 个从未被写入，例如 %{first} 到 %{last}。请检查尾块，以及最后一个核分到的数据。"
unwritten.neighbour:
  en: "This line writes their neighbour, %{element}."
  zh: "与它们相邻的 %{element} 由这一行写入。"
unwritten.whole-output:
  en: "Nothing writes any element of %{name}. Check the tiling values, the tiling key and the order of the parameters."
  zh: "%{name} 的所有元素都从未被写入。请检查 Tiling 数据、TilingKey 和参数顺序。"
