_version: 2

reduce.summary:
  en: "The sum, maximum or minimum over the chosen axes, by each strategy that the reduce instructions allow."
  zh: "沿所选轴求和、最大值或最小值，可对比归约指令的各种用法。"
reduce.op.label:
  en: "Operation"
  zh: "归约操作"
reduce.op.help:
  en: "A NaN among the elements makes any of them NaN."
  zh: "只要有一个元素是 NaN，结果就是 NaN。"
reduce.indices.label:
  en: "Indices"
  zh: "输出索引"
reduce.indices.help:
  en: "For max and min: also gives the position of the first extreme, counted through the reduced axes."
  zh: "用于 max 和 min：同时输出第一个最值在归约轴上的位置。"

reduce.variant.one-call:
  en: "ReduceSum, ReduceMax or ReduceMin for each row. The least code, and on a2 ReduceSum is one instruction, so one short row is quick. Over many rows the scalar pipe waits for every result."
  zh: "每行调用一次 ReduceSum、ReduceMax 或 ReduceMin。代码最少；a2 上 ReduceSum 只有一条指令，单个短行很快。行数多时，Scalar 流水要等待每个结果。"
reduce.variant.repeat-chain:
  en: "ReduceRepeat again and again. It takes the fewest steps, at 7 cycles a repeat."
  zh: "反复调用 ReduceRepeat。步数最少，但每次迭代需要 7 个周期。"
reduce.variant.block-chain:
  en: "ReduceDataBlock again and again: 1 cycle a repeat for float and 7 for half, in more steps."
  zh: "反复调用 ReduceDataBlock：每次迭代 float 需 1 个周期、half 需 7 个，步数较多。"
reduce.variant.mixed:
  en: "Half: ReduceRepeat, then ReduceDataBlock for the last block. Float: ReduceDataBlock, then ReduceRepeat for the last repeat."
  zh: "half 先用 ReduceRepeat，剩一个 DataBlock 时改用 ReduceDataBlock；float 先用 ReduceDataBlock，剩一个 repeat 时改用 ReduceRepeat。"
reduce.variant.pair-fold:
  en: "Shortens each row with ReducePairElem first, then as mixed. For sums only."
  zh: "先用 ReducePairElem 初步归约，再按 mixed 处理。仅用于求和。"
reduce.variant.binary-fold:
  en: "Folds each row in two with Add, Max or Min first, then as mixed."
  zh: "先用 Add、Max 或 Min 把每行对折，再按 mixed 处理。"
reduce.variant.tuned:
  en: "Picks the layout and the chain with the lowest estimate. The only one that sums a row of halves in float."
  zh: "选择估算开销最低的排布和指令序列，也是唯一用 float 累加整行 half 的实现。"

reduce.tree.speed:
  en: "Does speed matter?"
  zh: "对性能敏感吗？"
reduce.tree.convenient:
  en: "One call, at any length. It is emulated in software, and waits for the vector pipe."
  zh: "一次调用，长度不限；但由软件模拟实现，且要等待 Vector 流水。"
reduce.tree.index:
  en: "Is the index needed?"
  zh: "需要最值的索引吗？"
reduce.tree.indexed:
  en: "It is the only instruction that gives an index."
  zh: "只有这条指令能输出索引。"
reduce.tree.float:
  en: "Is the type float?"
  zh: "数据类型是 float 吗？"
reduce.tree.floats:
  en: "It takes floats 7 times as fast as ReduceRepeat, which is still good for the last repeat."
  zh: "处理 float 的吞吐是 ReduceRepeat 的 7 倍；只剩一个 repeat 时仍可用 ReduceRepeat 收尾。"
reduce.tree.one-block:
  en: "At most one block, 16 halves?"
  zh: "不超过一个 DataBlock（16 个 half）吗？"
reduce.tree.short:
  en: "It reduces just that block, where ReduceRepeat goes over eight."
  zh: "只需归约这一个 DataBlock，而 ReduceRepeat 要处理八个。"
reduce.tree.long:
  en: "More than 2048 halves?"
  zh: "超过 2048 个 half 吗？"
reduce.tree.folded:
  en: "These take halves 7 times as fast as the other reductions, so shorten the row with them first."
  zh: "处理 half 的吞吐是其他归约指令的 7 倍，先用它们初步归约。"
reduce.tree.halves:
  en: "Their rates are equal, but one ReduceRepeat does the work of two ReduceDataBlock calls."
  zh: "两者吞吐相同，但一次 ReduceRepeat 相当于两次 ReduceDataBlock。"

reduce.sum-has-no-index:
  en: "A sum has no index. Choose max or min, or turn the indices off."
  zh: "求和没有索引。请改选 max 或 min，或关闭索引输出。"
reduce.pairs-only-sum:
  en: "%{variant} uses ReducePairElem, which only sums. For a maximum or minimum, binary-fold does the same with Max or Min."
  zh: "%{variant} 使用的 ReducePairElem 只支持求和。求最大值或最小值请改用 binary-fold，它用 Max 或 Min 做同样的事。"
reduce.no-index:
  en: "%{variant} cannot give indices: only ReduceRepeat keeps track of positions. Use one-call, repeat-chain or tuned."
  zh: "%{variant} 无法输出索引：只有 ReduceRepeat 会记录位置。请改用 one-call、repeat-chain 或 tuned。"
reduce.index-range:
  en: "Indices are i32, so the reduced axes can have at most %{limit} elements."
  zh: "索引类型为 i32，归约轴的元素总数不能超过 %{limit}。"
