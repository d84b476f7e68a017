_version: 2

mode.counter:
  en: "The counter mode that line %{line} set is still on, so this call takes its mask as a count of %{count} %{count|element|elements} in all, and ignores its repeats (%{repeats}). Call SetMaskNorm and ResetMask before it."
  zh: "第 %{line} 行设置的 Counter 模式仍未关闭，本次调用因此把 Mask 当作总共 %{count} 个元素，并忽略迭代次数（%{repeats}）。请在此之前调用 SetMaskNorm 和 ResetMask。"
mode.replaced-mask:
  en: "With isSetMask false, this call gets the mask that the call on line %{line} left, which replaced that of line %{chosen}. Set the mask again after that call."
  zh: "isSetMask 为 false，本次调用因此沿用第 %{line} 行的调用留下的 Mask，而它已覆盖第 %{chosen} 行设置的 Mask。请在那次调用之后重新设置 Mask。"
mode.mask:
  en: "With isSetMask false, this call gets the mask that line %{line} left, which enables only %{lanes} of a repeat's lanes. Call ResetMask or SetVectorMask before it."
  zh: "isSetMask 为 false，本次调用因此沿用第 %{line} 行留下的 Mask，其中只有 %{lanes} 个元素有效。请在此之前调用 ResetMask 或 SetVectorMask。"
mode.atomic:
  en: "The %{call} of line %{line} is still on after a store on line %{served}, so this store combines with what GM holds too. Call SetAtomicNone before it."
  zh: "第 %{line} 行的 %{call} 在第 %{served} 行的写入之后仍未关闭，本次写入因此也会与 GM 中的原值合并。请在此之前调用 SetAtomicNone。"
mode.saturation:
  en: "The saturation that line %{line} turned on is still on, so %{call} gives the largest finite value for an infinity, and 0 for a NaN. Turn it off before this call."
  zh: "第 %{line} 行开启的饱和模式仍未关闭，%{call} 因此把 inf 变成最大的有限值，把 NaN 变成 0。请在本次调用之前关闭它。"
mode.deq-scale:
  en: "This Cast multiplies by %{scale}, the scale that line %{line} set. Call SetDeqScale((half)1) before it."
  zh: "本次 Cast 会乘以第 %{line} 行设置的系数 %{scale}。请在此之前调用 SetDeqScale((half)1)。"
mode.integer-saturation:
  en: "The saturation of integers that line %{line} turned on is still on, so %{call} does not wrap. Turn it off before this call."
  zh: "第 %{line} 行开启的整数饱和模式仍未关闭，%{call} 因此不会回绕。请在本次调用之前关闭它。"
mode.wrapping-cast:
  en: "Line %{line} turned the saturation of casts off, and it is still off, so this Cast keeps only the low bits. Turn it on before this call."
  zh: "第 %{line} 行关闭了 Cast 的饱和模式，此后没有恢复，本次 Cast 因此只保留低位。请在本次调用之前开启它。"
