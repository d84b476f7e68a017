_version: 2

unwritten.elements:
  en: "%{call} reads elements %{first} to %{last} of a buffer, which nothing has written. Fill them with Duplicate first, or leave them out by the count or the mask."
  zh: "%{call} 读取了 Buffer 中从未写入的第 %{first} 到 %{last} 个元素。请先用 Duplicate 填充，或通过元素个数、Mask 把它们排除。"
unwritten.bytes:
  en: "%{call} reads bytes %{first} to %{last} of a buffer, which nothing has written."
  zh: "%{call} 读取了 Buffer 中从未写入的第 %{first} 到 %{last} 字节。"
unwritten.gm:
  en: "This reads bytes %{first} to %{last} of %{tensor}, which nothing has written. Outputs and the workspace do not start as zeros."
  zh: "此处读取了 %{tensor} 中从未写入的第 %{first} 到 %{last} 字节。输出和 Workspace 的初始内容并不是 0。"
unwritten.slack:
  en: "This reads bytes %{first} to %{last} of %{tensor}, which lie past its end and hold garbage."
  zh: "此处读取了 %{tensor} 的第 %{first} 到 %{last} 字节，它们已超出张量末尾，内容是随机的。"
unwritten.atomic:
  en: "This atomic store combines with bytes %{first} to %{last} of %{tensor}, which nothing has written. Clear them first, with InitGlobalMemory or on the host."
  zh: "这次原子写入要与 %{tensor} 的第 %{first} 到 %{last} 字节合并，而这些字节从未初始化。请先用 InitGlobalMemory 或在 Host 侧清零。"
unwritten.output:
  en: "Nothing writes %{count} of the %{total} elements, such as %{first} to %{last}. Check the last tile, and the share of the last core."
  zh: "%{total} 个元素中有 %{count} 个从未被写入，例如 %{first} 到 %{last}。请检查尾块，以及最后一个核分到的数据。"
unwritten.neighbour:
  en: "This line writes their neighbour, %{element}."
  zh: "与它们相邻的 %{element} 由这一行写入。"
unwritten.whole-output:
  en: "Nothing writes any element of %{name}. Check the tiling values, the tiling key and the order of the parameters."
  zh: "%{name} 的所有元素都从未被写入。请检查 Tiling 数据、TilingKey 和参数顺序。"
leftover.elements:
  en: "%{call} reads elements %{first} to %{last} of a buffer, which still hold what was there before AllocTensor. Fill them with Duplicate first, or leave them out by the count or the mask."
  zh: "%{call} 读取了 Buffer 的第 %{first} 到 %{last} 个元素，其中仍是 AllocTensor 之前残留的数据。请先用 Duplicate 填充，或通过元素个数、Mask 把它们排除。"
leftover.bytes:
  en: "%{call} reads bytes %{first} to %{last} of a buffer, which still hold what was there before AllocTensor."
  zh: "%{call} 读取了 Buffer 的第 %{first} 到 %{last} 字节，其中仍是 AllocTensor 之前残留的数据。"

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

select.shared-bits:
  en: "In VSEL_CMPMASK_SPR mode, Select uses the first %{width} bits of the mask for each of its %{repeats} repeats. For a bit for every element, use VSEL_TENSOR_TENSOR_MODE."
  zh: "VSEL_CMPMASK_SPR 模式下，Select 的 %{repeats} 次迭代都只使用 selMask 的前 %{width} 位。要让每个元素各用一位，请改用 VSEL_TENSOR_TENSOR_MODE。"

numeric.made:
  en: "%{call} turns %{operands} into %{result} in %{dtype}."
  zh: "%{call} 在 %{dtype} 下由 %{operands} 得到 %{result}。"
numeric.sum:
  en: "%{call} adds %{count} values that come to %{exact}, and a partial sum becomes %{result} in %{dtype}."
  zh: "%{call} 对 %{count} 个数求和，准确值为 %{exact}，但部分和在 %{dtype} 下变成了 %{result}。"
numeric.widen:
  en: "A half ends at 65504: Cast to float first."
  zh: "half 的最大值是 65504，请先 Cast 成 float。"
numeric.scale:
  en: "Scale or clamp the operands first."
  zh: "请先对操作数做缩放或截断。"
numeric.guard:
  en: "Handle such operands apart, with Compare and Select."
  zh: "请用 Compare 和 Select 单独处理这类操作数。"
numeric.shift:
  en: "For a softmax or a LogSumExp, subtract the maximum before Exp."
  zh: "计算 Softmax 或 LogSumExp 时，请在 Exp 之前先减去最大值。"
numeric.half-sum:
  en: "%{call} rounds each partial sum to a half, which has 11 bits, so that small terms are lost. Cast to float and accumulate there."
  zh: "%{call} 把每个部分和都舍入为只有 11 位有效位的 half，较小的加数因此丢失。请先 Cast 成 float 再累加。"
numeric.stored:
  en: "This line stores %{got} to %{element}, where %{expected} is expected. No vector instruction made it, so it comes from an input, a constant, scalar code or the cube."
  zh: "这一行把 %{got} 写入 %{element}，而期望值是 %{expected}。它并非由矢量指令产生，而是来自输入、常量、标量代码或 Cube。"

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
