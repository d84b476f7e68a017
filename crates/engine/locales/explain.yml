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
effect.own-bits:
  en: "In that mode it would be %{cured}."
  zh: "改用该模式后它会是 %{cured}。"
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
  en: "Nothing writes %{count} of the %{total} %{total|element|elements}, such as %{first} to %{last}."
  zh: "%{total} 个元素中有 %{count} 个从未被写入，例如 %{first} 到 %{last}。"
unwritten.neighbour:
  en: "This line writes their neighbour, %{element}."
  zh: "与它们相邻的 %{element} 由这一行写入。"
unwritten.whole-output:
  en: "Nothing writes any element of %{name}."
  zh: "%{name} 的所有元素都从未被写入。"
unwritten.tail:
  en: "The output's end is among them: check the last tile, and the share of the last core."
  zh: "其中包括输出的末尾：请检查尾块，以及最后一个核分到的数据。"
numeric.shift:
  en: "For a softmax or a LogSumExp, subtract the maximum before Exp."
  zh: "计算 Softmax 或 LogSumExp 时，请在 Exp 之前先减去最大值。"
effect.mismatch:
  en: "%{element} is %{got}, where %{expected} is expected."
  zh: "%{element} 为 %{got}，期望值是 %{expected}。"
effect.exact-sums:
  en: "With exact sums it would be %{cured}."
  zh: "若求和不舍入，它会是 %{cured}。"
effect.exact-steps:
  en: "With exact steps it would be %{cured}."
  zh: "若中间结果不舍入，它会是 %{cured}。"
effect.no-loss:
  en: "Without the loss it would be %{cured}."
  zh: "若没有这一损失，它会是 %{cured}。"
effect.no-estimate:
  en: "Without the estimate it would be %{cured}."
  zh: "若不使用估计值，它会是 %{cured}。"
effect.all-match:
  en: "With that change, %{count|its one element matches|all %{count} elements match}."
  zh: "这样修改后，全部 %{count} 个元素都一致。"
effect.most-match:
  en: "With that change, %{left} of the %{wrong} mismatches %{left|is|are} left."
  zh: "这样修改后，%{wrong} 个不一致的元素只剩 %{left} 个。"
rounding.mode:
  en: "This Cast from %{from} to %{to} rounds with %{mode}."
  zh: "这次从 %{from} 到 %{to} 的 Cast 使用 %{mode} 舍入。"
rounding.use:
  en: "Use %{mode}."
  zh: "请改用 %{mode}。"
retyped.operand:
  en: "%{call} takes its operand for %{read}, but the data is %{dtype}, so %{value} reads as %{misread}."
  zh: "%{call} 把操作数当作 %{read}，但数据是 %{dtype}，%{value} 因此被读成 %{misread}。"
retyped.store:
  en: "This line stores data of %{dtype} to %{output}, which is %{read}, so %{value} reads as %{misread}."
  zh: "这一行把 %{dtype} 数据写入类型为 %{read} 的 %{output}，%{value} 因此被读成 %{misread}。"
retyped.effect:
  en: "Taken as %{dtype}, the data would give %{cured}."
  zh: "若把数据当作 %{dtype}，结果会是 %{cured}。"
retyped.convert:
  en: "A tensor of another type has the same bits, and only Cast converts values."
  zh: "换一种张量类型不会改变比特，只有 Cast 才会转换数值。"
retyped.move:
  en: "To move bits unchanged, use Copy or an integer type."
  zh: "若要原样搬运比特，请使用 Copy 或整数类型。"
account.computed:
  en: "%{element} is %{got}, where %{expected} is expected. It comes from %{call} on this line."
  zh: "%{element} 为 %{got}，期望值是 %{expected}。它来自这一行的 %{call}。"
account.spoiled:
  en: "%{element} is %{got}, where %{expected} is expected. It has the expected value until %{call} on this line."
  zh: "%{element} 为 %{got}，期望值是 %{expected}。在这一行的 %{call} 之前，它的值还是正确的。"
account.set:
  en: "%{element} is %{got}, where %{expected} is expected. It gets its value on this line."
  zh: "%{element} 为 %{got}，期望值是 %{expected}。它的值来自这一行。"
account.copied:
  en: "%{element} is %{got}, where %{expected} is expected. This line loads it, and no arithmetic changes it."
  zh: "%{element} 为 %{got}，期望值是 %{expected}。它由这一行搬入，之后没有经过任何运算。"
account.repeats:
  en: "Its repeats start %{blocks} %{blocks|block|blocks} (%{elements} %{elements|element|elements}) apart in the source."
  zh: "它的各次迭代在源操作数中相隔 %{blocks} 个 DataBlock（%{elements} 个元素）。"
account.scalar:
  en: "Its scalar is %{value}."
  zh: "它的标量操作数是 %{value}。"
account.inputs:
  en: "The element is made from %{inputs}."
  zh: "该元素由 %{inputs} 得到。"
account.padding:
  en: "The padding of a load goes into it."
  zh: "搬入时的填充数据参与了它的计算。"
account.steps:
  en: "The values on its way: %{steps}."
  zh: "途经的值：%{steps}。"
account.other-type:
  en: "%{tensor} is %{dtype}, and is taken for %{read}."
  zh: "%{tensor} 的类型是 %{dtype}，却被当作 %{read}。"
account.atomic:
  en: "Its last store is atomic, and this is only that store's part."
  zh: "对它的最后一次写入是原子写入，以上只是那一次写入的部分。"
