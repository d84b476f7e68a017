_version: 2

judge.shape-unused:
  en: "The default list has shapes of its own. To judge another, put it in a file for --cases."
  zh: "默认列表使用自带的形状。要评测其他形状，请写入文件并通过 --cases 给出。"
judge.more-hazards:
  en: "More errors and warnings: %{count}. ascope run with the link shows them all."
  zh: "另有 %{count} 条错误或警告，用 ascope run 运行链接可查看全部。"
judge.no-sum:
  en: "none, with %{passed} of %{cases} passed"
  zh: "无（%{cases} 个用例通过 %{passed} 个）"
judge.trying:
  en: "Try %{number} of %{budget}: %{case}"
  zh: "第 %{number}/%{budget} 次尝试：%{case}"
judge.shrinking:
  en: "A case failed. Shrinking it: %{case}"
  zh: "发现失败的用例，正在缩小：%{case}"
judge.failing-case:
  en: "This case fails: %{case}"
  zh: "失败的用例：%{case}"
