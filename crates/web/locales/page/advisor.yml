_version: 2

advisor.title:
  en: "Advisor"
  zh: "指令选型"
advisor.question:
  en: "Which instruction should I use?"
  zh: "该用哪条归约指令？"
advisor.about:
  en: "One row, already in UB, is reduced to one value."
  zh: "把 UB 中的一行数据归约为一个值。"
advisor.dtype:
  en: "dtype"
  zh: "数据类型"
advisor.op:
  en: "Operation"
  zh: "归约操作"
advisor.length:
  en: "Length"
  zh: "长度"
advisor.indices:
  en: "Indices"
  zh: "输出索引"
advisor.too-long:
  en: "The case reduces %{length} elements into each output. The advisor stops at %{max}, the longest row that every strategy can hold in UB."
  zh: "用例的每个输出归约 %{length} 个元素。此处最长为 %{max}，这是所有策略都能放入 UB 的最大长度。"
advisor.running:
  en: "Running every strategy…"
  zh: "正在运行各个策略…"
advisor.quickest-for:
  en: "Quickest for %{length} × %{dtype}:"
  zh: "归约 %{length} 个 %{dtype} 最快的是："
advisor.advised:
  en: "The vendor’s tree leads to:"
  zh: "官方决策树的建议是："
advisor.at-vector-cycles:
  en: "%{cycles} vector cycles"
  zh: "%{cycles} 个 Vector 周期"
advisor.at-elapsed:
  en: "%{cycles} %{cycles|cycle|cycles} until the result"
  zh: "得到结果共 %{cycles} 个周期"
advisor.chart-title:
  en: "Cycles against length"
  zh: "周期数随长度的变化"
advisor.chart:
  en: "Length on the chart"
  zh: "图中选定的长度"
advisor.metric:
  en: "Cycles to compare"
  zh: "要比较的周期数"
advisor.vector-cycles:
  en: "Vector cycles"
  zh: "Vector 周期数"
advisor.elapsed:
  en: "Total cycles"
  zh: "总周期数"
advisor.elapsed-help:
  en: "From the first instruction until the result is there, with any waits for the scalar pipe."
  zh: "从第一条指令开始到得到结果为止，包括等待 Scalar 流水的时间。"
advisor.log-axis:
  en: "%{name} · log scale"
  zh: "%{name} · 对数坐标"
advisor.length-axis:
  en: "Length in elements (log scale). Pick one, or use the arrow keys."
  zh: "长度（元素个数，对数坐标）。可点选，也可用方向键选择。"
advisor.elements:
  en: "Length %{length}"
  zh: "长度 %{length}"
advisor.strategies:
  en: "Strategies"
  zh: "各策略对比"
advisor.strategy:
  en: "Variant"
  zh: "实现"
advisor.error:
  en: "Error, ulp"
  zh: "误差（ulp）"
advisor.error-help:
  en: "The largest over several rows of values from 0 to 1, against f64."
  zh: "取多行 0 到 1 之间的数据，相对 f64 参考值的最大误差。"
advisor.calls:
  en: "Instructions"
  zh: "指令序列"
advisor.quickest:
  en: "quickest on one row"
  zh: "单行最快"
advisor.use:
  en: "Use"
  zh: "采用"
advisor.in-use:
  en: "In use"
  zh: "已采用"
advisor.use-help:
  en: "Use %{name} as the case’s variant"
  zh: "将 %{name} 用作用例的实现"
advisor.register-calls:
  en: "The Ascend 950 favours its register calls instead: Reg::Reduce, Reg::ReduceDataBlock and Reg::PairReduceElem. There the calls above are translated into those, at the cost of a VF call and a trip through UB. ascope does not simulate the 950 or its Reg:: calls."
  zh: "Ascend 950 上建议直接使用 Reg 矢量计算接口：Reg::Reduce、Reg::ReduceDataBlock 和 Reg::PairReduceElem。上述 Memory 接口在 950 上会转换为 Reg 指令执行，带来额外的 VF 调用开销和 UB 中转。ascope 不模拟 950 及其 Reg:: 接口。"

