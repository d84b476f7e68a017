_version: 2

judge.pass:
  en: "Pass"
  zh: "Pass"
judge.has-errors:
  en: "Has errors, though it meets the rule"
  zh: "符合判题规则，但有错误"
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
judge.rule-hides:
  en: "The contest's rule accepts %{name} only because it ignores errors under %{tolerance}. At the scale of its reference, %{count} of %{elements} elements %{count|is|are} wrong."
  zh: "%{name} 符合比赛规则，只是因为该规则忽略小于 %{tolerance} 的误差。按参考值的量级衡量，%{elements} 个元素中有 %{count} 个错误。"
judge.rule-passes-constant:
  en: "The contest's rule would accept a constant for %{name} too, because it ignores errors under %{tolerance}."
  zh: "比赛规则忽略小于 %{tolerance} 的误差，因此 %{name} 全为常数也能符合该规则。"
judge.self-check:
  en: "The program printed: %{line}"
  zh: "程序输出了：%{line}"
judge.nothing-compared:
  en: "No values were compared. That takes a full run, and something to check an output against."
  zh: "没有比对任何数值。比对需要完整运行，并为输出指定参考值。"
judge.bad-time-limit:
  en: "%{text?“%{text}” is not a time limit. |}Use microseconds above zero, such as 10000, or none."
  zh: "%{text?“%{text}”不是有效的时间限制。|}请填写大于 0 的微秒数（如 10000），或 none。"
judge.in-line:
  en: "Line %{line}: %{text}"
  zh: "第 %{line} 行：%{text}"

list.empty:
  en: "The list has no case. Write one on each line, such as f16 [8, 2048]."
  zh: "列表中没有用例。请每行写一个，例如 f16 [8, 2048]。"
list.json:
  en: "The list is plain text, not JSON. Write one case on each line, such as f16 [8, 2048]."
  zh: "用例列表是纯文本，不是 JSON。请每行写一个用例，例如 f16 [8, 2048]。"
list.too-long:
  en: "A list has at most %{limit} of text."
  zh: "用例列表的文本最多 %{limit}。"
list.too-many:
  en: "A list has at most %{limit} cases, and as many settings for all of them."
  zh: "一个列表最多 %{limit} 个用例，公共设置的数量上限相同。"
list.unclosed:
  en: "A bracket or a quote has no partner."
  zh: "括号或引号没有配对。"
list.two-shapes:
  en: "There are two shapes. Name a tensor, as in y=[8], write axes as axes=0, or begin a new line."
  zh: "出现了两个形状。请指明张量（如 y=[8]），把轴写成 axes=0，或另起一行。"
list.two-dtypes:
  en: "There are two dtypes. Name a tensor, as in y=f32, or begin a new line."
  zh: "出现了两个数据类型。请指明张量（如 y=f32），或另起一行。"
list.only-label:
  en: "This says nothing of a case. Write it on the same line, as in Case1: f16 [8, 2048]."
  zh: "这里没有描述用例。请写在同一行，例如 Case1: f16 [8, 2048]。"
list.option:
  en: "%{text} is not an option that describes a case."
  zh: "%{text} 不是描述用例的选项。"
list.assignment:
  en: "--%{option} takes NAME=VALUE."
  zh: "--%{option} 的格式是 NAME=VALUE。"
list.no-value:
  en: "%{name} has no value."
  zh: "%{name} 缺少取值。"

search.found:
  en: "It is try %{number} of the search. Runs spent on looking for a smaller one: %{runs}."
  zh: "这是第 %{number} 次尝试。另用 %{runs} 次运行寻找更小的用例。"
search.shrunk:
  en: "Try %{number}, %{first}, was the first to fail. Runs spent on shrinking it: %{runs}."
  zh: "第 %{number} 次尝试（%{first}）首先失败，随后用 %{runs} 次运行将其缩小。"
search.none-failed:
  en: "Nothing failed. Cases that ran with the right values and no error: %{cases}."
  zh: "未发现失败。%{cases} 个用例结果正确且没有错误。"
search.none-faulted:
  en: "No case had an error (%{cases} ran), but no values were compared. Give an output something to check against."
  zh: "运行的 %{cases} 个用例均没有错误，但未比对数值。请为输出指定参考值。"
search.none-ran:
  en: "None of the cases ran (%{cases} tried), so nothing is known of the kernel."
  zh: "尝试的 %{cases} 个用例均未能运行，无法对核函数下结论。"
search.covered:
  en: "Shapes: from %{least} to %{most}. Dimensions: %{ranks}. Types: %{dtypes}."
  zh: "形状：从 %{least} 到 %{most}。维数：%{ranks}。类型：%{dtypes}。"
search.covered-data:
  en: "Data, beside the case's own: %{data}."
  zh: "除用例自身的数据外还尝试了：%{data}。"
search.covered-axes:
  en: "Different choices of axes: %{count}."
  zh: "不同的轴组合：%{count} 种。"
search.refused:
  en: "Refused by the host code or the reference, which is no failure: %{count}. The first: %{first}"
  zh: "%{count} 个用例被 Host 侧代码或参考实现拒绝，不算失败。第一个：%{first}"
search.not-run:
  en: "Beyond what ascope runs in a search: %{count}. The first: %{first}"
  zh: "%{count} 个用例超出了 ascope 搜索时能运行的范围。第一个：%{first}"
search.fixed-values:
  en: "The shape stayed as it is, because the values of a tensor are given."
  zh: "形状保持不变，因为有张量的数值是给定的。"
search.fixed-indices:
  en: "The shape stayed as it is, because an input holds indices."
  zh: "形状保持不变，因为有输入存放的是索引。"
search.fixed-source:
  en: "The shape stayed as it is, because no argument tells the source its size."
  zh: "形状保持不变，因为没有参数把尺寸传给源码。"

status.pass:
  en: "Pass"
  zh: "通过"
status.unchecked:
  en: "Unchecked"
  zh: "未校验"
status.wrong:
  en: "Wrong"
  zh: "结果错误"
status.fault:
  en: "Fault"
  zh: "运行出错"
status.limit:
  en: "Over a limit"
  zh: "超出限制"
status.unsupported:
  en: "Unsupported"
  zh: "暂不支持"
