_version: 2

judge.verdicts:
  en: "Verdicts"
  zh: "判题结果"
judge.start:
  en: "Judge all"
  zh: "开始判题"
judge.case:
  en: "Case"
  zh: "用例"
judge.inputs:
  en: "Inputs"
  zh: "输入"
judge.verdict:
  en: "Verdict"
  zh: "结果"
judge.time:
  en: "Time, µs"
  zh: "耗时（µs）"
judge.open:
  en: "Open this case, with its explanation"
  zh: "打开该用例并查看解释"
judge.sum-help:
  en: "The sum, once every case passes"
  zh: "全部用例通过时的耗时总和"
judge.running:
  en: "Case %{number} of %{cases}"
  zh: "第 %{number}/%{cases} 个用例"
judge.passed:
  en: "%{passed} of %{cases} passed"
  zh: "%{cases} 个用例通过 %{passed} 个"
judge.stopped:
  en: "Stopped before the end."
  zh: "已中途停止。"
judge.outdated:
  en: "From before the last change"
  zh: "这是修改之前的结果"
judge.mend-list:
  en: "The list has a mistake, which is named beneath it."
  zh: "用例列表有误，详见列表下方的提示。"

judge.list:
  en: "List of cases"
  zh: "用例列表"
judge.list-help:
  en: "One case on each line: a dtype, a shape and any NAME=VALUE, or the options of ascope run. The form gives the rest. A line that starts with all: is for every case below it. Share includes the list."
  zh: "每行一个用例：数据类型、形状和任意 NAME=VALUE，也可以写 ascope run 的选项，其余取自表单。以 all: 开头的行对其后的所有用例生效。分享链接会带上此列表。"
judge.reset:
  en: "Use the default"
  zh: "恢复默认"
judge.time-limit:
  en: "Time limit for a case, µs"
  zh: "单个用例的时间限制（µs）"
judge.no-limit:
  en: "none"
  zh: "无"

judge.search:
  en: "Find a failing shape"
  zh: "查找出错的形状"
judge.search-start:
  en: "Search"
  zh: "开始查找"
judge.search-help:
  en: "Tries tails that are not aligned, sizes around a block, a repeat, a tile and the core count, and other axes, types and values. The first case with a wrong value or an error is shrunk to a small one. The form's seed decides which are tried."
  zh: "尝试非对齐的尾块，DataBlock、迭代、分块和核数边界附近的尺寸，以及不同的轴、类型和数值。遇到结果错误或报错的用例后，将其缩小为一个小用例。尝试哪些用例由表单中的随机种子决定。"
judge.trying:
  en: "Try %{number} of %{budget}"
  zh: "第 %{number}/%{budget} 次尝试"
judge.shrinking:
  en: "Shrinking it"
  zh: "正在缩小"
judge.fails:
  en: "This case fails"
  zh: "失败的用例"
judge.row-open:
  en: "The form shows a case from the judge:"
  zh: "表单显示的是判题中的一个用例："
judge.row-close:
  en: "Back to my case"
  zh: "返回我的用例"
