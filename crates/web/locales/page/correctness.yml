_version: 2

correctness.title:
  en: "Correctness"
  zh: "精度"
correctness.output:
  en: "Output %{name}"
  zh: "输出 %{name}"
correctness.all-match:
  en: "Every element matches."
  zh: "所有元素均一致。"
correctness.some-differ:
  en: "Some elements do not match."
  zh: "部分元素不一致。"
correctness.rule:
  en: "The tolerance is %{atol} + %{rtol} × |reference|, against a reference computed separately in f64. Equal infinities and NaN match."
  zh: "容差为 %{atol} + %{rtol} × |参考值|，参考值（golden）以 f64 独立计算。同号无穷大之间、NaN 之间视为一致。"
correctness.integer-rule:
  en: "Integers have to equal the reference, which is computed separately."
  zh: "整数必须与独立计算的参考值（golden）完全相等。"
correctness.outputs:
  en: "Output to show"
  zh: "要查看的输出"
correctness.output-matches:
  en: "%{name} · matches"
  zh: "%{name} · 一致"
correctness.output-differs:
  en: "%{name} · %{count} wrong"
  zh: "%{name} · %{count} 个不一致"
correctness.patterns:
  en: "What the mismatches have in common"
  zh: "不一致元素的规律"
correctness.elements:
  en: "Elements"
  zh: "元素数"
correctness.mismatches:
  en: "Mismatches"
  zh: "不一致"
correctness.max-ulp:
  en: "Max error, ulp"
  zh: "最大误差（ulp）"
correctness.max-abs:
  en: "Max absolute error"
  zh: "最大绝对误差"
correctness.max-rel:
  en: "Max relative error"
  zh: "最大相对误差"
correctness.non-finite:
  en: "Expected inf, NaN"
  zh: "参考值为 inf 或 NaN"
correctness.timing-only:
  en: "A timing-only run computes no values. Clear “Timing only” to check them."
  zh: "仅计时运行不计算数值。取消勾选“仅计时”即可校验精度。"
correctness.unfinished:
  en: "There are no values to check, as the kernel did not run to its end."
  zh: "核函数未运行完毕，没有可校验的数值。"
correctness.no-reference:
  en: "There is nothing to compare with. Under Outputs in the form, give an expression such as x + y, a built-in operator, or a golden file."
  zh: "没有可供比对的参考值。请在表单的“输出”中填写表达式（如 x + y）、选择内置算子，或提供真值文件。"

histogram.title:
  en: "Error histogram"
  zh: "误差直方图"
histogram.about:
  en: "correct rounding is within 0.5 ulp"
  zh: "正确舍入的误差不超过 0.5 ulp"
histogram.axis:
  en: "Elements by error, in units in the last place (ulp)"
  zh: "各误差区间的元素数，误差以 ulp（末位单位）计"
histogram.bin:
  en: "%{bound} ulp. Elements: %{count}. Mismatches: %{mismatches}."
  zh: "%{bound} ulp：%{count} 个元素，其中 %{mismatches} 个不一致。"

map.title:
  en: "Error map"
  zh: "误差分布图"
map.rows:
  en: "row"
  zh: "行"
map.columns:
  en: "column"
  zh: "列"
map.mismatch:
  en: "mismatch"
  zh: "不一致"
map.cell-is-element:
  en: "Each cell is one element. Pick one to find its last writer."
  zh: "每格对应一个元素，点选可查找最后写入它的指令。"
map.cell-is-block:
  en: "Each cell shows the worst of %{rows} × %{columns} elements."
  zh: "每格显示 %{rows} × %{columns} 个元素中的最大误差。"
map.cell:
  en: "%{elements}: %{ulp} ulp, %{mismatches} outside the tolerance"
  zh: "%{elements}：%{ulp} ulp，%{mismatches} 个超出容差"
map.integer-cell:
  en: "%{elements}: %{mismatches} wrong"
  zh: "%{elements}：%{mismatches} 个不一致"

worst.title:
  en: "Worst elements"
  zh: "误差最大的元素"
worst.element:
  en: "Element"
  zh: "元素"