tree.title:
  en: "Decision tree"
  zh: "决策树"
tree.about:
  en: "the vendor’s advice"
  zh: "官方文档的选型建议"
tree.yes:
  en: "yes"
  zh: "是"
tree.no:
  en: "no"
  zh: "否"

lanes.title:
  en: "Lanes"
  zh: "数据通路示意"
lanes.about:
  en: "Which lanes of the source feed which output, from running the call."
  zh: "实际执行一次调用，展示源操作数的哪些元素汇入哪个输出。"
lanes.call:
  en: "Instruction"
  zh: "指令"
lanes.order:
  en: "Order"
  zh: "输出顺序"
lanes.mask-mode:
  en: "Mask as"
  zh: "mask 模式"
lanes.count:
  en: "count"
  zh: "连续"
lanes.bits:
  en: "bits"
  zh: "逐 bit"
lanes.bad-bits:
  en: "Use up to 64 bits, such as 0xFF00 or 0b1010."
  zh: "请填写不超过 64 位的整数，例如 0xFF00 或 0b1010。"
lanes.repeats-help:
  en: "How many repeats. Each reads eight DataBlocks of 32 bytes."
  zh: "迭代次数。每次迭代读取 8 个 32 字节的 DataBlock。"
lanes.dst-help:
  en: "From one repeat’s results to the next one’s, in units of one repeat’s results."
  zh: "目的操作数相邻迭代间的地址步长，单位为一次迭代的结果长度。"
lanes.block-help:
  en: "From one DataBlock of a repeat to the next, in DataBlocks."
  zh: "单次迭代内相邻 DataBlock 间的地址步长，单位为 DataBlock。"
lanes.repeat-help:
  en: "From the start of one repeat to that of the next, in DataBlocks."
  zh: "源操作数相邻迭代间的地址步长，单位为 DataBlock。"
lanes.code:
  en: "The call in Ascend C"
  zh: "对应的 Ascend C 调用"
lanes.diagram:
  en: "Lanes and their outputs"
  zh: "各元素及其输出"
lanes.help:
  en: "Pick a lane, or a block’s name, to switch it in the mask. With the keyboard: arrows move, Space switches, and Shift takes a whole block."
  zh: "点击某个元素或 DataBlock 的名称，可切换对应的 mask 位。键盘：方向键移动，空格切换，按住 Shift 则以 DataBlock 为单位。"
lanes.value-box:
  en: "%{name} value"
  zh: "%{name} 值"
lanes.index-box:
  en: "%{name} index"
  zh: "%{name} 索引"
lanes.reads:
  en: "Lane %{lane} reads src[%{source}]"
  zh: "第 %{lane} 位读取 src[%{source}]"
lanes.masked:
  en: "Lane %{lane} is masked, and skips src[%{source}]"
  zh: "第 %{lane} 位被 mask 屏蔽，跳过 src[%{source}]"
lanes.filler:
  en: "No lane feeds dst[%{position}], so this device writes a default there."
  zh: "没有元素汇入 dst[%{position}]，该设备会在此写入默认值。"
lanes.overwritten:
  en: "%{formula}, which a later repeat overwrites"
  zh: "%{formula}，随后被之后的迭代覆盖"
lanes.source-map:
  en: "Elements of src that each repeat reads"
  zh: "各次迭代读取的 src 元素"
lanes.destination-map:
  en: "Elements of dst that each repeat writes"
  zh: "各次迭代写入的 dst 元素"
advisor.checking:
  en: "Running the whole case with each strategy…"
  zh: "正在用各策略运行完整用例…"
advisor.none-passes:
  en: "The whole case passes with no strategy, so none is named the quickest."
  zh: "完整用例在各策略下均未通过，因此不评出最快的策略。"
advisor.whole:
  en: "Whole case"
  zh: "完整用例"
advisor.whole-help:
  en: "The verdict and the cycles of the case that Use would open"
  zh: "点击“采用”后所得用例的结论和周期数"
