_version: 2

sweep.unknown:
  en: "This case has no “%{name}” to sweep. It has: %{choices}."
  zh: "该用例没有可扫描的参数“%{name}”。可用参数：%{choices}。"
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
  en: "A macro may change what the kernel computes, so the search needs a full run and a reference for an output."
  zh: "宏可能改变核函数的计算内容，因此搜索需要完整运行，并为输出指定参考值。"

sweep.lost:
  en: "The simulator did not load, or ran out of memory."
  zh: "仿真器加载失败或内存不足。"
