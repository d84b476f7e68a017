_version: 2

effect.garbage:
  en: "They reach the result: with other garbage there, %{element} changes (%{count} of %{total} in all)."
  zh: "这些数据影响了结果：换成别的随机内容后，%{total} 个元素中有 %{count} 个改变，第一个是 %{element}。"
effect.stale:
  en: "It reaches the result: with the newer value, %{element} changes (%{count} of %{total} in all)."
  zh: "这影响了结果：若使用较新的值，%{total} 个元素中有 %{count} 个改变，第一个是 %{element}。"
effect.fails:
  en: "With other garbage there, the run fails."
  zh: "换成别的随机内容后，运行会失败。"
effect.non-finite:
  en: "That is why %{element} is %{got}, and not %{expected}."
  zh: "%{element} 因此成为 %{got}，而不是 %{expected}。"
effect.exact-sums:
  en: "%{element} is %{got}, where %{expected} is expected. With exact sums it would be %{cured}."
  zh: "%{element} 为 %{got}，期望值是 %{expected}。若求和不舍入，它会是 %{cured}。"
effect.own-bits:
  en: "%{element} is %{got}, where %{expected} is expected. In that mode it would be %{cured}."
  zh: "%{element} 为 %{got}，期望值是 %{expected}。改用该模式后它会是 %{cured}。"
effect.none:
  en: "In this case no result depends on the rest."
  zh: "在本用例中，结果不依赖被丢弃的部分。"
effect.likely:
  en: "This is the likeliest cause of the failure."
  zh: "这最有可能是失败的原因。"
effect.late:
  en: "If the copies of %{pipe} finish as late as they may, %{element} changes (%{count} of %{total} in all)."
  zh: "若 %{pipe} 的搬运在允许的最晚时刻才完成，%{total} 个元素中有 %{count} 个改变，第一个是 %{element}。"
effect.dead:
  en: "In this case no result depends on those bytes."
  zh: "在本用例中，结果不依赖这些字节。"
numeric.stored:
  en: "This line stores %{got} to %{element}, where %{expected} is expected. No vector instruction made it, so it comes from an input, a constant, scalar code or the cube."
  zh: "这一行把 %{got} 写入 %{element}，而期望值是 %{expected}。它并非由矢量指令产生，而是来自输入、常量、标量代码或 Cube。"
unwritten.output:
  en: "Nothing writes %{count} of the %{total} elements, such as %{first} to %{last}. Check the last tile, and the share of the last core."
  zh: "%{total} 个元素中有 %{count} 个从未被写入，例如 %{first} 到 %{last}。请检查尾块，以及最后一个核分到的数据。"
unwritten.neighbour:
  en: "This line writes their neighbour, %{element}."
  zh: "与它们相邻的 %{element} 由这一行写入。"
unwritten.whole-output:
  en: "Nothing writes any element of %{name}. Check the tiling values, the tiling key and the order of the parameters."
  zh: "%{name} 的所有元素都从未被写入。请检查 Tiling 数据、TilingKey 和参数顺序。"
