_version: 2

sweep.unknown:
  en: "%{name?This case has no “%{name}” to sweep|Name what to sweep in this case}. It has: %{choices}."
  zh: "%{name?该用例没有可扫描的参数“%{name}”|请指明要扫描的参数}。可用参数：%{choices}。"
sweep.twice:
  en: "%{name} is swept twice. Name it once."
  zh: "%{name} 被重复扫描，只需写一次。"
sweep.too-many:
  en: "A sweep takes at most %{limit} runs. Use fewer values."
  zh: "一次扫描最多运行 %{limit} 个用例，请减少取值。"
sweep.no-values:
  en: "Give some values, such as 1,2,4 or 1..128:x2."
  zh: "请给出取值，例如 1,2,4 或 1..128:x2。"
sweep.range:
  en: "“%{text}” is not a rising range of whole numbers, such as 1..8, 8..64:8 or 1..128:x2."
  zh: "“%{text}”不是递增的整数范围。示例：1..8、8..64:8、1..128:x2。"
sweep.thousands:
  en: "“%{text}” starts with 0. Commas separate values, so write 1024, not 1,024."
  zh: "“%{text}”以 0 开头。逗号用于分隔取值，请写 1024 而不是 1,024。"
sweep.no-knobs:
  en: "This kernel has no knob to turn."
  zh: "该核函数没有可调参数。"
sweep.needs-reference:
  en: "A macro may change what the kernel computes, so the search needs a reference for an output."
  zh: "宏可能改变核函数的计算内容，因此搜索需要为输出指定参考值。"
best.quicker:
  en: "The quickest setting that passes is %{settings}, at %{cycles} cycles: %{times} times as fast as the current one."
  zh: "能通过校验的取值中，最快的是 %{settings}，用时 %{cycles} 个周期，速度是当前取值的 %{times} 倍。"
best.others-pass:
  en: "The current setting does not pass. The quickest that does is %{settings}, at %{cycles} cycles."
  zh: "当前取值未通过校验。能通过的取值中，最快的是 %{settings}，用时 %{cycles} 个周期。"
best.current-is-best:
  en: "No setting that passes is quicker than the current one, at %{cycles} cycles."
  zh: "当前取值用时 %{cycles} 个周期，没有更快且能通过校验的取值。"
best.none-passes:
  en: "No setting passes."
  zh: "没有任何一组取值能通过校验。"
best.stopped:
  en: "The search was stopped before its end."
  zh: "搜索已中途停止。"
best.none-checked:
  en: "No quicker setting had passed a full run by then."
  zh: "停止前还没有更快的取值通过完整运行的校验。"
best.passed-over:
  en: "%{count} quicker %{count|setting was|settings were} wrong or had an error."
  zh: "另有 %{count} 组更快的取值结果错误或运行出错。"