worst.got:
  en: "Kernel"
  zh: "实际值"
worst.expected:
  en: "Reference"
  zh: "参考值"
worst.abs:
  en: "Absolute error"
  zh: "绝对误差"

writer.title:
  en: "Last writer"
  zh: "最后写入者"
writer.index:
  en: "Index of an element"
  zh: "元素下标"
writer.find:
  en: "Find"
  zh: "查找"
writer.invitation:
  en: "Pick an element in the table or the map, or type its index. The case runs again to find the instruction that wrote it."
  zh: "在表格或分布图中点选元素，或直接输入下标。ascope 会重新运行用例，找出写入它的指令。"
writer.searching:
  en: "Running again to find the writer…"
  zh: "正在重新运行以查找写入者…"
writer.bad-index:
  en: "Use an index from %{first} to %{last}."
  zh: "请输入 %{first} 到 %{last} 之间的下标。"
writer.instruction:
  en: "Instruction"
  zh: "指令"
writer.block:
  en: "Block"
  zh: "核号（blockIdx）"
writer.none:
  en: "No instruction wrote %{element}. It still holds what was in that memory before the kernel ran."
  zh: "没有任何指令写入 %{element}，它仍是核函数运行前这块内存中的内容。"
writer.core:
  en: "Core"
  zh: "所在核"
writer.alone:
  en: "The store wrote this element alone."
  zh: "这条指令只写入了这一个元素。"
writer.apart:
  en: "The store wrote this element without its neighbours."
  zh: "这条指令写入了该元素，但没有写入与它相邻的元素。"
writer.stretch:
  en: "The store wrote the %{count} elements from %{first} to %{last}."
  zh: "这条指令写入了从 %{first} 到 %{last} 的 %{count} 个元素。"
writer.stretches:
  en: "That is one of its %{count} stretches."
  zh: "它共写入 %{count} 段，这是其中一段。"
writer.writes:
  en: "It is the last of %{count} stores to this element."
  zh: "该元素共被写入 %{count} 次，这是最后一次。"

curve.title:
  en: "Values and error against %{input}"
  zh: "函数值与误差随 %{input} 的变化"
curve.chart:
  en: "Stretch of %{input} to read out"
  zh: "要读数的 %{input} 区间"
curve.measure:
  en: "Unit of the error"
  zh: "误差单位"
curve.absolute:
  en: "absolute"
  zh: "绝对误差"
curve.log-axis:
  en: "%{name} · symmetric log scale"
  zh: "%{name} · 对称对数坐标"
curve.border:
  en: "Interval border"
  zh: "分段边界"
curve.non-finite:
  en: "NaN or inf"
  zh: "NaN 或 inf"
curve.rounding:
  en: "0.5 ulp: correctly rounded"
  zh: "0.5 ulp：正确舍入"
curve.error:
  en: "Max error"
  zh: "最大误差"
curve.help:
  en: "Point at the plot, or use the arrow keys, to read a stretch. The cursor starts on the worst."
  zh: "指向图中任意位置或按方向键，可读取该区间的数值。光标初始位于误差最大处。"
curve.unplaced:
  en: "Not drawn, as %{input} is NaN or inf: %{count}."
  zh: "另有 %{count} 个元素的 %{input} 为 NaN 或 inf，未画出。"
correctness.scaled:
  en: "It is scaled to the reference, whose values are too small or too alike for an atol of %{atol} to check. Type an atol to use that as it is."
  zh: "参考值过小或过于接近，atol 取 %{atol} 起不到校验作用，因此容差已按参考值缩小。手动填写的 atol 按原值使用。"
correctness.part:
  en: "Only a part was compared: %{count} of %{elements} elements. The map is blank elsewhere."
  zh: "只比对了一部分：%{elements} 个元素中的 %{count} 个。其余位置在误差分布图中留空。"
map.not-compared:
  en: "%{elements}: not compared"
  zh: "%{elements}：未比对"
writer.computed-by:
  en: "Its value was last computed by %{call}:"
  zh: "该值最后由 %{call} 算出："
