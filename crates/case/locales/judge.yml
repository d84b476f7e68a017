_version: 2

judge.pass:
  en: "Pass"
  zh: "Pass"
judge.wrong-answer:
  en: "Wrong answer"
  zh: "Wrong answer"
judge.run-failed:
  en: "Run failed!"
  zh: "Run failed!"
judge.not-checked:
  en: "Not checked"
  zh: "未校验"
judge.not-run:
  en: "ascope cannot run this"
  zh: "ascope 无法运行"
judge.over-time:
  en: "It takes %{time} µs, which is over the time limit of %{limit} µs."
  zh: "耗时 %{time} µs，超过了 %{limit} µs 的时间限制。"
judge.surely-over-time:
  en: "It is over the time limit of %{limit} µs: just issuing its instructions takes at least %{time} µs."
  zh: "超过了 %{limit} µs 的时间限制：仅发射指令就至少需要 %{time} µs。"
judge.misses:
  en: "Elements of %{name} that are off by over %{tolerance}: %{absolute} of %{elements} in absolute terms, and %{relative} in relative terms. One of the two counts must be at most %{allowed}."
  zh: "%{name} 的 %{elements} 个元素中，%{absolute} 个的绝对误差、%{relative} 个的相对误差超过 %{tolerance}。两个计数中须有一个不超过 %{allowed}。"
judge.mismatches:
  en: "Elements of %{name} outside the tolerance: %{count} of %{elements}."
  zh: "%{name} 的 %{elements} 个元素中有 %{count} 个超出容差。"
judge.let-through:
  en: "Elements of %{name} outside the tolerance: %{count} of %{elements}. The contest's rule lets that through."
  zh: "%{name} 的 %{elements} 个元素中有 %{count} 个超出容差，但按比赛规则仍算通过。"
judge.output-unchecked:
  en: "%{name} has no reference, and was not compared."
  zh: "%{name} 没有参考值，未做比对。"
judge.nothing-compared:
  en: "No values were compared. That takes a full run, and something to check an output against."
  zh: "没有比对任何数值。比对需要完整运行，并为输出指定参考值。"
judge.bad-time-limit:
  en: "“%{text}” is not a time limit. Use microseconds above zero, such as 10000, or none."
  zh: "“%{text}”不是有效的时间限制。请填写大于 0 的微秒数（如 10000），或 none。"
judge.in-line:
  en: "Line %{line}: %{text}"
  zh: "第 %{line} 行：%{text}"
